"""The section that is being typed, as it will print. Nothing here saves."""

from functools import lru_cache

from flask import Blueprint, Response, jsonify, request

from zinepress.actions.editing.forms import Form, form_of
from zinepress.actions.editing.typed_over import AS_TEXT, Base
from zinepress.actions.issues.previews import Preview
from zinepress.model.problems import Problem, Refusal
from zinepress.workbench.open_desk import open_desk
from zinepress.workbench.responses import untrusted_file_response
from zinepress.workbench.screens.editing.problems import worded
from zinepress.workbench.submissions import sent_base
from zinepress.workbench.widgets import widget_for

routes = Blueprint("preview", __name__, url_prefix="/preview")
_FRAME = b'<!DOCTYPE html><html lang="en"><link rel="stylesheet" href="/proofs/-/-/fonts.css">'


@routes.get("/")
def frame() -> Response:
    """An empty page in which no script can run, for a desk's own theme may fill it."""
    return untrusted_file_response("index.html", _FRAME)


@routes.get("/<path:name>")
def file(name: str) -> Response:
    response = untrusted_file_response(name, open_desk().previews.files.get(name))
    if name.startswith("picture-"):  # Its name is its digest.
        response.headers["Cache-Control"] = "private, max-age=3600"
    return response


@routes.post("/")
def show() -> Response:
    try:
        html, part, page_width, problems = _preview()
    except Refusal as refused:
        return jsonify(note=_worded(refused.problems[0]))
    note = _worded(problems[0]) if problems else ""
    return jsonify(html=html, part=part, page_width=page_width, note=note)


def _preview() -> Preview:
    part, previews, is_booklet = sent_base().part, open_desk().previews, "booklet" in request.args
    if part.kind == AS_TEXT:
        return previews.of_file(part.file, request.form.get("text", ""), is_booklet=is_booklet)
    form = _opened(request.form["_base"])
    widget = widget_for("v", form.field)
    widget.read(request.form)
    return previews.of_form(form, widget.value(), is_booklet=is_booklet)


@lru_cache(4)
def _opened(packed: str) -> Form:
    return form_of(Base.unpacked(packed))


def _worded(problem: Problem) -> str:
    return worded(problem.message).striptags()
