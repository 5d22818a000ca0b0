"""The columns of a printed rating list, and the figures in one of its rows."""

import re
from collections.abc import Sequence
from decimal import Decimal
from statistics import mode
from typing import Any

from zinepress.files.grids import Grid, TableKind
from zinepress.files.sheets import Row
from zinepress.model.names import tidy
from zinepress.model.numbers import MillerNumber

RowKeys = dict[str, Any]

_WINS = re.compile(r"\( ?([0-9]{1,4}) ?W\)", re.IGNORECASE)
_FIGURE = re.compile(r"[-−+]?[0-9.,]*[0-9](?:\+[0-9]+)?[.=)]?")
_DECIMAL = re.compile(r"[-−+]?[0-9]*[.,][0-9]+")
_RANK = re.compile(r"^[0-9]{1,4}[.)] +")
_WITH_A_UNIT = re.compile(r"\(?([-−+]?[0-9.,]+) (?:points?|pts|games?|± ?[0-9.]+)\)?")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_SHOWS_THOUSANDS = re.compile(r"[0-9,]+,[0-9]{3}\.[0-9]+|[1-9][0-9]{2}")
_MOST_PLACES = 6
# Overby's and Hyatt's, by where the name stands among whole numbers (9) and decimals (.).
_HEADLESS = {
    ".N99": ["Rating", "Name", "Games", "Year"],
    "N9..": ["Name", "Games", "Points", "Average"],
    "N..": ["Name", "Points", "Average"],
}


class Ratings(TableKind):
    name = "ratings"
    needs = "a column for the Name, and one for the Rating or else two for Points and Games"
    may_repeat = ("ignore", "Rank")
    heads = {  # noqa: RUF012
        "Name": r"name of player|player(?: s)?(?: name)?|(?:user|first) ?name",
        "Surname": r"last name",
        "Position": r"(?:name of )?(?:position|power|country)(?: name)?",
        "Rating": r"elo(?: rating)?",
        "Points": r"(?:total )?(?:points|pts)|total",
        "Average": r"(?:game )?(?:points? )?(?:average|avg|ave)|points per game",
        "Games": r"(?:(?:no|number|#)(?: of)? )?games(?: played| started)?|played",
        "Standbys": r"standbys?(?: games)?|standbies",
        "Wins": r"won",
        "Year": r"(?:last )?year(?: of last(?: reported)? result)?|last(?: result)?",
        "Results": r"game results",
        "Rank": r"place|pos|no|#",
    }

    def __init__(self, games_each: int | None = None) -> None:
        self.games_each = games_each
        """From a title such as `Positions after 5 games`."""

    def sure_roles(self, heads: Sequence[str], rows: Sequence[Row]) -> list[str]:
        roles = super().sure_roles(heads, rows)
        if not any(heads) and rows:
            layout = _HEADLESS.get(mode(_shape(row.cells) for row in rows), [])
            is_overbys = "Year" in layout and all(len(row.cell(3)) != 1 for row in rows)
            is_hyatts = any(map(_is_averaged, rows)) or ("Games" not in layout and self.games_each)
            roles[: len(layout)] = layout if is_overbys or is_hyatts else [""] * len(layout)
        years = [row.cell(roles.index("Year")) for row in rows if "Year" in roles]
        # Beside a player's name, a position is his place in the list, and a country is his home.
        has_names = any(
            role in ("Name", "") and rows and _shape([rows[0].cell(n)]) == "N" and rows[0].cell(n)
            for n, role in enumerate(roles)
        )
        doubted = {
            "Year": any(re.fullmatch("[0-9]", year) for year in years),
            "Position": has_names,
            "Points": "Rating" in roles and "Games" not in roles,
        }
        return ["" if doubted.get(role) else role for role in roles]

    def is_enough(self, roles: Sequence[str]) -> bool:
        has_points = "Points" in roles and ("Games" in roles or bool(self.games_each))
        return ("Name" in roles or "Position" in roles) and ("Rating" in roles or has_points)


def count_figures(cells: Sequence[str]) -> int:
    return sum(bool(_FIGURE.fullmatch(word)) for cell in cells for word in cell.split())


