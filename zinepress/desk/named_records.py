"""Reading and amending a registry file, which has a record under each name."""

from collections.abc import Mapping
from typing import Any

from zinepress.files.amending import amended
from zinepress.files.nodes import plain
from zinepress.files.yaml_files import yaml_tree
from zinepress.files.yaml_text import as_typed
from zinepress.model.fields import keys_in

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
