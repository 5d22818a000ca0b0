"""What the columns of a game or a history may hold, and when a head leaves no doubt of it."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from zinepress.files.grids import IGNORE, Grid, TableKind, plain_head
from zinepress.files.sheets import Row
from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.report.charts import MOST_ROWS, follows
from zinepress.importers.report.labels import leading_power
from zinepress.importers.tables import rows_of

_CENTRES = r"(?:supply )?cent(?:re|er)s?|s ?c ?s?|dots|ctrs"
_YEAR = re.compile(r"[fw]?([0-9]{1,4})")
_SEASON = re.compile(
    r"(?i)\W*(?:(?:[sfwa]|spring|fall|autumn|winter)\W*[0-9]{2}|[0-9]{4}(?![0-9]))"
)
_NO_COUNT = re.compile(rf"{_SEASON.pattern}|[0-9]+\.[0-9]*[1-9]")
_FIGURE = re.compile(r"[-+]?[0-9.,]+%?")
_BETWEEN_CELLS = [re.compile(mark) for mark in ("\t", "  +", ";", ",")]
_NAMING = {"Number", "Game", "Nickname"}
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
        "Player": r"players?(?: name)?|name|played by|starter",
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
        return roles

    def offered(self, heads: Sequence[str]) -> list[str]:
        powers = dict.fromkeys(filter(None, map(power_in, map(self.role_of, heads))))
        roles = ("Player", "Final", "Centres", "Points")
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


def name_game_columns(lines: list[Line], known: Known) -> None:
    """Heads each table of positions in a report by its roles, less the columns that mislead."""
    kind, naming = Games(known), known.naming
    for at, line in enumerate(lines):
        marks = (mark for mark in _BETWEEN_CELLS if mark.search(line.text.strip(" ")))
        between = next(marks, None)
        if not between or len(line.text) > 300:
            continue
        (heads,) = rows_of([line], between.pattern)
        if naming.count_heads(kind, heads) < 2 or any(map(known.is_power, heads.cells)):
            continue
        below = [each for each in lines[at + 1 : at + MOST_ROWS] if not each.is_rule]
        body = below[: len(list(takewhile(between.search, (each.text for each in below))))]
        rows = rows_of(body, between.pattern)
        grid = naming.grid(kind, (), heads, rows)
        # An empty cell leaves no mark between spaces, and a year's head has many forms.
        is_uneven = between.match("  ") and any(len(r.cells) != len(heads.cells) for r in rows)
        has_other_years = any(re.search("[0-9]", heads.cell(n)) for n in grid.unsure)
        if len(rows) < 2 or is_uneven or has_other_years or "Power" not in grid.roles:
            continue
        if grid.is_enough:
            naming.take(grid)
        new = {n: _head(grid, n) for n in range(len(grid.roles)) if _head(grid, n) is not None}
        if list(new.values()) != [heads.cell(n) for n in range(len(grid.roles))]:
            line.text = "\t".join(map(str, new.values()))
            for each, row in zip(body, rows, strict=True):
                each.text = "\t".join(map(row.cell, new))


def _head(grid: Grid, n: int) -> str | None:
    """Returns the head by which a report's reader is to know a column, unless it must not."""
    role, head = grid.roles[n], grid.heads.cell(n)
    if n + 1 in grid.answer.roles:
        return role if role in (*_OF_A_POWER, "Power") or role.isdecimal() else None
    is_counts = role == "Ended" and all(re.fullmatch("[0-9]{0,2}|-", r.cell(n)) for r in grid.rows)
    return None if role in ("", "Ended") and grid.kind.role_of(head) and not is_counts else head
