"""Reports, histories and printed lists, from the paste to the desk."""

import io
import json
from email.message import EmailMessage

import openpyxl
import pytest

from tests.importers import test_webdiplomacy as webdiplomacy
from tests.workbench.visits import Client, opened, serious_findings, words
from zinepress.model.registry import REGULAR_POWERS

REPORT = """\
Hope that the garden is doing well.

1989Ard10 "Alder"
GM: Player G
Result: Austria wins

                                 1901 1902 1903
Austria  Player A                  5   10   18
England  Player E                  5    8    9
France   Player F                  5    7    7
Germany  Player M (F02); Player S  5    4    0
Italy    Player I                  4    3    0
Russia   Player R                  5    2    0
Turkey   Player T                  4    0    0
"""
SECOND = REPORT.replace('1989Ard10 "Alder"', '1989Brd10 "Birch"').replace("8    9", "8    8")
MENDED = {"g0.positions.3.players": "Player M (resigned F1902); Player S"}
HISTORY = """\
Number,GM,Issue,Date,Power,Player,Final,Result
1985Auu01,Player G,7,May 1986,North,Player A,18,win
,,,,South,Player E (F03); Player X,16,survived
1985Buu01,Player H,7,May 1986,North,Player B,20,win
,,,,South,Player C,14,survived
"""
TABLE = """\
Thanks to all who sent results.

2.50\tPlayer One (1W)\t4\t88
1.25\tPlayer Two\t3\t87
"""


@pytest.fixture(autouse=True)
def draft(desk):
    desk.issue(20)


def games(desk):
    return {game.id: game for game in desk.read_project().replayed.register.games()}


def read(client, text, address="/numbers/import", **more):
    return client.get(address).press("Read it", text=text, **more)


def unused(page):
    return [words(mark).removeprefix("Not used: ") for mark in page.tree.findall(".//div/mark")]


def test_what_is_accepted_is_what_he_mended(desk, client):
    before = desk.snapshot()
    page = read(client, REPORT)
    assert unused(page) == ["Hope that the garden is doing well."]
    assert "1 thing to mend" in page.text
    assert "???" in page.press("Accept").refusal
    assert desk.snapshot() == before

    typed = MENDED | {"g0.nickname": "no: #1", "g0.positions.2.cell": ["5", "6", "7"]}
    assert page.press("Accept", typed).address == "/issues/zed/20"
    game = games(desk)["1989A"]
    assert (game.nickname, game.gm) == ("no: #1", "Player G")
    assert game.ending.result == ("win", ("Austria",))
    assert [seat.centres for seat in game.seats[:3]] == [(5, 10, 18), (5, 8, 9), (5, 6, 7)]
    assert game.seats[3].stints[0].reason == "resigned"
    assert desk.codes() == []


def test_an_unmended_report_gives_what_the_command_gives(desk, client):
    read(client, REPORT).press("Accept unmended")
    accepted = games(desk)["1989A"], desk.codes()
    desk.issue(20)
    desk.run("import", "-", "--into", "zed", 20, stdin=REPORT)
    assert accepted[1] == desk.codes() == ["gap"]
    assert [seat[:6] for seat in accepted[0].seats] == [s[:6] for s in games(desk)["1989A"].seats]


@pytest.mark.parametrize("number", ["1989Ard10", ""])
def test_a_report_is_accepted_once(desk, client, number):
    page, other_tab = read(client, REPORT), read(client, REPORT)
    typed = MENDED | {"g0.number": number, "g0.variant": "Stab"}
    assert not page.press("Accept", typed).refusal
    after = desk.snapshot()
    assert not page.press("Accept", typed).refusal
    assert "already" in other_tab.press("Accept unmended", typed).refusal
    said = "The desk has all of this already" if number else "number is 1989Ard10 here"
    assert said in client.get(page.address).text
    assert desk.snapshot() == after


def test_what_cannot_be_read_is_never_added(desk, client):
    page = read(client, REPORT).press("Accept unmended", {"g0.ended": "soon"})
    assert "soon" in page.refusal
    assert page.tree.find(".//*[@id='g0.ended']").get("aria-invalid") == "true"
    assert games(desk) == {}


