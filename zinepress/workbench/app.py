"""The workbench as a Flask application: its screens, and what every page has."""

import secrets
from http import HTTPStatus
from pathlib import Path

from flask import Flask, Response, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from jinja2 import FileSystemLoader, StrictUndefined
from werkzeug.exceptions import HTTPException

from zinepress.actions.problems import problems_from
from zinepress.model.problems import Refusal
from zinepress.workbench import template_functions
from zinepress.workbench.access import form_token, guard
from zinepress.workbench.open_desk import OpenDesk, open_desk
from zinepress.workbench.screens import SCREENS
from zinepress.workbench.server import create_app
from zinepress.workbench.submissions import Submissions

_LARGEST_REQUEST = 201_000_000
_LARGEST_FIELD = 21_000_000
_MOST_FIELDS = 100_000
_WORK_WITH_NO_DESK = ("assets", "setup")


def workbench_app(port: int, desk: OpenDesk, key: str) -> Flask:
    app = create_app(port, desk, *SCREENS)
    app.extensions.update(submissions=Submissions())
    # These only spare the memory. The actions hold each file to its own limit, and say so.
    app.config.update(
        MAX_CONTENT_LENGTH=_LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=_LARGEST_FIELD,
        MAX_FORM_PARTS=_MOST_FIELDS,
    )
    guard(app, port, key)
    app.before_request(_require_desk)
    app.before_request(_await_opening)
    app.after_request(_with_tidying)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(OSError, _refused)
    app.register_error_handler(HTTPException, _failed)

    app.jinja_loader = FileSystemLoader(Path(__file__).parent / "templates")
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(template_functions.GLOBALS, open_desk=open_desk)
    app.jinja_env.globals.update(form_token=form_token, new_form_id=secrets.token_urlsafe)
    return app


def _require_desk() -> ResponseReturnValue | None:
    if request.blueprint in (None, *_WORK_WITH_NO_DESK) or open_desk().exists:
        return None
    return redirect(url_for("setup.form"))


def _await_opening() -> str | None:
    """The first page has none before it to show a bar."""
    job = open_desk().opening
    is_page = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if job and is_page and not job.ended.wait(1):
        return render_template("job.html", job=job)
    return None


def _with_tidying(response: Response) -> Response:
    if request.method == "POST" and request.blueprint != "preview":
        response.call_on_close(open_desk().tidy_when_idle)
    return response


def _refused(fault: Refusal | OSError) -> ResponseReturnValue:
    g.refused = problems_from(fault)
    return render_template("refused.html")


def _failed(fault: HTTPException) -> ResponseReturnValue:
    """Returns a page that says what went wrong. A stranger's has nothing of the desk in it."""
    template = "failed.html" if "token" in session else "shut-out.html"
    return render_template(template, fault=fault), fault.code or HTTPStatus.INTERNAL_SERVER_ERROR
