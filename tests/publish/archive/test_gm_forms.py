import json
import random
import textwrap
from email.message import EmailMessage
from html import escape
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.desks import POWERS, finish
from tests.publish.archive.conftest import small_desk
from tests.publish.archive.sites import Site
from tests.publish.archive.test_browser import serious_findings, visit, width
from tests.workbench.visits import Client, opened
from zinepress.model.problems import Refusal

PLAYERS = {power: f"Player {power}" for power in POWERS}
NAMES = ["Søren Müller-O'Hara", "dipper42", "Reader One Jr.", "John (Jack) Reader", "unknown"]
WORDS = ["Result: draw", "GM: me", "a > b", "*so*", "x|y", "12.", "<br>", "well-fought", "& 100%"]


@pytest.fixture(scope="module")
def running(tmp_path_factory, shop):
    desk = small_desk(tmp_path_factory.mktemp("running"), shop)
    desk.write("desk.yaml", "format: 1\nsite: {url: 'https://example.org/z'}\n")
    desk.write("issues/zed/zine.yaml", "title: Zed\nemail: editor@example.org\n")
    desk.write("registry/people.yaml", "Player Turkey: {pseudonym: The Sultan}\n")
    boards = "uu02: {name: Compass, powers: [North, East, West], centres: 20, first_year: 1870}\n"
    desk.write("registry/variants.yaml", desk.read("registry/variants.yaml") + boards)
    secret = {"Austria": "Hidden Fellow", "England": "Player England"}
    starts = [
        {"number": "1980Ard10", "gm": "Master One", "nickname": "Klinger", "players": PLAYERS},
        {"number": "1980Brb32", "gm": "Master One", "nickname": "Fellow's", "players": secret},
        {"number": "1980Cuu02"},
    ]
    standby = {"number": "1980A", "standbys": {"Italy": "Late Comer"}, "season": "F1902"}
    desk.issue(1, {"starts": starts}, {"changes": [standby]}, date="May 1980")
    desk.site = Site.built(desk)
    return desk


def quoted(letter, columns):
    lines = (textwrap.wrap(line, columns) or [""] for line in letter.splitlines())
    return "".join(f"> {piece}\n" for line in lines for piece in line)


def as_mailers_send(letter):
    yield letter
    yield f"On Monday, Master One wrote:\n{quoted(quoted(letter, 60), 44)}\nRegards\n"
    yield "\n>\n".join(
        textwrap.fill(paragraph, 50, initial_indent="> ", subsequent_indent="> ")
        for paragraph in letter.split("\n\n")
    )
    for text, kind in (letter, "plain"), (f"<div>{escape(letter)}</div>", "html"):
        message = EmailMessage()
        message["From"], message["Subject"] = "gm@example.org", "Result of 1980Ard10"
        text = text.replace("\n", "<br>") if kind == "html" else text
        message.set_content(text, subtype=kind, cte="quoted-printable")
        if kind == "plain" or not any(mark in letter for mark in "*|<"):
            yield message.as_bytes()


def imported(desk, letter):
    return json.loads(desk.run("import", "-", "--json", stdin=letter).stdout)


def box(tab, name):
    return tab.get_by_label(name, exact=True)


def mailed_letter(tab):
    link = urlsplit(tab.get_attribute("#mail", "href"))
    assert (link.scheme, link.path) == ("mailto", "editor@example.org")
    [body] = parse_qs(link.query)["body"]
    assert body.replace("\r\n", "\n") == tab.text_content("#letter")
    assert tab.locator("#faults li").all_inner_texts() == []
    return tab.text_content("#letter")


