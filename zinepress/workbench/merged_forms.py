"""What the screens share whose typing is merged into a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import msgspec
from flask import abort, g, request
from markupsafe import Markup

from zinepress.actions.editing.typed_over import Base, Merged, Unanswered

_ANSWER = "_answer."


def sent_base() -> Base:
    return Base.unpacked(request.form.get("_base", ""))


def opened_fields() -> dict[str, Any]:
    """Returns what a form's fields had in them when it was opened."""
    try:
        return msgspec.json.decode(request.form.get("_opened") or "{}", type=dict[str, Any])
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


def saved_message(merged: Merged, *, has_errors: bool, became_utf8: bool = False) -> str:
    said = "Saved, but there is something to mend." if has_errors else "Saved."
    if merged.broke_another:
        said = Markup('Saved, but that leaves <a href="/problems">something to mend elsewhere</a>.')
    if became_utf8:
        said += " It is now UTF-8, which has every letter."
    if merged.has_other_changes:
        said += " What was changed elsewhere has been kept too."
    return said
