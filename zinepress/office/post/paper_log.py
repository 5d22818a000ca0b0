"""The record of which edition was printed for whom. It outlasts the files in out/."""

from datetime import date
from pathlib import Path

import msgspec

from zinepress.desk.private import read_private
from zinepress.model.sections import IssueRef


class Printed(msgspec.Struct, frozen=True):
    day: date
    edition: str
    accounts: dict[str, str]
    """Those of the readers who were given a label, each with the country on it."""
    stands_for: str = ""
    """A later edition that the editor has chosen not to print."""

    @classmethod
    def decode(cls, data: bytes) -> "Printed | None":
        try:
            return msgspec.json.decode(data, type=cls)
        except msgspec.DecodeError:
            return None

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


def printed_file(ref: IssueRef) -> str:
    return f"private/printed/{ref.stem}.json"


def read_printed(root: Path, ref: IssueRef) -> Printed | None:
    file = printed_file(ref)
    return Printed.decode(read_private(root, file)) if (root / file).is_file() else None
