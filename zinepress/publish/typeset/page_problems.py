"""Telling the editor what does not fit its page or column."""

import textwrap

from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error, warning
from zinepress.publish.typeset.pdf_jobs import Overrun, ThinPage


def overrun_error(overrun: Overrun, edition: Edition, issue: Issue) -> Problem:
    where, place = _section(overrun.part, edition, issue)
    words = textwrap.shorten(overrun.words, 40, placeholder="") or overrun.words[:40]
    what = f'the text "{words}"' if words else "a picture"
    edge = "its column" if overrun.is_in_column else "the margin"
    remedy = Phrase(
        "If the theme's CSS sets columns, margins or the size of tables, use {page_columns} or "
        "the theme's own columns and margin, instead."
    )
    message = f"{where}, {what} runs {overrun.millimetres} mm past {edge} on page {overrun.page}."
    return error("overflow", place, f"{message} " + (remedy if words else "Make it smaller."))


def thin_page_warning(thin: ThinPage, edition: Edition, issue: Issue) -> Problem:
    where, place = _section(thin.part, edition, issue)
    message = Phrase(
        "{}, a picture does not fit the {} mm left on page {}, which stays blank. Make it "
        "smaller, move it, or in its section {}."
    ).format(where, thin.millimetres, thin.page, do("set", "new_page", "true"))
    return warning("thin-page", place, message)


def _section(part: int | None, edition: Edition, issue: Issue) -> tuple[str, Place]:
    """Returns the words that name a section, and its line if the manifest still has it."""
    if part is None:
        return "Outside the sections", Place(edition.ref.manifest)
    title = edition.parts[part].title
    where = f'In the section "{title}"' if title else f"In section {part + 1}"
    if len(issue.sections) != len(edition.parts):
        return where, Place(edition.ref.manifest)
    return where, issue.sections[part].place
