"""What the columns of a game or a history may hold, and when a head leaves no doubt of it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from zinepress.files.grids import IGNORE, Grid, TableKind, plain_head
from zinepress.files.sheets import Row
from zinepress.importers.known import Known
from zinepress.importers.report.charts import follows
from zinepress.importers.report.labels import leading_power
from zinepress.model.registry import REGULAR_POWERS

_CENTRES = r"(?:supply )?cent(?:re|er)s?|s ?c ?s?|dots|ctrs"
_YEAR = re.compile(r"[fw]?([0-9]{1,4})")
_SEASON = re.compile(
    r"(?i)\W*(?:(?:[sfwa]|spring|fall|autumn|winter)\W*[0-9]{2}|[0-9]{4}(?![0-9]))"
)
_NO_COUNT = re.compile(rf"{_SEASON.pattern}|[0-9]+\.[0-9]*[1-9]")
_FIGURE = re.compile(r"[-+]?[0-9.,]+%?")
_NAMING = {"Number", "Game", "Nickname"}
_OF_THE_END = {"Centres", "Final", "Result", "Status", "Points", "Ended"}
_OF_A_POSITION = ("Player", "Standby", "Centres", "Final")
_OF_A_POWER = (*_OF_A_POSITION, "Result", "Points")


class Games(TableKind):
    """Beside these roles there are years, such as `1901`, and a power's, such as `Italy Final`."""

    name = "games"
    needs = "a column for the Number or Game and two more, or for the Power and one more"
    may_repeat = (IGNORE, "Points")
    heads = {  # noqa: RUF012
        "Number": r"(?:miller|game) ?(?:number|no|num|#)|miller|mn|no",
        "Game": r"game id|id",
        "Nickname": r"nick name|game name|title",
        "Variant": r"variant name",
        "Designator": r"variant (?:code|number)|code",
        "Gunboat": r"anonymous",
        "GM": r"games? ?master|master",
        "Zine": r"magazine",
        "Status": r"game status",
        "Started in": r"start(?:ed)? (?:in|issue)|issue started|started in issue",
        "Start date": r"date started|started|start|start year|year started",
        "Issue": r"(?:finish(?:ed)?|end(?:ed)?|reported|printed|published) (?:in|issue|in issue)"
        r"|issue (?:number|no|#|finished|reported)",
        "Date": r"(?:finish|end|issue) date|date (?:finished|ended|reported)|finished"
        r"|year(?: (?:finished|reported))?|finish year|month",
        "First year": r"first game year",
        "Ended": r"end|last (?:season|turn|year)|final (?:season|year)|end (?:season|year)",
        "Result": r"outcome|fate|result type|ending",
        "Winners": r"winner|won by|winning powers?|winners? (?:or )?drawers",
        "Drawers": r"draw|drawn by|draw between",
        "Vote": r"votes",
        "Unrated": r"not rated",
        "Note": r"notes|remarks?|comments?",
        "Power": r"great power|country|nation|position",
        "Player": r"players?(?: name)?|(?:first )?name|played by|starter",
        "Surname": r"last name",
        "Standby": r"stand ?bys?|replacements?|replaced by",
        "Centres": rf"{_CENTRES}|chart|(?:{_CENTRES}) by year",
        "Final": rf"(?:final|end)(?: (?:{_CENTRES}|counts?))+|(?:{_CENTRES}) count|count",
        "Points": r"(?:final |total )?(?:score|points|pts|rating)",
    }

    def __init__(self, known: Known) -> None:
        self.known = known

    def role_of(self, head: str) -> str:
        year = _YEAR.fullmatch(plain_head(head))
        return year[1] if year else super().role_of(head) or self._of_a_power(head)

    def _of_a_power(self, head: str) -> str:
        words = plain_head(head).split()
        for text in (" ".join(words), " ".join(words[-1:] + words[:-1])):
            if power := leading_power(text, self.known):
                rest = text[len(power) :].strip()
                role = super().role_of(rest) if rest else "Player"
                if role in _OF_A_POWER:
                    return f"{self.known.full_names([power], None)[0]} {role}"
        return ""

    def power_of(self, head: str) -> str:
        return power_in(self.role_of(head))

    def count_heads(self, cells: Sequence[str]) -> int:
        roles = {self.role_of(cell) for cell in cells if not cell.isdecimal()} - {""}
        is_a_position = len(set(map(power_in, roles)) - {""}) == 1 and not roles & _NAMING
        return 0 if is_a_position else len(roles)

    def sure_roles(self, heads: Sequence[str], rows: Sequence[Row]) -> list[str]:
        roles = [self.role_of(head) for head in heads]
        is_by_game = "Power" not in roles and any(map(power_in, roles))
        power = ""
        for n, role in enumerate(roles):
            cells = [row.cell(n) for row in rows if row.cell(n).strip("-–—?")]
            if is_by_game and role in _OF_A_POSITION:
                roles[n] = f"{power} {role}" if power and role in ("Centres", "Final") else ""
            if (
                is_by_game
                and plain_head(heads[n]) == "name"
                and not {"Game", "Nickname"} & {*roles}
            ):
                roles[n] = "Nickname"
            power = power_in(role) or (power if role in _OF_A_POSITION else "")
            # Figures under a power's name may be points, and a season is no count.
            wrong = _NO_COUNT.match if role.endswith(("Centres", "Final")) else None
            wrong = _FIGURE.fullmatch if role.endswith("Player") else wrong
            if wrong and 2 * sum(bool(wrong(cell)) for cell in cells) > len(cells):
                roles[n] = ""
            # A figure at the end may be a year or a count.
            if role == "Final" and any(re.fullmatch("0[1-9]", cell) for cell in cells):
                roles[n] = ""
            if plain_head(heads[n]) == "end" and any(re.fullmatch("[0-9]{1,2}", c) for c in cells):
                roles[n] = ""
        return roles

    def offered(self, heads: Sequence[str]) -> list[str]:
        powers = dict.fromkeys(filter(None, map(self.power_of, heads)))
        roles = ("Player", "Final", "Centres", "Points")
        if not powers and "Power" not in map(self.role_of, heads):
            powers = dict.fromkeys(REGULAR_POWERS)
        return [*self.heads, *(f"{power} {role}" for power in powers for role in roles)]

    def is_enough(self, roles: Sequence[str]) -> bool:
        return is_history(roles) or ("Power" in roles and len({*roles} - {"", IGNORE}) > 1)


def power_in(role: str) -> str:
    power, _, held = role.rpartition(" ")
    return power if held in _OF_A_POWER else ""


def is_history(roles: Sequence[str]) -> bool:
    """Whether these are the columns of a history, and not of a single game's chart."""
    years = [int(role) for role in roles if role.isdecimal()]
    if not all(follows(*pair) for pair in pairwise(years)):
        return False
    named = [role for role in roles if role in Games.heads]
    powers = set(map(power_in, roles)) - {""}
    if {*named} & _NAMING:
        return len(named) + len(powers) > 2 or {"Number", "Variant"} <= {*named}
    has_results = bool({*named} & {"Result", "Winners", "Variant"})
    return len(powers) > 1 and has_results and named[0] != "Date"


def hints_at_the_end(grid: Grid) -> bool:
    heads = map(grid.heads.cell, grid.unsure)
    return not _OF_THE_END.isdisjoint([*grid.roles, *map(grid.kind.role_of, heads)])


def is_roster(grid: Grid) -> bool:
    has_years = re.search("[0-9]", "".join([*grid.roles, *map(grid.heads.cell, grid.unsure)]))
    return {"Power", "Player"} <= {*grid.roles} and not has_years and not hints_at_the_end(grid)
