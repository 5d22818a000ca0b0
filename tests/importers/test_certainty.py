"""A typed report gives the right value or a gap, whatever stands round it."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.games import DRAW, PLAYERS, ROWS, VARIANTS, joined, only, players, read, table
from tests.importers.reports import CHART, COUNTS, DREW, REPORTS, ROSTER, SOLO_COUNTS, game, listed
from tests.importers.test_layouts import LAYOUTS
from zinepress.importers.formats import read_any
from zinepress.importers.known import Known
from zinepress.importers.records import keys_of
from zinepress.model.problems import Refusal
from zinepress.model.registry import Registry


def definite(found):
    """Every value of an entry that is no gap, in the shape of a report's right values."""
    keys = keys_of(found)
    positions = keys.pop("positions", {})
    keys.pop("statements", None)
    values = {key: value for key, value in keys.items() if "???" not in str(value)}
    for power, position in positions.items() if isinstance(positions, dict) else ():
        for key, value in position.items():
            if not str(value).startswith("???"):
                values.setdefault(key, {})[power] = value
    return flat(values)


def flat(values):
    pairs = {}
    for key, value in values.items():
        if key == "centres":
            value = {p: row[: row.index(0) + 1] if 0 in row else row for p, row in value.items()}
        if key in ("players", "centres", "final"):
            pairs |= {(key, power): each for power, each in value.items()}
        elif key == "result" and isinstance(value, dict):
            pairs[key] = {kind: sorted(p) if kind == "draw" else p for kind, p in value.items()}
        elif value:
            pairs[key] = value
    return pairs


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_gives_its_right_values_and_no_others(name):
    text, games = REPORTS[name]
    assert [definite(found) for found in read(text).entries] == [flat(each) for each in games]


CHATTER = [
    "Dear Editor,",
    "Hi all,",
    "Sorry that this is 3 weeks late.",
    "Italy won nothing by his attack on Turkey in 1903.",
    "Turkey won the race to Tunis, and Russia dropped a centre.",
    "Last year Germany won our other game, 1988Crd10.",
    'In "Osprey" there was a draw between Italy and Turkey.',
    "An Italy/Turkey draw was proposed. It failed: 2 yes, 3 no.",
    "Who would have bet on an Italian win?",
    "They fought over Greece for years. Turkey won. Austria never forgave him.",
    "France: what a game he played!",
    "Russia and Turkey were allies until Fall 1904, when the alliance ended.",
    "My next game will be run by Hal Eight in The Ink Pot.",
    "GM: I enjoyed every season of it.",
    "Game: the best that I have run",
    "Austria 4, England 5 and so on is how it began.",
    "By 1902 it was Austria 3, England 6, France 7.",
    "Issues 12 13 14 are still to be had for 2 stamps.",
    "1988Crd10 is still going, by the way.",
    '"Never trust a Turk"',
    "Italy attacked Austria.\nRussia attacked Germany.",
    "Turkey (Hal Eight) is the one to watch in my new game.",
    "Italy dropped to 3 in 1905.",
    "Turkey (18) was never on.",
    "Next deadline: 3 May 1990",
    "Well done England!",
    "Congratulations to all, and commiserations to Germany.",
]
STATEMENTS = [
    "TURKEY (Player T): I should have stabbed. Turkey wins the moral victory.",
    "Player I (Italy): My thanks to the GM. The game ended in a win for Italy, in my dreams.",
    "Russia: We had 6 6 5 3 1, and I dropped out of sight.\n\nRussia wins.\n\nAustria: Not me.",
    "END GAME STATEMENTS\n\nGERMANY: Crushed.\n\nAUSTRIA: Good Game Everyone",
]
SIGNATURES = [
    "Yours,\nHal Eight",
    "-- \nHal Eight\n12 High Street\nLondon, England\n555 0100",
    "Best wishes,\nHal Eight (Turkey in 1988Crd10)",
    "Sent from my telephone",
    "Hal Eight (GM)",
    "Regards\nHal Eight\nParis, France 75001",
]
QUOTED_MAIL = [
    "On 3 May 1990, Hal Eight wrote:\n> Has it ended? I heard that Italy won.",
    "> Italy wins.\n> GM: Hal Eight",
    "> Game: Osprey\n> Austria: Hal Eight\n> England: Ivy Nine",
    "-----Original Message-----\nFrom: Hal Eight\nSubject: Re: Italy to win?\n\nSend me the chart.",
]
ANY_REPORT = {
    **REPORTS,
    **{
        name: (text, [game(centres=ROWS)])
        for name, text in LAYOUTS.items()
        if "html" not in name and "quoted" not in name and "headers" not in name
    },
}


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.sampled_from(list(ANY_REPORT)),
    st.lists(st.sampled_from(CHATTER + QUOTED_MAIL), max_size=3),
    st.lists(st.sampled_from(CHATTER + STATEMENTS + SIGNATURES + QUOTED_MAIL), max_size=4),
    st.sampled_from(["\n", "\n\n"]),
)
def test_what_surrounds_a_report_changes_none_of_its_values(name, before, after, between):
    report, games = ANY_REPORT[name]
    text = between.join(["\n\n".join(before), report.strip("\n"), "\n\n".join(after)])
    entries = read(text).entries
    assert len(entries) == len(games), text
    for found, right in zip(entries, games, strict=True):
        right = flat(right)
        assert {k: v for k, v in definite(found).items() if right.get(k) != v} == {}, text


