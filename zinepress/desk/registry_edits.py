"""Amending the files of registry/: the records under each name, and the log of numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from zinepress.desk.definitions.registry import GIVEN
from zinepress.files.amending import amended
from zinepress.files.encoding import decode
from zinepress.files.nodes import plain
from zinepress.files.yaml_files import parse, yaml_tree
from zinepress.files.yaml_text import as_typed, dump_value
from zinepress.model.fields import keys_in
from zinepress.model.problems import Place, refusal
from zinepress.model.registry import NUMBER_LOG_FILE, Given

Records = dict[str, dict[str, Any]]
Keys = Mapping[str, object]


def records_of(data: bytes, file: str) -> Records:
    return {name: keys_in(value) for name, value in _values(data, file).items()}


def with_records(data: bytes, file: str, records: Mapping[str, Keys]) -> bytes:
    """Returns the file changed to hold just these records."""
    values = _values(data, file)
    # A name with nothing after it has no keys, and is left so.
    kept = {name: value for name, value in values.items() if keys_in(value) == records.get(name)}
    changed = {name: kept.get(name, as_typed(keys)) for name, keys in records.items()}
    return amended(data, file, changed)


def with_keys(data: bytes, file: str, keys_by_name: Mapping[str, Keys]) -> bytes:
    """Returns the file with these keys set. A record that it lacks is added at its end."""
    records = records_of(data, file)
    for name, keys in keys_by_name.items():
        records.setdefault(name, {}).update(keys)
    return with_records(data, file, records)


def _values(data: bytes, file: str) -> dict[str, Any]:
    return keys_in(plain(yaml_tree(data, file)))


_HEAD = "# Every number that zinepress has given. It keeps this file itself.\n"


def log_with(data: bytes, added: Sequence[Given]) -> bytes:
    saved, lines = decode(data or _HEAD.encode(), NUMBER_LOG_FILE), []
    for given in added:
        keys = {"number": given.number, "issue": given.issue, "void": given.void}
        said = {key: str(value) for key, value in keys.items() if value}
        lines.append(f"- {dump_value(said, saved.encoding)}")
    data = saved.with_lines_added(lines).encode()
    if parse(data, NUMBER_LOG_FILE, GIVEN).problems:
        message = "This log cannot be added to. Write each entry on one line, after a dash."
        raise refusal("cannot-edit", message, Place(NUMBER_LOG_FILE))
    return data
