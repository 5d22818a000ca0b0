"""The office: looking anything up, and the register's games."""

from flask import Blueprint, render_template, request

from zinepress.actions.games import browsing, register
from zinepress.actions.games.lookup import game_blocks, lookup, old_designator_blocks
from zinepress.actions.games.reminders import reminders
from zinepress.actions.paging import page_of
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.submissions import noting_refusal

routes = Blueprint("office", __name__, url_prefix="/office")
routes.add_app_template_global(game_blocks)
routes.add_app_template_global(old_designator_blocks)


@routes.app_template_filter()
def as_choice(value: object) -> tuple[object, object]:
    return value, value


@routes.get("/")
@routes.get("/lookup")
def look_up() -> str:
    text, private = request.args.get("q", "").strip(), "private" in request.args
    found = None
    with noting_refusal():
        found = lookup(workspace(), text, private=private) if text else None
    return render_template("office/lookup.html", text=text, private=private, found=found)


@routes.get("/games")
def games() -> str:
    asked = browsing.GameSearch(
        words=request.args.get("q", ""),
        status=request.args.get("status", ""),
        year=request.args.get("year", type=int),
        designator=request.args.get("variant", ""),
        person=request.args.get("person", ""),
        page=asked_page(),
    )
    found = browsing.FoundGames(workspace(), asked)
    return render_template(
        "office/games.html", asked=asked, found=found, statuses=register.STATUSES
    )


@routes.get("/overdue")
def overdue() -> str:
    years = request.args.get("years", register.USUAL_YEARS, type=int)
    found = register.overdue(workspace(), years=years)
    page = page_of(found.games, asked_page())
    return render_template(
        "office/overdue.html", found=found._replace(games=list(page.items)), page=page
    )


@routes.get("/overdue/letters")
def overdue_letters() -> str:
    years = request.args.get("years", register.USUAL_YEARS, type=int)
    blank = "blank" in request.args
    found = reminders(workspace(), years=years, blank=blank)
    page = page_of(found.letters, asked_page())
    return render_template("office/reminders.html", found=found, page=page, blank=blank)
