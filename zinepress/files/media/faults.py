"""What is wrong with a picture or PDF, until it can be said under the file's name."""

from collections.abc import Iterator
from contextlib import contextmanager

from zinepress.model.problems import Place, refusal

DAMAGED = "is not a PDF, or is cut short, damaged or locked. Save it again with no password."


class BadFile(Exception):
    """Its message is the rest of a sentence that begins with the file's name, and the remedy."""


@contextmanager
def naming(file: str, code: str, place: Place) -> Iterator[None]:
    """Turns a `BadFile` into a refusal that names the editor's own file."""
    try:
        yield
    except BadFile as fault:
        raise refusal(code, f"{file} {fault}", place) from None
