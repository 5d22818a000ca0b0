"""The way to each of the desk's settings; new zines and lists; and housekeeping."""

from http import HTTPStatus

from flask import Blueprint, Response, abort, render_template, request, send_file, url_for

from zinepress.actions.desk import housekeeping, recovering, renaming, setting_up
from zinepress.actions.editing.places import Titles
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.desk.setup import typed_zine
from zinepress.workbench.screens.editing.forms import form_address
from zinepress.workbench.submissions import Done, show_result, start_job, submission

routes = Blueprint("settings", __name__, url_prefix="/files")


@routes.get("/")
def show() -> str:
    return render_template("files/settings.html", titles=Titles(workspace()))


@routes.get("/new-zine")
def zine_form() -> str:
    return render_template("files/new-zine.html", styles=setting_up.STYLES)


@routes.post("/new-zine")
@submission
def add_zine() -> Done:
    setting_up.new_zine(workspace(), **typed_zine())
    return Done(url_for(".show"), "The zine has been added. Start its first issue under Issues.")


@routes.get("/new-list")
def list_form() -> str:
    return render_template("files/new-list.html", systems=setting_up.system_titles())


@routes.post("/new-list")
@submission
def add_list() -> Done:
    file = setting_up.new_list(
        workspace(), title=request.form["title"], system=request.form["system"]
    )
    message = "The list has been added. It counts every finished game, unless you say otherwise."
    return Done(form_address(file, back=url_for(".show")), message)


@routes.get("/rename")
def rename_form() -> str:
    return render_template("files/rename.html", desk=Titles(workspace()).desk)


@routes.post("/rename")
@submission
def rename() -> Done:
    renamed = renaming.rename(workspace(), old=request.form["old"], new=request.form["new"].strip())
    return show_result("Renamed", "files/renamed.html", renamed)


@routes.get("/backup")
def backups() -> str:
    return render_template("files/backup.html", packed=housekeeping.packed_files(workspace()))


@routes.post("/backup")
@submission
def pack() -> Done:
    at_work = workspace()
    if "export" in request.form:
        housekeeping.export(at_work, full=request.form["export"] == "full")
        return Done(url_for(".backups"), "The register has been exported.")
    return start_job("Backup", "files/backed-up.html", lambda: housekeeping.backup(at_work))


@routes.get("/backup/<path:name>")
def download(name: str) -> Response:
    path = housekeeping.packed_files(workspace()).get(name)
    if path is None:
        abort(HTTPStatus.NOT_FOUND)
    return send_file(path, as_attachment=True)


@routes.get("/recover")
def losses() -> str:
    return render_template("files/recover.html", losses=recovering.Losses(workspace()))


@routes.post("/recover")
@submission
def recover() -> Done:
    version, accepted = request.form["version"], request.form.get("accept")
    if accepted:
        done = [recovering.accept_loss(workspace(), accepted, confirmed=version)]
    else:
        done = recovering.recover(workspace(), confirmed=version)
    return show_result("Lost records", "files/recovered.html", done)
