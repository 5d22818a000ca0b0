"""What the screens share whose typing is merged into a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import msgspec
from flask import abort, g, request

from zinepress.actions.editing.typed_over import Base, Unanswered

_ANSWER = "_answer."


def sent_base() -> Base:
    return Base.unpacked(request.form.get("_base", ""))


def opened_fields() -> dict[str, str]:
    """Returns what a form of plain fields had in them when it was opened."""
    try:
        return msgspec.json.decode(request.form.get("_opened") or "{}", type=dict[str, str])
    except msgspec.DecodeError:
        abort(HTTPStatus.BAD_REQUEST)


@contextmanager
def asking() -> Iterator[dict[str, str]]:
    """Yields the answers that were sent, and has the page ask if they are not enough."""
    fields = request.form.items()
    try:
        yield {name.removeprefix(_ANSWER): one for name, one in fields if name.startswith(_ANSWER)}
    except Unanswered as unanswered:
        g.questions = unanswered.questions
        raise


def saved_message(opening: str, *, has_other_changes: bool) -> str:
    return (
        f"{opening} What was changed elsewhere has been kept too." if has_other_changes else opening
    )
