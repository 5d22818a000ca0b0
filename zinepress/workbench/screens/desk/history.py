"""The desk's history: its changes, what each altered, and taking one back."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from zinepress.actions.desk import history, restoring
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.screens.editing.forms import back_address
from zinepress.workbench.submissions import Done, asking, submission

routes = Blueprint("changes", __name__, url_prefix="/files/history")


@routes.app_template_global()
def next_step(file: str, direction: history.Direction) -> str:
    change = history.next_step(workspace(), file, direction)
    return change.summary if change else ""


@routes.get("")
def listing() -> ResponseReturnValue:
    if change_id := request.args.get("id", type=int):
        return redirect(url_for(".show", change_id=change_id))
    file = request.args.get("file", "")
    page = history.changes(workspace(), file=file, page=asked_page())
    return render_template("files/changes.html", page=page, file=file)


@routes.get("/<int:change_id>")
def show(change_id: int) -> str:
    shown = history.Alterations(workspace(), change_id, private="private" in request.args)
    return render_template("files/change.html", shown=shown)


@routes.post("/<int:change_id>")
@submission
def restore(change_id: int) -> Done:
    with asking() as answers:
        said, problems = restoring.restore(workspace(), change_id, answers)
    if any(problem.is_error for problem in problems):
        return Done("/problems", f"{said} There is something to mend.")
    return Done(url_for(".listing"), said)


@routes.post("/undo/<path:file>")
@submission
def step(file: str) -> Done:
    direction: history.Direction = "redo" if "redo" in request.form else "undo"
    version = request.form["version"]
    return Done(
        back_address(), restoring.undo(workspace(), file=file, version=version, direction=direction)
    )
