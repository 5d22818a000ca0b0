"""An issue as one e-mail message for each reader."""

import hashlib
import quopri
import re
from collections.abc import Sequence
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from functools import cache
from html import escape
from urllib.parse import quote

from zinepress.issues.edition.blocks import Edition
from zinepress.issues.edition.words import listed
from zinepress.office.readers.readers import Reader
from zinepress.publish.typeset.prose import to_html, without_relative_links
from zinepress.publish.typeset.text import WIDTH
from zinepress.publish.typeset.text_prose import prose_lines
from zinepress.publish.typeset.typewriter import wrap

_CORRECTED = "This is a corrected edition. Please keep it in place of the one that you had before."
_HOW_TO_STOP = "To stop getting it, or to change your address, just reply to this message."
# Some versions of Python lose the quotes round a long name when they fold it.
_UNFOLDED = SMTP.clone(max_line_length=998)
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta name="viewport" content="width=device-width"><title>{title}</title>
</head><body><div style="max-width:36em;margin:auto;font:16px/1.5 Georgia,serif">
<h1 style="font-size:1.6em;margin-bottom:0">{title}</h1>
<p style="margin-top:0;border-bottom:1px solid #999;padding-bottom:.7em">{date}</p>
{body}
<p style="border-top:1px solid #999;padding-top:.7em;font-size:.85em">
{note}
<br>{how_to_stop}</p></div></body></html>
"""


class IssueEmail:
    """An issue's e-mail. Its words and PDFs are encoded once, and shared by every reader's."""

    def __init__(
        self,
        edition: Edition,
        *,
        sender: str,
        covering_note: str,
        archive_url: str,
        text_edition: str,
        pdfs: Sequence[tuple[str, bytes]],
    ) -> None:
        self.subject = _header_words(f"{edition.name} - {edition.date}")
        self.sender, self.pdfs, self._edition = sender, pdfs, edition
        titles = [part.title for part in edition.parts if part.title]
        attached = f"Attached: {listed([name for name, _ in pdfs])}."

        greeting = f"Here is {edition.name}, for {edition.date}."
        text = [prose_lines(covering_note, "numbers", WIDTH) or wrap(greeting, WIDTH)]
        # A message carries no pictures but those in its PDFs.
        note = re.sub(r"<img [^>]*>", "", without_relative_links(to_html(covering_note)))
        html = [note or f"<p>{escape(greeting)}</p>"]
        if titles:
            text.append(["In this issue:", *(f"  - {title}" for title in titles)])
            items = "".join(f"<li>{escape(title)}</li>" for title in titles)
            html.append(f'<h2 style="font-size:1.1em">In this issue</h2>\n<ul>{items}</ul>')
        text.append(wrap(f"{attached} The whole issue follows as text.", WIDTH))
        html.append(f"<p>{escape(attached)}</p>")
        if archive_url:
            text.append(["This issue in the archive:", archive_url])
            html.append(f'<p><a href="{escape(archive_url)}">This issue in the archive</a></p>')
        self.opening = "\n\n".join(map("\n".join, text))
        self.text = "\n\n".join([self.opening, "=" * WIDTH, text_edition])
        self.html = "\n".join(html)
        digest = hashlib.sha256(f"{self.subject}{self.text}".encode())
        for _, pdf in pdfs:
            digest.update(pdf)
        self._digest = digest.hexdigest()
        self._encoded = cache(self._encode)

    def message(
        self, reader: Reader, note: str, sent_on: str = "", *, is_a_correction: bool = False
    ) -> bytes:
        """Returns one reader's message, with the note of his balance at its foot.

        With no date it is marked as a draft, which mail programs open ready to send.
        """
        head = EmailMessage(_UNFOLDED)
        if self.sender:
            head["From"] = _named(self._edition.zine_title, self.sender)
            head["List-Unsubscribe"] = f"<mailto:{quote(self.sender, '@')}?subject=Stop>"
        head["To"] = _named(reader.name, reader.email)
        # A mailbox keeps one message of an ID: so a repeat has the same, and a correction its own.
        identity = f"{self._digest} {is_a_correction} {reader.email.casefold()}"
        domain = self.sender.partition("@")[2] or "zinepress.invalid"
        head["Message-ID"] = f"<{hashlib.sha256(identity.encode()).hexdigest()[:32]}@{domain}>"
        head["Date" if sent_on else "X-Unsent"] = sent_on or "1"
        text, html, rest = self._encoded(is_a_correction)
        pieces = (text, _quoted(note), html, _quoted(escape(note)), rest)
        return b"".join((head.as_bytes().removesuffix(b"\r\n"), *pieces))

    def _encode(self, is_a_correction: bool) -> list[bytes]:
        """Returns the message in three pieces, cut at the two places for a reader's note."""
        text, html, gap = self.text, self.html, self._digest  # No text can hold its own digest.
        if is_a_correction:
            text = "\n".join([*wrap(_CORRECTED, WIDTH), "", text])
            html = f"<p><strong>{_CORRECTED}</strong></p>\n{html}"
        title, date = escape(self._edition.name), escape(self._edition.date)
        page = _PAGE.format(title=title, date=date, body=html, note=gap, how_to_stop=_HOW_TO_STOP)
        body = EmailMessage(SMTP)
        body["Subject"] = self.subject + " (corrected)" * is_a_correction
        body.set_content(f"{text}\n-- \n{gap}\n{_HOW_TO_STOP}\n", cte="quoted-printable")
        # Fixed boundaries give the same bytes each time. Neither encoding can hold =_.
        body.make_alternative("=_words")
        body.add_alternative(page, "html", cte="quoted-printable")
        body.make_mixed("=_zinepress")
        for name, pdf in self.pdfs:
            body.add_attachment(pdf, "application", "pdf", filename=name)
        return body.as_bytes().split(gap.encode())


def _quoted(line: str) -> bytes:
    return quopri.encodestring(line.encode()).replace(b"\n", b"\r\n")


def _named(name: str, address: str) -> Address:
    return Address(_header_words(name), *address.split("@"))


def _header_words(text: str) -> str:
    """Python would take =? to open an encoded word, which may hold anything."""
    return " ".join(text.replace("=?", "= ?").split())
