"""Weighing all that was said of a game's end."""

from collections.abc import Sequence

from zinepress.importers.records import FoundEntry, FoundResult, Gap, name_or_gap
from zinepress.importers.report.outcomes import Outcome
from zinepress.importers.report.players import season_of
from zinepress.model.registry import REGULAR_POWERS
from zinepress.model.seasons import FALL, SPRING, Season


def settle_result(
    outcomes: Sequence[Outcome], living: Sequence[str], found: FoundEntry
) -> FoundResult | Gap:
    outcomes = [_as_a_kind(outcome, outcomes, found) for outcome in outcomes]
    kinds = {outcome.kind for outcome in outcomes}
    if "concession" in kinds:
        kinds.discard("win")
    named = [outcome.powers for outcome in outcomes if outcome.powers]
    ways = max((outcome.ways for outcome in outcomes), default=0)
    if not named and (ways == len(living) > 0 or any(o.of_all_survivors for o in outcomes)):
        named = [tuple(living)]
    if kinds == {"abandoned"}:
        return FoundResult("abandoned")
    powers = max(named, key=len, default=())
    is_of_one_kind = len(kinds) == 1 and "winners" not in kinds
    agree = is_of_one_kind and all(set(each) == set(powers) for each in named)
    if agree and powers and ways in (0, len(powers)) and (len(powers) > 1 or "draw" not in kinds):
        return FoundResult(kinds.pop(), tuple(map(name_or_gap, powers)))
    if not outcomes:
        return Gap()
    hint = "; or ".join(list(dict.fromkeys(map(_in_words, outcomes)))[:4])
    found.remark(f"The result is not clear. The report says: {hint}.")
    return Gap(hint)


def _as_a_kind(outcome: Outcome, outcomes: Sequence[Outcome], found: FoundEntry) -> Outcome:
    """Says how `winners` won. On the regular board, several can only have drawn."""
    if outcome.kind != "winners":
        return outcome
    if len(outcome.powers) == 1:
        return outcome._replace(kind="win")
    stated = [other.kind for other in outcomes if other.kind in ("win", "draw")]
    if stated:
        return outcome._replace(kind=stated[0])
    if set(outcome.powers) <= set(REGULAR_POWERS):
        found.remark("This game has several winners, so it was taken for a draw.")
        return outcome._replace(kind="draw")
    return outcome


def settle_ended(seasons: Sequence[Season], last_year: int | None) -> Season | Gap | None:
    """Returns the last season if all who give it agree, and the chart's years allow it."""
    distinct = sorted(set(seasons))
    if not distinct:
        return None
    fits = last_year is None or distinct[0].year - last_year in (0, 1)
    return distinct[0] if fits and len(distinct) == 1 else Gap(" or ".join(map(str, distinct)))


def last_season(outcome: Outcome, first_year: int) -> Season:
    """Returns the last season played, for an outcome that has a season."""
    season = season_of(outcome.season, first_year)
    if not outcome.is_before_season:
        return season
    if season.phase == SPRING:
        return Season(season.year - 1, FALL)
    return season._replace(phase=season.phase - 1)


def _in_words(outcome: Outcome) -> str:
    words = " ".join([outcome.kind, *outcome.powers]).strip()
    return f"{outcome.ways}-way {words}" if outcome.ways else words