def test_one_of_two_games_is_left_out_and_offered_again(desk, client):
    page = read(client, f"{REPORT}\n{SECOND}")
    page.press("Accept", {"take": "1", "g1.positions.3.players": "Player M"})
    assert list(games(desk)) == ["1989B"]
    client.get(page.address).press("Accept", MENDED)
    assert list(games(desk)) == ["1989A", "1989B"]


def test_a_long_list_comes_twenty_at_a_time(desk, client):
    rows = "".join(f"1989{letter}rd10,Player G,running\n" for letter in "ABCDEFGHIJKLMNOPQRSTUV")
    page = read(client, f"Number,GM,Result\n{rows}").press("Accept")
    assert len(games(desk)) == 20
    page.press("Accept")
    assert len(games(desk)) == 22


def test_a_missing_chart_stays_a_gap(desk, client):
    page = read(client, '1989Ard10 "Alder"\nGM: Player G\nResult: Austria wins\n')
    page.press("Accept unmended")
    assert "??? The chart is missing" in desk.read("issues/zed/20.yaml")
    assert "gap" in desk.codes()


def test_mends_outlast_the_workbench(desk, client):
    page = read(client, REPORT)
    with opened(desk) as again:
        restarted = Client(again)
        token = restarted.get("/numbers/import").form("Read it")[1][0][1]
        page.client = restarted
        shown = page.press("Check it", MENDED, _token=token)
        assert "no longer holds this report" in shown.text
        shown.press("Accept")
    assert games(desk)["1989A"].seats[3].stints[0].reason == "resigned"


def _workbook():
    book = openpyxl.Workbook()
    book.active.append(["Hope that the garden is doing well."])
    sheet = book.create_sheet()
    for row in HISTORY.splitlines():
        sheet.append(row.split(","))
    book.save(data := io.BytesIO())
    return data.getvalue()


def _mail():
    message = EmailMessage()
    message["From"], message["To"] = "gm@example.org", "editor@example.org"
    message.set_content(REPORT, cte="base64")
    return bytes(message)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("report.txt", lambda: REPORT.replace("\n", "\r\n").encode("utf-16")),
        ("report.html", lambda: f"<html><script>alert(1)</script><pre>{REPORT}</pre>".encode()),
        ("report.eml", _mail),
        ("report.xlsx", _workbook),
    ],
)
def test_a_file_is_shown_as_its_words(client, name, make):
    page = read(client, "", file=(io.BytesIO(make()), name))
    assert unused(page) == ["Hope that the garden is doing well."]
    assert "Player A" in words(page.tree.find(".//*[@class='lines']"))
    assert "alert(1)" not in page.response.text


def test_a_servers_files_are_read_together(client):
    saved = {"game.json": webdiplomacy.game(), "history.json": webdiplomacy.HISTORY}
    files = [(io.BytesIO(json.dumps(value).encode()), name) for name, value in saved.items()]
    fields = read(client, "", file=files).form("Accept")[1]
    assert [value for name, value in fields if name == "game"] == ["0"]
    assert dict(fields)["g0.positions.0.players"]
    assert any(value for name, value in fields if name == "g0.positions.0.cell")


def test_a_story_that_names_every_power_opens_an_empty_finish(client):
    page = read(client, f"It is over, and they all did well: {', '.join(REGULAR_POWERS)}.")
    fields = dict(page.form("Accept")[1])
    assert [fields[f"g0.positions.{n}.players"] for n in range(7)] == ["???"] * 7
    assert len(page.tree.findall(".//*[@class='lines']//mark")) == 1


def test_rubbish_is_refused_and_stays_in_the_box(client):
    page = read(client, "Dear Editor, no news.")
    assert "No game was found" in page.refusal
    assert ("text", "Dear Editor, no news.") in page.form("Read it")[1]
    assert "Paste the text" in read(client, " ").refusal
    assert "not plain text" in read(client, "", file=(io.BytesIO(b"%PDF-1.4"), "a.pdf")).refusal


def test_a_file_over_the_limit_is_refused(client):
    too_large = io.BytesIO(REPORT.encode().ljust(50_000_001))
    assert "over 50 MB" in read(client, "", file=(too_large, "a.txt")).refusal


