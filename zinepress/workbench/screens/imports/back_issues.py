"""A history of past games, and a printed rating list: each is shown before it is taken in."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from zinepress.actions.editing.completions import completions
from zinepress.actions.imports.back_issues import (
    ImportBackIssuesRequest,
    import_back_issues,
    zine_name,
)
from zinepress.actions.imports.importing import ImportResult, ImportSource
from zinepress.actions.imports.reports import excerpt
from zinepress.actions.imports.reprints import (
    ImportReprintRequest,
    ImportReprintResult,
    import_reprint,
)
from zinepress.model.problems import Refusal
from zinepress.model.rating_lists import parse_through
from zinepress.workbench import sources
from zinepress.workbench.entry_forms import parsed
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.imports.columns import asking_first, refusing_later
from zinepress.workbench.submissions import Done, noting_refusal, show_result, start_job, submission

routes = Blueprint("histories", __name__, url_prefix="/numbers")
_LONG = 30_000
"""A history of this many bytes is worked on behind a page of its progress."""


@routes.get("/history")
def ask_history() -> str:
    return render_template("numbers/history.html")


@routes.post("/history")
@submission
def read_history() -> Done:
    """Takes a history in, to be looked over."""
    source = sources.sent_source()
    address = url_for(".show_history", key=sources.hold(source))
    return asking_first("games", source, address) or Done(address, is_saved=False)


@routes.get("/history/<key>")
def show_history(key: str) -> ResponseReturnValue:
    """Shows what a history would add and change, with the choices that the form has."""
    asked = _history_request(key)._replace(preview=True)
    work = partial(import_back_issues, workspace(), asked)
    if len(asked.source.data) < _LONG or g.get("refused"):
        return _preview("history", key, asked, asked.source, work)
    reading = partial(_read_ahead, key, asked, work)
    started = start_job("Reading the history", "numbers/history-read.html", reading)
    return redirect(started.address, 303)


def _read_ahead(
    key: str, asked: ImportBackIssuesRequest, work: Callable[[], ImportResult]
) -> Callable[[], Markup]:
    """Returns what draws the preview. That has the choices which may answer a refusal."""
    outcome = Future[ImportResult]()
    try:
        outcome.set_result(work())
    except Refusal as refused:
        outcome.set_exception(refused)
    return lambda: Markup(_preview("history", key, asked, asked.source, outcome.result))


@routes.post("/history/<key>")
@submission
def accept_history(key: str) -> Done:
    asked = _history_request(key)._replace(previewed=request.form.get("previewed", ""))
    work = partial(import_back_issues, workspace(), asked)
    if len(asked.source.data) >= _LONG:
        return start_job("Taking the history in", "numbers/history-done.html", work)
    result = work()
    sources.clear_paste(key, url_for(".ask_history"))
    return show_result("The history is in", "numbers/history-done.html", result)


def _history_request(key: str) -> ImportBackIssuesRequest:
    sent: Any = request.form  # The action checks the choices.
    other = sent.get("other_zine", "").strip()
    return ImportBackIssuesRequest(
        sources.still_held(key),
        zine=zine_name(other) if other else sent.get("zine") or None,
        reason=sent.get("reason") or None,
        hand_edits=sent.get("hand_edits", "ask"),
        remove_missing="remove_missing" in sent,
        games=sent.getlist("games"),
    )


@routes.get("/reprint")
def ask_reprint() -> str:
    return render_template("numbers/reprint.html")


@routes.post("/reprint")
@submission
def read_reprint() -> Done:
    table, name, source = sources.sent_source(), request.form["name"], request.form["source"]
    asked = ImportReprintRequest(table, name.strip(), source, replace=True, preview=True)
    address = url_for(".show_reprint", key=sources.hold(table), name=name, source=source)
    with refusing_later("ratings", table):
        import_reprint(workspace(), asked)
    return asking_first("ratings", table, address) or Done(address, is_saved=False)


@routes.get("/reprint/<key>")
def show_reprint(key: str) -> str:
    asked = _reprint_request(key)._replace(replace=True, preview=True)
    return _preview("reprint", key, asked, asked.table, lambda: import_reprint(workspace(), asked))


@routes.post("/reprint/<key>")
@submission
def accept_reprint(key: str) -> Done:
    asked = _reprint_request(key)
    result = import_reprint(workspace(), asked)
    sources.clear_paste(key, url_for(".ask_reprint"))
    said = "has been kept" if result.written else "was on the desk already"
    message = f"The printed list {asked.name} {said}."
    if asked.continued_by:
        return Done(url_for("lists.show", name=asked.continued_by), message)
    return Done(url_for(".ask_reprint"), message)


def _reprint_request(key: str) -> ImportReprintRequest:
    sent = request.form if request.method == "POST" else request.args
    through = sent.get("through")
    return ImportReprintRequest(
        sources.still_held(key),
        name=sent.get("name", "").strip(),
        source=sent.get("source", ""),
        like=sent.get("like") or None,
        continued_by=sent.get("continued_by") or None,
        through=parsed(parse_through, through) if through else None,
        replace="replace" in sent,
    )


def _preview(
    kind: str,
    key: str,
    asked: object,
    source: ImportSource,
    attempt: Callable[[], ImportResult | ImportReprintResult],
) -> str:
    """Shows a source beside what would come of it. His choices are shown even if it is refused."""
    shown: dict[str, Any] = {"key": key, "asked": asked, "result": None}
    with noting_refusal():
        shown["result"] = result = attempt()
        shown["excerpt"] = excerpt(source, result.unused)
    shown |= completions(workspace(), ("zines", "issues", "lists", "reprints"))
    return render_template(f"numbers/{kind}-preview.html", **shown)
