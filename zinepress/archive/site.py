"""Every file of the archive."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from zinepress.edition.blocks import Edition
from zinepress.model.desk import Desk
from zinepress.model.sections import IssueRef
from zinepress.rating.history import History
from zinepress.register.public import PublicView
from zinepress.typeset.setter import Setter, Surround


class Published(NamedTuple):
    edition: Edition
    is_draft: bool
    is_scan: bool
    pdf: bytes | None


def issue_folder(ref: IssueRef) -> str:
    return str(ref)


def pdf_name(ref: IssueRef) -> str:
    return f"{ref.stem}.pdf"


class Archive:
    def __init__(
        self,
        desk: Desk,
        issues: Sequence[Published],
        view: PublicView,
        histories: Mapping[str, History],
        setter: Setter,
    ) -> None:
        self.desk, self.issues, self.setter = desk, issues, setter

    def files(
        self, progress: Callable[[Sequence[Any], str], Iterable[Any]]
    ) -> Iterator[tuple[str, bytes]]:
        links = ""
        for issue in progress(self.issues, "Setting web pages"):
            folder = issue_folder(issue.edition.ref)
            sheet = self.setter.web(issue.edition, Surround())
            yield f"{folder}/index.html", sheet.html.encode()
            yield from ((f"{folder}/{name}", data) for name, data in sheet.files.items())
            if issue.pdf:
                yield f"{folder}/{pdf_name(issue.edition.ref)}", issue.pdf
            links += f'<p><a href="{folder}/index.html">{escape(issue.edition.name)}</a>'
        yield "index.html", f"<!DOCTYPE html><title>Archive</title>{links}".encode()