def test_a_history_is_shown_and_then_written_with_its_choices(desk, client):
    before = desk.snapshot()
    page = read(client, HISTORY, "/numbers/history")
    assert "It would add 2 finishes, in 1 issue of Zed. They have 1 gap" in page.text
    assert "Look again" in page.press("Accept", reason="dropped").refusal
    assert desk.snapshot() == before
    done = page.press("Show what these would do", reason="dropped").press("Accept")
    assert "Added 2 finishes, in 1 issue" in done.text
    assert games(desk)["1985A"].seats[1].stints[0].reason == "dropped"


def test_a_history_for_another_zine_is_shown_again_before_it_can_be_accepted(desk, tab):
    tab.goto("/numbers/history")
    tab.get_by_label("Paste its rows").fill(HISTORY)
    tab.get_by_role("button", name="Read it").click()
    tab.wait_for_url("**/history/*")
    tab.get_by_label("a zine that this desk lacks").fill("Old Ledger")
    assert not tab.get_by_role("button", name="Accept").count()
    tab.get_by_role("button", name="Show what these would do").click()
    tab.get_by_text("in 1 issue of old-ledger").wait_for()
    tab.get_by_role("button", name="Accept").click()
    tab.get_by_text("Added 2 finishes").wait_for()
    assert str(games(desk)["1985A"].ending.issue) == "old-ledger/7"


def test_a_history_overwrites_only_the_edits_that_he_ticks(desk, client):
    read(client, HISTORY, "/numbers/history").press("Accept")
    desk.edit("issues/zed/7.yaml", "Player G", "Typed One")
    desk.edit("issues/zed/7.yaml", "Player H", "Typed Two")
    sheet = HISTORY.replace("Player G", "Sheet One").replace("Player H", "Sheet Two")
    page = read(client, sheet, "/numbers/history")
    assert "1985Auu01 gm Typed One Sheet One" in page.text
    page.press("Show what these would do", hand_edits="overwrite", games="1985Buu01").press(
        "Accept"
    )
    assert [game.gm for game in games(desk).values()] == ["Typed One", "Sheet Two"]


def test_a_history_asks_whose_issues_they_are(desk, client):
    desk.write("issues/yon/zine.yaml", "title: Yon\n")
    page = read(client, HISTORY, "/numbers/history")
    assert "yon, zed" in page.refusal and "--zine" not in page.refusal
    page.press("Show what these would do", zine="yon").press("Accept")
    assert "1985Auu01" in desk.read("issues/yon/7.yaml")


def test_a_printed_list_is_kept_and_continued(desk, client):
    before = desk.snapshot()
    page = read(client, TABLE, "/numbers/reprint", name="old", source="Zed 12")
    assert "Players: 2." in page.text
    assert desk.snapshot() == before
    assert not page.press("Accept", continued_by="vprs").refusal
    kept = desk.read_project().desk
    assert [row.name for row in kept.reprints["old"].players] == ["Player One", "Player Two"]
    assert kept.lists["vprs"].start_from.reprint == "old"
    other = read(client, TABLE.replace("2.50", "2.75"), "/numbers/reprint", name="old", source="Z")
    assert "A different reprint has this name" in other.press("Accept").refusal


def test_a_report_is_dropped_in_and_mended_through_a_reload(desk, tab):
    tab.goto("/numbers/import")
    dropped = tab.evaluate_handle("new DataTransfer()")
    dropped.evaluate("(dropped, text) => dropped.items.add(new File([text], 'a.txt'))", REPORT)
    tab.dispatch_event("main", "drop", {"dataTransfer": dropped})
    gap = tab.locator("input.gap")
    assert gap.get_attribute("aria-label") == "Germany, players"
    assert serious_findings(tab) == []
    gap.fill("Player M (dropped F1902); Player S")
    tab.reload()
    tab.get_by_text("There is no gap and no error").wait_for()
    assert tab.locator("tfoot .cell").all_inner_texts()[:3] == ["33", "34", "34"]
    tab.get_by_role("button", name="Accept", exact=True).dblclick()
    tab.get_by_text("The game has been added").wait_for()
    assert games(desk)["1989A"].seats[3].stints[0].reason == "dropped"


