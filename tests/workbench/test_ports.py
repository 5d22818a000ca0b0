import errno
import socket
from urllib.request import urlopen

import pytest
from flask import Flask

from zinepress.model.problems import Refusal
from zinepress.workbench.server import start_server

RESERVED = 8020


def greeter(port):
    app = Flask(__name__)
    app.get("/")(lambda: "Here")
    return app


def test_a_reserved_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    create_server = socket.create_server

    def as_on_windows(address):
        if address[1] == RESERVED:
            raise PermissionError(errno.EACCES, "Forbidden by its access permissions")
        return create_server(address)

    monkeypatch.setattr(socket, "create_server", as_on_windows)
    with urlopen(start_server(None, RESERVED, greeter)) as page:
        assert page.read() == b"Here"
    with pytest.raises(Refusal, match="8020 is in use or reserved"):
        start_server(RESERVED, RESERVED, greeter)
