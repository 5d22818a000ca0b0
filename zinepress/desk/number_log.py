"""registry/given.yaml, the log of the numbers given."""

from collections.abc import Container, Sequence

from zinepress.desk.definitions.registry import GIVEN
from zinepress.files.encoding import decode
from zinepress.files.yaml_files import parse
from zinepress.files.yaml_text import dump_value
from zinepress.model.problems import Place, refusal
from zinepress.model.registry import NUMBER_LOG_FILE, Given

_HEAD = "# Every number that zinepress has given. It keeps this file itself.\n"


def log_with(
    data: bytes, logged: Sequence[Given], started: Container[str], added: Sequence[Given]
) -> bytes:
    """Returns the log with lines added.

    An older zinepress left a line pending if it was stopped. That stands if its game was `started`.
    """
    saved = decode(data or _HEAD.encode(), NUMBER_LOG_FILE)
    pending = {given.place.line: given for given in logged if given.pending}
    confirmed = [given for given in pending.values() if given.number.first.id in started]
    old = enumerate(saved.text.removesuffix("\n").split("\n"), 1)
    lines = [line for number, line in old if number not in pending]
    for given in (*confirmed, *added):
        keys = {"number": given.number, "issue": given.issue, "void": given.void}
        said = {key: str(value) for key, value in keys.items() if value}
        lines.append(f"- {dump_value(said, saved.encoding)}")
    data = saved._replace(raw=saved.newline.join([*lines, ""])).encode()
    if parse(data, NUMBER_LOG_FILE, GIVEN).problems:
        message = "This log cannot be added to. Write each entry on one line, after a dash."
        raise refusal("cannot-edit", message, Place(NUMBER_LOG_FILE))
    return data