def select(tab, words):
    """Selects some words of the letter, as dragging over them would."""
    tab.locator(".lines span, .lines mark").filter(has_text=words).first.evaluate(
        """(line, words) => {
            const text = line.lastChild, at = text.data.indexOf(words);
            getSelection().setBaseAndExtent(text, at, text, at + words.length);
        }""",
        words,
    )


IN_PROSE = (
    REPORT.replace("Result: Austria wins", "To our relief England and Austria drew in Fall 1903.")
    .replace("10   18", "10   17")
    .replace("garden", "Quill")
)


def test_a_report_is_mended_by_clicks_alone(desk, client, tab):
    known = SECOND.replace("Player", "Reader").replace("Reader T", "Alan Turkey-Trot")
    read(client, known, "/numbers/import").press("Accept", {"g0.positions.3.players": "Reader M"})
    tab.goto("/numbers/import")
    tab.get_by_label("Paste the report").fill(IN_PROSE.replace("Player T", "Alun Turkey-Trot"))
    tab.get_by_role("button", name="Read it").click()
    tab.get_by_role("button", name="Drawn by Austria, England, in Fall 1903").click()
    tab.get_by_role("button", name="resigned").click()
    tab.get_by_role("button", name="He is Alan Turkey-Trot").click()
    tab.get_by_text("There is no gap and no error").wait_for()
    select(tab, "Quill")
    tab.get_by_role("button", name="Zine").wait_for()
    assert serious_findings(tab) == []
    tab.get_by_role("button", name="Zine").click()
    tab.get_by_role("button", name="Accept", exact=True).click()
    tab.get_by_text("The game has been added").wait_for()
    game = games(desk)["1989A"]
    assert (game.ending.result, game.zine) == (("draw", ("Austria", "England")), "Quill")
    assert (str(game.ending.ended), game.seats[3].stints[0].reason) == ("F1903", "resigned")
    assert game.seats[6].stints[0].name == "Alan Turkey-Trot"


@pytest.mark.parametrize("years", [10, 11, 24])
def test_the_letter_and_the_whole_grid_are_in_view_together(tab, years):
    head = " ".join(f"{year:02}" for year in range(1, years + 1))
    rows = "".join(f"{power}  Player {power[0]}  {' 4 ' * years}\n" for power in REGULAR_POWERS)
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.goto("/numbers/import")
    tab.get_by_label("Paste the report").fill(f"1989Ard10\n\n{head}\n{rows}")
    tab.get_by_role("button", name="Read it").click()
    grid = tab.locator(".chart [data-grid]")
    grid.evaluate("(grid) => grid.scrollIntoView({ block: 'end' })")
    whole, letter = grid.bounding_box(), tab.locator(".lines").bounding_box()
    assert grid.evaluate("({ parentElement: p }) => p.scrollWidth <= p.clientWidth")
    assert letter["y"] >= 0
    assert (
        whole["x"] >= letter["x"] + letter["width"] or whole["y"] >= letter["y"] + letter["height"]
    )


def test_a_near_name_is_kept_apart_as_the_game_is_accepted(desk, client):
    read(client, REPORT.replace("Player T", "Alan Trot")).press("Accept", MENDED)
    page = read(client, SECOND.replace("Player T", "Alun Trot"))
    [box] = page.tree.findall(".//*[@name='different']")
    assert page.text.count("Alan Trot") == 1
    assert not page.press("Accept", MENDED, different=box.get("value")).refusal
    assert desk.read_project().replayed.people.are_distinct("Alan Trot", "Alun Trot")
    assert desk.codes() == []


def test_several_reports_come_in_at_once_and_a_copy_is_left_out(desk, client):
    texts = {"a.txt": REPORT, "b.txt": SECOND, "c.txt": f"Again:\n\n{REPORT}"}
    page = read(client, "", file=[(io.BytesIO(t.encode()), name) for name, t in texts.items()])
    assert len(page.tree.findall(".//*[@class='lines']")) == 3
    page.press("Accept", MENDED | {"g1.positions.3.players": "Player M"})
    assert list(games(desk)) == ["1989A", "1989B"]


