"""Working out a desk's rating lists, each from nothing or from its reprint."""

from collections.abc import Iterator, Sequence

from zinepress.issues.sections.kinds.ratings import missing_list
from zinepress.issues.sections.kinds.reprinted import Reprinted
from zinepress.model.desk import Desk
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Problem, error, warning
from zinepress.model.rating_lists import RatingList, Reprint
from zinepress.model.sections import IssueRef
from zinepress.rating.computed_list import ComputedList
from zinepress.rating.continuing import carried_forward, start_problems
from zinepress.rating.list_settings import settings_problems
from zinepress.rating.systems import SYSTEMS
from zinepress.register.games import Game
from zinepress.register.public import PublicView


def continued_reprints(desk: Desk) -> list[Reprint]:
    names = {each.start_from.reprint for each in desk.lists.values() if each.start_from}
    return [reprint for name, reprint in desk.reprints.items() if name in names]


def compute_list(
    settings: RatingList, desk: Desk, view: PublicView, issues: Sequence[IssueRef]
) -> tuple[ComputedList | None, list[Problem]]:
    problems = list(settings_problems(settings, view.catalogue))
    if problems:
        return None, problems
    carried = None
    if settings.start_from:
        name, place = settings.start_from.reprint, settings.place.at("start_from")
        if name not in desk.reprints:
            return None, list(missing_list(desk, "ratings/reprints", name, desk.reprints, place))
        reprint = desk.reprints[name]
        problems += start_problems(SYSTEMS[settings.system](settings), reprint, view, issues)
        if any(problem.is_error for problem in problems):
            return None, problems
        carried = carried_forward(settings, reprint, view, issues)
    computed_list = ComputedList(settings, view.register, view.catalogue, carried)
    return computed_list, [*problems, *computed_list.problems()]


def games_in_doubt(computed_list: ComputedList) -> list[Game]:
    """Returns the games that a list adds, though nothing says whether its reprint holds them."""
    start, carried = computed_list.settings.start_from, computed_list.carried
    if not start or not carried or carried.through or carried.numbers or start.holds_no_games:
        return []
    return [scored.game for scored in computed_list.games.values()]


def double_count_problems(computed_list: ComputedList, desk: Desk) -> Iterator[Problem]:
    """Yields a problem if a list adds games from before its reprint, and nobody has chosen.

    Those are a history's games, and any that were out when an issue printed the reprint.
    """
    settings, in_doubt = computed_list.settings, games_in_doubt(computed_list)
    if not in_doubt or not settings.start_from:
        return
    name, refs = settings.start_from.reprint, [issue.ref for issue in desk.issues]
    printings = (
        n
        for n, issue in enumerate(desk.issues, 1)
        if any(isinstance(s, Reprinted) and s.reprint == name for s in issue.sections)
    )
    older = {*refs[: next(printings, 0)], *(i.ref for i in desk.issues if i.is_imported)}
    games = [game for game in in_doubt if game.ending and game.ending.issue in older]
    if games:
        last = next(ref for ref in reversed(refs) if ref in older)
        how = AsTyped(
            f"write start_from: {{reprint: {name}, through: {last}}}",
            f"make the list start from it through {last}",
        )
        message = Phrase(
            "{} may be in the printed list already, and would then count twice. If it is, {}; if "
            "none of this desk's games is, set {holds_no_games} there."
        ).format(games[0].label, how)
        place = settings.place.at("start_from")
        is_waived = any((w.code, w.file) == ("reprint-games", place.file) for w in desk.waivers)
        # What is released cannot be mended, and must still build.
        is_too_late = all(issue.released is not None for issue in desk.issues)
        yield (warning if is_waived or is_too_late else error)("reprint-games", place, message)
