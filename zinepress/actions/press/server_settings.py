"""The forms of the mail server and the web host, whose settings never include a password."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from zinepress.actions.editing.typed_over import merged_fields
from zinepress.actions.workspace import Workspace
from zinepress.files.amending import amended
from zinepress.files.shapes import RecordShape
from zinepress.files.yaml_files import parse, yaml_value
from zinepress.model.fields import keys_in
from zinepress.model.problems import require_no_errors
from zinepress.office.post.email_server import SERVER, SMTP_FILE
from zinepress.publish.hosts.host_file import HOST, HOST_FILE


class ServerFile(NamedTuple):
    title: str
    file: str
    shape: RecordShape[Any]


MAIL_SERVER = ServerFile("the mail server", SMTP_FILE, SERVER)
WEB_HOST = ServerFile("the web host", HOST_FILE, HOST)


def settings(workspace: Workspace, server: ServerFile) -> dict[str, str]:
    """Returns each setting as it is stored. They are all empty at first."""
    return _settings(server, workspace.trying().read(server.file, missing=b""))


def save_settings(
    workspace: Workspace,
    server: ServerFile,
    opened: Mapping[str, str],
    sent: Mapping[str, str],
    answers: Mapping[str, str],
) -> None:
    """Stores the settings if they can be used. Any other key, such as a password, is taken out."""
    title, file, shape = server
    mine = {key: sent.get(key, "").strip() for key in shape.keys}
    with workspace.editing(f"Change {title}") as edit:
        data = edit.read(file, missing=b"")
        typed = merged_fields(opened, mine, _settings(server, data), answers)
        keys = dict.fromkeys([*keys_in(yaml_value(data, file)), *shape.keys])
        data = amended(data, file, {key: typed[key] for key in keys if typed.get(key)})
        require_no_errors(problem.without_place() for problem in parse(data, file, shape).problems)
        edit.write(file, data)


def _settings(server: ServerFile, data: bytes) -> dict[str, str]:
    values = keys_in(yaml_value(data, server.file))
    return {key: str(values.get(key, "")) for key in server.shape.keys}
