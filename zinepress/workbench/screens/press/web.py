"""The archive to post: building it, looking through it, and handing it over as a zip file."""

import io

from flask import Blueprint, Response, render_template, request, send_file

from zinepress.actions.press.building import build_archive
from zinepress.actions.press.web import ArchivePlan, archive_file, archive_zip
from zinepress.actions.workspace import require_confirmed
from zinepress.model.problems import Problem
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.responses import untrusted_file_response
from zinepress.workbench.submissions import Done, start_job, submission

routes = Blueprint("posting", __name__)


@routes.get("/press/archive")
def show() -> str:
    return render_template("press/archive.html", result=(ArchivePlan(workspace()), []))


@routes.post("/press/archive")
@submission
def build() -> Done:
    at_work, version = workspace(), request.form["version"]
    require_confirmed(version, ArchivePlan(at_work).version)

    def work() -> tuple[ArchivePlan, list[Problem]]:
        warnings = build_archive(at_work)
        return ArchivePlan(at_work), warnings

    return start_job("Building the archive", "press/archive.html", work)


@routes.get("/press/archive.zip")
def download() -> Response:
    packed = io.BytesIO(archive_zip(workspace()))
    return send_file(packed, "application/zip", as_attachment=True, download_name="archive.zip")


@routes.get("/archive/<path:path>")
def page(path: str) -> Response:
    if path.endswith("/"):
        path += "index.html"
    return untrusted_file_response(path, archive_file(workspace(), path))
