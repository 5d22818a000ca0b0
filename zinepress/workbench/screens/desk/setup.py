"""Making a desk, where there is none."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from zinepress.actions.desk.setting_up import STYLES, set_up
from zinepress.workbench.open_desk import open_desk
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("setup", __name__)


@routes.get("/setup")
def form() -> ResponseReturnValue:
    if open_desk().exists and request.method == "GET":
        return redirect(url_for("home.show"))
    return render_template("home/setup.html", styles=STYLES)


@routes.post("/setup")
@submission
def make_desk() -> Done:
    sent = {key: request.form[key] for key in ("paper", "last_given", "first_issue")}
    next_number = set_up(open_desk().root, **typed_zine(), **sent)
    message = "Your desk is ready."
    if next_number:
        message += f" The next number of {next_number.year} will be {next_number}."
    return Done(url_for("home.show"), message)


def typed_zine() -> dict[str, str]:
    return {key: request.form[key] for key in ("title", "editor", "style")}
