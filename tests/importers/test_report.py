"""What a typed report says in words, and what is done where it is silent or wrong."""

import pytest

from tests.importers.games import DRAW, PLAYERS, ROWS, counts, joined, only, players, read, table
from zinepress.importers.records import keys_of
from zinepress.model.problems import Refusal

CHART = joined([row[:-1] for row in table()])
BARE = joined([[row[0], *row[2:-1]] for row in table()])
WIN, CONCESSION = {"win": "England"}, {"concession": "England"}


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("AN ENGLISH - FRENCH DRAW", DRAW),
        ("Anglo-French draw!", DRAW),
        ("E/F draw", DRAW),
        ("Result: EF draw", DRAW),
        ("Draw: Eng, Fra", DRAW),
        ("Result: draw England (12), France (11)", DRAW),
        ("Result: 2-way draw (England & France)", DRAW),
        ("England and France drew; Italy, Russia and Turkey survived.", DRAW),
        ("The ENGLAND-FRANCE draw passed, with Turkey voting last.", DRAW),
        ("England (Player E) and France (Player F) share a two-way draw.", DRAW),
        ("Player E and Player F agreed a draw.", DRAW),
        ("The E/F/T draw failed.\nThe E/F draw passed.", DRAW),
        ("The draw includes England and France.", DRAW),
        ("On 3 May, Al One wrote:\nThe E/F draw has passed.", DRAW),
        ("DIAS draw", {"draw": ["England", "France", "Italy", "Russia", "Turkey"]}),
        ("England wins by unanimous vote.", WIN),
        ("Winner: England\nVote: 5 yes, 0 no", WIN),
        ("A joint win for England and France", {"win": ["England", "France"]}),
        ("France and Turkey conceded to England.", CONCESSION),
        ("The players conceded the game to England.", CONCESSION),
        ("THE ENGLISH CONCESSION PASSES", CONCESSION),
        ("England wins by concession.", CONCESSION),
        ("The game was abandoned.", "abandoned"),
    ],
)
def test_results(words, result):
    assert keys_of(only(f"{words}\n\n{CHART}"))["result"] == result
    assert keys_of(only(f"{CHART}{words}"))["result"] == result


@pytest.mark.parametrize(
    "words",
    [
        "England wins!",
        "ENGLAND WINS",
        "Winner: England",
        "An English solo",
        "Won by Player E (England).",
    ],
)
def test_a_win_needs_a_majority(words):
    solo = CHART.replace("10\t12", "10\t18").replace("10\t11", "10\t5")
    assert keys_of(only(f"{words}\n\n{solo}"))["result"] == WIN
    assert keys_of(only(f"{solo}{words}"))["result"] == WIN
    assert keys_of(only(f"{CHART}{words}"))["result"] == "??? win England"


@pytest.mark.parametrize(
    "words",
    [
        "",
        "It was a draw.",
        "The England-France draw failed.",
        "An England-France draw has been proposed.",
        "England nearly won.",
        "A 3-way draw: England and France.",
        "England wins.\nFrance wins.",
        "France conceded.",
        "Austria was abandoned in the end.",
    ],
)
def test_a_result_that_is_not_plainly_given_is_a_gap(words):
    assert keys_of(only(f"{CHART}\n{words}"))["result"].startswith("???")


