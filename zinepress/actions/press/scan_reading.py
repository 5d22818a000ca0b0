"""Reading scans' words, once, into the files beside them."""

from collections.abc import Iterable, Sequence

from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder, digest
from zinepress.desk.scan_words import encode_words, kept_words, words_file
from zinepress.files.media.faults import naming
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.publish.build.public_scans import unread_warning


def unread_scans(folder: Folder, issues: Iterable[Issue]) -> list[Issue]:
    return [i for i in issues if i.scan in i.sources and kept_words(folder, i.scan) is None]


def readable_scans(folder: Folder, issues: Iterable[Issue]) -> list[Issue]:
    """Those that are unread, if there is Tesseract to read them."""
    if not (unread := unread_scans(folder, issues)):
        return []
    from zinepress.files.media.scans import has_tesseract

    return unread if has_tesseract() else []


def read_scans(
    workspace: Workspace, unread: Sequence[Issue], problems: list[Problem]
) -> list[IssueRef]:
    """Each scan's words are saved as they are read, for a whole box may take hours."""
    from zinepress.files.media import scans
    from zinepress.files.media.pdf_pages import page_count
    from zinepress.files.media.public_pdfs import public_pdf

    read = []
    for n, issue in enumerate(unread, 1):
        place = issue.place.at("scan")
        try:
            scan = workspace.folder.read(issue.scan, place)
            pdf = public_pdf(issue.scan, scan, place)  # Covered words must not be found.
            with naming(issue.scan, "unreadable", place):
                pages = range(page_count(issue.scan, pdf, place))
                pages_shown = workspace.progress(pages, f"Reading scan {n} of {len(unread)}")
                texts = [text for _, text in zip(pages_shown, scans.words_of(pdf), strict=True)]
        except Refusal as refused:
            problems += refused.problems
            continue
        if not scans.has_tesseract() and not all(map(str.strip, texts)):
            problems.append(unread_warning(issue))
            continue
        with workspace.editing(f"Read the words of {issue.ref}", may_add_errors=True) as edit:
            edit.write(words_file(issue.scan), encode_words(digest(scan), texts))
        read.append(issue.ref)
    return read
