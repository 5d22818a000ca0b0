"""The `registry` section."""

from collections.abc import Iterator, Sequence

from zinepress.files.shapes import Key, ListOf, Value, choice
from zinepress.issues.edition.blocks import Block, Items, Note
from zinepress.issues.edition.catalogue import (
    as_printed,
    catalogue_blocks,
    listing,
    recat_table,
    update_blocks,
)
from zinepress.issues.edition.storage import reworded, stored_edition
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.kinds.heading import follows_heading
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, warning
from zinepress.model.registry import category_letters

_UPDATES = ("update", "held-update")
_CATALOGUES = ("catalogue", "held", *_UPDATES)
_TITLES = {
    "recat": "Recat: old designators and new",
    "wanted": "Variants wanted",
    "catalogue": "Catalogue of variants",
    "held": "Variants held by the bank",
    "update": "Catalogue update",
    "held-update": "Update to the variants held",
}


class FromRegistry(Section, frozen=True, kw_only=True):
    kind = "fromregistry"
    offers = (Offer("Catalogue of variants", "All or part of it, the want list or the recat."),)
    key_sets = (
        {
            "registry": Key(
                choice("recat", "wanted", *_CATALOGUES),
                "Choose recat, wanted, catalogue, held, update or held-update.",
                required=True,
                label="What to print",
            ),
            "categories": Key(
                ListOf(Value(category_letters)),
                "Only these parts of a catalogue, by their letters, such as g or hn.",
            ),
        },
    )

    registry: str
    categories: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.categories and self.registry not in _CATALOGUES:
            raise ValueError(f"The {self.registry} list has no categories. Take that key out.")

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        """Warns if an update follows a catalogue that is still a draft."""
        if self.registry not in _UPDATES:
            return
        for earlier in _with_catalogues(desk.issues[: desk.issues.index(issue)], issue):
            if earlier.released is None:
                message = Phrase(
                    "{} has a catalogue but is a draft, so this update does not count it as "
                    "printed. Release that issue first."
                ).format(earlier.ref)
                yield warning("draft-catalogue", self.place.at("registry"), message)

    def stands_by_default(self) -> bool:
        return self.registry == "wanted"

    def default_title(self, context: Context, blocks: Sequence[Block]) -> str:
        return "" if follows_heading(self, context.issue) else _TITLES[self.registry]

    def blocks(self, context: Context) -> Iterator[Block]:
        if self.registry == "recat":
            yield recat_table(context.desk.recat)
        elif self.registry == "wanted":
            yield Items(context.desk.wanted) if context.desk.wanted else Note("None at present.")
        else:
            yield from self._catalogue(context)

    def _catalogue(self, context: Context) -> Iterator[Block]:
        view, letters = context.desk.view, self.categories or ""
        variants = {d: variant for d, variant in view.variants.items() if d.startswith(letters)}
        only_held = self.registry.startswith("held")
        chosen = {d for d, variant in variants.items() if variant.is_held or not only_held}
        earlier = _with_catalogues(context.earlier_issues(), context.issue)
        released = [issue for issue in earlier if issue.released is not None]
        if self.registry not in _UPDATES or not released:
            if_none = "The bank holds none." if only_held else "None is on record."
            yield from catalogue_blocks([listing(variants[d]) for d in sorted(chosen)], if_none)
            return
        editions = [reworded(stored_edition(issue), view.mask) for issue in released]
        before = as_printed(editions)
        # A variant that was printed as held, and is so no longer, is news too.
        chosen |= {d for d in variants if before.get(d, {}).get("Copy") == "held"}
        gone = [before[d] for d in sorted(before.keys() - variants.keys()) if d.startswith(letters)]
        now = [listing(variants[d]) for d in sorted(chosen)]
        yield from update_blocks(now, before, gone, editions[-1].name)


def _with_catalogues(earlier: Sequence[Issue], issue: Issue) -> list[Issue]:
    return [
        other
        for other in earlier
        if other.ref.zine == issue.ref.zine
        and any(isinstance(s, FromRegistry) and s.registry in _CATALOGUES for s in other.sections)
    ]
