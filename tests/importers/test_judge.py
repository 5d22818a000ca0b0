"""The indexes here were worked by hand from the rows."""

import re
import textwrap
from email.message import EmailMessage

import pytest

from tests.importers.games import assert_is_the_game, joined, only, players, read, table
from tests.importers.test_history import workbook
from tests.importers.test_layouts import as_html
from zinepress.importers.records import keys_of
from zinepress.model.problems import Refusal

SUMMARY = """\
Summary of game 'heron' through F1911B.

  Master:        Al One      al@example.org
  Netherlands:   Player N    n@example.org
   from F1903M:  Player X    x@example.org
  Spain:         Somebody #1  someone@somewhere
  Zion:          Player Z    z@example.org


Game parameters are/were as follows:
  Variant: Moon Gunboat.
  Judge: TEST.

Game Started: Mon Jan  1 00:00:00 1996
Draw declared: Mon Jul  1 00:00:00 1996
The game was declared a draw between Netherlands and
Zion.

Miller Number: 1996Bzz01


History of Supply Center Counts
-------------------------------
Power    1900 '01 '02 '03 '04 '05 '06 '07 '08 '09   Player
Netherland  3   4   5*\\                             Player N
                        6   6   6&  7   7   8   9   Player X
Spain       3   4   2   1                           Somebody #1
Zion        3   4   5   5   6   6   6   6%  6   6   Player Z
Index:      9  16  18  20  24  24  28  28  33  39

Power    1910 '11                                   Player
Netherland 10  10                                   Player X
Zion        7+  8                                   Player Z
Index:     49  54

* = 1 unused build.

Index is the sum of squares of the number of supply centers divided by the
number of players.  It is a measure of how far the game has progressed.
"""
DPJUDGE = """\
Summary of game ibis through F1902M.

  Master:         Al One                 al@example.org
  Austria:        Player A               a@example.org
  England:        Player E               e@example.org
  France:         Player F               f@example.org

  Variant:  Standard, Gunboat.

History of Supply Center Counts
-------------------------------
Power     1900 '01 '02
Austria      3   1
England      3   5   6
France       3   4   4
Index:       9  14  26
"""
HEAD = """\
:: Judge: TEST  Game: Ibis  Variant: Moon Gunboat Blind Shorthand
:: Deadline: F1910M Mon Jul 01 1996 00:00:00 +0000  Miller: 1996Bzz01

"""
OF_THE_HEAD = {"number": "1996Bzz01", "variant": "Moon", "gunboat": True, "zine": "TEST"}
STARTING = """\
Winning Centers: 18.

Game 'heron' now has a quorum and is starting:
     Master:      al@example.org
     Austria:     someone@somewhere
     England:     someone@somewhere
"""


