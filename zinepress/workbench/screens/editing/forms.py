"""Any part of any of the desk's files as a form, and the buttons that move and remove."""

import json
from http import HTTPStatus
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for

from zinepress.actions.editing.attachments import add_pdf, add_picture
from zinepress.actions.editing.completions import Words
from zinepress.actions.editing.forms import (
    Form,
    RefusedFields,
    field_at_line,
    form_of,
    move_item,
    open_form,
    remove_item,
    save_form,
)
from zinepress.actions.editing.places import FormHeading
from zinepress.actions.editing.typed_over import AS_TEXT, Base, FilePart
from zinepress.model.fields import KeyPath, labels_in
from zinepress.model.problems import NOWHERE, Place
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import (
    Done,
    asking,
    for_script,
    saved_message,
    sent_base,
    submission,
)
from zinepress.workbench.widgets import Widget, widget_for
from zinepress.workbench.widgets.offering import offer_from_desk

routes = Blueprint("forms", __name__)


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
def form_address(
    part: FilePart | str, path: KeyPath = (), back: str = "", sought: Place = NOWHERE, **more: Any
) -> str:
    if isinstance(part, str):
        part = FilePart(part, path, **more)
    return url_for(
        "forms.show",
        file=part.file,
        at=json.dumps(part.path, separators=(",", ":")) if part.path else None,
        new="yes" if part.is_new else None,
        kind=part.kind or None,
        line=sought.line or None,
        key=sought.key or None,
        back=back or None,
    )


@routes.get("/edit/<path:file>")
def show(file: str) -> str:
    if request.method == "GET":
        form = open_form(workspace(), asked_part(file))
        widget, part = _widget(form), form.base.part
        widget.mark(form.problems)
        if line := request.args.get("line", type=int):
            g.sought = widget.at(field_at_line(form, line, request.args.get("key", ""))).name
    else:
        form, widget = g.get("sent") or _sent()
        part = form.base.part._replace(file=form.base.file_now(workspace()))
    heading = FormHeading(workspace(), part, form)
    g.belongs_at = "/issues/" if heading.issue else back_address()
    g.labels = labels_in(form.field)
    return render_template(
        "form.html", part=part, form=form, heading=heading, widget=widget, back=back_address()
    )


@routes.post("/edit/<path:file>")
@submission
def save(file: str) -> Done:
    """Saves a form. If that leaves errors in it, it is shown again with them."""
    g.sent = form, widget = _sent()
    try:
        with asking() as answers:
            saved = save_form(workspace(), form, widget.value(), answers)
    except RefusedFields as refused:
        widget.mark(refused.by_field)
        raise
    # The page that he came from has gone, if the file was renamed meanwhile.
    address = "/issues/" if saved.part and saved.part.file != file else back_address()
    if saved.part and (saved.has_errors or "_stay" in request.form):
        address = form_address(saved.part, back=address)
    return Done(address, saved_message(saved.merged, has_errors=saved.has_errors))


@routes.post("/kept")
def kept() -> list[dict[str, object]]:
    """Tells a browser, for each piece of typing that it has kept, where that now belongs."""
    here = sent_base().part.form_name if "_base" in request.form else None
    places = []
    for base in map(Base.unpacked, request.form.getlist("kept")):
        part, now = base.part, base.part_now(workspace())
        is_here, is_astray = now is not None and now.form_name == here, now is None
        is_text = part.kind == AS_TEXT
        address = url_for("files.show", file=part.file) if is_text else form_address(part)
        places.append({"here": is_here, "astray": is_astray, "file": part.file, "address": address})
    return places


@routes.post("/pictures/")
@for_script
def attach() -> dict[str, object]:
    """Takes a picture that was chosen or dropped in or, for the form that it names, a PDF."""
    upload = request.files["picture"]
    called, data = upload.filename or "", upload.read()
    if "_base" not in request.form:
        return {"name": add_picture(workspace(), called=called, data=data)}
    return {
        "name": add_pdf(workspace(), sent_base().file_now(workspace()), called=called, data=data)
    }


@routes.post("/remove")
@submission
def remove() -> Done:
    remove_item(workspace(), Base.unpacked(request.form["seen"]), path=_path())
    return Done(back_address(), "It has been taken out. Undo would put it back.")


@routes.post("/move")
@submission
def move() -> Done:
    seen = Base.unpacked(request.form["seen"])
    move_item(workspace(), seen, path=_path(), by=request.form.get("by", 0, type=int))
    return Done(back_address(), "Moved.")


def _sent() -> tuple[Form, Widget]:
    form = form_of(sent_base())
    return form, _widget(form)


def _widget(form: Form) -> Widget:
    widget = widget_for("v", form.field)
    if request.method == "POST":
        widget.read(request.form)
    elif form.value is not None:
        widget.fill(form.value)
    return widget


def asked_part(file: str) -> FilePart:
    return FilePart(file, _path(), "new" in request.args, request.args.get("kind", ""))


def _path() -> KeyPath:
    path: object = request.values.get("at", [], type=json.loads)
    if not (isinstance(path, list) and all(isinstance(step, str | int) for step in path)):
        abort(HTTPStatus.BAD_REQUEST)
    return tuple(path)


def back_address() -> str:
    """Returns the page to return to, which is always one of the workbench's."""
    return "/" + request.values.get("back", "").lstrip("/\\\t\r\n ")
