"""A saved e-mail as a contribution. The sender's address never leaves this module."""

import email
import re
from collections.abc import Iterator
from email import policy
from email.message import EmailMessage
from email.utils import parseaddr
from html import escape
from typing import cast
from urllib.parse import unquote

from bs4 import BeautifulSoup

from zinepress.importers.articles.contribution import Contribution, Sender, TooLarge
from zinepress.importers.mail import MOST_PARTS, part_text
from zinepress.model.problems import Problem

_QUOTED_HTML = (
    'blockquote[type="cite"], .gmail_quote:has(blockquote), .gmail_attr, .moz-cite-prefix,'
    ".yahoo_quoted, .protonmail_quote, #divRplyFwdMsg, #divRplyFwdMsg ~ *"
)
_SIGNATURE_HTML = '.gmail_signature, .gmail_signature_prefix, .moz-signature, [id="signature" i]'
_WROTE = r"^(?:On [^\n]{0,200}\n)?[^\n>]{0,200}(?:wrote|writes):[ \t]*\n+"
QUOTED = re.compile(
    rf"(?:{_WROTE})?(?:^>(?![0-9=])[^\n]*\n?)+|"
    r"^(?:\\?-+ ?Original Message|\**From:.*\n+\**Sent:)(?s:.*)",
    re.MULTILINE,
)
SIGNATURE = re.compile(
    r"^(?:\\?-- *\n(?:.*\n){0,12}?(?=\n*(?:>|On .*wrote:|\Z))|Sent from my .{1,30}$)", re.MULTILINE
)


def _message(data: bytes) -> EmailMessage:
    if len(re.findall(rb"(?im)^content-type:", data)) > MOST_PARTS:
        raise TooLarge(f"has over {MOST_PARTS} parts")
    return email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Yields the parts that a mail program shows. An attached message is one."""
    inner = cast(list[EmailMessage], list(part.iter_parts()))
    if part.get_content_maintype() != "multipart":
        yield part
    elif part.get_content_subtype() == "alternative":
        # The last is the richest.
        shown = [one for one in inner if one.get_body(("html", "plain")) is not None]
        yield from (leaf for one in shown[-1:] for leaf in _leaves(one))
    else:
        yield from (leaf for one in inner for leaf in _leaves(one))


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def _files(message: EmailMessage) -> Iterator[tuple[EmailMessage, str, bytes]]:
    for part in _leaves(message):
        if not _is_body(part):
            data = cast(bytes, part.get_payload(decode=True) or b"")
            yield part, part.get_filename() or f"of the kind {part.get_content_type()}", data


def _body(message: EmailMessage, file: str) -> Contribution:
    """A body comes in several parts where something was attached between its paragraphs."""
    parts = list(filter(_is_body, _leaves(message)))
    is_html = any(part.get_content_subtype() == "html" for part in parts)
    texts, warnings = [], list[Problem]()
    for part in parts:
        saved = part_text(part, file)
        text = saved.text
        if str(part.get_param("format")).lower() == "flowed":
            text = _unflowed(text, "" if str(part.get_param("delsp")).lower() == "yes" else " ")
        if is_html and part.get_content_subtype() == "plain":
            text = f'<p style="white-space:pre-wrap">{escape(text)}</p>'
        texts.append(text)
        warnings += saved.warnings
    return Contribution("\n\n".join(texts), is_html, warnings=tuple(warnings))


def attached_articles(data: bytes) -> list[tuple[str, bytes, Sender]]:
    message = _message(data)
    return [(name, held, _sender(message)) for _, name, held in _files(message) if _is_read(name)]


def _is_read(attached: str) -> bool:
    return attached.lower().endswith((".docx", ".txt"))


def _sender(message: EmailMessage) -> Sender:
    senders, replies = (getattr(message[key], "addresses", ()) for key in ("from", "reply-to"))
    name = senders[0].display_name if senders else ""
    name = name or parseaddr(dict(message.raw_items()).get("From", ""))[0]  # It may be a comment.
    addresses = tuple(one.addr_spec for one in (*senders, *replies) if one.domain)
    return Sender(re.sub(r"\S*@\S*", "", name).strip(" '"), addresses)


def read_message(data: bytes, file: str) -> Contribution:
    message = _message(data)
    pictures, left_out = {}, []
    for n, (attached, name, content) in enumerate(_files(message)):
        if attached.get_content_maintype() == "image":
            pictures["cid:" + unquote(str(attached.get("content-id", n))).strip("<>")] = content
        elif not _is_read(name):
            left_out.append(f"The attached file {name}")
    if re.search(rb"\n\r?\nFrom \S+ +\w{3} ", data) and data.startswith(b"From "):
        raise ValueError("It is a whole folder of mail.")
    subject = re.sub(r"(?i)^(\s*(re|fwd?|aw):)+", "", str(message.get("subject", "")))
    return _body(message, file)._replace(
        pictures=pictures, title=subject, left_out=tuple(left_out), sender=_sender(message)
    )


def _unflowed(text: str, space: str) -> str:
    """Joins the lines that the mail program broke, which it marks with a last space."""
    joined = re.sub(r"(?m)(?<!^--)(?<=[^\s>]) \n(?:>+ ?| )?(?=[^\s>])", space, text)
    return re.sub(r"(?m)^ ", "", joined)


def sift(soup: BeautifulSoup, what: str, is_unwanted: bool) -> bool:
    """Says whether a mail has "quoted" text or a "signature", and takes out what is unwanted."""
    found = soup.select(_QUOTED_HTML if what == "quoted" else _SIGNATURE_HTML)
    for tag in found if is_unwanted else ():
        tag.extract()
    return bool(found)


def without_addresses(prose: str, addresses: tuple[str, ...]) -> str:
    """Returns prose without the sender's addresses, which a signature or a quotation may repeat."""
    for address in addresses:
        # Any sign of it may have been escaped.
        spelt = r"\\?".join(map(re.escape, address))
        prose = re.sub(rf"(?i)\[([^\[\]]*)\]\(mailto:{spelt}[^)]*\)", r"\1", prose)
        bare = rf"(?:mailto:)?{spelt}"
        prose = re.sub(rf"(?i) ?(?:(?:<|&#60;){bare}>|\({bare}\)|(?<![^\W_]){bare})", "", prose)
    return prose