def _is_averaged(row: Row) -> bool:
    """Whether a row's last figure is its points for each game, as Hyatt's was."""
    if _shape(row.cells) != "N9.." or not row.cell(1).isdecimal():
        return False
    games, points, average = (
        float(cell.replace(",", ".").replace("−", "-")) for cell in row.cells[1:]
    )
    return abs(games * average - points) <= 0.05 * games


def typed_heads(text: str) -> tuple[str, ...]:
    """Returns the cells of a typed line with no figures, which single spaces may part."""
    if "  " in text:
        return tuple(re.split(" {2,}", text))
    heads = Ratings().split_heads(text)
    return heads if all(map(Ratings().role_of, heads)) else (text,)


def typed_cells(text: str, width: int, *, has_heads: bool) -> tuple[str, ...]:
    """Returns a typed row's figures, and each run of words between them."""
    spaced = re.split(" {2,}", text)
    pieces: list[str] = []
    for word in text.split():
        if pieces and _shape([word, pieces[-1]]) == "NN":
            pieces[-1] += f" {word}"
        else:
            pieces.append(word)
    # Where a name holds a figure, as on a game server, only wide gaps part the cells.
    is_spaced = len(spaced) == width and (has_heads or _shape(pieces) not in _HEADLESS)
    return tuple(spaced if is_spaced else pieces)


def _shape(cells: Sequence[str]) -> str:
    return "".join(
        "." if _DECIMAL.fullmatch(c) else "9" if _FIGURE.fullmatch(c) else "N" for c in cells
    )


def read_row(row: Row, grid: Grid) -> RowKeys:
    """Raises ValueError for a figure at fault."""
    keys: RowKeys = {}
    for role, n in grid.columns.items():
        text, key = _WINS.sub("", row.cell(n)).strip(), role.lower()
        if not text.strip("-–—") or key in ("rank", "surname"):
            continue
        if key not in ("name", "position", "results") and (figure := _WITH_A_UNIT.fullmatch(text)):
            text = figure[1]
        if key in ("name", "position"):
            surname = row.cell(grid.columns["Surname"]) if "Surname" in grid.roles else ""
            keys["name"] = tidy(f"{_RANK.sub('', text)} {surname}")
        elif key in ("rating", "points", "average"):
            ends = (each.cell(n) for each in (*grid.rows[:20], *grid.rows[-20:]))
            if _THOUSANDS.fullmatch(text) and any(map(_SHOWS_THOUSANDS.fullmatch, ends)):
                text = text.replace(",", "")
            keys[key] = _decimal(text.replace("−", "-").removeprefix("+"), key)
        elif key == "results":
            keys[key] = text
        elif key == "year":
            keys["last_year"] = _year(text)
        elif key == "games" and "+" in text:
            keys["games"], keys["standbys"] = map(_count, text.split("+", 1))
        else:
            keys[key] = _count(text)
    wins = _WINS.search(" ".join(row.cells))
    if wins:
        keys["wins"] = int(wins[1])
    if not keys.get("name"):
        raise ValueError("This row has no name. Give it one, or take it out.")
    return keys


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}(?:\.0+)?", text.strip()):
        raise ValueError(f"{text} is not a count. Write a whole number.")
    return int(Decimal(text))


def _year(text: str) -> int:
    if not re.fullmatch("[0-9]{1,2}|[0-9]{4}", text):
        raise ValueError(f"{text} is not a year. Write it as 89 or 1989.")
    return MillerNumber.parse(f"{text:0>2}A").year


def _decimal(text: str, head: str) -> Decimal:
    # An average is checked against the points and games, so a wrong reading of it would show.
    if head != "average" and re.fullmatch("-?[1-9][0-9]{0,2},[0-9]{3}", text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise ValueError(f"{text} may be {either}. Write the one that is meant.")
    if not re.fullmatch("-?(?:[0-9]{1,9}|[0-9]{0,9}[.,][0-9]+)", text):
        raise ValueError(f"{text} is not a figure. Write digits and a decimal point, as in 4.20.")
    figure = Decimal(text.replace(",", "."))
    return round(figure, _MOST_PLACES) if places_of(figure) > _MOST_PLACES else figure


def places_of(figure: Decimal) -> int:
    return max(0, -int(figure.as_tuple().exponent))
