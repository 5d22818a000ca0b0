"""An issue's e-mail, made from the public edition, and sending each edition to each reader once."""

import smtplib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from email.utils import formatdate
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from zinepress.model.issues import Issue
from zinepress.model.phrases import AsTyped, FileName, Phrase, do
from zinepress.model.problems import Problem, error, refusal, suggest, warning
from zinepress.office.post.dues import find_recipients
from zinepress.office.post.edition_ids import edition_id
from zinepress.office.post.email_deliveries import Delivery, find_deliveries
from zinepress.office.post.email_log import SentLog
from zinepress.office.post.email_messages import IssueEmail
from zinepress.office.post.email_server import (
    SMTP_FILE,
    Declined,
    Fault,
    Server,
    connected,
    deliver,
    load_server,
    reason,
    size_limit,
)
from zinepress.office.post.preconditions import open_accounts, require_released
from zinepress.office.post.pricing import tariff_of
from zinepress.office.post.private_sync_copies import copies_of_sent_logs, warnings_or_refusal
from zinepress.office.post.renamed_issues import logs_under_old_names
from zinepress.office.readers.mailboxes import mailbox
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.pages_and_price import public_copy, settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker

_Progress = Callable[[Sequence[Delivery], str], Iterable[Delivery]]
_MOST_UPLOADS_REFUSED = 3
_REMEDIES = {
    Fault.SIZE: "The issue is too large for this server. Use smaller pictures or fewer "
    "enclosures, or another server",
    Fault.MESSAGE: "The server objects to the message itself. Mend what it names, or ask "
    "whoever runs it",
    Fault.LIMIT: "The server will take no more for now. Wait, for a day if it is a daily limit",
    Fault.SENDER: Phrase(
        "Your account may not send from this address. Give the account's own address as {from}, "
        "or have your provider allow this one"
    ),
    Fault.ACCOUNT: Phrase(
        "The server objects to your account. Check {user}, or ask whoever runs it"
    ),
    Fault.ADDRESS: f"It has turned down {_MOST_UPLOADS_REFUSED} whole messages in a row, so the "
    "fault may not be the readers'. Ask whoever runs it",
}


def issue_email_of(copy: Copy, server: Server | None) -> IssueEmail:
    pdf_maker, zine = copy.pdf_maker, copy.desk.zines[copy.issue.ref.zine]
    edition = settled_edition(pdf_maker, copy.issue).public()
    sender = server.sender if server else ""
    if not sender:
        # As printed, the zine's address may be missing, or disguised against harvesters.
        with suppress(ValueError):
            sender = mailbox(zine.email)
    gate, site_url = pdf_maker.project.gate, copy.desk.settings.site.url
    return IssueEmail(
        edition,
        sender=sender,
        covering_note=gate.passed_text(
            copy.issue.covering_note, copy.issue.place.at("covering_note")
        ),
        archive_url=site_url and f"{site_url}{quote(str(edition.ref))}/index.html",
        text_edition=gate.passed_text(pdf_maker.renderer.text(edition), name=f"{edition.ref}.txt"),
        pdfs=[(gate.passed_name(piece.file_name), piece.pdf) for piece in copy.pieces],
    )


class SendResult(NamedTuple):
    """Addresses, by what has become of their messages."""

    sent: list[str]
    sent_before: list[str]
    waiting: list[str]
    unknown: list[str]
    left_out: list[str]
    outdated: list[str]
    """Those, of any list above, who have an earlier edition and were not left out."""
    problems: list[Problem]


