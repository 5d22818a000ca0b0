"""Settling whether near names are one person's."""

from flask import Blueprint, render_template, request

from zinepress.actions.editing.completions import completions
from zinepress.actions.editing.secret_players import secret_players
from zinepress.actions.games.people import near_names, settle_names, settled_names
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page, with_page
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("names", __name__, url_prefix="/office/names")


@routes.get("")
def near() -> str:
    page = near_names(workspace(), asked_page(), private="private" in request.args)
    has_secrets = bool(secret_players(workspace()).names) and "private" not in request.args
    return render_template("office/names.html", page=page, has_secrets=has_secrets)


@routes.get("/settled")
def settled() -> str:
    page = settled_names(workspace(), asked_page())
    people = completions(workspace(), ["people"])["people"]
    return render_template("office/settled.html", page=page, people=people)


@routes.post("")
@routes.post("/settled")
@submission
def settle() -> Done:
    form = request.form
    settled = settle_names(
        workspace(), form["name"], [form["other"]], same=form["answer"] == "same"
    )
    return Done(with_page(asked_page()), settled.outcome)