def test_statements_are_kept_under_their_powers():
    in_file = read(
        f"{DREW}\n{CHART}\nEnd-game statements\n\nTurkey (Player T)\n\nI was too\nslow.\n\n"
        "England won my respect.\n\nPlayer A (Austria): Ouch.\nItaly: No statement received.\n\n"
        "GM: Thanks to you all.\n\nYours,\nHal Eight\n"
    )
    keys = keys_of(in_file.entries[0])
    assert keys["result"] == DRAW
    assert keys["statements"] == {
        "Turkey": "I was too slow.\n\nEngland won my respect.",
        "Austria": "Ouch.",
        "GM": "Thanks to you all.",
    }
    assert [line.text for line in in_file.unused] == [
        "Italy: No statement received.",
        "Yours,",
        "Hal Eight",
    ]


@pytest.mark.parametrize(
    "after",
    [
        "",
        "Yours,\nHal Eight",
        "Yours,\nHal Eight Jr.",
        "P.S. Send stamps.",
        "-----\nSee you.",
        DREW,
    ],
)
def test_the_last_statement_runs_to_where_the_letter_goes_on(after):
    found = only(
        f"{COUNTS}\n\nItaly: I was robbed.\n\nIt began in Tunis.\n\nNever again!\n\n{after}"
    )
    assert found.statements == {"Italy": "I was robbed.\n\nIt began in Tunis.\n\nNever again!"}
    assert (13, "Italy's statement was taken to end here. Check that it does.") in found.remarks


def test_a_winner_with_no_majority_is_queried():
    assert "no majority" in only(f"Winner: England\n{COUNTS}").remarks[0].text
    assert only(f"Winner: Turkey\n{SOLO_COUNTS}").remarks == []


def test_dias_is_not_a_draw_between_those_who_sent_statements():
    text = "1990Ard10\n\nDIAS\n\nAl One (Italy): It was fun.\n\nBo Two (Turkey): My thanks to all."
    keys = keys_of(only(text))
    assert keys["result"] == "??? draw"
    assert keys["statements"] == {"Italy": "It was fun.", "Turkey": "My thanks to all."}


def test_each_game_has_its_own_statements():
    text = f"{COUNTS}\n\nItaly: I was robbed.\n\n{SOLO_COUNTS}\n\nItaly: So was I, again."
    assert [found.statements for found in read(text).entries] == [
        {"Italy": "I was robbed."},
        {"Italy": "So was I, again."},
    ]


def test_a_statement_may_be_under_its_players_name():
    text = f"{COUNTS}\n\nItaly: I was robbed.\n\nPlayer T: It was me.\n\nFrance: I saw it."
    assert only(text).statements == {
        "Italy": "I was robbed.",
        "Turkey": "It was me.",
        "France": "I saw it.",
    }


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            f"At the end of 1902 it stood thus:\n{COUNTS}",
            "The counts are dated, and are not said to be final. Check that they are.",
        ),
        (
            COUNTS.replace("Player I", "Player I*"),
            "Italy's player has a footnote. See what it says.",
        ),
        (COUNTS.partition("\n")[2], "No line was found for Austria."),
        (listed("{power}: 3 centres"), "The final counts do not fit a board of 34 centres."),
        (CHART.replace("Russia", "Al One\nRussia"), "Italy: Al One was not understood."),
    ],
)
def test_what_does_not_add_up_is_kept_out_of_print(text, note):
    assert keys_of(only(text))["note"] == f"??? {note}"


def test_dates_are_not_the_years_of_a_chart():
    with pytest.raises(Refusal):
        read("Deadline 2022-01-31 @ 08:00:00\nStart 2021-10-06\nEnd 2022-01-31\nAustria 7 14 0")


def test_the_gms_remarks_on_a_power_are_not_its_statement():
    in_file = read(f"{CHART}\nItaly: He opened well, but it did not last.")
    assert in_file.entries[0].statements == {}
    assert len(in_file.unused) == 1


def test_a_remark_amid_the_players_is_no_statement():
    found = only(f"{DREW}\n{ROSTER.replace('Player I', 'I forget who it was.')}")
    assert found.statements == {}


def test_a_line_that_is_read_only_in_part_is_listed():
    in_file = read(f"The game ended in an E/F draw. Send the bill to me.\n\n{CHART}")
    assert keys_of(in_file.entries[0])["result"] == DRAW
    assert [line.line for line in in_file.unused] == [1]


def test_a_name_that_does_not_look_like_one_must_be_known():
    text = f"{DREW}\n{ROSTER.replace('Player I', 'dipper42')}"
    assert players(only(text))["Italy"] == "??? dipper42"
    known = Known(Registry(variants=VARIANTS))
    known.players.add("dipper42")
    (found,) = read_any(text.encode(), "report.txt", known).entries
    assert players(found) == PLAYERS | {"Italy": "dipper42"}


def test_a_chart_of_too_many_rows_is_refused_whole():
    def chart(rows):
        return "Power\tPlayer\t1901\t1902\t1903\n" + "".join(
            f"Clan{n}\tAl One\t3\t4\t5\n" for n in range(rows)
        )

    assert len(only(chart(200)).positions) == 200
    with pytest.raises(Refusal):
        read(chart(450))


@pytest.mark.parametrize(
    "names",
    [
        "Autriche Angleterre France Allemagne Italie Russie Turquie",
        "Austria Inghilterra Francia Germania Italia Russia Turchia",
    ],
)
@pytest.mark.parametrize("text", [joined(table()), COUNTS, ROSTER])
def test_a_report_in_another_language_is_refused(names, text):
    for english, other in zip(ROWS, names.split(), strict=True):
        text = text.replace(english, other)
    with pytest.raises(Refusal, match="English"):
        read(text)


def test_a_whole_letter_may_be_quoted():
    found = only(textwrap.indent(f"{DREW}\n{COUNTS}", "> "))
    assert keys_of(found)["result"] == DRAW
