"""A second letter about a start or a finish mends it in its draft, or else makes an erratum."""

import pytest

from tests.workbench.imports.test_reports import REPORT, SECOND, games, read

LETTER = REPORT.replace("(F02)", "(dropped F02)")
CORRECTED = LETTER.replace("5    7    7", "5    6    7").replace("GM: Player G", "GM: Player H")


def test_a_finish_that_is_still_in_the_draft_is_mended_where_it_stands(desk, client):
    desk.issue(20)
    read(client, SECOND.replace("(F02)", "(dropped F02)") + f"\n{LETTER}").press("Accept")
    desk.edit("issues/zed/20.yaml", "nickname: Alder", "nickname: Alder  # as he spells it")
    before = desk.read("issues/zed/20.yaml")
    page = read(client, CORRECTED)
    assert "with no erratum" in page.text
    assert "The correction has been made" in page.press("Accept").text
    head, alder, rest = before.partition("Alder")
    mended = rest.replace("5 7 7", "5 6 7").replace("Player G", "Player H")
    assert desk.read("issues/zed/20.yaml") == head + alder + mended
    assert "The desk has all of this already" in read(client, CORRECTED).text


def test_a_finish_of_an_earlier_issue_gets_an_erratum(desk, client):
    desk.issue(19)
    read(client, LETTER).press("Accept")
    desk.issue(20)
    before = desk.read("issues/zed/19.yaml")
    read(client, CORRECTED).press("Accept", draft="zed/20")
    assert desk.read("issues/zed/19.yaml") == before
    assert "corrections" in desk.read("issues/zed/20.yaml")
    assert games(desk)["1989A"].seats[2].centres == (5, 6, 7)


START = """
- starts:
    - number: 1989Ard10
      nickname: Alder  # as he spells it
      gm: Player G
      players: {Aus: Player A, Eng: Player E, Fra: Player F}
"""
NEW_START = """1989Ard10 "Alder"
GM: Player G
Austria: Player A
England: Player X
France: Player F
"""


def test_a_start_that_is_still_in_the_draft_is_mended_where_it_stands(desk, client):
    before = desk.issue(20, "- starts: [{number: 1989Brd10}]", START).read_text("utf-8")
    page = read(client, NEW_START)
    assert "with no erratum" in page.text
    page.press("Accept")
    assert desk.read("issues/zed/20.yaml") == before.replace("Player E", "Player X")


@pytest.mark.parametrize(
    "sections",
    [
        [START.replace("1989Ard10", "1989Ard10-Brd10")],
        [START, "- changes: [{number: 1989A, zine: Elsewhere}]"],
    ],
    ids=["round robin", "changed since"],
)
def test_a_start_that_does_not_stand_alone_gets_an_erratum(desk, sections):
    before = desk.issue(20, *sections).read_text("utf-8")
    desk.run("import", "-", "--into", "zed", 20, "--correct", stdin=NEW_START)
    assert desk.read("issues/zed/20.yaml").startswith(f"{before}  - corrections:")


def test_the_command_mends_it_too(desk):
    desk.issue(20)
    desk.run("import", "-", "--into", "zed", 20, stdin=LETTER)
    desk.run("import", "-", "--into", "zed", 20, "--correct", stdin=CORRECTED)
    assert "corrections" not in desk.read("issues/zed/20.yaml")
    assert games(desk)["1989A"].seats[2].centres == (5, 6, 7)
