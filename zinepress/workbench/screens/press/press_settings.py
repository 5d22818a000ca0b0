"""What all issues share in going to press: the postage, the label sheet and the mail server."""

from flask import Blueprint, Response, render_template, request, url_for

from zinepress.actions.press.paper import calibrate
from zinepress.actions.press.server_settings import MAIL_SERVER, save_settings, settings
from zinepress.actions.readers.readership import Prices
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.responses import file_response
from zinepress.workbench.submissions import Done, asking, opened_fields, submission

routes = Blueprint("press_settings", __name__, url_prefix="/press")


@routes.get("/labels")
def labels() -> str:
    return render_template("press/labels.html", prices=Prices(workspace()))


@routes.get("/calibration.pdf")
def calibration() -> Response:
    return file_response(request.path, calibrate(workspace()))


@routes.get("/mail-server")
def mail_server() -> str:
    return render_template("press/mail-server.html", stored=settings(workspace(), MAIL_SERVER))


@routes.post("/mail-server")
@submission
def save_mail_server() -> Done:
    with asking() as answers:
        save_settings(workspace(), MAIL_SERVER, opened_fields(), request.form, answers)
    back = request.args.get("back", "")
    address = back if back.startswith("/press/") else url_for(".mail_server")
    return Done(address, "Saved. The password is asked for when you send.")
