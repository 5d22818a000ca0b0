"""Asking before a form or a file shows the players of a secret game."""

from urllib.parse import parse_qs, urlsplit

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from zinepress.actions.editing.secret_players import secret_games_in
from zinepress.workbench.open_desk import open_desk, workspace
from zinepress.workbench.screens.editing.forms import asked_part

routes = Blueprint("secret_players", __name__)


@routes.app_template_global()
def asking_for_players() -> str:
    asked = {**request.args.to_dict(), **(request.view_args or {}), "private": "yes"}
    return url_for(request.endpoint or "", **asked)


@routes.before_app_request
def ask_first() -> ResponseReturnValue | None:
    is_of_a_file = request.endpoint in ("forms.show", "files.show") and request.method == "GET"
    if not is_of_a_file or request.args.keys() & {"private", "new"} or not open_desk().exists:
        return None
    file = (request.view_args or {})["file"]
    if not file.startswith("issues/"):
        return None
    path = asked_part(file).path if request.endpoint == "forms.show" else None
    games = secret_games_in(workspace(), file, path)
    if not games:
        return None
    came_from = urlsplit(request.referrer or "")
    has_just_saved = came_from.path == urlsplit(request.url).path
    if has_just_saved and parse_qs(came_from.query).keys() & {"private", "new"}:
        return redirect(asking_for_players())
    return render_template("secret-players.html", games=games)
