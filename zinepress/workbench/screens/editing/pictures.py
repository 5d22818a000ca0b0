"""Where a form sends a picture that has been chosen or dropped in."""

from flask import Blueprint, Response, jsonify, request

from zinepress.actions.editing.pictures import add_picture
from zinepress.actions.problems import system_problem
from zinepress.model.problems import Refusal
from zinepress.workbench.open_desk import workspace

routes = Blueprint("pictures", __name__)


@routes.post("/pictures/")
def add() -> Response:
    upload = request.files["picture"]
    try:
        name = add_picture(workspace(), called=upload.filename or "", data=upload.read())
    except Refusal as refused:
        return jsonify(refusal=str(refused))
    except OSError as fault:
        return jsonify(refusal=system_problem(fault).message)
    return jsonify(name=name)
