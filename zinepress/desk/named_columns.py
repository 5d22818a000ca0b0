"""private/columns.json: what the editor has said that the columns under some heads hold."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from zinepress.files.grids import Answer, Naming
from zinepress.model.problems import Place, refusal

FILE = "private/columns.json"


def read_naming(root: Path, chosen: Mapping[str, str] = {}) -> Naming:
    try:
        return Naming(msgspec.json.decode((root / FILE).read_bytes(), type=list[Answer]), chosen)
    except FileNotFoundError:
        return Naming((), chosen)
    except (msgspec.DecodeError, UnicodeDecodeError):
        message = "This file is damaged. Delete it, and you will be asked about columns again."
        raise refusal("unreadable", message, Place(FILE)) from None


def remembering(naming: Naming, answers: Iterable[Answer] | None = None) -> dict[str, bytes]:
    """Returns the file to write, if the answers are new. By default they are a reading's own."""
    if answers is None:
        answers = [grid.answer for grid in naming.grids.values() if grid.answer.roles]
    new = [answer for answer in answers if answer not in naming.remembered]
    kept = [old for old in naming.remembered if all(old[:2] != answer[:2] for answer in new)]
    lines = b",\n".join(map(msgspec.json.encode, [*new, *kept]))
    return {FILE: b"[\n" + lines + b"\n]\n"} if new else {}
