"""Any part of any of the desk's files as a form, and the buttons that move, remove and undo."""

import json
from http import HTTPStatus
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for

from zinepress.actions.completions import Words
from zinepress.actions.edited_file import ItemRequest, UndoRequest, move_item, remove_item, undo
from zinepress.actions.form_headings import form_heading
from zinepress.actions.forms import (
    Form,
    FormRequest,
    RefusedFields,
    SaveRequest,
    open_form,
    save_form,
)
from zinepress.model.fields import KeyPath, labels_in
from zinepress.model.problems import WARNINGS
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import Done, submission
from zinepress.workbench.widgets import Widget, widget_for
from zinepress.workbench.widgets.offering import offer_from_desk

routes = Blueprint("forms", __name__)
routes.add_app_template_global(WARNINGS.get, "warning_meaning")


@routes.app_template_global()
def desk_offers(widget: Widget, file: str, number: str) -> dict[str, Words]:
    """Readies a form to be drawn, and returns the names that its fields complete from."""
    return offer_from_desk(workspace(), widget, file, number)


@routes.app_template_global()
def first_on_page(name: str) -> bool:
    """Returns whether this page has yet to draw something that its several forms share."""
    drawn: set[str] = g.setdefault("drawn", set())
    is_first = name not in drawn
    drawn.add(name)
    return is_first


@routes.app_template_global()
def form_address(part: FormRequest | str, path: KeyPath = (), back: str = "", **more: Any) -> str:
    """Returns the address of a form, from which the editor is to return to `back`."""
    if isinstance(part, str):
        part = FormRequest(part, path, **more)
    return url_for(
        "forms.show",
        file=part.file,
        at=json.dumps(part.path, separators=(",", ":")) if part.path else None,
        new="yes" if part.is_new else None,
        kind=part.kind or None,
        back=back or None,
    )


@routes.get("/edit/<path:file>")
def show(file: str) -> str:
    """Shows a form, filled from the file or else with what was typed."""
    part = asked_part(file)
    form = open_form(workspace(), part)
    widget = g.get("widget") or _widget(form)
    if request.method == "GET":
        widget.mark(form.problems)
    heading = form_heading(workspace(), part, form)
    g.belongs_at = "/issues/" if heading.issue else back_address()
    g.labels = labels_in(form.field)
    return render_template(
        "form.html", part=part, form=form, heading=heading, widget=widget, back=back_address()
    )


@routes.post("/edit/<path:file>")
@submission
def save(file: str) -> Done:
    """Saves a form. If that leaves errors in it, it is shown again with them."""
    part = asked_part(file)
    version = request.form.get("_replace") or request.form["_version"]
    if "_add" in request.form:
        part = part._replace(is_new=True)
    form = open_form(workspace(), part)
    g.widget = widget = _widget(form)
    try:
        version = form.version if part.is_new else version
        saved = save_form(workspace(), SaveRequest(part, widget.value(), version))
    except RefusedFields as refused:
        widget.mark(refused.by_field)
        raise
    address = form_address(saved, back=back_address())
    if any(problem.is_error for _, problem in open_form(workspace(), saved).problems):
        return Done(address, "Saved, but there is something to mend.")
    return Done(address if "_stay" in request.form else back_address(), "Saved.")


@routes.post("/remove/<path:file>")
@submission
def remove(file: str) -> Done:
    """Takes a section or an entry out of a file."""
    remove_item(workspace(), _item(file))
    return Done(back_address(), "It has been taken out. Undo would put it back.")


@routes.post("/move/<path:file>")
@submission
def move(file: str) -> Done:
    """Moves a section or an entry to another place in its list."""
    move_item(workspace(), _item(file), request.form.get("to", -1, type=int))
    return Done(back_address(), "Moved.")


@routes.post("/undo/<path:file>")
@submission
def step(file: str) -> Done:
    """Takes back a file's last edit or, with `redo`, makes it again."""
    is_redo = "redo" in request.form
    undo(workspace(), UndoRequest(file, request.form["version"], "redo" if is_redo else "undo"))
    return Done(
        back_address(), "The edit has been made again." if is_redo else "The edit is undone."
    )


def _widget(form: Form) -> Widget:
    widget = widget_for("v", form.field)
    if request.method == "POST":
        widget.read(request.form)
    elif form.value is not None:
        widget.fill(form.value)
    return widget


def asked_part(file: str) -> FormRequest:
    # A form that is sent says its kind, since another section may be in its place by then.
    kind = request.form.get("_kind") or request.args.get("kind", "")
    return FormRequest(file, _path(), "new" in request.args, kind)


def _item(file: str) -> ItemRequest:
    return ItemRequest(file, request.form["version"], _path())


def _path() -> KeyPath:
    path: object = request.values.get("at", [], type=json.loads)
    if not (isinstance(path, list) and all(isinstance(step, str | int) for step in path)):
        abort(HTTPStatus.BAD_REQUEST)
    return tuple(path)


def back_address() -> str:
    """Returns the page to return to, which is always one of the workbench's."""
    return "/" + request.values.get("back", "").lstrip("/\\\t\r\n ")