@pytest.mark.parametrize("seed", range(4))
def test_what_a_gm_types_is_what_is_imported_however_it_is_mailed(tab, running, seed):
    rng = random.Random(seed)
    years, is_listed = rng.randint(3, 16), seed % 2 == 0
    if is_listed:
        visit(tab, running.site, "games/1980A.html")
        tab.click("text=report its result")
        powers, first = POWERS, 1901
        expected = {"number": "1980Ard10", "nickname": "Klinger", "gm": "Master One"}
    else:
        visit(tab, running.site, "report.html")
        powers, first = ("North", "East", "West"), 1870
        expected = {"variant": "Compass", "nickname": "The Vote: Again", "gm": "Master Two"}
        for key, words in expected.items():
            tab.fill(f"#{key}", words)
    positions, counts = {}, dict.fromkeys(powers, 2)
    for power in powers:
        players = PLAYERS.get(power, f"Player {power}")
        if is_listed and power == "Italy":
            players += " (left F1902); Late Comer"
        elif power != "Turkey" and rng.random() < 0.6:
            reason = rng.choice(["dropped", "resigned"])
            players += f" ({reason} S{first + 1}); {rng.choice(NAMES)}"
            box(tab, f"{power}, players").fill(players)
        elif not is_listed:
            box(tab, f"{power}, players").fill(players)
        positions[power] = {"players": players, "centres": []}
    for _ in range(years):
        alive = [power for power in powers if counts[power]]
        counts[rng.choice(alive)] += 1 + (loss := int(len(alive) > 2))
        counts[rng.choice(alive)] -= loss
        if sum(counts.values()) > 20:
            counts[max(counts, key=counts.get)] -= 1
        for power in alive:
            positions[power]["centres"].append(counts[power])
    box(tab, f"{powers[0]}, {first}").focus()
    tab.keyboard.type("\n".join(" ".join(map(str, p["centres"])) for p in positions.values()))
    drew = [power for power in powers if counts[power]][:3]
    for name in ("A draw", *drew):
        box(tab, name).check()
    expected |= {"result": {"draw": drew}, "positions": positions, "ended": f"S{first + years}"}
    expected["note"] = " ".join(rng.choices(WORDS if seed else WORDS[:3], k=25))
    tab.fill("#ended", f"Spring {first + years}")
    tab.fill("#note", expected["note"])
    letter = mailed_letter(tab)
    tab.reload()
    assert mailed_letter(tab) == letter
    for sent in as_mailers_send(letter):
        read = imported(running, sent)
        assert (read["finishes"], read["starts"]) == ([expected], [])


@pytest.mark.parametrize("is_round_robin", [False, True])
def test_a_request_gives_a_start_that_can_be_numbered(tab, running, desk, is_round_robin):
    visit(tab, running.site, "ask.html")
    expected = {"variant": "Stab", "gunboat": True, "gm": "Master Two", "zine": "Elsewhere"}
    for key in ("variant", "gm", "zine"):
        tab.fill(f"#{key}", expected[key])
    tab.check("[name=gunboat]")
    names = {power: f"Guest {power}" for power in POWERS}
    for power, name in names.items():
        box(tab, f"{power}, players").fill(name)
        if is_round_robin:
            box(tab, f"{power}, power").fill("")
    tab.fill("#nickname", "First\nSecond" if is_round_robin else "First")
    if is_round_robin:
        expected |= {"nicknames": ["First", "Second"], "players": list(names.values())}
    else:
        expected |= {"nickname": "First", "players": names}
    for sent in as_mailers_send(mailed_letter(tab)):
        read = imported(running, sent)
        assert (read["starts"], read["finishes"]) == ([expected], [])
    desk.write("registry/numbers.yaml", "issued_before: {1989: none}\n")
    desk.issue(1, {"text": "Words."})
    desk.run("import", "-", "--into", "zed", 1, stdin=mailed_letter(tab))
    desk.run("assign")
    numbers = [game["number"] for game in desk.json("games")["games"]]
    assert numbers == ["1989Ard10", "1989Brd10"][: 1 + is_round_robin]


def test_a_gm_is_told_at_once_and_each_game_keeps_its_typing(tab, running):
    visit(tab, running.site, "report.html#1980Cuu02")
    box(tab, "North, 1870").focus()
    tab.keyboard.type("5 9 5\n5 9 5\n5 3")
    assert "1871" in tab.inner_text(".too-many")
    box(tab, "West, 1871").fill("1")
    assert tab.inner_text(".too-many") == ""
    box(tab, "West, 1872").fill("1")
    assert "1872" in tab.inner_text(".too-many")
    for players, is_sound in [
        ("A; B", False),
        ("A (dropped); B", False),
        ("A (dropped F1860); B", False),
        ("Reader One, Reader Two", False),
        ("A (left F71); B", False),
        ("A; B (from F71)", True),
        ("A (dropped Fall 1871); B", True),
    ]:
        box(tab, "East, players").fill(players)
        assert ("East" not in tab.inner_text("#chart-faults")) == is_sound, players
    letter = tab.text_content("#letter")
    tab.select_option("#game", "1980A")
    assert box(tab, "Turkey, players").input_value() == "The Sultan"
    box(tab, "France, players").fill("New Reader")
    assert "Player France" in tab.inner_text("#chart-faults")
    tab.select_option("#game", "1980C")
    visit(tab, running.site, "index.html")
    tab.click("text=Report a result")
    tab.wait_for_selector("#letter:not(:empty)", state="attached")
    assert tab.text_content("#letter") == letter
    tab.click("#clear")
    assert box(tab, "North, 1870").input_value() == ""
    tab.click("text=Put it back")
    assert tab.text_content("#letter") == letter


