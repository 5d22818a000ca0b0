"""The first page."""

from flask import Blueprint, render_template, request

from zinepress.actions.desk.overview import Overview
from zinepress.workbench.open_desk import workspace

routes = Blueprint("home", __name__)


@routes.get("/")
def show() -> str:
    # A browser is not kept waiting for pages to be set, since it comes back for the verdict.
    shown = Overview(workspace(), waits=request.headers.get("Sec-Fetch-Mode") != "navigate")
    return render_template("home/home.html", overview=shown)
