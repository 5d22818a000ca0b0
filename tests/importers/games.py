"""One invented game, which the tests type out in many ways."""

from zinepress.importers.formats import read_any
from zinepress.importers.known import Known
from zinepress.importers.records import keys_of
from zinepress.model.registry import REGULAR_POWERS, Registry, Variant

ROWS = {
    "Austria": [4, 3, 1, 0],
    "England": [4, 6, 8, 10, 12],
    "France": [6, 7, 9, 10, 11],
    "Germany": [5, 3, 0],
    "Italy": [4, 4, 5, 4, 3],
    "Russia": [6, 6, 5, 3, 1],
    "Turkey": [4, 5, 6, 7, 7],
}
PLAYERS = {power: f"Player {power[0]}" for power in ROWS}
DRAW = {"draw": ["England", "France"]}
FATES = {power: "draw" if power in DRAW["draw"] else "" for power in ROWS}
YEARS = ["1901", "1902", "1903", "1904", "1905"]
VARIANTS = (
    Variant(designator="rb32", name="Gunboat", gunboat=True, powers=REGULAR_POWERS, centres=34),
    Variant(designator="rd10", name="Stab", powers=REGULAR_POWERS, centres=34),
    Variant(
        designator="gh01",
        name="Old World II",
        powers=("China", "Spain", "Ottoman"),
        first_year=1751,
    ),
)


def read(content, file="report.txt"):
    data = content.encode() if isinstance(content, str) else content
    return read_any(data, file, Known(Registry(variants=VARIANTS)))


def only(content, file="report.txt"):
    (found,) = read(content, file).entries
    return found


def table(zero="0", years=YEARS):
    """The game as rows of cells: power, player, a count for each year, fate."""
    rows = [["Power", "Player", *years, "Result"]]
    for power, counts in ROWS.items():
        cells = [str(count or zero) for count in [*counts, 0, 0][:5]]
        rows.append([power, PLAYERS[power], *cells, FATES[power]])
    return rows


def joined(rows, between="\t"):
    return "\n".join(between.join(row) for row in rows) + "\n"


def lined_up(rows):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return joined([map(str.ljust, row, widths) for row in rows], "  ")


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def counts(found):
    """Each row, as far as its first 0."""
    rows = {power: keys["centres"] for power, keys in keys_of(found)["positions"].items()}
    return {p: row[: row.index(0) + 1] if 0 in row else row for p, row in rows.items()}


def players(found):
    return {power: keys["players"] for power, keys in keys_of(found)["positions"].items()}


def assert_is_the_game(found):
    assert counts(found) == ROWS
    assert players(found) == PLAYERS
    assert keys_of(found)["result"] == DRAW
    assert "???" not in str(keys_of(found))
    assert "first_year" not in keys_of(found)
