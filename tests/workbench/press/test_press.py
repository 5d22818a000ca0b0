"""Going to press: each step shows its plan, does just that once, and knows that it is done."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.desks import finish
from tests.office.post.mail_server import running_server
from tests.office.post.postroom import RATES, issue_of, set_terms, subscribe
from tests.pdfs import pdf_text
from tests.workbench.visits import Client, serious_findings, words
from zinepress.actions.press.server_settings import MAIL_SERVER
from zinepress.workbench.access import UNTRUSTED_POLICY

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
ISSUE = "/press/zed/1"
HEADS = "name,address,email,balance"
ROWS = ('Ann Able,"1 Elm St, Exampletown NY 10001",,5', "Bob Best,,b@example.org,1")
CY = "Cy Cole,,c@example.org,"


@pytest.fixture
def desk(desk, monkeypatch):
    monkeypatch.delenv("ZINEPRESS_SMTP_PASSWORD", raising=False)
    set_terms(desk, "{price: 0.50, email_price: 0.10}", email="editor@example.org")
    issue_of(desk, 1)
    subscribe(desk, *ROWS, heads=HEADS)
    desk.write("post.yaml", RATES)
    return desk


@pytest.fixture
def released(desk):
    desk.run("release", "zed", 1)
    return desk


@pytest.fixture
def server(released):
    with running_server(released) as server:
        yield server


def states(client):
    page = client.get(ISSUE)
    return [words(state) for state in page.tree.findall(".//*[@class='state']")]


def rows(page):
    return [list(map(words, row)) for row in page.tree.findall(".//tbody/tr")]


def balances(desk):
    return {row["reader"]: row["balance"] for row in desk.json("balances")["readers"]}


def test_the_checklist_knows_what_commands_have_done(desk, client, monkeypatch):
    assert states(client) == ["no errors", "next", "to do", "to do", "to do", "to do"]
    monkeypatch.setenv("ZINEPRESS_SMTP_PASSWORD", "sesame")
    with running_server(desk):
        for command in ("release", "mail", "charge", "send"):
            desk.run(command, "zed", 1)
    desk.run("build", "--released")
    assert states(client) == ["no errors", "done", "files made", "done", "done", "built"]
    assert "$0.60 was charged to 2 readers" in client.get(ISSUE).text
    assert "Released Made 2 readers 1 reader" in client.get("/press/").text

    desk.run("build")  # Which would put drafts in the site.
    desk.run("pay", "Ann Able", "1")
    subscribe(desk, *ROWS, CY, heads=HEADS)
    assert states(client) == ["no errors", "done", "files made", "done", "next", "to do"]
    assert "Not charged: 1 paying reader" in client.get(ISSUE).text


def test_with_no_readers_only_the_release_and_the_archive_are_needed(desk, client):
    (desk.root / "private/subscribers.csv").unlink()
    assert states(client) == ["no errors", "next", *["not needed"] * 3, "to do"]


def test_a_mistake_in_the_issue_or_the_list_is_shown_and_blocks_its_step(desk, client):
    desk.issue(1, {"text": "Hello"}, date="someday")
    subscribe(desk, "Ann Able,", heads="name,address")
    assert states(client)[0] == "next"
    assert "Ann Able has no address" in client.get(ISSUE).text
    assert "cannot be released until" in client.get(f"{ISSUE}/release").text


def test_a_release_names_the_drafts_that_it_rests_on_and_can_take_them_along(desk, client):
    desk.issue(1, {"finishes": [finish()]})
    desk.issue(2, {"text": "No games"})
    desk.issue(3, {"ratings": "vprs"})
    page = client.get("/press/zed/3/release")
    assert "rest on 1 earlier draft: Zed #1." in page.text
    assert "from before it: Zed #2." in page.text
    page = page.press("Release it and 2 earlier drafts")
    assert "Zed #3 has been released, with 2 earlier drafts" in page.text
    assert all(issue.released for issue in desk.read_project().desk.issues)

    assert "a draft again" in client.get("/press/zed/3/release").press("Reopen it").text
    assert not (desk.root / "issues/zed/3.edition.json").exists()


def test_an_issue_that_changed_after_it_was_shown_is_not_released(desk, client):
    page = client.get(f"{ISSUE}/release")
    desk.edit("issues/zed/1.yaml", "Leaf1", "Unread words")
    page = page.press("Release it")
    assert "has changed since" in page.refusal
    assert not (desk.root / "issues/zed/1.edition.json").exists()
    assert "has been released" in page.press("Release it").text


def test_the_files_to_print_open_from_the_page(released, client):
    page = client.get(f"{ISSUE}/print").press("Make the files", start="13")
    assert "1 label on 1 sheet of Avery 5160, from label 13" in page.text
    assert "$0.25" in page.text
    links = {words(a): a.get("href") for a in page.tree.findall(".//a[@target]")}
    texts = {title: pdf_text(io.BytesIO(client.http.get(a).data)) for title, a in links.items()}
    assert list(texts) == ["The booklet", "The labels", "The run sheet"]
    assert "Leaf1" in texts["The booklet"]
    assert "Balance after #1: $4.50" in texts["The labels"]
    assert client.http.get(f"{ISSUE}/print/run-sheet.txt").status_code == 404
    assert "Avery 5160" in pdf_text(io.BytesIO(client.http.get("/press/calibration.pdf").data))

    page = client.get(f"{ISSUE}/print").press(
        "Make the files", start="31", form="flat", envelopes="yes"
    )
    assert "A sheet has 30 labels" in page.refusal
    kept = dict(page.form("Make the files")[1])
    assert (kept["start"], kept["form"], kept["envelopes"]) == ("31", "flat", "yes")
    assert client.http.get(links["The labels"]).status_code == 404


def test_a_double_click_and_a_second_tab_give_one_charge(released, client):
    one, other = client.get(f"{ISSUE}/charge"), client.get(f"{ISSUE}/charge")
    assert rows(one) == [["Ann Able", "$0.50", "$4.50"], ["Bob Best", "$0.10", "$0.90"]]
    assert balances(released) == {"Ann Able": "5.00", "Bob Best": "1.00"}
    for _ in range(2):
        assert "Charged 2 readers $0.60 in all" in one.press("Charge 2 readers").text
    assert "This issue has been charged" in other.press("Charge 2 readers").text
    assert balances(released) == {"Ann Able": "4.50", "Bob Best": "0.90"}


def test_charges_that_changed_after_they_were_shown_are_shown_again(released, client):
    page = client.get(f"{ISSUE}/charge")
    subscribe(released, *ROWS, CY, heads=HEADS)
    page = page.press("Charge 2 readers")
    assert "has changed since" in page.refusal
    assert not (released.root / "private/accounts.txt").exists()
    assert "$0.70 in all" in page.press("Charge 3 readers").text


def test_a_latecomer_is_charged_alone_and_charges_can_be_reversed(released, client):
    released.run("charge", "zed", 1)
    subscribe(released, *ROWS, CY, heads=HEADS)
    assert "Charge Cy Cole…" in client.get(f"{ISSUE}/charge").text
    client.get(f"{ISSUE}/charge?reader=Cy+Cole").press("Charge 1 reader")
    assert balances(released) == {"Ann Able": "4.50", "Bob Best": "0.90", "Cy Cole": "-0.10"}
    client.get(f"{ISSUE}/charge").press("Reverse 3 charges")
    assert balances(released) == {"Ann Able": "5.00", "Bob Best": "1.00", "Cy Cole": "0.00"}


def test_a_wrong_password_is_asked_for_again_and_none_is_kept(released, client, server, caplog):
    page = client.get(f"{ISSUE}/send")
    assert [row[:3] for row in rows(page)] == [
        ["Bob Best", "b@example.org", "Balance after #1: $0.90"]
    ]
    wrong = page.press("Send to 1 reader", password="sesamy")
    assert "Check the user and the password" in wrong.refusal
    sent = wrong.press("Send to 1 reader", password="sesame")
    assert "sent to 1 reader just now" in sent.text
    assert server.recipients == ["b@example.org"]
    files = [path.read_bytes() for path in released.root.rglob("*") if path.is_file()]
    ours = [record.getMessage() for record in caplog.records if record.name != "mail.log"]
    assert "sesam" not in str([wrong.response.text, sent.response.text, files, ours])


def test_two_tabs_at_once_give_one_mailing_even_of_a_repeat(client, server):
    def press_in_two_tabs(button, **fields):
        tabs = [Client(client.open_desk).get(f"{ISSUE}/send") for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda tab: tab.press(button, password="sesame", **fields), tabs))

    press_in_two_tabs("Send to 1 reader")
    assert server.recipients == ["b@example.org"]
    press_in_two_tabs("Send to those ticked", again="b@example.org")
    assert server.recipients == ["b@example.org"] * 2


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("subscribers.csv", "b@", "new@"), ("smtp.yaml", "user: editor", "user: another")],
)
def test_nothing_is_sent_if_a_reader_or_the_server_changed(desk, client, server, file, old, new):
    page = client.get(f"{ISSUE}/send")
    desk.edit(f"private/{file}", old, new)
    assert "has changed since" in page.press("Send to 1 reader", password="sesame").refusal
    assert (server.passwords, server.recipients) == ([], [])


def test_a_sending_that_broke_off_goes_on_and_repeats_only_when_told(desk, client, server):
    subscribe(desk, *ROWS, CY, heads=HEADS)
    server.faults["data", "b@example.org"] = "hang up"
    page = client.get(f"{ISSUE}/send").press("Send to 2 readers", password="sesame")
    assert "2 readers may still be without it" in page.text
    page = client.get(f"{ISSUE}/send")
    assert "Not known whether it went" in page.text
    page.press("Send to 1 reader", password="sesame")
    assert server.recipients == ["b@example.org", "c@example.org"]
    client.get(f"{ISSUE}/send").press("Do as ticked", received="b@example.org")
    assert states(client)[4] == "done"
    assert server.uploads == 2


def test_a_correction_is_pointed_out_and_ticks_outlast_a_wrong_password(desk, client, server):
    subscribe(desk, *ROWS, CY, heads=HEADS)
    client.get(f"{ISSUE}/send").press("Send to 2 readers", password="sesame")
    desk.run("reopen", "zed", 1)
    desk.edit("issues/zed/1.yaml", "Leaf1", "Leaf one")
    desk.run("release", "zed", 1)
    assert "An earlier edition went to Bob Best, Cy Cole" in client.get(ISSUE).text
    assert states(client)[4] != "done"
    button = "Send the corrected edition to 2 readers"
    wrong = client.get(f"{ISSUE}/send").press(button, password="no", leave_out="c@example.org")
    wrong = wrong.press(button, password="nor this")
    assert ("leave_out", "c@example.org") in wrong.form(button)[1]
    wrong.press(button, password="sesame")
    assert server.recipients == ["b@example.org", "c@example.org", "b@example.org"]
    assert b"(corrected)" in server.received[-1].content
    assert states(client)[4] == "done"

    desk.run("reopen", "zed", 1)
    desk.edit("issues/zed/1.yaml", "Leaf one", "Leaf 1")
    desk.run("release", "zed", 1)
    page = client.get(f"{ISSUE}/send").press(button, leave_out="b@example.org c@example.org")
    assert "Nothing was sent" in page.text
    assert (states(client)[4], server.uploads) == ("done", 3)


def test_the_mail_servers_settings_are_typed_in_and_a_stored_password_is_removed(desk, client):
    page = client.get("/press/mail-server")
    assert {name for name, _ in page.form("Save")[1]} >= set(MAIL_SERVER.shape.keys)
    page = page.press("Save", host="smtp.example.org", security="none")
    assert "only for a server on this computer" in page.refusal
    page.press("Save", security="tls", user="no")
    assert "host: smtp.example.org\nsecurity: tls\n" in desk.read("private/smtp.yaml")

    stale = client.get("/press/mail-server")
    desk.write("private/smtp.yaml", "# Mine\nhost: mail.example.org\npassword: sesame\n")
    page = stale.press("Save", user="", host="post.example.org")
    assert "changed elsewhere" in page.refusal
    assert "sesame" not in page.response.text
    page.choose("mine")
    assert desk.read("private/smtp.yaml") == "# Mine\nhost: post.example.org\n"


def test_the_archive_to_post_has_no_draft_and_runs_no_script_here(released, client):
    released.issue(2, {"text": "Draftonly"})
    released.run("build")
    assert "Build it again" in client.get("/press/archive.zip").refusal

    page = client.get("/press/archive")
    assert "Drafts are left out: Zed #2" in page.text
    assert str(released.root / "out/site") in page.press("Build the archive").text
    with zipfile.ZipFile(io.BytesIO(client.http.get("/press/archive.zip").data)) as pack:
        packed = {f"out/site/{name}": pack.read(name) for name in pack.namelist()}
    assert packed == released.snapshot("out/site") | {"out/site/.nojekyll": b""}
    assert b"Leaf1" in b"".join(packed.values())
    assert b"Draftonly" not in b"".join(packed.values())

    front = client.http.get("/archive/index.html")
    assert front.headers["Content-Security-Policy"] == UNTRUSTED_POLICY
    assert client.http.get("/archive/..%2F..%2Fprivate/subscribers.csv").status_code == 404


def test_an_archive_that_holds_a_reopened_issue_is_not_offered(released, client):
    issue_of(released, 1, 2)
    released.run("release", "zed", 2)
    assert "Download" in client.get("/press/archive").press("Build the archive").text
    released.run("reopen", "zed", 2)
    assert "Download" not in client.get("/press/archive").text


def test_a_script_in_the_archive_does_not_run_in_a_browser(released, tab):
    released.run("build", "--released")
    script = "document.title = 'Ran'"
    released.write("out/site/assets/search.js", script)
    released.write(
        "out/site/index.html",
        f'<title>Still</title><script>{script}</script><script src="assets/search.js"></script>',
    )
    viewer = tab.context.new_page()  # Its console tells of the scripts that were blocked.
    viewer.goto("/archive/index.html")
    assert viewer.title() == "Still"


def test_from_a_draft_to_a_mailed_and_posted_issue_in_a_browser(desk, tab):
    def step(link, button, said):
        tab.get_by_role("link", name=link).click()
        tab.get_by_role("button", name=button).wait_for()
        tab.wait_for_load_state()
        assert "/press/" in tab.url  # So that a reload makes the plan afresh.
        assert serious_findings(tab) == []
        if tab.get_by_label("Password").count():
            tab.get_by_label("Password").fill("sesame")
        tab.get_by_role("button", name=button).dblclick()
        tab.get_by_text(said).wait_for()
        tab.goto(ISSUE)

    with running_server(desk) as server:
        tab.goto(ISSUE)
        assert serious_findings(tab) == []
        step("Release…", "Release it", "has been released")
        step("Make the booklet", "Make the files", "The files are ready")
        step("See who is charged", "Charge 2 readers", "Charged 2 readers")
        step("See who gets it", "Send to 1 reader", "just now")
        step("Build the archive", "Build the archive", "has been built")
    tab.get_by_text("Every step has been done").wait_for()
    assert server.recipients == ["b@example.org"]
    assert balances(desk) == {"Ann Able": "4.50", "Bob Best": "0.90"}
    assert "sesame" not in tab.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_unwritten_editorial_is_pointed_out_before_the_release(desk, client):
    desk.issue(1, {"text": "Write here, in Markdown."})
    assert 'leaves out "Write here, in Markdown."' in client.get(f"{ISSUE}/release").text


def test_earlier_drafts_can_still_be_released_after_the_issue_that_rests_on_them(desk, client):
    desk.issue(1, {"finishes": [finish()]})
    desk.issue(2, {"ratings": "vprs"})
    client.get("/press/zed/2/release").press("Release only this issue")
    done = client.get("/press/zed/2/release").press("Release 1 earlier draft")
    assert all(issue.released for issue in desk.read_project().desk.issues)
    assert words(done.tree.find(".//header//*[@aria-current]")) == "Going to press"


def test_a_browser_is_shown_progress_while_the_pages_are_set(desk, tab):
    desk.issue(1, {"text": "Words that no other test has had set."})
    answers = []
    tab.on("response", lambda r: r.url.endswith(ISSUE) and answers.append(r.request))
    shown = tab.request.get(ISSUE, headers={"Sec-Fetch-Mode": "navigate"}).text()
    assert "<progress" in shown
    for _ in range(2):
        tab.goto(ISSUE)
        tab.get_by_role("link", name="Release…").wait_for()
    assert len(answers) == 3  # The second visit has nothing to wait for.