def test_the_command_takes_several_reports_and_confirms_their_results(desk, tmp_path):
    (one := tmp_path / "a.txt").write_text(IN_PROSE)
    (other := tmp_path / "b.txt").write_text(SECOND)
    desk.run("import", one, other, "--into", "zed", 20, "--confirm")
    results = [game.ending.result for game in games(desk).values()]
    assert results == [("draw", ("Austria", "England")), ("win", ("Austria",))]


def test_a_game_that_comes_in_unrated_says_why(client):
    page = read(client, REPORT.replace("Result: Austria wins", "The game was abandoned."))
    assert "1989Ard10 is not rated: abandoned" in page.press("Check it", MENDED).text
    assert "1989Ard10 is not rated: abandoned" in page.press("Accept", MENDED).text


def test_a_large_desk_is_checked_while_he_reads(desk, tab):
    for number in range(1, 17):
        desk.issue(number)
    tab.goto("/numbers/import")
    tab.get_by_label("Paste the report").fill(REPORT)
    with tab.expect_response(lambda answer: "/import/" in answer.url) as first:
        tab.get_by_role("button", name="Read it").click()
    assert "<progress" in first.value.text()
    tab.get_by_text("1 thing to mend").wait_for()
    assert tab.locator("progress").count() == 0


def test_like_gaps_are_mended_by_one_click(desk, tab):
    rows = [f"{p}: Player {p[0]} (F02); Standby {p[0]} - {n}" for n, p in enumerate(REGULAR_POWERS)]
    tab.goto("/numbers/import")
    tab.get_by_label("Paste the report").fill("\n".join(["1989Ard10", "Result: R/T draw", *rows]))
    for name in ("Read it", "All resigned", "They are centres"):
        tab.get_by_role("button", name=name).click()
    tab.get_by_text("There is no gap and no error").wait_for()
    tab.get_by_role("button", name="Accept", exact=True).click()
    tab.get_by_text("The game has been added").wait_for()
    seats = games(desk)["1989A"].seats
    assert [(s.stints[0].reason, s.final) for s in seats] == [("resigned", n) for n in range(7)]


@pytest.mark.parametrize("between", ["\t", "   ", " "])
def test_a_printed_list_may_have_ratings_below_zero(desk, client, between):
    rows = "Name,Rating,Games\nAl One,+1.50,4\nBo Two,-0.25,3\nCy Three,−12,1\n"
    page = read(client, rows.replace(",", between), "/numbers/reprint", name="old", source="Z")
    assert not page.press("Accept").refusal
    kept = desk.read_project().desk.reprints["old"].players
    assert [str(row.rating) for row in kept] == ["1.50", "-0.25", "-12.00"]


def test_a_list_that_gives_no_games_prints_none(client):
    rows = "Name,Rating\nAl One,87.49\nBo Two,86.84\n"
    page = read(client, rows, "/numbers/reprint", name="old", source="Z")
    row = page.tree.findall(".//table")[-1].find(".//tbody/tr")
    assert list(map(words, row)) == ["1", "87.49", "Al One", "", ""]
    assert "two wins" not in page.text


def test_a_second_pasted_history_leaves_the_first_alone(desk, client):
    read(client, HISTORY, "/numbers/history").press("Accept")
    other = HISTORY.replace("1985", "1986").replace("7,May 1986", "8,May 1987")
    page = read(client, other.replace("Player ", "Reader "), "/numbers/history")
    assert "1985Auu01" not in page.text
    page.press("Accept")
    assert list(games(desk)) == ["1985A", "1985B", "1986A", "1986B"]


def test_the_keyboard_can_pass_over_a_chart_that_needs_no_mending(tab):
    tab.goto("/numbers/import")
    tab.get_by_label("Paste the report").fill(REPORT.replace("(F02)", "(dropped F02)"))
    tab.get_by_role("button", name="Read it").click()
    tab.get_by_role("link", name="Skip to Accept").press("Enter")
    for key in ("Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    tab.get_by_text("The game has been added").wait_for()
