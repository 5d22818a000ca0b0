"""A report: pasted or dropped in, mended beside its own text, and then accepted into a draft."""

from contextlib import suppress
from functools import partial
from threading import Thread
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for

from zinepress.actions.games.new_entries import (
    NewEntry,
    add_entries,
    entry_field,
)
from zinepress.actions.imports.importing import separate_reports
from zinepress.actions.imports.reports import Review, prepare_review, report_drafts, review_reports
from zinepress.actions.workspace import Workspace
from zinepress.model.problems import Refusal
from zinepress.workbench import sources
from zinepress.workbench.entry_forms import entry_widget, sent_draft, shown_draft, tried, typed_keys
from zinepress.workbench.open_desk import workspace
from zinepress.workbench.screens.imports.columns import asking_first, refusing_later
from zinepress.workbench.screens.issues.drafts import issue_address
from zinepress.workbench.submissions import Done, noting_refusal, submission
from zinepress.workbench.widgets import Widget

routes = Blueprint("reports", __name__, url_prefix="/numbers/import")


class ReportedGame(NamedTuple):
    place: int
    kind: str
    widget: Widget
    is_taken: bool

    def entry(self) -> NewEntry:
        return NewEntry(self.kind, typed_keys(self.widget), may_mend=self.kind == "corrections")


@routes.get("")
def ask() -> str:
    Thread(target=partial(_prepare, workspace()), daemon=True).start()
    return render_template("numbers/report.html")


def _prepare(desk: Workspace) -> None:
    with suppress(Refusal, OSError):
        prepare_review(desk)


@routes.post("")
@submission
def read() -> Done:
    reports = separate_reports(sources.sent_sources())
    address = url_for(".show", key="-".join(map(sources.hold, reports)))
    for report in reports:
        if asking := asking_first("games", report, address):
            return asking
    with refusing_later("games", *reports):
        review_reports(workspace(), *reports)
    return Done(address, is_saved=False)


@routes.get("/<key>")
def show(key: str) -> str:
    """Shows a report beside its games. Those that he has mended outlast the report itself."""
    held = [sources.held(each) for each in key.split("-")]
    skip = request.args.get("skip", 0, type=int)
    review = None
    with noting_refusal():
        review = review_reports(workspace(), *filter(None, held), skip=skip) if all(held) else None
    games = _sent_games() if request.method == "POST" else _read_games(review)
    drafts = report_drafts(workspace(), [game.kind for game in games])
    draft, problems = shown_draft(drafts), None
    taken = [game for game in games if game.is_taken]
    with noting_refusal():
        entries = [game.entry() for game in taken]
        if draft and entries:
            widgets = [game.widget for game in taken]
            problems = tried(draft, widgets, entries, in_a_hurry=request.method == "GET")
    _unmark_near_names(taken, review)
    return render_template(
        "numbers/review.html",
        review=review,
        is_held=all(held),
        games=games,
        read=review.new if review else {},
        drafts=drafts,
        draft=draft,
        problems=problems,
        mending=[taken[n].place for n in problems.mending] if problems else [],
    )


def _unmark_near_names(games: list[ReportedGame], review: Review | None) -> None:
    """A name that has its buttons above the grid is not warned of again inside it."""
    read = review.new.values() if review else ()
    asked = {name for game in read for name in game.found.near_names}
    for part in (part for game in games for part in game.widget.walk()):
        part.problems = [
            p for p in part.problems if p.code != "near-name" or p.subject not in asked
        ]


@routes.post("/<key>")
@submission
def accept(key: str) -> Done:
    """Adds the ticked games to a draft just as the form has them. The report is not read again."""
    entries = [game.entry() for game in _sent_games() if game.is_taken]
    draft = sent_draft()
    ticked = (names.split("\t") for names in request.form.getlist("different"))
    unrated = add_entries(
        workspace(),
        draft,
        entries,
        with_errors="with_errors" in request.form,
        different={name: others for name, *others in ticked},
    )
    said = ("The game has" if len(entries) == 1 else f"{len(entries)} games have") + " been added."
    if all(entry.may_mend for entry in entries):
        said = "The correction has been made."
    said = " ".join([said, *unrated])
    rest = request.form.get("rest", type=int)
    if rest:
        return Done(url_for(".show", key=key, skip=rest), f"{said} Here are the next.")
    sources.clear_paste(key, url_for(".ask"))
    return Done(issue_address(draft), said)


def _read_games(review: Review | None) -> list[ReportedGame]:
    read = list(review.new.values()) if review else []
    # An erratum must not slip in unnoticed among new games.
    return [
        _game(one.place, one.entry, is_taken=not one.is_offered or len(read) == 1) for one in read
    ]


def _sent_games() -> list[ReportedGame]:
    places, taken = (request.form.getlist(name, type=int) for name in ("game", "take"))
    kinds = {place: request.form[f"kind.{place}"] for place in places}
    return [_game(n, NewEntry(kind, {}), is_taken=n in taken) for n, kind in kinds.items()]


def _game(place: int, entry: NewEntry, *, is_taken: bool) -> ReportedGame:
    widget = entry_widget(f"g{place}", entry_field(entry.kind), entry.keys)
    return ReportedGame(place, entry.kind, widget, is_taken)
