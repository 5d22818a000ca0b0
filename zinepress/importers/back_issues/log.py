"""imported.json: what each history said when it was last imported.

Only by this can a mend in the history be told from an edit by hand.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from zinepress.files.writing import within
from zinepress.importers.records import Kind
from zinepress.model.problems import Place, refusal
from zinepress.model.sections import IssueRef

FILE = "imported.json"
_FLAGS = ("gunboat", "void", "same_game")


class PlacedEntry(Struct, omit_defaults=True):
    issue: IssueRef
    kind: Kind
    keys: dict[str, Any]
    is_left_out: bool = False
    """The editor took it out of its issue, and has said that it stays out."""

    @property
    def keys_to_write(self) -> dict[str, Any]:
        """Its keys with each flag as a flag, and not as text that would be put in quotes."""
        flags = (key for key in _FLAGS if self.keys.get(key) in ("true", "false"))
        return self.keys | {key: self.keys[key] == "true" for key in flags}

    @property
    def label(self) -> str:
        names = (self.keys.get(key) for key in ("number", "nickname", "game"))
        return str(next(filter(None, names), f"A game of {self.issue} with no number"))


class LoggedHistory(Struct, omit_defaults=True):
    name: str
    zine: str = ""
    reason: str = ""
    dates: dict[str, str] = {}
    """By issue."""
    entries: list[PlacedEntry] = []


class _Log(Struct):
    note: str = "What each history said when it was imported. zinepress keeps this file itself."
    histories: list[LoggedHistory] = []


def read_log(root: Path) -> list[LoggedHistory]:
    path = within(root, FILE)
    if not path.exists():
        return []
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Log).histories
    except (msgspec.DecodeError, UnicodeDecodeError):
        message = (
            "This file is damaged. Put back a good copy, or delete it: every difference between "
            "a history and its drafts is then taken for an edit by hand."
        )
        raise refusal("unreadable", message, Place(FILE)) from None


def encode_log(histories: Iterable[LoggedHistory]) -> bytes:
    encoded = msgspec.json.encode(_Log(histories=list(histories)))
    return msgspec.json.format(encoded, indent=1) + b"\n"
