"""Everything that goes to the printer and the post for one issue."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import count
from pathlib import Path

from zinepress.model.issues import Issue
from zinepress.model.phrases import FileName, Phrase, do
from zinepress.model.post import POST_FILE, LabelSheet, Post, Size
from zinepress.model.problems import NOWHERE, Place, Problem, warning
from zinepress.office.post import envelopes, stationery
from zinepress.office.post.dues import find_recipients
from zinepress.office.post.email_sending import issue_email_of
from zinepress.office.post.email_server import SMTP_FILE, load_server
from zinepress.office.post.labels import Labels
from zinepress.office.post.preconditions import open_accounts
from zinepress.office.post.pricing import tariff_of
from zinepress.office.post.run_sheet import PrintFile, RunSheet
from zinepress.publish.pdfs import booklet
from zinepress.publish.pdfs.copies import Piece
from zinepress.publish.pdfs.fit_checks import fit_hint, require_fit, start_fit_hint
from zinepress.publish.pdfs.pages_and_price import paper_copy, public_copy, start_likely_booklet
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.page_sizes import Page


class Mailing:
    def __init__(
        self,
        pdf_maker: PdfMaker,
        issue: Issue,
        post: Post,
        *,
        subscribers: Path | None,
        start: int,
        has_envelopes: bool,
    ) -> None:
        """`post` is the desk's settings as changed for this run, and `start` the first label."""
        self.pdf_maker, self.issue = pdf_maker, issue
        self.desk = desk = pdf_maker.project.desk
        self.zine, self.title = desk.zines[issue.ref.zine], desk.issue_title(issue.ref)
        self.post, self._start, self._has_envelopes = post, start, has_envelopes
        self._labels = Labels.of(self.post, desk.settings.paper)
        self.accounts = open_accounts(pdf_maker.project, subscribers)
        self._warnings: list[Problem] = []
        self.copy = paper_copy(pdf_maker, issue, self.post.form)
        self.email_copy = public_copy(pdf_maker, issue)
        start_likely_booklet(pdf_maker, issue, self.post.form)
        if any(reader.email for reader in self.accounts.subscribers.of(issue.ref.zine)):
            self.email_copy.start()
        self.copy.start()
        self._warnings += require_fit(self.copy)
        self._tariff = tariff_of(pdf_maker, issue)
        if self._tariff.parcel:  # The copy is set already, so the workers would stand idle.
            start_fit_hint(self.copy)
        self.recipients = find_recipients(issue.ref, self.accounts, self._tariff, self.post)
        self.addressees = [
            stationery.addressee(due.reader, self.post, due.note)
            for bundle in self.recipients.on_paper(self.post).values()
            for due in bundle
        ]

    @cached_property
    def run_sheet(self) -> RunSheet:
        prints = tuple(map(self._print, count(), self.copy.pieces))
        hint = fit_hint(self.copy, self.post)
        if hint:
            self._warnings.append(warning("could-fit", Place(self.issue.ref.manifest), hint))
        return RunSheet(
            self.title,
            prints,
            self.copy.parcel(self.post),
            self._tariff,
            self.recipients,
            self._labels,
            self._start,
            self._has_envelopes,
            tuple(map(self.desk.issue_title, self.copy.drafts)),
        )

    def _print(self, n: int, piece: Piece) -> PrintFile:
        own = "issue.pdf" if piece.form == "flat" else "booklet.pdf"
        return PrintFile(f"enclosure-{n}.pdf" if n else own, piece.title, piece.pages, piece.form)

    def printouts(self) -> Iterator[tuple[str, partial[bytes]]]:
        """Yields the name of each file to print, and the call that draws it.

        Each is a plain function, so that its arguments are all that the file can show.
        """
        # First, to be drawn while the workers set the issue.
        yield self._drawn("labels", Labels.pdf, self._labels, self.addressees, self._start)
        sheet, page = self.run_sheet, self.pdf_maker.page
        for printed, piece in zip(sheet.prints, self.copy.pieces, strict=True):
            back = (self._sender(), sheet.labels.sheet) if piece.form == "self-mailer" else None
            yield printed.file, partial(_for_printer, piece, page, back)
        if sheet.has_envelopes:
            size, sender = sheet.parcel.envelope_size, self._sender()
            yield self._drawn("envelopes", envelopes.envelopes, size, sender, self.addressees)
        text = sheet.text()
        yield self._drawn("run-sheet", stationery.typescript, page, text)
        yield "run-sheet.txt", partial(str.encode, text)

    def _drawn(
        self, name: str, draw: Callable[..., bytes], *shown: object
    ) -> tuple[str, partial[bytes]]:
        return f"{name}.pdf", partial(_at_true_size, f"{self.title}: {name}", draw, *shown)

    def files(self) -> dict[str, bytes]:
        drawn = {name: printout() for name, printout in self.printouts()}
        pieces = {printed.file: drawn[printed.file] for printed in self.run_sheet.prints}
        return pieces | drawn | dict(self._messages())

    def _sender(self) -> stationery.Addressee:
        zine = self.zine
        if not (zine.paper_address or zine.address):
            message = Phrase(
                "The mailing has no return address. Add {paper_address}, which only paper has."
            )
            self._warnings.append(warning("no-return-address", zine.place, message))
        return envelopes.sender_of(zine, self.pdf_maker.project.view.mask)

    def _messages(self) -> Iterator[tuple[str, bytes]]:
        dues = self.run_sheet.recipients.by_email()
        if not dues:
            return
        issue_email = issue_email_of(
            self.email_copy, load_server(self.pdf_maker.project.folder.root)
        )
        if not issue_email.sender:
            message = Phrase(
                "The e-mails have no sender yet. Give {email} here, or {from} in {}."
            ).format(FileName(SMTP_FILE))
            self._warnings.append(warning("no-sender", self.zine.place, message))
        for due in dues:
            # Named by line, since out/ keeps a list of its files' names.
            yield (
                f"email/line-{due.reader.place.line:04}.eml",
                issue_email.message(due.reader, due.note),
            )

    def warnings(self) -> Iterator[Problem]:
        """Yields the warnings, of which some are known only once the files are made."""
        yield from self.accounts.warnings()
        yield from dict.fromkeys([*self.pdf_maker.warnings, *self._warnings])
        if self.issue.scan and self.post.form != "flat":
            message = Phrase(
                "A scan can only be shrunk to make a booklet. For full size, {}."
            ).format(do("--form", "flat"))
            yield warning("shrunk", self.issue.place.at("scan"), message)
        if self.run_sheet.tariff.parcel and self.post.form != self.desk.post.form:
            message = Phrase(
                "The price is still that of the form {}. To price by this one, {} in {}."
            ).format(self.desk.post.form, do("set", "form", self.post.form), FileName(POST_FILE))
            yield warning("price", NOWHERE, message)
        yield from (warning("postage", NOWHERE, text) for text in self.run_sheet.cautions())


def _at_true_size(title: str, draw: Callable[..., bytes], *shown: object) -> bytes:
    return booklet.at_true_size(draw(*shown), title)


def _for_printer(
    piece: Piece, page: Page, back: tuple[stationery.Addressee, LabelSheet] | None
) -> bytes:
    if piece.form == "flat":
        return piece.pdf
    size = Size(page.half().height, page.half().width)
    address_page = envelopes.address_page(size, *back) if back else None
    return booklet.impose(piece.pdf, page, piece.title, address_page)
