"""From an empty folder to an issue that is mailed and posted, in a browser alone."""

import email
import zipfile

import pytest
from PIL import Image

from tests.desks import TestDesk
from tests.office.post.mail_server import running_server
from tests.pdfs import pdf_text
from tests.workbench.visits import browsing, opened, serious_findings, served

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
EDITORIAL = "No: this is #1, and <b>not bold</b>."
REPORT = """\
{number} "Duel"
GM: Host One

                    '01 '02 '03
Italy     Player One  6  11  18  wins
Germany   Player Two  6   5   2
"""


class Editor:
    """Someone at the workbench. Each screen is checked by axe-core as he leaves it."""

    def __init__(self, tab):
        self.tab, self._checked = tab, set()
        tab.set_default_timeout(120_000)

    def follow(self, *links):
        for words in links:
            self._leave_by(self.tab.get_by_role("link", name=words, exact=True).first)

    def press(self, button, fields=None):
        for label, text in (fields or {}).items():
            self.tab.locator("input, textarea").and_(self.tab.get_by_label(label)).first.fill(text)
        self._leave_by(self.tab.get_by_role("button", name=button, exact=True))

    def sees(self, words):
        self.tab.get_by_text(words).first.wait_for()

    def _leave_by(self, control):
        control.wait_for()
        screen = self.tab.inner_text("main")
        if screen not in self._checked:
            self._checked.add(screen)
            assert serious_findings(self.tab) == [], screen
        with self.tab.expect_navigation():
            control.click()


def write_the_issue(editor, picture):
    editor.follow("Write the issue", "Edit From the editor")
    editor.tab.get_by_label("Text", exact=True).fill(EDITORIAL)
    editor.press("Save")
    editor.follow("Add a section", "Letters")
    editor.tab.get_by_role("textbox", name="Letter needed").fill("More maps, please.")
    editor.press("Save", {"From": "Reader One"})
    editor.follow("Add a section", "Picture")
    editor.tab.get_by_label("Bring in a picture").set_input_files(picture)
    editor.sees("It is among the desk's pictures")
    editor.press("Save", {"Caption": "The new board"})


def number_and_finish_a_game(editor):
    editor.follow("Numbers and results")
    editor.tab.get_by_label("Variant").fill("Intimate Dip")
    editor.tab.get_by_label("Variant").blur()
    editor.tab.get_by_role("button", name="Remove Turkey").wait_for()
    editor.press("Give the number", {"GM": "Host One"})
    number = editor.tab.inner_text("h1")
    editor.follow("Read a report")
    editor.press("Read it", {"Paste the report": REPORT.format(number=number)})
    editor.press("Accept")
    return number


def take_readers(editor):
    editor.follow("Readers", "Add a reader")
    editor.press("Save", {"Name": "Paper Reader", "Address": "1 Example Street\nExampletown"})
    editor.follow("Add a reader")
    editor.press("Save", {"Name": "Screen Reader", "Email": "screen@example.org"})
    editor.follow("Prices and postage", "Change the terms of The Ledger")
    editor.tab.get_by_role("textbox", name="Price", exact=True).fill("0.50")
    editor.press("Save")
    editor.follow("Home", "Record a payment")
    editor.press("Record it", {"Reader": "Screen Reader", "Amount": "5"})


def go_to_press(editor):
    editor.follow("Home", "Go to press", "Release…")
    editor.press("Release it")
    editor.follow("Back to the checklist", "Make the booklet and labels…")
    editor.press("Make the files")
    editor.follow("Back to the checklist", "See who is charged what…")
    editor.press("Charge 2 readers")
    editor.follow("Going to press", "Mail server")
    editor.press("Save", {"From": "editor@example.org"})
    editor.follow("Home", "Go on with the checklist", "See who gets it…")
    editor.press("Send to 1 reader", {"Password": "sesame"})
    editor.follow("Back to the checklist", "Build the archive…")
    editor.press("Build the archive")
    with editor.tab.expect_download() as download:
        editor.tab.get_by_role("link", name="Download it as a zip file").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_from_an_empty_folder_to_a_mailed_and_posted_issue(tmp_path, shop, browser, monkeypatch):
    monkeypatch.delenv("ZINEPRESS_SMTP_PASSWORD", raising=False)
    desk, picture = TestDesk(tmp_path / "new", shop), tmp_path / "A map.png"
    Image.new("L", (900, 600), "grey").save(picture)
    with opened(desk) as open_desk, served(open_desk) as address, browsing(browser, address) as tab:
        editor = Editor(tab)
        editor.press("Make the desk", {"The zine's name": "The Ledger", "Its editor": "An Editor"})
        write_the_issue(editor, picture)
        number = number_and_finish_a_game(editor)
        take_readers(editor)
        with running_server(desk) as server:
            posted = go_to_press(editor)
        editor.follow("Home")
        editor.sees("This one has gone out")

    assert number.endswith("Arx02")
    booklet = " ".join(pdf_text(desk.root / "out/mail/the-ledger-1/booklet.pdf").split())
    for words in (EDITORIAL, "More maps, please.", "The new board", number, "Player One"):
        assert words in booklet
    assert "PAPER READER" in pdf_text(desk.root / "out/mail/the-ledger-1/labels.pdf").upper()
    balances = {row["reader"]: row["balance"] for row in desk.json("balances")["readers"]}
    assert balances == {"Paper Reader": "-0.50", "Screen Reader": "4.50"}
    assert server.recipients == ["screen@example.org"]
    parts = email.message_from_bytes(server.received[0].content).walk()
    assert "application/pdf" in [part.get_content_type() for part in parts]
    assert b"&lt;b&gt;not bold" in posted["the-ledger/1/index.html"]
    assert not any(b"Paper Reader" in data for data in posted.values())
