"""Putting the entries of the spare back into the accounts file."""

from contextlib import suppress

from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.files.encoding import Saved, decode
from zinepress.model.problems import Refusal
from zinepress.office.accounts.accounts_file import (
    entry_on,
    lost_entries,
)


def put_back(stored: bytes, spare: str) -> tuple[bytes, int, list[str]]:
    """Returns the accounts with the lost entries, and what else was added or retyped by hand.

    With them come the count of those entries, and the lines that stood in their places or could
    not be read.
    """
    saved = Saved("")
    with suppress(Refusal):
        saved = decode(stored, ACCOUNTS_FILE)
    lost = {entry.number for entry, _ in lost_entries(spare, saved.text)}
    spare_lines = spare.split("\n")[:-1]
    present: dict[int, str] = {}
    added, taken_out, known = [], [], set(spare_lines)
    for line in filter(str.strip, saved.text.split("\n")):
        entry = entry_on(line)
        if entry and entry.number not in lost and entry.number not in present:
            present[entry.number] = line
        elif line in known or any(whole.startswith(line) for whole in known):
            continue
        elif line.lstrip().startswith("#"):
            added.append(line)
        else:
            taken_out.append(line.strip())
    lines = [present.pop(e.number, line) if (e := entry_on(line)) else line for line in spare_lines]
    raw = "".join(line + saved.newline for line in (*lines, *present.values(), *added))
    return saved._replace(raw=raw).encode_or_utf8(), len(lost), taken_out
