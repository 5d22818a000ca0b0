"""Style sheets, scripts and fonts: the archive's, and the workbench's own."""

from pathlib import Path

from flask import Blueprint, Response

from zinepress.actions.web_text import archive_assets
from zinepress.workbench.responses import file_response

routes = Blueprint("assets", __name__)
_OWN_FILES = {path.name: path for path in (Path(__file__).parents[1] / "static").iterdir()}


@routes.get("/assets/<path:name>")
def file(name: str) -> Response:
    own = _OWN_FILES.get(name)
    data = own.read_bytes() if own else archive_assets().get(f"assets/{name}")
    response = file_response(name, data)
    if name.startswith("fonts/"):
        response.headers["Cache-Control"] = "private, max-age=3600"
    return response
