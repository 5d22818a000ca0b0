"""The rating lists, and the workings of a player or a game."""

from flask import Blueprint, render_template, request, url_for
from markupsafe import Markup, escape

from zinepress.actions.editing.text_files import set_list_aside
from zinepress.actions.games import browsing
from zinepress.actions.games.ratings import explain
from zinepress.actions.web_text import Link, blocks_html
from zinepress.model.sections import IssueRef
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.paging import asked_page
from zinepress.workbench.submissions import Done, submission

routes = Blueprint("lists", __name__, url_prefix="/office")


@routes.get("/lists/")
def index() -> str:
    return render_template("office/lists.html", titles=browsing.list_titles(workspace()))


@routes.get("/lists/<name>")
def show(name: str) -> str:
    words, through = request.args.get("q", ""), _through()
    found = browsing.FoundPlayers(
        workspace(), name, words=words, through=through, page=asked_page()
    )

    def workings_address(link: Link) -> str:
        return str(escape(url_for(".workings", of=link.player, list=name, through=through)))

    players = Markup(blocks_html(found.players, workings_address))
    return render_template(
        "office/list.html", name=name, words=words, through=through, found=found, players=players
    )


@routes.post("/lists/<name>")
@submission
def put_away(name: str) -> Done:
    kept = set_list_aside(workspace(), name)
    return Done(url_for(".index"), f"The list has been taken out. Its settings are kept as {kept}.")


@routes.get("/workings")
def workings() -> str:
    text, list_name, through = request.args.get("of", ""), request.args.get("list"), _through()
    found = explain(workspace(), text, list_name=list_name, through=through)
    return render_template(
        "office/workings.html", text=text, list_name=list_name, through=through, found=found
    )


def _through() -> IssueRef | None:
    return request.args.get("through", type=IssueRef.parse)
