"""The `contents` section."""

from collections.abc import Iterator, Sequence

from zinepress.desk.values import FLAG
from zinepress.files.shapes import Key
from zinepress.issues.edition.blocks import Block, Contents, ContentsLine, Part
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section


class ContentsList(Section, frozen=True, kw_only=True):
    kind = "contents"
    offers = (Offer("Contents", "The issue's headings, with their authors and pages."),)
    key_sets = ({"contents": Key(FLAG, "Lists the issue's headings, with their pages.")},)
    usual_title = "Contents"

    contents: bool = True

    def stands_by_default(self) -> bool:
        return True

    def blocks(self, context: Context) -> Iterator[Block]:
        """Yields an empty list, which `with_contents_filled` fills once every title is known."""
        if self.contents:
            yield Contents()


def with_contents_filled(parts: Sequence[Part]) -> tuple[Part, ...]:
    lines = tuple(
        ContentsLine(part.title, n, part.by)
        for n, part in enumerate(parts)
        if part.title and part.kind != ContentsList.kind
    )

    def filled(part: Part) -> Part:
        if part.kind != ContentsList.kind or not part.blocks:
            return part
        # With nothing to list, as in a new draft, it prints no heading either.
        return part._replace(blocks=(Contents(lines),)) if lines else Part(part.kind, "", ())

    return tuple(map(filled, parts))
