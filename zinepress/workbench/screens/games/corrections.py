"""A correction, a change or a finish, which starts from the game as the register has it."""

from flask import Blueprint, render_template, request

from zinepress.actions.editing.forms import RefusedFields
from zinepress.actions.games.game_news import GameForm, find_games
from zinepress.actions.games.new_entries import NewEntry, add_entries
from zinepress.actions.workspace import BadRequest
from zinepress.workbench.entry_forms import (
    entry_widget,
    sent_draft,
    shown_draft,
    tried,
    typed_keys,
)
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.issues.drafts import issue_address
from zinepress.workbench.submissions import (
    SHOW_AGAIN,
    Done,
    asking,
    noting_refusal,
    opened_fields,
    submission,
)

routes = Blueprint("corrections", __name__, url_prefix="/numbers/correct")
_ADDED = {"corrections": "correction", "changes": "change", "finishes": "finish"}


@routes.get("")
def show() -> str:
    wanted = request.args.get("game", "").strip()
    games = find_games(workspace(), wanted, private="private" in request.args) if wanted else []
    if len(games) != 1:
        return render_template("numbers/find.html", wanted=wanted, games=games)
    form = GameForm(workspace(), games[0], _kind())
    widget = entry_widget("v", form.field, form.keys)
    draft, problems = shown_draft(form.drafts), None
    # A form that is only being drawn again, as for another row, is not yet meant to be right.
    if request.method == "POST" and request.form.get(SHOW_AGAIN, "check") == "check":
        with noting_refusal():
            try:
                entry = _entry(form)
                problems = tried(draft, [widget], [entry]) if draft else None
            except RefusedFields as refused:
                widget.mark(refused.by_field)
    return render_template(
        "numbers/correct.html", form=form, widget=widget, draft=draft, problems=problems
    )


@routes.post("")
@submission
def add() -> Done:
    form = _sent_form()
    entry = _entry(form)
    draft = sent_draft()
    add_entries(workspace(), draft, [entry], with_errors="with_errors" in request.form)
    message = f"The {_ADDED[form.kind]} of {form.game.label} has been added."
    return Done(issue_address(draft), message)


def _entry(form: GameForm) -> NewEntry:
    typed = typed_keys(entry_widget("v", form.field, form.keys))
    with asking() as answers:
        return form.entry(opened_fields(), typed, answers)


def _sent_form() -> GameForm:
    games = find_games(workspace(), request.args["game"], private="private" in request.args)
    if len(games) != 1:
        raise BadRequest("The register no longer has just that game. Find it again.")
    return GameForm(workspace(), games[0], _kind())


def _kind() -> str:
    return request.args.get("kind", "corrections")
