import http.client
import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.desks import finish
from tests.pdfs import blank_pdf, pdf_text
from zinepress.actions.issues.proofs import LiveProof, ProofRequest, Proofs
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.workbench.open_desk import OpenDesk
from zinepress.workbench.proof_routes import proof_blueprint
from zinepress.workbench.server import create_app

MANIFEST = "issues/zed/1.yaml"


@contextmanager
def serving(desk):
    command = [sys.executable, "-m", "zinepress", "-C", desk.root, "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
        finally:
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=30)[1]


def get(port, path, host=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers={"Host": host} if host else {})
    response = connection.getresponse()
    return response.status, response.read()


def wait_for_proof(port):
    while not json.loads(get(port, "/state.json?after=0")[1])["version"]:
        pass


def test_it_answers_only_its_own_name_and_serves_no_file_of_the_desk(desk):
    desk.write("private/subscribers.csv", "name,address")
    desk.issue(1, "- text: Words.")
    with serving(desk) as port:
        wait_for_proof(port)
        assert get(port, "/proof.pdf", f"localhost:{port}")[1].startswith(b"%PDF")
        assert get(port, "/proof.pdf", f"elsewhere.example:{port}")[0] == 403
        for path in ("private/subscribers.csv", "desk.yaml", MANIFEST):
            for prefix in ("/", "/web/../", "/web/%2e%2e/", "/fonts/../../", f"/{desk.root}/"):
                assert get(port, prefix + path)[0] == 404


def test_a_sitting_in_a_real_browser(desk, browser):
    good = desk.issue(1, {"text": "First words.\n\n" + "A line.\n\n" * 90}).read_text("utf-8")
    with serving(desk) as port, browser.new_context() as context:
        page = context.new_page()
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(f"http://127.0.0.1:{port}/")
        web, paper, problems = (
            page.frame_locator("#web").locator("main"),
            page.locator("#paper"),
            page.locator("#problems"),
        )
        expect(page.locator("#facts")).to_contain_text(re.compile("[2-9] pages"))
        expect(paper.locator("img").first).to_have_js_property("naturalWidth", 1224)
        expect(web).to_contain_text("First words.")
        paper.evaluate("paper => paper.scrollTo(0, 1500)")
        web.evaluate("() => scrollTo(0, 700)")

        desk.write(MANIFEST, good[:50])
        expect(problems).to_contain_text(f"{MANIFEST}, line 3")
        expect(problems).to_contain_text("last good proof")
        expect(web).to_contain_text("First words.")

        desk.write("issues/zed/.1.yaml.swp", good.replace("First", "Second")).replace(
            desk.root / MANIFEST
        )
        expect(web).to_contain_text("Second words.")
        expect(problems).to_be_hidden()
        expect(page.frame_locator("#web").locator("html")).to_have_js_property("scrollTop", 700)
        expect(paper).to_have_js_property("scrollTop", 1500)

        desk.edit("desk.yaml", "letter", "a4")
        expect(paper.locator("img").nth(1)).to_have_js_property("naturalWidth", 1191)
        desk.write("post.yaml", "country: USA\npostage: {home: {1 kg: 0.45}}")
        expect(page.locator("#facts")).to_contain_text("$0.45 postage")
        page.click("#show-web")
        expect(page.locator("#web")).to_be_visible()
        assert faults == []
    assert "Second words." in pdf_text(desk.root / "out/print/zed-1.pdf")


def new_proof(desk):
    return LiveProof(Workspace(Folder(desk.root), desk.shop), ProofRequest())


@pytest.fixture
def live_proof(desk):
    return new_proof(desk)


