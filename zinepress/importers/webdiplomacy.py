"""webDiplomacy's `game/status` files."""

from collections import Counter
from typing import Any

from zinepress.importers.found import Found, gap, result_of
from zinepress.importers.servers import chart
from zinepress.model.registry import REGULAR_CENTRES, REGULAR_FIRST_YEAR
from zinepress.model.seasons import Season

_CLASSIC = "1"
_COUNTRIES = ("England", "France", "Italy", "Germany", "Austria", "Turkey", "Russia")


def is_status(status: dict[str, Any]) -> bool:
    return "gameID" in status and isinstance(status.get("phases"), list)


def read_status(status: dict[str, Any], line: int) -> Found:
    finish = Found("finishes", line)
    is_classic = str(status.get("variantID", _CLASSIC)) == _CLASSIC
    counts: dict[int, Counter[str]] = {}
    countries: set[int] = set()
    last_turn = 0
    for phase in status["phases"]:
        owners = [int(centre["countryID"]) for centre in phase.get("centers", ())]
        countries.update(filter(None, owners))
        last_turn = turn = int(phase["turn"])
        # Centres change hands only after Fall's retreats. Turn 0 is the first Spring.
        year = REGULAR_FIRST_YEAR + turn // 2 - (phase["phase"] != "Builds")
        if owners and year >= REGULAR_FIRST_YEAR and (turn % 2 == 0 or phase["phase"] == "Builds"):
            counts[year] = Counter(_power(owner, is_classic) for owner in owners if owner)
    ended = Season(REGULAR_FIRST_YEAR + last_turn // 2, last_turn % 2)
    powers = sorted(_power(country, is_classic) for country in countries)
    positions = chart(finish, powers, REGULAR_FIRST_YEAR, counts)
    finish.say(nickname=f"webDiplomacy {status['gameID']}", ended=str(ended))
    if not is_classic:
        finish.say(variant=gap(f"webDiplomacy variant {status['variantID']}"))
        finish.remark("This is not the classic map. Name its powers, and check its first year.")
    latest = counts[max(counts)] if counts else Counter()
    is_stale = ended.phase == 1 and ended.year not in counts
    if is_stale:
        finish.remark(
            f"The file's last centres are stale: they are those from before {ended.words}. The "
            f"chart stops at {ended.year - 1}. Take the final counts from the game's page."
        )
        for power in latest:
            positions[power]["final"] = gap()
    finish.say(result=_result(str(status.get("gameOver")), latest, is_stale, finish))
    return finish


def _power(country: int, is_classic: bool) -> str:
    if is_classic and 0 < country <= len(_COUNTRIES):
        return _COUNTRIES[country - 1]
    return gap(f"country {country}")


def _result(over: str, counts: Counter[str], is_stale: bool, finish: Found) -> object:
    if over == "Drawn" and counts:
        # All survivors share a draw there.
        living = sorted(counts)
        return gap(f"draw {' '.join(living)}") if is_stale else result_of("draw", living)
    if over != "Won" or not counts:
        finish.remark("The file gives no result.")
        return gap()
    leader, count = counts.most_common(1)[0]
    if count * 2 > REGULAR_CENTRES and leader in _COUNTRIES:
        return result_of("win", [leader])
    finish.remark(f"The game was won, but the file does not say by whom. {leader} led on {count}.")
    return gap(f"won; {leader} led")
