"""Giving a number, numbering the starts that have none, and voiding one."""

from flask import Blueprint, render_template, request, url_for

from zinepress.actions.desk.history import change_that_lost
from zinepress.actions.games.given_numbers import (
    NumbersOverview,
    given_number,
    start_as_typed,
    start_field,
)
from zinepress.actions.games.numbers import assign, void
from zinepress.actions.issues.drafts import new_draft
from zinepress.model.numbers import NumberRange
from zinepress.workbench.entry_forms import (
    entry_widget,
    parsed,
    sent_draft,
    shown_draft,
    typed_keys,
)
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.editing.forms import back_address
from zinepress.workbench.submissions import Done, show_result, submission

routes = Blueprint("numbers", __name__, url_prefix="/numbers")


@routes.get("/")
def index() -> str:
    overview = NumbersOverview(workspace())
    return render_template(
        "numbers/give.html",
        overview=overview,
        widget=entry_widget("v", start_field(), {}),
        draft=shown_draft(overview.drafts),
    )


@routes.post("/")
@submission
def give() -> Done:
    keys = typed_keys(entry_widget("v", start_field(), {}))
    assigned, _ = start_as_typed(workspace(), keys, sent_draft(), request.form.get("last", ""))
    return Done(url_for(".given", number=assigned.numbers))


@routes.get("/given/<number>")
def given(number: str) -> str:
    found = given_number(workspace(), parsed(NumberRange.parse, number))
    return render_template("numbers/given.html", given=found)


@routes.post("/assign")
@submission
def number_starts() -> Done:
    return show_result("Numbers given", "numbers/assigned.html", assign(workspace()))


@routes.get("/void")
def void_form() -> str:
    number = request.args.get("void", "")
    losing = change_that_lost(workspace(), number)
    return render_template("numbers/void.html", number=number, losing=losing)


@routes.post("/void")
@submission
def void_number() -> Done:
    numbers = parsed(NumberRange.parse, request.form["number"])
    void(workspace(), numbers, reason=request.form["reason"])
    return Done(url_for(".index"), f"{numbers} is void, and will never be given again.")


@routes.post("/draft")
@submission
def start_draft() -> Done:
    new_draft(workspace(), request.form["zine"])
    return Done(back_address(), "The new draft is ready.")
