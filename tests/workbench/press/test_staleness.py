"""A made file is offered exactly while it is right, and what has been done stays done."""

import io
import os
import shutil
import time

import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.office.post.postroom import RATES, issue_of, mailed, set_terms, subscribe
from tests.pdfs import pdf_text
from tests.workbench.visits import words

ISSUE = "/press/zed/1"
HEADS = "name,address,balance"
ONE = 'Reader One,"1 Elm St, Exampletown NY 10001",5'
TWO = 'Reader Two,"2 Elm St, Exampletown NY 10002",5'
BOOKLET, LABELS, RUN_SHEET = ALL = ["The booklet", "The labels", "The run sheet"]


@pytest.fixture
def desk(desk):
    set_terms(desk, "{price: 0.50}")
    issue_of(desk, 1)
    subscribe(desk, ONE, heads=HEADS)
    desk.write("post.yaml", RATES)
    return desk


@pytest.fixture
def printed(desk):
    desk.run("release", "zed", 1)
    desk.run("mail", "zed", 1)
    return desk


def offered(client):
    return [words(a) for a in client.get(f"{ISSUE}/print").tree.findall(".//a[@target]")]


def print_state(client):
    return words(client.get(ISSUE).tree.findall(".//*[@class='state']")[2])


CHANGES = {
    "a charge": (lambda d: d.run("charge", "zed", 1), ALL),
    "a build": (lambda d: d.run("build", "--only", "text"), ALL),
    "another issue": (lambda d: issue_of(d, 1, 2), ALL),
    "a blank row": (lambda d: subscribe(d, ",,", ONE, heads=HEADS), ALL),
    "a comment": (lambda d: d.write("post.yaml", "# Mine\n" + d.read("post.yaml")), ALL),
    "a payment": (lambda d: d.run("pay", "Reader One", "1"), [BOOKLET, RUN_SHEET]),
    "a move": (lambda d: d.edit("private/subscribers.csv", "Elm", "Oak"), [BOOKLET, RUN_SHEET]),
    "a stamp": (lambda d: d.edit("post.yaml", "0.25", "0.29"), [BOOKLET, LABELS]),
    "a reader": (lambda d: subscribe(d, ONE, TWO, heads=HEADS), [BOOKLET]),
    "damage": (lambda d: mailed(d, "booklet.pdf").write_bytes(b"%PDF"), [LABELS, RUN_SHEET]),
    "a pseudonym": (
        lambda d: d.write("registry/people.yaml", "The Editor: {pseudonym: Quill}"),
        [LABELS, RUN_SHEET],
    ),
    "no record": (lambda d: shutil.rmtree(d.root / "private/printed"), ALL),
    "no out/": (lambda d: shutil.rmtree(d.root / "out"), []),
}


@pytest.mark.parametrize("change", CHANGES)
def test_only_the_files_that_show_a_change_go_stale_and_the_step_stays_done(
    printed, client, change
):
    make, still_right = CHANGES[change]
    make(printed)
    assert offered(client) == still_right
    status = client.http.get(f"{ISSUE}/print/labels.pdf").status_code
    assert status == (200 if LABELS in still_right else 404)
    assert print_state(client) == "files made"
    assert ("No label was made for 1 reader" in client.get(ISSUE).text) == (change == "a reader")


def test_labels_go_stale_when_the_issue_is_charged_at_another_price(printed, client):
    set_terms(printed, "{price: 0.75}")
    printed.run("charge", "zed", 1)
    set_terms(printed, "{price: 0.50}")
    assert LABELS not in offered(client)


def test_a_run_is_judged_by_its_own_choices_and_a_draft_is_no_mailing(desk, client):
    options = ("--form", "self-mailer", "--start", 4, "--labels", "L7160", "--nudge", "1mm,0mm")
    desk.run("mail", "zed", 1, *options)
    assert offered(client) == ALL
    desk.run("release", "zed", 1)
    assert offered(client) == [BOOKLET, LABELS]
    assert print_state(client) == "next"


def test_copies_of_an_earlier_edition_are_told_of_and_may_be_left(printed, client):
    printed.run("reopen", "zed", 1)
    printed.run("release", "zed", 1)
    assert print_state(client) == "files made"
    printed.run("reopen", "zed", 1)
    printed.edit("issues/zed/1.yaml", "Leaf1", "Mended")
    printed.run("release", "zed", 1)
    assert BOOKLET not in offered(client)
    assert print_state(client) == "next"
    assert "earlier edition" in client.get(ISSUE).press("Do not print it again").text
    assert print_state(client) == "files made"
    printed.run("mail", "zed", 1)
    assert "earlier edition" not in client.get(ISSUE).text


@pytest.mark.parametrize("fault", ["too long", "template"])
def test_a_mistake_that_shows_only_in_setting_is_on_every_screen(desk, client, fault):
    if fault == "too long":
        issue_of(desk, 6, fit=4)
    else:
        issue_of(desk, 1, style="own")
        desk.write("templates/own/issue.html", "{{ issue.name.nothing.at_all }}")
    for address in ("/", ISSUE, "/problems"):
        assert "1 error" in client.get(address).text
    assert "Next: mend" in client.get("/").text
    issue_of(desk, 1, fit=4)
    assert "No mistakes found" in client.get("/").text


def test_the_proofs_pdf_is_of_the_text_as_saved_or_is_refused(desk, client):
    def pdf():
        return client.http.get("/proofs/zed/1/proof.pdf")

    assert "Leaf1" in pdf_text(io.BytesIO(pdf().data))
    desk.edit("issues/zed/1.yaml", "Leaf1", "Newer")
    assert "Newer" in pdf_text(io.BytesIO(pdf().data))
    issue_of(desk, 1, style="own")
    desk.write("templates/own/issue.html", "{{ issue.name.nothing.at_all }}")
    assert pdf().status_code == 409
    assert "templates/own/issue.html, line 1" in pdf().text


def test_home_comes_at_once_in_a_browser_and_its_verdict_follows(desk, client, tab):
    issue_of(desk, 7, fit=4)
    at_once = client.http.get("/", headers={"Sec-Fetch-Mode": "navigate"}).text
    assert "being checked" in at_once and "No mistakes" not in at_once
    tab.goto("/")
    tab.get_by_text("Next: mend what is wrong").wait_for()
    assert "1 error" in tab.locator("#wrong").inner_text()


def test_an_enclosure_is_not_offered_once_it_names_someone_who_has_a_pseudonym(desk, client):
    issue_of(desk, 1, enclose=["flyer.pdf"])
    flyer = Canvas(str(desk.root / "issues/zed/flyer.pdf"))
    flyer.drawString(72, 500, "Ask Player Austria")
    flyer.save()
    desk.run("mail", "zed", 1)
    assert "Enclosure 1" in offered(client)
    desk.write("registry/people.yaml", "Player Austria: {pseudonym: Quill}")
    assert "Enclosure 1" not in offered(client)
    assert client.http.get(f"{ISSUE}/print/enclosure-1.pdf").status_code == 404


def test_copies_made_before_printing_was_recorded_may_be_left_too(printed, client):
    printed.run("reopen", "zed", 1)
    printed.edit("issues/zed/1.yaml", "Leaf1", "Mended")
    printed.run("release", "zed", 1)
    shutil.rmtree(printed.root / "private/printed")
    for seconds, file in (2, "out/mail/zed-1/run-sheet.txt"), (4, "issues/zed/1.edition.json"):
        os.utime(printed.root / file, (time.time() + seconds,) * 2)
    client.get(ISSUE).press("Do not print it again")
    assert print_state(client) == "files made"