def test_rows_and_headline_that_disagree_leave_a_gap():
    assert "???" in keys_of(only(f"England-Turkey draw\n\n{joined(table())}"))["result"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Al One SB Bo Two F03", "Al One (??? F1903); Bo Two"),
        ("Al One (Drop Fall 1903) Bo Two", "Al One (dropped F1903); Bo Two"),
        ("Al One (RES W '02) Bo Two", "Al One (resigned W1902); Bo Two"),
        (
            "Al One (dro S02), Bo Two (res F04), Cy",
            "Al One (dropped S1902); Bo Two (resigned F1904); Cy",
        ),
        ("Al One to S'03; civil disorder.", "Al One (dropped F1903)"),
        ("'Al One' to F'02; Bo Two.", "Al One (??? S1903); Bo Two"),
        ("Al One (CD F04)", "Al One (dropped F1904)"),
        ("Al One, resigned in Spring 1903, replaced by Bo Two", "Al One (resigned S1903); Bo Two"),
        ("Al One (S01-F02), Bo Two (S03-F05)", "Al One (??? S1903); Bo Two"),
        ("Al One / Bo Two (from F03)", "Al One (??? F1903); Bo Two"),
        ("Al One (drop F02) Bo Two (from F03)", "Al One (dropped F1902); Bo Two (from F1903)"),
        ("Al One (standby Bo Two from S04)", "Al One (??? S1904); Bo Two"),
        ("Al One (NMR out F03) -> Bo Two", "Al One (dropped F1903); Bo Two"),
        ("Al One (CD from F04)", "Al One (dropped F1904)"),
        ("Al One (F04)", "Al One (??? F1904)"),
        ("Al One/Bo Two", "Al One (???); Bo Two"),
        ("Al One (left F03); Bo Two", "Al One (left F1903); Bo Two"),
        ("Al One, JR", "Al One Jr."),
        ("Drew van der One (Surv F05)", "Drew van der One"),
        ("A. B. O'One-Twö", "A. B. O'One-Twö"),
        ("One, Al", "One, Al"),
        ("Al Winter", "Al Winter"),
    ],
)
def test_players(typed, meant):
    assert players(only(CHART.replace("Player I", typed)))["Italy"] == meant
    roster = "\n".join(f"{p}: {name}" for p, name in (PLAYERS | {"Italy": typed}).items())
    assert players(only(f"{roster}\n\n{BARE}"))["Italy"] == meant


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("PAPER TIGER 1990 ABrb32", {"number": "1990ABrb32", "nickname": "??? Paper Tiger"}),
        ("90Crd10/07", {"number": "1990Crd10"}),
        ("Miller Number: 1990C\nGame: Heron", {"number": "1990C", "nickname": "Heron"}),
        (
            'Here is the end of "Heron" (1990Crd10), at long last.',
            {"number": "1990Crd10", "nickname": "Heron"},
        ),
        (
            "ZZ #4 HERON 1990Crd GUNBOAT STAB",
            {"number": "1990Crd", "nickname": "ZZ #4 Heron", "variant": "Stab", "gunboat": True},
        ),
        ("Endgame report for Heron", {}),
        (
            "HERON 1990Cgh COLONIA VI",
            {"number": "1990Cgh", "nickname": "Heron", "variant": "Colonia VI"},
        ),
        ("GM: Al One, Jr., 1 High St", {"gm": "Al One Jr."}),
        ("'ZINE : THE QUILL - GM: Al One.", {"zine": "The Quill", "gm": "Al One"}),
        ("Variant: Moon Dip   Gamesmaster: Al One", {"variant": "Moon Dip", "gm": "Al One"}),
        ("Final stats as of Spring 1906", {"ended": "S1906"}),
        ("Endgame statistics - Pre-Fall 1906", {"ended": "S1906"}),
        ("5YES, 0NO", {"vote": "5 yes, 0 no"}),
        ("Vote: unanimous", {"vote": "unanimous"}),
    ],
)
def test_headings(words, keys):
    for text in (f"{words}\n\n{CHART}", f"{words}\n{CHART}", f"{CHART}\n{words}"):
        said = keys_of(only(text))
        assert {key: said[key] for key in said.keys() - {"result", "positions"}} == keys


def test_short_years_are_read_against_the_variant():
    found = only("1990Agh01\n\n  51 52 53\nChi Al One (drop F52) 4 5 6\nSpa Bo 4 3 2\nOtt Cy 3 3 3")
    assert players(found) == {"China": "Al One (dropped F1752)", "Spain": "Bo", "Ottoman": "Cy"}
    assert "first_year" not in keys_of(found)


def test_a_chart_alone_keeps_its_figures_and_marks_the_rest():
    found = only(BARE)
    assert counts(found) == ROWS
    assert {*players(found).values(), keys_of(found)["result"]} == {"???"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("4\t6\t8\t10\t12", "4\t6\t8\tl0\t12"),
        ("4\t6\t8\t10\t12", "4\t6\t\t10\t12"),
        ("4\t6\t8\t10\t12", "4\t6\t?\t10\t12"),
        ("4\t6\t8\t10\t12", "4\t6\t10\t12"),
        ("4\t6\t8\t10\t12", "4\t6\t8\t8\t10\t12"),
        ("4\t6\t8\t10\t12", "4\t6\teight\t10\t12"),
        ("4\t4\t5\t4\t3", "4\t4\t4\t3"),
        ("4\t3\t1\t0\t0", "\t3\t1\t0\t0"),
        ("4\t3\t1\t0\t0", "4\t\t1\t0\t"),
        ("1903", "1902"),
        ("7\t7\t\n", "7\t7\nTotal\t33\t34\t34\t33\t34\n"),
    ],
)
def test_a_doubtful_figure_is_kept_out_of_print(old, new):
    found = only(joined(table()).replace(old, new))
    assert "???" in str(keys_of(found))
    assert found.remarks


def test_rows_without_names_follow_the_list_of_players_and_say_so():
    rows = joined(
        [["", *row[2:-1]] if n == 0 else ["XX", *row[2:-1]] for n, row in enumerate(table())]
    )
    found = only(rows + "\n" + "\n".join(f"{power} {name}" for power, name in PLAYERS.items()))
    assert counts(found) == ROWS
    assert "order" in found.remarks[0].text


