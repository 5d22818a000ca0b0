"""The same game in every layout that we can think of."""

import re
import textwrap

import pytest

from tests.importers.games import (
    DRAW,
    PLAYERS,
    ROWS,
    YEARS,
    assert_is_the_game,
    counts,
    joined,
    lined_up,
    only,
    players,
    read,
    table,
    turned,
)
from zinepress.importers.records import keys_of

ZEROS = [
    "0",
    "-",
    "--",
    "–",
    "—",
    ".",
    "x",
    "X",
    "o",
    "O",
    "ø",
    "nil",
    "out",
    "OUT",
    "elim",
    "*",
    "",
]
SEPARATORS = ["\t", " ", "   ", " | ", "|", ",", ", ", ";", "; ", " / ", " : ", "\xa0\xa0", "\t\t"]
HEADS = [
    ["01", "02", "03", "04", "05"],
    ["'01", "'02", "'03", "'04", "'05"],
    ["’01", "’02", "’03", "’04", "’05"],
    ["1901", "02", "03", "04", "05"],
    ["1", "2", "3", "4", "5"],
    ["W01", "W02", "W03", "W04", "W05"],
    ["F1901", "F1902", "F1903", "F1904", "F1905"],
    ["<u>01</u>", "<u>02</u>", "<u>03</u>", "<u>04</u>", "<u>05</u>"],
    ["**1901**", "**1902**", "**1903**", "**1904**", "**1905**"],
]
BARE = [[row[0], *row[2:-1]] for row in table()]
ROSTER = "\n".join(f"{power}: {name}" for power, name in PLAYERS.items())
RESULT = "The game ended in a draw between England and France."


def quoted(text, mark):
    return textwrap.indent(text, mark, lambda line: True)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def one_cell_a_line(rows, between="\n"):
    return between.join(cell for row in rows for cell in row)


def as_html(rows, cell="<td>{}</td>"):
    body = "\n".join(f"<tr>{''.join(map(cell.format, row))}</tr>" for row in rows)
    return f"<html><style>td {{}}</style><body><p>Dear Editor,</p><table>{body}</table></body>"


def boxed(rows):
    rule = "+" + "-" * 50 + "+\n"
    return rule + "".join(f"| {' | '.join(row)} |\n{rule}" for row in rows)


def in_two_blocks(rows):
    later = [[row[0], *row[5:]] for row in rows if row[0] != "Germany"]
    return f"{lined_up([row[:5] for row in rows])}\n{lined_up(later)}"


def with_a_starting_column(rows, head):
    starts = [head, *"3333343"]
    return joined([[*row[:2], n, *row[2:]] for row, n in zip(rows, starts, strict=True)])


def rows_as(form, between=" "):
    lines = (form.format(p, PLAYERS[p], between.join(map(str, row))) for p, row in ROWS.items())
    return "\n".join([" ".join(YEARS), *lines, "", RESULT])


