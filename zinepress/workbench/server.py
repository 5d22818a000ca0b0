"""Serving a Flask application to the editor's own browser, and to no other."""

import errno
import logging
import socket
import threading
from collections.abc import Callable
from http import HTTPStatus

from flask import Blueprint, Flask, abort, request
from waitress.server import create_server

from zinepress.model.problems import refusal
from zinepress.workbench.open_desk import OpenDesk

LOOPBACK = "127.0.0.1"
_ANY_PORT = 0
# Each open page holds a thread while it waits for the next save.
_THREADS = 32


def create_app(port: int, desk: OpenDesk, *blueprints: Blueprint) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["desk"] = desk
    app.url_map.merge_slashes = False

    @app.before_request
    def refuse_other_hosts() -> None:
        # Another site could otherwise point its own name at this machine and read the drafts.
        host = request.headers.get("Host", "").lower()
        if host not in (f"{LOOPBACK}:{port}", f"localhost:{port}"):
            abort(HTTPStatus.FORBIDDEN, f"Open {_url(port)}")

    for blueprint in blueprints:
        app.register_blueprint(blueprint)
    return app


def start_server(port: int | None, usual_port: int, app_for_port: Callable[[int], Flask]) -> str:
    """Serves an application in the background until the program ends, and returns its address.

    With no port given, it takes the usual one if that is free, and otherwise any.
    """
    listener = _listen(usual_port if port is None else port)
    if listener is None and port is None:
        listener = _listen(_ANY_PORT)
    if listener is None:
        raise refusal(
            "busy", f"Port {port} is in use or reserved. Give another, or leave --port out."
        )
    port = listener.getsockname()[1]
    # A browser asks for many pictures at once, and a queue of them is no news to the editor.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app_for_port(port), sockets=[listener], threads=_THREADS)
    threading.Thread(target=server.run, daemon=True).start()
    return _url(port)


def _listen(port: int) -> socket.socket | None:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as fault:
        # Windows keeps whole ranges of ports for Hyper-V, and others at each start.
        if fault.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        return None


def _url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"
