"""The settings of the editor's mail server, which never include its password."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from zinepress.actions.confirming import plan_version
from zinepress.actions.workspace import Workspace
from zinepress.desk.amending import amended
from zinepress.desk.files import parse, yaml_tree
from zinepress.desk.nodes import plain
from zinepress.desk.private import read_private
from zinepress.model.fields import Typed, keys_in
from zinepress.model.problems import Refusal, refusal
from zinepress.post.smtp import SERVER, SMTP_FILE

SETTINGS = tuple(SERVER.keys)


class MailServer(NamedTuple):
    """Each of the `SETTINGS` as it is typed, and a version that changes when the file does."""

    settings: Mapping[str, str]
    version: str


def mail_server(workspace: Workspace) -> MailServer:
    """Returns the settings as they are stored, which are all empty at first."""
    data = _stored(workspace.folder.root)
    values = _values(data)
    return MailServer({key: str(values.get(key, "")) for key in SETTINGS}, plan_version(data))


def save_mail_server(workspace: Workspace, request: MailServer) -> None:
    """Stores the settings if they can be used. Any other key, such as a password, is taken out."""
    typed = {key: request.settings.get(key, "").strip() for key in SETTINGS}
    with workspace.editing("Change the mail server") as edit:
        data = edit.read(SMTP_FILE, missing=b"")
        if plan_version(data) != request.version:
            message = "These settings have been changed elsewhere meanwhile, so nothing was saved."
            raise refusal("changed", message)
        keys = dict.fromkeys([*_values(data), *SETTINGS])
        data = amended(data, SMTP_FILE, {key: typed[key] for key in keys if typed.get(key)})
        errors = [p for p in parse(data, SMTP_FILE, SERVER).problems if p.is_error]
        if errors:
            raise Refusal(*(problem.without_place() for problem in errors))
        edit.write(SMTP_FILE, data)


def _stored(root: Path) -> bytes:
    return read_private(root, SMTP_FILE) if (root / SMTP_FILE).exists() else b""


def _values(data: bytes) -> dict[str, Typed]:
    return keys_in(plain(yaml_tree(data, SMTP_FILE)))
