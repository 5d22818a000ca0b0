"""A history of past games, and a printed rating list: each is shown before it is taken in."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request, url_for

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
from zinepress.model.rating_lists import parse_through
from zinepress.workbench import sources
from zinepress.workbench.entry_forms import parsed
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, noting_refusal, show_result, submission

routes = Blueprint("histories", __name__, url_prefix="/numbers")


@routes.get("/history")
def ask_history() -> str:
    return render_template("numbers/history.html")


@routes.post("/history")
@submission
def read_history() -> Done:
    return Done(url_for(".show_history", key=sources.hold(sources.sent_source())), is_saved=False)


@routes.get("/history/<key>")
def show_history(key: str) -> str:
    asked = _history_request(key)._replace(preview=True)
    return _preview("history", asked, asked.source, lambda: import_back_issues(workspace(), asked))


@routes.post("/history/<key>")
@submission
def accept_history(key: str) -> Done:
    asked = _history_request(key)._replace(previewed=request.form.get("previewed", ""))
    result = import_back_issues(workspace(), asked)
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
    import_reprint(workspace(), asked)
    address = url_for(".show_reprint", key=sources.hold(table), name=name, source=source)
    return Done(address, is_saved=False)


@routes.get("/reprint/<key>")
def show_reprint(key: str) -> str:
    asked = _reprint_request(key)._replace(replace=True, preview=True)
    return _preview("reprint", asked, asked.table, lambda: import_reprint(workspace(), asked))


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
    asked: object,
    source: ImportSource,
    attempt: Callable[[], ImportResult | ImportReprintResult],
) -> str:
    """Shows a source beside what would come of it. His choices are shown even if it is refused."""
    shown: dict[str, Any] = {"asked": asked, "result": None}
    with noting_refusal():
        shown["result"] = result = attempt()
        shown["excerpt"] = excerpt(source, result.unused)
    shown |= completions(workspace(), ("zines", "issues", "lists", "reprints"))
    return render_template(f"numbers/{kind}-preview.html", **shown)
