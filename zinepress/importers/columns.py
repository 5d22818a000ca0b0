"""What each column of a back history holds, judged by its head."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from zinepress.importers.known import Known
from zinepress.importers.report.charts import follows
from zinepress.importers.report.labels import leading_power

_CENTRES = r"(?:supply )?cent(?:re|er)s?|scs?|dots"
_HEADS = {
    "number": r"(?:miller|game) ?(?:number|no|num|#)|miller|number|mn|no",
    "game": r"game|game id|id",
    "nickname": r"nick ?name|game name|title",
    "variant": r"variant(?: name)?",
    "designator": r"designator|variant (?:code|number)|code",
    "gunboat": r"gunboat|anonymous",
    "gm": r"gm|games? ?master|master",
    "zine": r"(?:maga)?zine",
    "status": r"status",
    "started_in": r"start(?:ed)? (?:in|issue)|issue started|started in issue",
    "start_date": r"start date|date started|started|start|start year|year started",
    "finished_in": r"(?:finish(?:ed)?|end(?:ed)?|reported|printed|published) (?:in|issue|in issue)"
    r"|issue(?: (?:number|no|#|finished|reported))?",
    "finish_date": r"(?:finish|end|issue) date|date(?: (?:finished|ended|reported))?|finished"
    r"|year(?: (?:finished|reported))?|finish year|month",
    "first_year": r"first year",
    "ended": r"ended|end|last (?:season|turn|year)|final (?:season|year)|end (?:season|year)",
    "result": r"result|outcome|fate|result type|ending",
    "winners": r"winners?|winner s|won by|winning powers?|winners? (?:or )?drawers",
    "drawers": r"draw|drawers|drawn by|draw between",
    "vote": r"votes?",
    "unrated": r"unrated",
    "note": r"notes?|remarks?|comments?",
    "power": r"power|country|nation|position",
    "players": r"players?(?: name)?|player s|name|played by|starter",
    "standbys": r"stand ?bys?|replacements?",
    "centres": rf"{_CENTRES}|chart|(?:{_CENTRES}) by year",
    "final": rf"final(?: (?:{_CENTRES}|counts?))*|(?:{_CENTRES}) count|count",
}
_HEAD = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _HEADS.items()))
_YEAR = re.compile(r"[fw']?([0-9]{1,4})")
_OF_A_POWER = ("players", "standbys", "centres", "final", "result")


class Columns(Struct):
    named: dict[str, int] = {}
    years: list[tuple[int, int]] = []
    """Each year as typed, with its column."""
    powers: dict[str, dict[str, int]] = {}
    """With a row to a game, each power's own columns."""
    unknown: list[str] = []

    @classmethod
    def of(cls, heads: Sequence[str], known: Known) -> "Columns":
        columns = cls()
        power = ""
        for n, head in enumerate(heads):
            plain = " ".join(re.sub(r"[^\w#']|_", " ", head.lower()[:80]).split())
            name = _name(plain)
            year = _YEAR.fullmatch(plain)
            if year:
                columns.years.append((int(year[1]), n))
            elif (
                name
                and power
                and name in ("centres", "final")
                and name not in columns.powers[power]
            ):
                columns.powers[power][name] = n
            elif name and name not in columns.named:
                columns.named[name] = n
                power = ""
            elif not name and (found := _of_a_power(plain, known)):
                power = found[0]
                own = columns.powers.setdefault(power, {})
                own["final" if found[1] in own else found[1]] = n
            elif head:
                columns.unknown.append(head)
        if "power" not in columns.named:
            columns._drop_those_of_a_position(heads)
        return columns

    def _drop_those_of_a_position(self, heads: Sequence[str]) -> None:
        """Sets aside the columns for a single position, if each power has columns of its own.

        With a row to a game, Name is the game's, and a bare Player is nobody's.
        """
        if not self.powers:
            return
        for name in ("players", "standbys", "centres", "final"):
            n = self.named.pop(name, None)
            if n is None:
                continue
            if heads[n].lower() == "name" and not self.named.keys() & {"nickname", "game"}:
                self.named["nickname"] = n
            else:
                self.unknown.append(heads[n])

    @property
    def are_a_history(self) -> bool:
        named = self.named.keys()
        if self.years and not all(follows(a, b) for (a, _), (b, _) in pairwise(self.years)):
            return False
        if named & {"number", "game", "nickname"}:
            return len(named) + len(self.powers) > 2 or {"number", "variant"} <= named
        has_results = bool(named & {"result", "winners", "variant"})
        return len(self.powers) > 1 and has_results and "finish_date" not in list(named)[:1]


def _name(plain: str) -> str:
    match = _HEAD.fullmatch(plain)
    return (match.lastgroup or "") if match else ""


def _of_a_power(plain: str, known: Known) -> tuple[str, str] | None:
    """Returns the power and the field of a head such as `Austria` or `Aus SCs`."""
    words = plain.split()
    for turned in (words, words[-1:] + words[:-1]):
        text = " ".join(turned)
        power = leading_power(text, known)
        if power:
            rest = text[len(power) :].strip()
            name = _name(rest) if rest else "players"
            if name in _OF_A_POWER:
                return known.full_names([power], None)[0], name
    return None
