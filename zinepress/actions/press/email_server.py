"""The settings of the editor's mail server, which never include its password."""

from collections.abc import Mapping

from zinepress.actions.editing.typed_over import merged_fields
from zinepress.actions.workspace import Workspace
from zinepress.files.amending import amended
from zinepress.files.nodes import plain
from zinepress.files.yaml_files import parse, yaml_tree
from zinepress.model.fields import Typed, keys_in
from zinepress.model.problems import Refusal
from zinepress.office.post.email_server import SERVER, SMTP_FILE

SETTINGS = tuple(SERVER.keys)


def mail_server(workspace: Workspace) -> dict[str, str]:
    """Returns each of the `SETTINGS` as it is stored. They are all empty at first."""
    return _settings(workspace.trying().read(SMTP_FILE, missing=b""))


def save_mail_server(
    workspace: Workspace,
    opened: Mapping[str, str],
    sent: Mapping[str, str],
    answers: Mapping[str, str],
) -> None:
    """Stores the settings if they can be used. Any other key, such as a password, is taken out."""
    mine = {key: sent.get(key, "").strip() for key in SETTINGS}
    with workspace.editing("Change the mail server") as edit:
        data = edit.read(SMTP_FILE, missing=b"")
        typed = merged_fields(opened, mine, _settings(data), answers)
        keys = dict.fromkeys([*_values(data), *SETTINGS])
        data = amended(data, SMTP_FILE, {key: typed[key] for key in keys if typed.get(key)})
        errors = [p for p in parse(data, SMTP_FILE, SERVER).problems if p.is_error]
        if errors:
            raise Refusal(*(problem.without_place() for problem in errors))
        edit.write(SMTP_FILE, data)


def _settings(data: bytes) -> dict[str, str]:
    values = _values(data)
    return {key: str(values.get(key, "")) for key in SETTINGS}


def _values(data: bytes) -> dict[str, Typed]:
    return keys_in(plain(yaml_tree(data, SMTP_FILE)))