class EmailRun:
    def __init__(
        self,
        pdf_maker: PdfMaker,
        issue: Issue,
        *,
        corrected: bool = False,
        again: Sequence[str] = (),
        received: Sequence[str] = (),
        leave_out: Sequence[str] = (),
    ) -> None:
        """Those who are waiting get it and, if `corrected`, those who have an earlier edition.

        `received` are the addresses of those who have it, though the log does not say so.
        """
        project, self.issue, self._corrected = pdf_maker.project, issue, corrected
        self.root = project.folder.root
        copy = public_copy(pdf_maker, issue)
        for ref in (issue.ref, *copy.drafts):
            require_released(project, ref, "sent")
        self.editions = [one.released for one in copy.contents if isinstance(one, Issue)]
        server = load_server(self.root)
        if not server:
            message: str = Phrase(
                "There is no {}. Make it, with your mail server's {host} and {user}."
            ).format(FileName(SMTP_FILE))
            raise refusal("no-server", message)
        self.server, self.issue_email = server, issue_email_of(copy, server)
        if not self.issue_email.sender:
            message = Phrase(
                "The e-mails have no sender. Give your own e-mail address as {from} here."
            )
            raise refusal("no-sender", message, server.place)
        accounts = open_accounts(project)
        renamed = logs_under_old_names(issue.ref, project.desk, self.root)
        copies = copies_of_sent_logs(self.root, project.desk, only=issue.ref)
        self.warnings = warnings_or_refusal([*renamed, *copies])
        self.warnings += [*accounts.warnings(), *dict.fromkeys(pdf_maker.warnings)]
        tariff = tariff_of(pdf_maker, issue)
        self.recipients = find_recipients(issue.ref, accounts, tariff, project.desk.post)
        self._again = self._addresses(again)
        self._received = self._addresses(received)
        self._leave_out = self._addresses(leave_out)
        for address in self._again & (self._received | self._leave_out):
            message = f"{address} cannot both be sent it again and be passed over. Choose one."
            raise refusal("two-choices", message)

    def _addresses(self, typed: Sequence[str]) -> set[str]:
        """Returns the addresses as the list spells them."""
        known = {
            due.reader.email.casefold(): due.reader.email for due in self.recipients.by_email()
        }
        for address in typed:
            if address.casefold() not in known:
                message = f"{address} is not among those who get it. {suggest(address, known)}"
                raise refusal("unknown-reader", message)
        return {known[address.casefold()] for address in typed}

    def deliveries(self) -> list[Delivery]:
        return find_deliveries(self.root, self.issue, self.recipients)

    def preview(self) -> SendResult:
        return self._outcome({delivery.address for delivery in self._to_send()}, [], [])

    def send(self, password: Callable[[], str], progress: _Progress) -> SendResult:
        """Carries out the choices, and sends to those who are waiting. The caller has the lock."""
        log = SentLog(self.root, self.issue.ref)
        # Last come those refused before, so that none of them can hold up the rest for ever.
        chosen = sorted(self._to_send(), key=lambda one: one.last_event == "failed")
        if not chosen:
            self._record_choices(log, chosen)
            return self._outcome(set(), [], [])
        sent: list[str] = []
        with connected(self.server, self.root, password) as session:
            self._require_room(session, chosen)
            self._record_choices(log, chosen)
            problems = list(self._send(session, progress(chosen, "Sending"), log, sent))
        return self._outcome(set(), sent, problems)

    def _record_choices(self, log: SentLog, chosen: Sequence[Delivery]) -> None:
        """Repeats are queued, so that the next run knows of them if this one stops."""
        edition = edition_id(self.issue)
        for one in self.deliveries():
            if one.address in self._received and one.state != "current":
                # What he had under another name may be an edition that has since been corrected.
                had = next((c.edition for c in one.may_be_his if c.edition != edition), edition)
                log.record("sent", had, one.due.reader, remark="by the editor's word")
            elif one.address in self._leave_out and one.state != "left-out":
                log.record("left-out", edition, one.due.reader)
        log.record("queued", edition, *(one.due.reader for one in chosen if one.state != "waiting"))

    def _to_send(self) -> list[Delivery]:
        deliveries, passed_over = self.deliveries(), self._received | self._leave_out
        again = [one for one in deliveries if one.address in self._again]
        # The same command, typed again after a stop, must not repeat what it has done.
        stopped = {one.queued_at for one in again if one.state == "waiting"} - {""}
        asked = {o.address for o in again if o.state != "current" or o.queued_at not in stopped}
        states = ("waiting", "outdated") if self._corrected else ("waiting",)
        wanted = (one for one in deliveries if one.state in states or one.address in asked)
        return [one for one in wanted if one.address not in passed_over]

    def _send(
        self, session: smtplib.SMTP, chosen: Iterable[Delivery], log: SentLog, sent: list[str]
    ) -> Iterator[Problem]:
        uploads_refused = 0
        for n, one in enumerate(chosen):
            reader = one.due.reader
            if n > 0:
                time.sleep(self.server.pause)
            log_upload = partial(log.record, "sending", one.edition, reader)
            try:
                deliver(
                    session, self.issue_email.sender, one.address, self._message(one), log_upload
                )
            except Declined as answer:
                log.record("failed", one.edition, reader, remark=str(answer))
                if answer.was_uploaded:
                    uploads_refused += 1
                if answer.fault != Fault.ADDRESS or uploads_refused == _MOST_UPLOADS_REFUSED:
                    yield self._stopped(one.address, answer)
                    return
                remedy = "Run it again later" if answer.is_temporary else "Check the address"
                said = f"The server would not take {one.address}: {answer}. {remedy}."
                yield error("not-sent", reader.place, said)
            except OSError as fault:
                said = f"Sending stopped: {reason(fault)}. Run it again, to go on from here."
                yield error("smtp", self.server.place.at("host"), said)
                return
            else:
                log.record("sent", one.edition, reader)
                sent.append(one.address)
                uploads_refused = 0

    def _message(self, one: Delivery) -> bytes:
        due, now = one.due, formatdate(localtime=True)
        return self.issue_email.message(
            due.reader, due.note, now, is_a_correction=one.is_a_correction
        )

    def _require_room(self, session: smtplib.SMTP, chosen: Sequence[Delivery]) -> None:
        limit = size_limit(session)
        largest = max(len(self._message(one)) for one in chosen) if limit else 0
        if limit and largest > limit:
            message = (
                f"{self.server.host} takes messages of up to {limit:,} bytes, and this one has "
                f"{largest:,}. {_REMEDIES[Fault.SIZE]}. Nothing more was sent."
            )
            raise refusal("too-large", message, self.server.place.at("host"))

    def _stopped(self, address: str, answer: Declined) -> Problem:
        is_passing = answer.is_temporary and answer.fault not in (Fault.ADDRESS, Fault.SIZE)
        fault = Fault.LIMIT if is_passing else answer.fault
        at = (
            f"from {self.issue_email.sender} stopped"
            if fault == Fault.SENDER
            else f"stopped at {address}"
        )
        message = Phrase(
            'Sending {}. {} said: "{}". {}. Then run it again, to go on from here.'
        ).format(at, self.server.host, answer, _REMEDIES[fault])
        key = "from" if fault == Fault.SENDER else "host"
        return error("smtp", self.server.place.at(key), message)

    def _outcome(self, chosen: set[str], sent: list[str], problems: list[Problem]) -> SendResult:
        deliveries = self.deliveries()
        outcome = SendResult(sent, [], [], [], [], [], [*self.warnings, *problems])
        for one in (one for one in deliveries if one.address not in sent):
            if one.state == "left-out" or one.address in self._leave_out:
                outcome.left_out.append(one.address)
                continue
            if one.has_earlier_edition and one.state != "unknown":
                outcome.outdated.append(one.address)
            if one.address in self._received:
                outcome.sent_before.append(one.address)
            elif one.state == "waiting" or one.address in chosen:
                outcome.waiting.append(one.address)
            elif one.state == "unknown":
                outcome.unknown.append(one.address)
                outcome.problems.append(self._unknown_fate(one))
            else:
                outcome.sent_before.append(one.address)
        outcome.problems.extend(self.address_warnings(deliveries))
        return outcome

    def _unknown_fate(self, one: Delivery) -> Problem:
        cause = f"Sending broke off during the message to {one.address}"
        if one.may_be_his:
            old = " or ".join(copy.address for copy in one.may_be_his)
            cause = f"It was sent to {old}, which may have been this reader's address"
        message = Phrase(
            "{}, so there is no knowing whether he has it. Ask {}, and then {}{}."
        ).format(
            cause,
            one.due.reader.name,
            do("send", *self.issue.ref, "--again", one.address),
            AsTyped(", or --received if it came"),
        )
        return warning("unknown-fate", one.due.reader.place, message)

    def address_warnings(self, deliveries: Sequence[Delivery]) -> Iterator[Problem]:
        """Warns where the issue went to an address that is no longer in the list."""
        zine, number = self.issue.ref
        for one in deliveries:
            if (
                one.state == "current"
                and one.copies[-1].address.casefold() != one.address.casefold()
            ):
                message = Phrase(
                    "{} was sent it at {}. If he needs it at his new address too, {}"
                ).format(
                    one.due.reader.name,
                    one.copies[-1].address,
                    do("send", zine, number, "--again", one.address),
                )
                yield warning("new-address", one.due.reader.place, message)
