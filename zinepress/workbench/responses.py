"""Answering with a file that is held in memory."""

import mimetypes
from http import HTTPStatus
from pathlib import PurePosixPath

from flask import Response, abort

from zinepress.workbench.access import UNTRUSTED_POLICY

# The system's own table may be wrong about these, as Windows' often is.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


def file_response(name: str, data: bytes | None) -> Response:
    if data is None:
        abort(HTTPStatus.NOT_FOUND)
    suffix = PurePosixPath(name).suffix.lower()
    kind = _TYPES.get(suffix) or mimetypes.types_map.get(suffix, "application/octet-stream")
    return Response(data, mimetype=kind)


def untrusted_file_response(name: str, data: bytes | None) -> Response:
    """Returns a file that the desk's own templates or files have made, with no script allowed."""
    response = file_response(name, data)
    # The policy would stop a browser's own PDF viewer.
    if response.mimetype != "application/pdf":
        response.headers["Content-Security-Policy"] = UNTRUSTED_POLICY
    return response
