"""What every form can count on, tried with a screen made for the purpose."""

import errno
import threading
from urllib.parse import urlsplit

import pytest
from flask import Blueprint, render_template_string, request
from playwright.sync_api import expect

from tests.workbench.visits import Client, browsing, opened, serious_findings, served
from zinepress.actions.workspace import Workspace
from zinepress.model.problems import refusal
from zinepress.workbench import app, screens
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, start_job, submission

FORM = """
{% extends "base.html" %}{% import "forms.html" as forms %}
{% block title %}Trial{% endblock %}
{% block content %}{% call forms.form() %}
{{ forms.lines("words", "Words") }}{{ forms.line("secret", "Password", type="password") }}
<button>Save</button>
{% endcall %}{% endblock %}
"""
AWKWARD = '\nno: # <b>"one"</b>\n  two'


@pytest.fixture
def saved(monkeypatch):
    """The words that the trial screen has saved."""
    saved, routes = [], Blueprint("trial", __name__)
    routes.add_url_rule("/trial", "form", lambda: render_template_string(FORM))

    @routes.post("/trial")
    @submission
    def save():
        words = request.form["words"]
        if "refuse" in words:
            raise refusal("trial", "Those words will not do.")
        if "full" in words:
            raise OSError(errno.ENOSPC, "No space left on device", "1.yaml")
        if "linger" in words:
            slow(workspace().progress)
        if "slow" in words:
            progress = workspace().progress
            return start_job("Slow", "refused.html", lambda: slow(progress))
        saved.append(words)
        return Done("/trial", "Saved it.")

    def slow(progress):
        for step in progress(range(3), "Counting"):
            if step == 2:
                saved[0].wait()
        raise refusal("trial", "It came to nothing.")

    monkeypatch.setattr(app, "SCREENS", (*screens.SCREENS, routes))
    return saved


def test_a_double_click_does_the_work_once_and_a_new_page_does_it_again(desk, saved):
    client = Client(opened(desk))
    page = client.get("/trial")
    assert all("Saved it." in page.press("Save", words="one").text for _ in range(2))
    assert saved == ["one"]
    client.get("/trial").press("Save", words="one")
    assert saved == ["one", "one"]


@pytest.mark.parametrize(
    ("words", "said"), [("refuse", "will not do"), ("full", "Make room on the disk")]
)
def test_a_refused_form_comes_back_as_typed_but_for_a_password(desk, saved, words, said):
    page = Client(opened(desk)).get("/trial").press("Save", words=AWKWARD + words, secret="hush")
    assert said in page.refusal
    assert dict(page.form("Save")[1])["words"] == (AWKWARD + words).replace("\n", "\r\n")
    assert "hush" not in page.response.text


def test_typing_outlasts_a_reload_and_a_restart_until_it_is_saved(desk, saved, browser):
    with served(opened(desk)) as address:
        browsed = browsing(browser, address)
        tab = browsed.__enter__()
        tab.goto("/trial")
        tab.get_by_label("Words").fill(AWKWARD)
        tab.get_by_label("Password").fill("hush")
        tab.reload()
        expect(tab.get_by_label("Words")).to_have_value(AWKWARD)
        assert "hush" not in tab.evaluate("JSON.stringify(localStorage)")
        assert serious_findings(tab) == []
    with served(opened(desk), urlsplit(address).port, "new-key") as address:
        tab.goto(address)
        tab.goto("/trial")
        expect(tab.get_by_text("It has not been saved")).to_be_visible()
        tab.get_by_role("button", name="Save").dblclick()
        expect(tab.get_by_text("Saved it.")).to_be_visible()
        tab.reload()
        assert tab.evaluate("localStorage.length") == 0
        browsed.__exit__(None, None, None)
    assert saved == [AWKWARD.replace("\n", "\r\n")]


def test_a_page_that_is_slow_to_come_shows_its_progress_on_the_one_before(saved, tab):
    saved.append(threading.Event())
    tab.goto("/trial")
    tab.get_by_label("Words").fill("linger")
    # Playwright will not look at a page that is being left, so the page itself tells.
    tab.evaluate("""() => {
        const notice = document.querySelector("#waiting");
        const tell = () => console.log(notice.textContent, notice.querySelector("progress").value);
        new MutationObserver(tell).observe(notice, { childList: true });
    }""")
    with tab.expect_console_message(lambda said: said.text == "Counting: 2 of 3 2"):
        tab.get_by_role("button", name="Save").click(no_wait_after=True)
    saved[0].set()
    expect(tab.get_by_role("alert")).to_contain_text("It came to nothing.")
    expect(tab.locator("#waiting")).to_be_empty()


def test_the_first_page_shows_progress_until_the_desk_is_read(desk, browser, monkeypatch):
    may_read, read = threading.Event(), Workspace.read
    monkeypatch.setattr(Workspace, "read", lambda *a: may_read.wait() and read(*a))
    open_desk = opened(desk)
    open_desk.read_ahead()
    with served(open_desk) as address, browsing(browser, address) as tab:
        expect(tab.get_by_role("heading", level=1)).to_have_text("Opening the desk")
        expect(tab.get_by_role("progressbar")).to_be_visible()
        may_read.set()
        expect(tab.get_by_role("progressbar")).to_have_count(0)
        assert urlsplit(tab.url).path == "/"


def test_long_work_shows_its_progress_and_then_its_end(saved, tab):
    saved.append(threading.Event())
    tab.goto("/trial")
    tab.get_by_label("Words").fill("slow")
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_role("status")).to_have_text("Counting: 2 of 3")
    saved[0].set()
    expect(tab.get_by_role("alert")).to_contain_text("It came to nothing.")
