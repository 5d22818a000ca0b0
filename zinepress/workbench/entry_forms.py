"""What the screens that add entries to a draft have in common."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from flask import request

from zinepress.actions.games.new_entries import (
    EntryProblems,
    NewEntry,
    try_entries,
)
from zinepress.actions.issues.coming_issue import DraftChoices
from zinepress.actions.workspace import BadRequest
from zinepress.model.fields import RecordField, Typed, keys_in
from zinepress.model.sections import IssueRef
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.widgets import Widget, widget_for

T = TypeVar("T")


def entry_widget(name: str, field: RecordField, keys: dict[str, Typed]) -> Widget:
    widget = widget_for(name, field)
    if request.method == "POST":
        widget.read(request.form)
    else:
        widget.fill(keys)
    return widget


def typed_keys(widget: Widget) -> dict[str, Typed]:
    return keys_in(widget.value())


def parsed(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text.strip())
    except ValueError as fault:
        raise BadRequest(str(fault)) from None


def sent_draft() -> IssueRef:
    if not request.form.get("draft"):
        raise BadRequest("Choose the issue that is to print this.")
    return parsed(IssueRef.parse, request.form["draft"])


def shown_draft(drafts: DraftChoices) -> IssueRef | None:
    with suppress(BadRequest):
        if sent_draft() in drafts.titles:
            return sent_draft()
    return drafts.usual


def tried(
    draft: IssueRef,
    widgets: Sequence[Widget],
    entries: Sequence[NewEntry],
    *,
    in_a_hurry: bool = False,
) -> EntryProblems:
    problems = try_entries(workspace(), draft, entries, in_a_hurry=in_a_hurry)
    for widget, own in zip(widgets, problems.by_entry, strict=True):
        widget.mark(own)
    return problems
