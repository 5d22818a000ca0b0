"""Weighing all that was said of a game's end."""

from collections.abc import Sequence

from zinepress.importers.found import Found, gap, result_of
from zinepress.importers.report.outcomes import Outcome


def settle_result(outcomes: Sequence[Outcome], living: Sequence[str], found: Found) -> object:
    """The one result that everything said agrees on, or else a gap."""
    kinds = {outcome.kind for outcome in outcomes}
    kinds -= {"win"} if "concession" in kinds else set()
    named = [outcome.powers for outcome in outcomes if outcome.powers]
    ways = max((outcome.ways for outcome in outcomes), default=0)
    if not named and (ways == len(living) > 0 or any(o.of_all_survivors for o in outcomes)):
        named = [tuple(living)]
    if kinds == {"abandoned"}:
        return "abandoned"
    powers = max(named, key=len, default=())
    agree = len(kinds) == 1 and all(set(each) == set(powers) for each in named)
    if agree and powers and ways in (0, len(powers)) and (len(powers) > 1 or "draw" not in kinds):
        return result_of(kinds.pop(), powers)
    if not outcomes:
        return gap()
    said = (" ".join([f"{o.ways}-way" * bool(o.ways), o.kind, *o.powers]).strip() for o in outcomes)
    hint = "; or ".join(list(dict.fromkeys(said))[:4])
    found.remark(f"The result is not clear. The report says: {hint}.")
    return gap(hint)
