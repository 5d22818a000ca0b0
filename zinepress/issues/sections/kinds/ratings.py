"""The `ratings` section."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from zinepress.desk.values import COUNT, FLAG, ISSUE, WORD
from zinepress.files.shapes import Key, ListOf, choice
from zinepress.issues.edition.blocks import Block, Placing
from zinepress.issues.edition.rating_tables import (
    LIST_PARTS,
    LastList,
    ListOptions,
    computed_blocks,
    opening_list,
    placing,
    printed_rows,
    row_limit,
)
from zinepress.issues.edition.storage import stored_edition
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, Problem, error, suggest
from zinepress.model.sections import IssueRef
from zinepress.rating.computed_list import ComputedList
from zinepress.rating.list_rows import Standing
from zinepress.rating.standings import Standings

SHOW = Key(
    ListOf(choice(*LIST_PARTS)), "Which parts to print; by default all.", label="Parts to print"
)


def missing_list(
    desk: Desk, folder: str, name: str, known: Iterable[str], place: Place
) -> Iterator[Problem]:
    # A file that is there but unreadable has its own error.
    if f"{folder}/{name}.yaml" not in desk.texts:
        message = f"There is no file {folder}/{name}.yaml. {suggest(name, known)}"
        yield error("unknown-list", place, message)


class Ratings(Section, frozen=True, kw_only=True):
    kind = "ratings"
    offers = (Offer("Rating list", "One of your lists, worked out from the games."),)
    key_sets = (
        {
            "ratings": Key(
                WORD.naming("lists"), "Name one of the rating lists.", required=True, label="List"
            ),
            "through": Key(ISSUE, "The last issue to cover, if not this one."),
            "movement": Key(FLAG, "Shows who went up or down since the list was last printed."),
            "all_games": Key(
                FLAG, "Lists every game covered, not just those since it was last printed."
            ),
            "top": Key(COUNT, "How many players to print; by default the boards, or else all."),
            "show": SHOW,
            "notes": Key(
                FLAG,
                "Prints the census and every note on paper too, and not just a short key.",
                label="All notes on paper",
            ),
        },
    )

    ratings: str
    through: IssueRef | None = None
    movement: bool = False
    top: int | None = None
    all_games: bool = False
    notes: bool = False
    show: tuple[str, ...] = LIST_PARTS

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        yield from missing_list(desk, "ratings", self.ratings, desk.lists, self.place.at("ratings"))
        refs = [other.ref for other in desk.issues]
        start = desk.lists[self.ratings].start_from if self.ratings in desk.lists else None
        last = self.through or issue.ref
        if start and start.through in refs and last in refs[: refs.index(start.through)]:
            message = Phrase(
                "This list starts from a reprint that holds the games through {}, so it cannot be "
                "printed as of {}. Print it later, or use another list here."
            ).format(start.through, last)
            yield error("before-reprint", self.place.at("ratings"), message)
        if self.through and self.through not in refs[: refs.index(issue.ref) + 1]:
            message = Phrase("{} is not this issue or an earlier one. Name one that is.").format(
                self.through
            )
            yield error("unknown-issue", self.place.at("through"), message)

    def default_title(self, context: Context, blocks: Sequence[Block]) -> str:
        return context.desk.computed_lists[self.ratings].title

    def stands_by_default(self) -> bool:
        return self.through is None

    def blocks(self, context: Context) -> Iterator[Block]:
        # The earlier list first, for ratings are quicker to work forwards than backwards.
        before = self._last_list(context) if self.movement else None
        standings = self._standings(context, context.issue)
        covered = None if self.all_games else self._last_covered(context, standings)
        titles = {name: zine.title for name, zine in context.desk.zines.items()}
        options = ListOptions(self.show, self.top, before, covered, self.notes)
        return computed_blocks(standings, options, titles)

    def placings(self, context: Context) -> Mapping[str, tuple[Placing, ...]]:
        if "players" not in self.show:
            return {}
        return {self.ratings: self._placings(context, context.issue)}

    def rests_on(self, context: Context) -> Iterator[IssueRef]:
        computed_list = context.desk.computed_lists.get(self.ratings)
        if computed_list is None:
            return
        # A released issue may name one that has since been deleted.
        is_known = any(issue.ref == self.through for issue in context.earlier_issues())
        yield from list_sources(computed_list, self.through if is_known else context.issue.ref)
        last = self._last_printing(context, "players") if self.movement else None
        if last:
            issue, _ = last
            yield issue.ref

    def _standings(self, context: Context, issue: Issue) -> Standings:
        return Standings(context.desk.computed_lists[self.ratings], self.through or issue.ref)

    def _placings(self, context: Context, issue: Issue) -> tuple[Placing, ...]:
        if issue.released is not None:
            return stored_edition(issue).lists.get(self.ratings, ())
        return tuple(map(placing, printed_rows(self._standings(context, issue), self.top)))

    def _last_printing(self, context: Context, part: str) -> tuple[Issue, "Ratings"] | None:
        for issue in reversed(context.earlier_issues()):
            for other in reversed(issue.sections):
                if (
                    isinstance(other, Ratings)
                    and other.ratings == self.ratings
                    and part in other.show
                ):
                    return issue, other
        return None

    def _last_list(self, context: Context) -> LastList:
        last = self._last_printing(context, "players")
        computed_list = context.desk.computed_lists[self.ratings]
        if last is None or computed_list.why_not_begun(last[1].through or last[0].ref):
            return opening_list(self._standings(context, context.issue))
        issue, section = last
        placings = section._placings(context, issue)
        printed = {context.desk.view.name(p.name) or p.name: p for p in placings}
        unprinted = section._unprinted(context, issue, len(placings), self.top)
        return LastList(printed, {row.name: placing(row) for row in unprinted})

    def _unprinted(
        self, context: Context, issue: Issue, count: int, top_now: int | None
    ) -> list[Standing]:
        if self.through and self.through not in context.desk.issues:
            return []  # A released issue may name one that has since been deleted.
        then = self._standings(context, issue)
        if count != row_limit(then, self.top):
            return []
        reach = max(then.seats, top_now or 0) if then.seats else None
        return [] if reach == count else then.top(reach)[count:]

    def _last_covered(self, context: Context, now: Standings) -> IssueRef | None:
        last = self._last_printing(context, "coverage")
        if last is None:
            return None
        issue, section = last
        covered = section.through or issue.ref
        return covered if any(step.ref == covered for step in reversed(now.steps)) else None


def list_sources(computed_list: ComputedList, through: IssueRef | None) -> Iterator[IssueRef]:
    for step in computed_list.through(through):
        if step.games:
            yield step.ref
        for scored in filter(None, step.games.values()):
            yield from (mention.issue for mention in scored.game.mentions)