@pytest.mark.parametrize(
    "words", ["In the third year Italy was left to a standby.", "* Took over from Al One."]
)
def test_a_change_told_only_in_a_sentence_is_not_passed_over(words):
    found = only(f"{joined(table())}\n{words}")
    assert keys_of(found)["note"].startswith("??? Line 10")


def test_lines_that_gave_nothing_are_listed():
    in_file = read(f"Dear Editor,\n\n{joined(table())}\nSee you at the con.\n")
    assert in_file.unused == [(1, "Dear Editor,"), (12, "See you at the con.")]


def test_a_report_with_no_chart():
    found = only(
        "1990Ard10\nAustria: Al One (out F03)\nEngland: Bo Two (won F09)\nFrance: Cy (surv)"
    )
    assert keys_of(found)["positions"]["Austria"] == {"players": "Al One", "final": "eliminated"}
    assert (keys_of(found)["result"], keys_of(found)["ended"]) == (WIN, "F1909")


STARTS = """\
New games

1990Ard10 Stab Al One The Quill
 Aus-Player A, Eng-Player E, Fra-Player
 F, Ger-Bo Two-Three
1990Brb32-Drb32\tRound Robin Gunboat\tBo Two Jr.\tInk Pot
\tGame nicknames "IP #1", "IP #2",
\t"IP #3"
1990Eqh01 Gunboat Old World II Bo Two Jr. Ink Pot
 Game nickname "Victory"
1990Fgh01   Chi-Player C, Spa-Player S
1990Aarb32   Gunboat   Al One   The Quill
1990ABzz01 Moon Dip Cy Three Lunar Times
"""


def test_a_list_of_new_games():
    in_file = read(f"{STARTS}\nFINAL STATS\n\n{joined(table())}")
    *starts, finish = (keys_of(found) for found in in_file.entries)
    quill, ink = {"gm": "Al One", "zine": "The Quill"}, {"gm": "Bo Two Jr.", "zine": "Ink Pot"}
    seated = {"Austria": "Player A", "England": "Player E", "France": "Player F"}
    seated |= dict.fromkeys(("Italy", "Russia", "Turkey"), "???")
    assert starts == [
        {"number": "1990Ard10", **quill, "players": seated | {"Germany": "Bo Two-Three"}},
        {"number": "1990Brb32-Drb32", **ink, "nicknames": ["IP #1", "IP #2", "IP #3"]},
        {"number": "1990Egh01", "gunboat": True, **ink, "nickname": "Victory"},
        {
            "number": "1990Fgh01",
            "gunboat": True,
            **ink,
            "players": {"China": "Player C", "Spain": "Player S", "Ottoman": "???"},
        },
        {"number": "1990AArb32", **quill},
        {"number": "1990ABzz01", "gm": "??? Moon Dip Cy Three Lunar Times"},
    ]
    assert [bool(found.remarks) for found in in_file.entries[:6]] == [0, 0, 1, 1, 1, 1]
    assert "number" not in finish


def test_gunboat_on_an_unknown_map_is_not_followed_by_its_gm():
    assert only("1990Azz01 Gunboat Moon Dip Al One The Quill").gm.startswith("??? Gunboat Moon")
    found = only("1990Arb32 Gunboat Al One The Quill")
    assert (found.gm, found.zine) == ("Al One", "The Quill")


def test_two_powers_with_a_figure_each_are_no_game():
    with pytest.raises(Refusal):
        read("Russia 4\nEngland 2\n")


def test_a_new_games_players_may_stand_a_line_apart():
    head = '1990Ard10 "Alder"\nGM: Al One\n\n'
    players = keys_of(only(f"{head}Austria: Bo Two\nEngland: Cy Three\n"))["players"]
    assert players == dict.fromkeys(ROWS, "???") | {"Austria": "Bo Two", "England": "Cy Three"}
    assert not only(f"{head}Austria: I shall not move.\nEngland: Nor shall I, then.\n").players


def test_a_request_for_a_number():
    found = only("Please number this.\n\nVariant: Stab\nGM: Al One\n\nAustria: Bo\nEngland: Cy\n")
    assert found.kind == "starts"
    assert keys_of(found) == {
        "variant": "Stab",
        "gm": "Al One",
        "players": dict.fromkeys(ROWS, "???") | {"Austria": "Bo", "England": "Cy"},
    }


@pytest.mark.parametrize(
    "content",
    [b"", b"Dear Editor,\nSend 3 copies, 4 if you can.\n", b"a,b\n1,2\n", b"{}", b"%PDF-1.4"],
)
def test_anything_else_is_refused_with_what_was_looked_for(content):
    with pytest.raises(Refusal, match="Looked for: a supply-centre chart"):
        read(content)