def test_it_follows_the_issue_that_was_saved(desk):
    desk.issue(1)
    desk.issue(2)
    proofs, shown = Proofs(Workspace(Folder(desk.root), desk.shop)), []
    for saved in ("desk.yaml", MANIFEST, "desk.yaml"):
        with (desk.root / saved).open("a") as file:
            file.write("\n")
        proof = proofs.renewed(ProofRequest())
        proofs.wait()
        shown.append(proof.state.proof.name)
    assert shown == ["Zed #2", "Zed #1", "Zed #1"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- text: Words.", "- text: |\n      More\n      words."),
        ("Player Italy", "Player Other"),
        ('"waive": "odd-result"', '"note": "x"'),
        ("August 1989", "August 1999"),
    ],
)
def test_a_proof_is_the_same_as_a_fresh_one(desk, live_proof, old, new):
    odd = {"result": {"win": "France"}}
    games = [finish("89Ard10", **odd), finish("89Brd10", waive="odd-result", **odd)]
    desk.issue(1, "- text: Words.", *({"finishes": [game]} for game in games), "- ratings: vprs")
    live_proof.refresh()
    desk.edit(MANIFEST, old, new)
    live_proof.refresh()
    fresh = new_proof(desk)
    fresh.refresh()
    assert live_proof.state[1:] == fresh.state[1:]
    assert live_proof.state.problems


def test_the_web_edition_is_shown_before_the_pages_are_set(desk, live_proof, monkeypatch):
    desk.issue(1, "- text: First words.", last_line="It has {pages} pages.")
    live_proof.refresh()
    old, meanwhile, submit = live_proof.state.proof, [], desk.shop.submit
    monkeypatch.setattr(
        desk.shop, "submit", lambda job: meanwhile.append(live_proof.state.proof) or submit(job)
    )
    desk.edit(MANIFEST, "First", "Second")
    live_proof.refresh()
    assert b"Second words." in meanwhile[0].web["index.html"]
    assert (meanwhile[0].tag, meanwhile[0].pdf) == (old.tag, old.pdf)
    settled = live_proof.state
    assert b"It has 1 page." in settled.proof.web["index.html"]
    assert len({old.web_tag, meanwhile[0].web_tag, settled.proof.web_tag}) == 3
    assert settled.proof.tag != old.tag
    live_proof.refresh([MANIFEST])
    assert live_proof.state.proof == settled.proof


def test_a_pdf_that_cannot_be_written_is_reported_and_tried_again(desk, live_proof):
    desk.issue(1, "- text: Words.")
    in_the_way = desk.root / "out/print/zed-1.pdf"
    in_the_way.mkdir(parents=True)
    for _ in range(2):
        live_proof.refresh()
        (problem,) = live_proof.state.problems
        assert "out/print/zed-1.pdf could not be written" in problem.message
        assert not live_proof.state.is_stale
    in_the_way.rmdir()
    live_proof.refresh()
    assert live_proof.state.problems == ()
    assert "Words." in pdf_text(in_the_way)


@pytest.mark.parametrize(
    ("file", "damaged"),
    [("issues/zed/flyer.pdf", b"%PDF-1.4 cut sh"), ("post.yaml", b"postage: {home: {1 kg: 0.9")],
)
def test_postage_that_cannot_be_worked_out_is_not_shown(desk, live_proof, file, damaged):
    desk.write("post.yaml", "country: USA\npostage: {home: {1 kg: 0.45}}")
    desk.write("issues/zed/flyer.pdf", blank_pdf(1))
    desk.issue(1, "- text: Words.", enclose=["flyer.pdf"])
    live_proof.refresh()
    assert "$0.45" in live_proof.state.mailed.mailed.postage
    desk.write(file, damaged)
    live_proof.refresh([file])
    assert live_proof.state.is_stale or live_proof.state.mailed is None
    assert any(file in f"{p.file} {p.message}" for p in live_proof.state.problems if p.is_error)


def test_a_scanned_issue_is_shown_and_printed_as_its_scan(desk, live_proof):
    desk.write(MANIFEST, "date: August 1989\nscan: 1.pdf\n")
    tags = set()
    for pages in (3, 2):
        desk.write("issues/zed/1.pdf", blank_pdf(pages))
        live_proof.refresh([MANIFEST])
        scan = live_proof.state.proof.pdf.data
        assert live_proof.state.proof.pdf.pages == pages
        assert (desk.root / "out/print/zed-1.pdf").read_bytes() == scan
        tags.add(live_proof.state.proof.tag)
    assert len(tags) == 2
    desk.write("issues/zed/1.pdf", b"not a PDF")
    live_proof.refresh([MANIFEST])
    assert live_proof.state.is_stale
    assert (desk.root / "out/print/zed-1.pdf").read_bytes() == scan