def mail(subject, body, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "judge@example.org", subject
    message.set_content(body, **options)
    return message


def mbox(*messages):
    envelope = b"From judge@example.org Mon Jul  1 00:00:00 1996\n"
    return b"\n".join(envelope + bytes(message) for message in messages)


@pytest.mark.parametrize(
    "content",
    [
        SUMMARY,
        textwrap.indent(SUMMARY, "> "),
        SUMMARY.replace("    ", " "),
        bytes(mail("Summary", SUMMARY, cte="base64")),
        bytes(mail("Summary", SUMMARY, cte="quoted-printable")).replace(b"\n", b"\r\n"),
        mbox(mail("Hello", "No game here."), mail("Summary", SUMMARY), mail("Again", SUMMARY)),
    ],
    ids=range(6),
)
def test_a_summary(content):
    found = only(content)
    assert keys_of(found) == {
        "number": "1996Bzz01",
        "nickname": "heron",
        "variant": "Moon",
        "gunboat": True,
        "gm": "Al One",
        "zine": "TEST",
        "ended": "F1911",
        "result": {"draw": ["Netherlands", "Zion"]},
        "positions": {
            "Netherlands": {
                "players": "Player N (??? F1903); Player X",
                "centres": [4, 5, 6, 6, 6, 7, 7, 8, 9, 10, 10],
            },
            "Spain": {"players": "???", "centres": [4, 2, 1, 0]},
            "Zion": {"players": "Player Z", "centres": [4, 5, 5, 6, 6, 6, 6, 6, 6, 7, 8]},
        },
    }
    assert not found.remarks


def test_the_index_catches_a_wrong_count():
    found = only(SUMMARY.replace("7   7   8   9", "7   7   7   9"))
    assert keys_of(found)["note"].startswith("??? The counts for 1908 give an index of 28")
    assert found.remarks[0].line == 29


def test_dpjudge_divides_by_the_living_and_its_gunboat_means_nothing():
    found = only(DPJUDGE)
    assert not found.remarks
    assert "gunboat" not in keys_of(found)
    assert keys_of(found)["result"] == "???"
    assert keys_of(found)["positions"]["Austria"] == {"players": "Player A", "centres": [1, 0]}


@pytest.mark.parametrize(
    ("subject", "body", "result"),
    [
        (
            "Victory in game ibis",
            "Game 'ibis' has ended in a victory for England.",
            {"win": "England"},
        ),
        (
            "Victory in game ibis",
            "Game 'ibis' has ended in a victory for England and France.",
            {"win": ["England", "France"]},
        ),
        (
            "Concession in game ibis",
            "Game ibis conceded to England.\nThe game is over. Thank you for playing.",
            {"concession": "England"},
        ),
        (
            "Concession in game ibis",
            "Game 'ibis' has been conceded to England. Well played.",
            {"concession": "England"},
        ),
        (
            "Draw in game ibis",
            "Game 'ibis' has been declared a draw between England\nand France.",
            {"draw": ["England", "France"]},
        ),
        (
            "Termination in ibis",
            "al@example.org as Master has terminated\ngame 'ibis'.",
            "abandoned",
        ),
    ],
)
def test_a_notice_alone_or_with_its_summary(subject, body, result):
    notice = mail(f"MNC: {subject}", body)
    alone = keys_of(only(bytes(notice)))
    assert alone == {"nickname": "ibis", "result": result, "positions": "???"}
    both = only(mbox(notice, mail("Summary", DPJUDGE)))
    assert (keys_of(both)["result"], players(both)["France"]) == (result, "Player F")
    headed = f"{HEAD}{body}\n"
    for content in (headed, textwrap.indent(headed, "> "), bytes(mail(f"MNC: {subject}", headed))):
        assert keys_of(only(content)) == alone | OF_THE_HEAD


def test_a_start_takes_its_variant_and_number_from_the_head():
    found = only(HEAD + STARTING.replace("heron", "ibis"))
    assert found.kind == "starts"
    assert keys_of(found).items() >= OF_THE_HEAD.items()
    assert "Blind, Shorthand" in found.remarks[0].text


def test_a_head_alone_is_no_finish():
    with pytest.raises(Refusal, match="No game was found"):
        read(f"{HEAD}Movement results for Fall of 1910.\n")


@pytest.mark.parametrize(
    ("summary", "said", "variant", "flags"),
    [
        (SUMMARY, "Standard, Gunboat, Irregular", "Gunboat", "Irregular"),
        (SUMMARY, "Shift_left, Wings, Duplex 3/7, Powers: 6", "Shift left", "Wings, Duplex 3/7"),
        (SUMMARY, "Chaos, Foggy", "Chaos", "Foggy"),
        (DPJUDGE, "Standard, No DIAS, Gunboat", "Standard", "No DIAS"),
        (DPJUDGE, "Standard, Payola, No DIAS, Gunboat", "Payola", "No DIAS"),
        (DPJUDGE, "Modern, Payola, No DIAS, Gunboat", "Modern Payola", "No DIAS"),
    ],
    ids=range(6),
)
def test_flags_are_no_part_of_the_variants_name(summary, said, variant, flags):
    found = only(re.sub("Variant:.*", f"Variant:  {said}.", summary))
    assert found.variant == variant
    assert f"flags were left out: {flags}" in found.remarks[0].text


@pytest.mark.parametrize(
    "bodies",
    [
        ["Game 'ibis' has ended in a victory for England.", "Game ibis conceded to France."],
        ["The game was won by a well-timed stab."],
        ["The game was won by Spain."],
    ],
)
def test_a_result_in_doubt_is_a_gap(bodies):
    found = only(mbox(mail("Summary", DPJUDGE), *(mail("News", HEAD + body) for body in bodies)))
    assert keys_of(found)["result"].startswith("??? win")


def test_a_start_notice_gives_no_address_as_a_name():
    found = only(bytes(mail("MNC: Game heron starting", STARTING)))
    assert found.kind == "starts"
    assert keys_of(found) == {
        "nickname": "heron",
        "gm": "??? al@example.org",
        "gunboat": True,
        "variant": "???",
    }


def test_a_gms_mail_may_carry_its_chart_in_any_part():
    plain = mail("End of 1990Ard10", joined(table()))
    rich = mail("End of 1990Ard10", "See the table.")
    rich.add_alternative(as_html(table("")), subtype="html")
    for message in (plain, rich):
        found = only(bytes(message))
        assert_is_the_game(found)
        assert keys_of(found)["number"] == "1990Ard10"
    attached = mail("Chart", "Attached.")
    attached.add_attachment(workbook(table()), "application", "octet-stream", filename="c.xlsx")
    attached.add_attachment(b"\x89PNG", "image", "png", filename="map.png")
    in_file = read(bytes(attached))
    assert_is_the_game(in_file.entries[0])
    assert "The attachment map.png" in [remark.text for remark in in_file.unused]


def test_unused_lines_are_numbered_as_in_the_file():
    data = mbox(mail("One", "Hello."), mail("Two", f"{joined(table())}\nGoodbye."))
    lines = data.decode().split("\n")
    said = [remark for remark in read(data).unused if not remark.text.startswith("Subject")]
    assert [lines[remark.line - 1] for remark in said] == ["Hello.", "Goodbye."]