def test_a_gunboat_games_letter_is_copied_and_finishes_it_with_nothing_to_mend(tab, running):
    visit(tab, running.site, "report.html#1980Brb32")
    names = {**PLAYERS, "Austria": "Hidden Fellow", "Turkey": "The Sultan"}
    for power, position in finish()["positions"].items():
        assert box(tab, f"{power}, players").input_value() == ""
        box(tab, f"{power}, players").fill(names[power])
        box(tab, f"{power}, 1901").press_sequentially(position["centres"])
    box(tab, "A win").check()
    box(tab, "Austria").check()
    letter = mailed_letter(tab)
    tab.click("#copy")
    tab.wait_for_selector("#said:not(:empty)")
    tab.evaluate("document.body.append(document.createElement('textarea'))")
    tab.press("textarea", "Control+v")
    assert tab.input_value("textarea") == letter
    manifest = running.issue(2, {"text": "Words."})
    try:
        before = running.codes()
        assert running.told("import", "-", "--into", "zed", 2, stdin=quoted(letter, 30)) == []
        assert set(running.codes()) <= set(before)
        assert running.json("games")["games"][1]["status"] == "finished"
    finally:
        manifest.unlink()


def test_a_link_works_before_the_site_has_the_game(tab, running):
    visit(tab, running.site, "report.html#1990Kuu02")
    assert tab.input_value("#number") == "1990Kuu02"
    assert box(tab, "West, 1870").is_visible()
    tab.fill("#number", "1990Krd10")
    assert tab.input_value("#variant") == "Stab"
    assert box(tab, "Turkey, 1901").is_visible()


def test_a_chart_is_typed_and_mended_on_a_telephones_keypad(tab, running):
    visit(tab, running.site, "report.html#1980C")
    assert box(tab, "North, 1871").bounding_box()["x"] < 300
    for typed in "5 9.10,", "4.":
        box(tab, "North, 1870").click()
        for character in typed:
            tab.keyboard.insert_text(character)
    counts = [box(tab, f"North, {year}").input_value() for year in range(1870, 1874)]
    assert counts == ["4", "9", "10", ""]


def test_a_result_that_the_chart_does_not_bear_out_is_queried(tab, running):
    visit(tab, running.site, "report.html#1980C")
    box(tab, "North").check()
    for count, result, is_queried in [
        ("10", "A win", True),
        ("10", "A concession", False),
        ("11", "A win", False),
        ("11", "A draw", True),
    ]:
        box(tab, "North, 1870").fill(count)
        box(tab, result).check()
        assert ("North" in tab.inner_text("#doubts")) == is_queried


@pytest.mark.parametrize(("page", "scheme"), [("report.html#1980A", "dark"), ("ask.html", "light")])
def test_the_forms_fit_a_telephone_and_are_accessible(tab, running, page, scheme):
    tab.emulate_media(color_scheme=scheme)
    visit(tab, running.site, page)
    assert width(tab) == 360
    assert serious_findings(tab) == []


def test_the_forms_hold_no_secret(running):
    assert running.site.holding("Fellow") == running.site.holding("Player Turkey") == []
    rows = running.site["report.html"].tree.find(".//table[@id='games']").iter("tr")
    assert ["Player England" in "".join(row.itertext()) for row in rows] == [True, False, False]
    assert running.site.broken_links() == []


def test_the_gate_reads_the_games_on_the_form(running):
    page = running.site.files["report.html"]
    leaky = page.replace(b"<td>1980B</td>", b"<td>1980B</td><td>Hidden Fellow</td>")
    with pytest.raises(Refusal):
        running.read_project().gate.passed("report.html", leaky)


