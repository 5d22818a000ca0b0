"""Where a form sends a picture or a PDF that has been chosen or dropped in."""

from flask import Blueprint, Response, jsonify, request

from zinepress.actions.editing.attachments import add_pdf, add_picture
from zinepress.actions.problems import system_problem
from zinepress.model.problems import Refusal
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.submissions import sent_base

routes = Blueprint("pictures", __name__)


@routes.post("/pictures/")
def add() -> Response:
    upload = request.files["picture"]
    called, data = upload.filename or "", upload.read()
    try:
        if "_base" in request.form:
            name = add_pdf(workspace(), sent_base().file_now(workspace()), called=called, data=data)
        else:
            name = add_picture(workspace(), called=called, data=data)
    except Refusal as refused:
        return jsonify(refusal=str(refused))
    except OSError as fault:
        return jsonify(refusal=system_problem(fault).message)
    return jsonify(name=name)
