"""The `variant` section."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from zinepress.desk.bank_files import named_files, without_title
from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.desk.values import CODE, FLAG
from zinepress.files.shapes import Key, choice
from zinepress.issues.edition.blocks import Block, Figure, Note, Part, Prose
from zinepress.issues.edition.catalogue import credit
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.kinds.picture import WIDTH
from zinepress.issues.sections.section import Attachments, Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.phrases import FileName, Phrase
from zinepress.model.problems import Problem, error
from zinepress.model.registry import VARIANTS_FILE


class VariantReprint(Section, frozen=True, kw_only=True):
    kind = "variant"
    offers = (Offer("Variant from the bank", "Its rules, and then its map."),)
    key_sets = (
        {
            "variant": Key(
                CODE.naming("banked-variants"),
                "Give the number of a variant whose rules are on file.",
            ),
            "numbering": Key(
                choice("numbers", "letters", "roman"), "How numbered lists are marked."
            ),
            "width": Key(WIDTH, "The map's share of the column, as in 50%, or a length."),
            "turn": Key(FLAG, "On paper, turns the map on its side to fill a page."),
        },
    )

    variant: str = ""
    numbering: str = "numbers"
    width: str = ""
    turn: bool = False
    contents: tuple[Prose | Figure, ...] = ()

    def __post_init__(self) -> None:
        if self.turn and (self.width or self.page_columns > 1):
            raise ValueError(
                Phrase("A turned map fills its page. Take out {width} and {page_columns}.")
            )

    def attach(self, attachments: Attachments) -> Self:
        """Reads the variant's files. A picture or a PDF becomes a figure for each of its pages."""
        listed = (v for v in attachments.registry.variants if v.designator == self.variant)
        variant = next(listed, None)
        if variant is None:
            return self
        place = self.place.at("variant")
        as_map = Figure(caption=f"The map of {variant.name}", width=self.width, turn=self.turn)
        contents: list[Prose | Figure] = []
        for role, file in named_files(variant).items():
            if not file.lower().endswith(MARKDOWN_SUFFIXES):
                figure = as_map if role == "map" else Figure()
                pages = attachments.add_pages(file, place)
                contents += (figure._replace(picture=page) for page in pages)
            # A released edition has its own copy of the words, so the bank's may be mended.
            elif not attachments.is_released:
                read = attachments.read_markdown(f"../../{file}", place)
                if read:
                    attachments.add_markdown(*read)
                    contents.append(Prose(without_title(read[0], variant), self.numbering))
        return replace(self, contents=tuple(contents))

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        if not any(v.designator == self.variant and v.rules for v in desk.registry.variants):
            message = Phrase(
                "The bank has no rules of {} on file. Mend the number, or name the file after "
                "{rules} in {}."
            ).format(self.variant or "this variant", FileName(VARIANTS_FILE))
            yield error("not-held", self.place.at("variant"), message)

    def blocks(self, context: Context) -> Iterator[Block]:
        yield Note(credit(context.desk.view.variants[self.variant]), "facts")
        yield from self.contents

    def default_title(self, context: Context, blocks: Sequence[Block]) -> str:
        return context.desk.view.variants[self.variant].name

    def part(self, context: Context) -> Part:
        """Returns the part, marked so that the archive can leave out what is not public."""
        return super().part(context)._replace(reprint_of=self.variant)