def test_a_warning_about_the_pdf_outlasts_a_save_that_changes_nothing(desk, live_proof):
    desk.issue(1, {"text": "A sign: &#x4E2D;"})
    live_proof.refresh()
    first = live_proof.state.problems
    live_proof.refresh([MANIFEST])
    assert first
    assert live_proof.state.problems == first


def test_the_page_outlasts_a_link_and_quotes_the_line_as_it_now_is(desk, browser):
    desk.issue(1)
    with serving(desk) as port, browser.new_context() as context:
        # Under its other name, our own server is another site to the browser.
        elsewhere = f"http://localhost:{port}/proof.css"
        desk.issue(1, {"text": f"First words, and [a link]({elsewhere})."})
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        web = page.frame_locator("#web").locator("main")
        page.click("#show-web")
        expect(web.get_by_text("a link")).to_have_attribute("target", "_blank")
        with page.context.expect_page() as opened:
            web.get_by_text("a link").click()
        opened.value.wait_for_url(elsewhere)
        expect(web).to_contain_text("First words")

        with page.expect_event("framenavigated"):
            web.evaluate("(_, address) => { location.href = address }", elsewhere)
        desk.edit(MANIFEST, "First", "Second")
        expect(web).to_contain_text("Second words")
        expect(page.locator("#facts")).to_contain_text("At full size: 1 page.")

        for words in ("Before", "After"):
            desk.issue(1, f"- {{text: {words}, new_page: maybe}}")
            expect(page.locator("#problems code")).to_contain_text(words)


def test_the_pdf_to_print_is_the_one_that_a_build_sets(desk, live_proof):
    desk.issue(1, "- text: Words.")
    live_proof.refresh()
    written = (desk.root / "out/print/zed-1.pdf").read_bytes()
    shutil.rmtree(desk.root / "out")
    desk.run("build")
    built = (desk.root / "out/print/zed-1.pdf").read_bytes()
    assert written == live_proof.pdf_to_print() == live_proof.state.proof.pdf.data == built


def test_stopping_as_soon_as_a_proof_shows_still_leaves_its_pdf(desk):
    desk.issue(1, {"text": "A line.\n\n" * 400 + "Last words."})
    with serving(desk) as port:
        wait_for_proof(port)
    assert "Last words." in pdf_text(desk.root / "out/print/zed-1.pdf")


def test_the_routes_keep_their_guards_in_any_application(desk):
    desk.issue(1, "- text: Words.")
    opened = OpenDesk(desk.root, partial(Workspace.find, workers=desk.shop))
    opened.proofs.of(ProofRequest()).refresh()
    routes = proof_blueprint(ProofRequest, lambda problems: {})
    client = create_app(8019, opened, routes).test_client()

    def answer(path):
        return client.get(path, base_url="http://localhost:8019")

    assert "default-src 'none'" in answer("/web/index.html").headers["Content-Security-Policy"]
    assert "default-src 'self'" in answer("/").headers["Content-Security-Policy"]
    assert answer("/pages/1.png").headers["Cache-Control"] == "no-store"
    assert answer("/fonts/CourierPrime-Bold.ttf").headers["Cache-Control"] == "max-age=3600"
    for path in ("/pages/0.png", "/pages/2.png", "/fonts/fonts.conf", "/web/none.png"):
        assert answer(path).status_code == 404


def test_a_port_in_use_is_refused(desk):
    desk.issue(1)
    with serving(desk) as port:
        desk.run("serve", "--port", str(port), status=1)


def test_the_pdf_to_print_follows_an_undo_of_what_was_built_meanwhile(desk, live_proof):
    desk.issue(1, "- text: First words.")
    live_proof.refresh()
    desk.issue(1, "- text: Second words.")
    desk.run("build", "--only", "pdf")
    desk.issue(1, "- text: First words.")
    live_proof.refresh()
    assert "First words." in pdf_text(desk.root / "out/print/zed-1.pdf")
