"""The web host's details, and uploading: the plan first, and then its outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from zinepress.actions.press.server_settings import WEB_HOST, save_settings, settings
from zinepress.actions.press.uploading import Login, PasswordNeeded, UntrustedKey, try_host, upload
from zinepress.actions.workspace import Workspace
from zinepress.model.problems import Problem, Refusal
from zinepress.workbench.open_desk import open_desk, workspace
from zinepress.workbench.submissions import Done, asking, opened_fields, start_job, submission

routes = Blueprint("uploading", __name__, url_prefix="/press")


@dataclass
class Visit:
    """One visit to the host: what came of it, or what he must answer before the next."""

    password: str = field(repr=False)
    """Kept in memory for the page's next press, and no longer."""
    answer: object = None
    is_upload: bool = False
    refused: Sequence[Problem] = ()
    key: UntrustedKey | None = None
    needs_password: bool = False


@routes.app_template_global()
def host_settings() -> dict[str, str]:
    return settings(workspace(), WEB_HOST)


@routes.get("/host")
def host() -> str:
    return render_template("press/host.html", result=Visit(""))


@routes.post("/host")
@submission
def save_host() -> Done:
    """Saves the details first, so that a host which is down does not cost him his typing."""
    if "to" in request.form:
        with asking() as answers:
            save_settings(workspace(), WEB_HOST, opened_fields(), request.form, answers)
    return _visit("Trying the host", "host", try_host)


@routes.get("/upload")
def plan() -> ResponseReturnValue:
    if not host_settings()["to"]:
        return redirect(url_for(".host"))
    return redirect(_plan().address)


@routes.post("/upload")
@submission
def do_upload() -> Done:
    """Uploads what was shown. With no plan to go by, it makes one."""
    if "version" not in request.form:
        return _plan()
    work = partial(upload, confirmed=request.form["version"])
    return _visit("Uploading the archive", "upload", work, is_upload=True)


def _plan() -> Done:
    return _visit("Seeing what is to be uploaded", "upload", partial(upload, dry_run=True))


def _visit(
    title: str, page: str, work: Callable[[Workspace, Login], object], *, is_upload: bool = False
) -> Done:
    at_work, trusted = workspace(), request.form.get("trust")
    visit = Visit(request.form.get("password", ""), is_upload=is_upload)
    if "after" in request.form:
        last = open_desk().jobs.result(request.form["after"], Visit)
        visit.password, last.password = visit.password or last.password, ""

    def attempt() -> Visit:
        password, visit.password = visit.password, ""
        try:
            login = Login(lambda: password, lambda key: key.fingerprint == trusted)
            visit.answer = work(at_work, login)
        except UntrustedKey as key:
            visit.key = key
        except PasswordNeeded:
            visit.needs_password = True
        except Refusal as refused:
            visit.refused = refused.problems
            visit.needs_password = refused.problems[0].code == "host-login"
        if visit.key or (visit.answer and page == "upload" and not is_upload):
            visit.password = password
        return visit

    return start_job(title, f"press/{page}.html", attempt)
