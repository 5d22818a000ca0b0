"""The first page."""

from flask import Blueprint, render_template, request, url_for

from zinepress.actions.desk.launcher import has_launcher, leave_launcher
from zinepress.actions.desk.overview import Overview
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("home", __name__)


@routes.get("/")
def show() -> str:
    # A browser is not kept waiting for pages to be set, since it comes back for the verdict.
    shown = Overview(workspace(), waits=request.headers.get("Sec-Fetch-Mode") != "navigate")
    return render_template("home/home.html", overview=shown, has_launcher=has_launcher(workspace()))


@routes.post("/launcher")
@submission
def launcher() -> Done:
    path = leave_launcher(workspace())
    return Done(url_for(".show"), f'Next time, double-click "{path.name}" in {path.parent}.')