def test_a_site_with_no_address_gets_blank_charts_and_a_new_email_at_once(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    assert "report.html" not in desk.run("reply", "1989A").stdout
    assert "END OF FORM" in desk.run("overdue", "--letters").stdout
    Site.built(desk)
    desk.write("issues/zed/zine.yaml", "title: Zed\nemail: new@example.org\n")
    assert "new@example.org" in Site.built(desk)["ask.html"].text


def test_the_workbench_writes_the_letters_of_the_command(running):
    with opened(running) as open_desk:
        client = Client(open_desk)
        links = client.get("/office/overdue").tree.iter("a")
        addresses = [a.get("href") for a in links if "/letters" in a.get("href")]
        for address, flag in zip(addresses, ("--letters", "--blank"), strict=True):
            shown = ["".join(pre.itertext()) for pre in client.get(address).tree.iter("pre")]
            assert shown == [one["text"] for one in running.json("overdue", flag)["letters"]]


def test_replies_and_reminders_link_to_the_form(running):
    link = "https://example.org/z/report.html#"
    assert f"\n{link}1980Ard10\n" in running.run("reply", "1980A").stdout
    letters = running.json("overdue", "--letters")["letters"]
    assert [(one["gm"], one["text"].count(link)) for one in letters] == [("Master One", 2), ("", 1)]
    for flag in ("--letters", "--blank"):
        written = running.run("overdue", flag).stdout
        assert "Fellow" not in written
        assert "Player Turkey" not in written


def test_a_blank_chart_imports_once_it_is_filled_in(running):
    blank = running.json("overdue", "--blank")["letters"][1]["text"]
    running.run("import", "-", stdin=blank, status=1)
    filled = blank.replace("Result:   ", "Result: Win").replace("Winners:  ", "Winners: east")
    for name, row in ("One", "4 0"), ("Two", "5 9 12"), ("Three", "5 7 8"):
        filled = filled.replace("Players:  _", f"Players: Reader {name} _", 1)
        filled = filled.replace("Centres:  _", f"Centres: {row} _", 1)
    drawn = filled.replace("Win_", "Draw").replace(": east", ": East and West")
    assert imported(running, drawn)["finishes"][0]["result"] == {"draw": ["East", "West"]}
    assert imported(running, filled + "\n" + quoted(blank, 60))["finishes"] == [
        {
            "number": "1980Cuu02",
            "result": {"win": "East"},
            "positions": {
                "North": {"players": "Reader One", "centres": [4, 0]},
                "East": {"players": "Reader Two", "centres": [5, 9, 12]},
                "West": {"players": "Reader Three", "centres": [5, 7, 8]},
            },
        }
    ]


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ("END OF FORM", ""),
        ("5 7", "5 ____ 7"),
        ("5 7", "5 seven"),
        ("Reader One", "Reader One; Reader Three"),
        ("Reader One", "Reader One\nStandby: Reader Three"),
        ("Reader One", "Reader One ____Reader Three____"),
        ("Reader One", ""),
        ("Power: East", "Power: North"),
        ("Power: East\n", ""),
        ("Winners: North", "Winners: South"),
        ("Result: win", "Result: perhaps"),
        ("Result: win", "Result: win Result: draw"),
        ("Years: 1870", "Years: ?"),
    ],
)
def test_a_damaged_letter_leaves_a_gap(running, sound, damaged):
    letter = (
        "ZINEPRESS GAME REPORT\nVariant: Compass\nResult: win\nWinners: North\nYears: 1870\n"
        "Power: North\nPlayers: Reader One\nCentres: 5 7\n"
        "Power: East\nPlayers: Reader Two\nCentres: 4 3\nEND OF FORM"
    )
    assert "???" not in str(imported(running, letter)["finishes"])
    assert "???" in str(imported(running, letter.replace(sound, damaged))["finishes"])


def test_a_game_for_two_has_two_positions(desk):
    desk.write("registry/variants.yaml", "rx02: {name: Duel, players: 2}\n")
    players = {"Italy": "Reader One", "Turkey": "Reader Two"}
    desk.issue(1, {"starts": [{"number": "1989Arx02", "players": players}]})
    blank = desk.run("overdue", "--blank").stdout
    assert blank.count("Power:") == 2
    filled = blank.replace("Result: ", "Result: abandoned").replace(
        "END OF", "Power: France END OF"
    )
    assert list(imported(desk, filled)["finishes"][0]["positions"]) == list(players)