LAYOUTS = {
    "lined up": lined_up(table()),
    "quoted": quoted(lined_up(table()), "> "),
    "quoted twice": quoted(joined(table()), ">> "),
    "quoted with spaces": quoted(joined(table(), " "), "> > "),
    "indented": quoted(lined_up(table()), "        "),
    "double spaced": lined_up(table()).replace("\n", "\n\n"),
    "capitals": joined([[row[0].upper(), *row[1:]] for row in table()], " "),
    "lower case": joined([[row[0].lower(), *row[1:]] for row in table()]),
    "three letters": joined([[row[0][:3], *row[1:]] for row in table()][1:], " "),
    "initials": joined([table()[0], *([row[0][0], *row[1:]] for row in table()[1:])]),
    "player first": joined([[row[1], row[0], *row[2:]] for row in table()]),
    "player last": lined_up([[row[0], *row[2:-1], row[1], row[-1]] for row in table()]),
    "markdown": joined([["", *row, ""] for row in table()], "|").replace("\n", "\n|---|:-:|\n", 1),
    "boxed": boxed(table()),
    "box drawing": boxed(table()).replace("-", "─").replace("|", "│").replace("+", "┼"),
    "html": as_html(table()),
    "html from a word processor": as_html(table(""), "<td>\n<p><b>{}</b>&nbsp;</p>\n</td>"),
    "html pre": f"<div><pre>{lined_up(table())}</pre></div>",
    "html breaks": "<div>" + joined(table(), "&nbsp; ").replace("\n", "<br>\n"),
    "one cell a line": one_cell_a_line(table()),
    "one cell a line, dashes": one_cell_a_line(table("-", HEADS[0])),
    "one cell a line, spaced": one_cell_a_line(table(), "\n\n"),
    "one cell a line, tabs": one_cell_a_line(table(""), "\n\t\n"),
    "one cell a line, turned": f"{one_cell_a_line(turned(BARE))}\n\n{ROSTER}\n\n{RESULT}",
    "one cell a line, player last": one_cell_a_line([[r[0], *r[2:-1], r[1]] for r in table()])
    + f"\n\n{RESULT}",
    "two blocks": in_two_blocks(table()),
    "from 1900": with_a_starting_column(table(), "1900"),
    "from 00": with_a_starting_column(table(years=HEADS[0]), "00"),
    "from the start": with_a_starting_column(table(), "Start"),
    "totals": joined([*table(), ["Neutral", "", *"10000"], ["Total", "", *["34"] * 5]]),
    "totals under a rule": f"{lined_up(table())}-----\nTotal 33 34 34 34 34\n",
    "final column": lined_up(
        [[*row[:-1], "Final" if row[0] == "Power" else row[-2], row[-1]] for row in table()]
    ),
    "no years": joined(table()[1:], "  "),
    "turned": joined(turned(table())),
    "turned, lined up": lined_up(turned(table(""))),
    "turned, set to the right": f"{ROSTER}\n\n{RESULT}\n\n"
    + joined([[f"{'' if c == '0' else c:>9}" for c in row] for row in turned(BARE)], ""),
    "turned, commas": joined(turned(table("-")), ","),
    "turned, spaces": f"{ROSTER}\n\n{joined(turned(BARE), ' ')}\n{RESULT}",
    "turned, initials": f"{ROSTER}\n\nYear A E F G I R T\n{joined(turned(BARE)[1:], ' ')}{RESULT}",
    "hyphens": rows_as("{} ({}): {}", "-"),
    "spaced hyphens": rows_as("{} - {} - {}", " - "),
    "slashes": rows_as("{}/{}/{}", "/"),
    "dots": rows_as("{}.....{}.....{}", ".."),
    "single dots": rows_as("{}: {} {}", "."),
    "leaders": rows_as("{} ..... {} ..... {}"),
    "sentences": rows_as("{}, {}: {}.", ", "),
    "power in brackets": rows_as("{1} ({0}) {2}"),
    "years in the row": "\n".join(
        f"{p} ({PLAYERS[p]}): " + ", ".join(f"{y}: {n}" for y, n in zip(YEARS, row, strict=False))
        for p, row in ROWS.items()
    )
    + f"\n\n{RESULT}",
    "a line for each year": f"{ROSTER}\n\n{RESULT}\n\n"
    + "\n".join(
        f"{year}: " + ", ".join(f"{p} {row[n]}" for p, row in ROWS.items() if any(row[n:]))
        for n, year in enumerate(YEARS)
    ),
    "ranked": joined([[str(n or "Rank"), *row] for n, row in enumerate(table())]),
    "centres and units": re.sub(r"\t(\d\d?)\b", r"  \1/3", joined(table())),
    "full width": joined(table()).translate({n: n + 0xFEE0 for n in range(48, 58)}),
    "under pasted headers": f"From: A\nSubject: Hi\n{ROSTER}\n\n{RESULT}\n{joined(BARE)}",
    "bullets": rows_as("* {} - {}: {}"),
    "numbered": rows_as("1. {} {} {}"),
    "builds marked": rows_as("{} {} {}", "* "),
    "units in brackets": rows_as("{} {} {}", "(3) "),
    "counts beneath": rows_as("{}: {}\n    {}"),
    "padded": re.sub(r"\t(\d)\b", r"\t0\1", joined(table())),
    "roster above": f"{RESULT}\n\n{ROSTER}\n\n{lined_up(BARE)}",
    "roster below": f"{lined_up(BARE)}\n{ROSTER}\n\n{RESULT}",
    "no blank lines": f"{ROSTER}\n{lined_up(BARE)}{RESULT}",
    "roster straight below": f"{lined_up(BARE)}{ROSTER}\n{RESULT}",
    "filled as a paragraph": f"{ROSTER}\n\n{joined(BARE, ' ').replace(chr(10), ' ')}\n\n{RESULT}",
    "in a letter": f"Hi,\n\nHere at last, after 3 years, is the chart.\n\n{lined_up(table())}\n"
    "Thanks for the 12 issues.\n-- \nA. Reader\n555 0100\n",
    **{f"wrapped at {n}": wrapped(joined(table(), " "), n) for n in (12, 18, 20, 24, 28)},
    **{
        f"quoted and wrapped at {n}": wrapped(quoted(joined(table(), " "), "> "), n)
        for n in (22, 26)
    },
}
ROSTERS = {
    "paragraph": textwrap.fill(ROSTER.replace("\n", "; "), 60),
    "commas": "Players: " + textwrap.fill(ROSTER.replace("\n", ", ").replace(": ", " - "), 64),
    "abbreviated": ", ".join(f"{power[:3]}-{name}" for power, name in PLAYERS.items()),
    "initials": "\n".join(f"{power[0]}: {name}" for power, name in PLAYERS.items()),
    "no marks": ROSTER.replace(":", ""),
    "tabs": ROSTER.replace(": ", "\t"),
    "equals": ROSTER.replace(":", " ="),
    "two columns": re.sub(r"\n(.*\n)", r"      \1", ROSTER),
    "power last": "\n".join(f"{name} ({power})" for power, name in PLAYERS.items()),
    "power last in a sentence": "The players were "
    + ", ".join(f"{name} ({power})" for power, name in PLAYERS.items()),
    "in brackets": ", ".join(f"{power} ({name})" for power, name in PLAYERS.items()),
    "one cell a line": ROSTER.replace(": ", "\n"),
    "with addresses": ROSTER.replace("\n", " <someone@example.org>\n"),
    "played by": ROSTER.replace(":", " was played by"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert_is_the_game(only(LAYOUTS[layout]))


@pytest.mark.slow
@pytest.mark.parametrize("between", SEPARATORS)
def test_any_separator_with_any_zero(between):
    for zero in ZEROS:
        assert_is_the_game(only(joined(table(zero), between)))


@pytest.mark.parametrize("years", HEADS)
def test_any_way_of_writing_the_years(years):
    rows = table(years=years)
    for text in (joined(rows, " "), joined([years, *rows[1:]]), joined(turned(rows))):
        assert_is_the_game(only(text))
    assert_is_the_game(only(one_cell_a_line(rows)))


@pytest.mark.parametrize("roster", ROSTERS)
def test_rosters(roster):
    assert_is_the_game(only(f"{ROSTERS[roster]}\n\n{joined(BARE)}\n{RESULT}"))


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_games_in_any_layout_stay_apart(layout):
    if "html" not in layout:
        text = LAYOUTS[layout]
        first, second = read(f"1990Ard10 First\n\n{text}\n\n1990Brd10 Second\n\n{text}").entries
        assert (keys_of(first)["nickname"], keys_of(second)["nickname"]) == ("First", "Second")
        assert_is_the_game(first)
        assert_is_the_game(second)


OWN = {"Red Fleet": "Player One", "Zone 9": "Player Two", "House of Ash": "Player Three"}
OWN_ROWS = [["4", "6", "9"], ["4", "2", "0"], ["3", "5", "6"]]


@pytest.mark.parametrize(
    "form", ["{}\t{}\t", "{}   {}   ", "{}: {} ", "{} ({}) ", "{},{},", "{} {} ", "{}\n{}\n"]
)
@pytest.mark.parametrize("case", [str, str.upper])
def test_powers_that_no_variant_lists(form, case):
    rows = (form.format(case(p), OWN[p]) + " ".join(r) for p, r in zip(OWN, OWN_ROWS, strict=True))
    found = only("\n".join(["01 02 03", *rows, "", "Won by Red Fleet."]))
    assert ("note" in keys_of(found)) == (form == "{} {} " and case is str)
    assert players(found) == OWN
    assert list(counts(found).values()) == [[4, 6, 9], [4, 2, 0], [3, 5, 6]]
    assert keys_of(found)["result"] == {"win": "Red Fleet"}


@pytest.mark.parametrize("between", ["\t", " ", "  ", ",", "\n"])
def test_a_figure_that_ends_a_name_is_no_count(between):
    rows = [[r[0], f"Player {n}" if n else r[1], *r[2:]] for n, r in enumerate(table())]
    found = only(joined(rows, between))
    assert counts(found) == ROWS
    assert list(players(found).values()) == [f"Player {n}" for n in range(1, 8)]


def test_a_power_that_fell_in_the_first_year():
    found = only(joined(table("-"), " ").replace("5 3 -", "- - -"))
    assert counts(found) == ROWS | {"Germany": [0]}


@pytest.mark.parametrize("lay_out", [one_cell_a_line, lambda rows: joined(turned(rows), ";")])
def test_unlisted_powers_with_their_players_after_the_figures(lay_out):
    rows = [[power, *row, OWN[power]] for power, row in zip(OWN, OWN_ROWS, strict=True)]
    assert players(only(lay_out([["Power", *YEARS[:3], "Player"], *rows]))) == OWN


def test_fates_that_do_not_line_up_with_their_columns_give_no_result():
    assert "???" in keys_of(only(joined(turned(table()), "  ")))["result"]


def test_capitals_part_a_power_from_its_player():
    found = only("01 02\nRED FLEET One\n Two F01 4 5\nZONE 9 B. Three 3 2\nASH Four 3 3")
    assert players(found) == {
        "Red Fleet": "One (??? F1901); Two",
        "Zone 9": "B. Three",
        "Ash": "Four",
    }


def test_two_way_draw_is_no_count():
    for width in (28, 30, 34, 80):
        assert_is_the_game(only(wrapped(joined(table(), " ").replace("draw", "2 way draw"), width)))


def test_a_standby_may_carry_on_the_row_on_a_line_of_his_own():
    text = joined(table()).replace("4\t4\t5\t4\t3", "4\t4\n\tPlayer Z F03\t\t\t5\t4\t3")
    found = only(text)
    assert counts(found) == ROWS
    assert players(found)["Italy"] == "Player I (??? F1903); Player Z"


@pytest.mark.parametrize("head", ["Power  Player  Centres  Result\n", ""])
def test_final_counts_alone(head):
    found = only(head + joined([[*row[:2], *row[-2:]] for row in table()[1:]], "  "))
    assert [keys["final"] for keys in keys_of(found)["positions"].values()] == [
        0,
        12,
        11,
        0,
        3,
        1,
        7,
    ]
    assert (players(found), keys_of(found)["result"]) == (PLAYERS, DRAW)
