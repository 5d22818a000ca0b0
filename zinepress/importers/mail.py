"""A saved message, or a whole mbox of them, as the texts and files that it carries."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from email import policy
from email.contentmanager import raw_data_manager
from email.message import Message
from itertools import pairwise
from typing import NamedTuple, cast

from zinepress.files.encoding import Saved, decode
from zinepress.files.prose.characters import plain_characters
from zinepress.importers.lines import LONGEST_LINE
from zinepress.model.problems import Place, Problem, Refusal, refusal

MOST_PARTS = 200
_ENVELOPE = re.compile(rb"^From \S+ +\w{3},? [^\n]*\n(?=[\w-]+:)", re.MULTILINE)
_HEADER = re.compile(rb"[A-Za-z][\w-]*:")
_SIGNS = re.compile(rb"^(from|to|date|subject|received|mime-version|content-type):", re.I | re.M)
# A paste may run straight on from its headers, which would then swallow such lines.
_OF_A_REPORT = re.compile(rb"^(gm|zine|variant|game|result|austria|england):", re.I | re.M)


class Part(NamedTuple):
    line: int
    """Where it starts in the file."""
    content: str | bytes
    """Text, or the bytes of an attached file."""
    name: str = ""
    subject: str = ""
    warnings: tuple[Problem, ...] = ()
    """About the text's encoding, with lines counted from its own start."""


def is_mail(data: bytes) -> bool:
    head = re.split(rb"\r?\n\r?\n", data[:50_000], maxsplit=1)[0]
    is_headed = _HEADER.match(head) and all(
        _HEADER.match(line) or line.startswith((b" ", b"\t")) for line in head.splitlines()[:-1]
    )
    if _OF_A_REPORT.search(head):
        return False
    return bool(_ENVELOPE.match(data[:2000]) or (is_headed and len(_SIGNS.findall(head)) > 1))


def mail_parts(data: bytes, file: str) -> Iterator[Part]:
    starts = [envelope.start() for envelope in _ENVELOPE.finditer(data)]
    line = 1
    for start, end in pairwise([0, *(start for start in starts if start), len(data)]):
        raw = data[start:end]
        if len(re.findall(rb"(?im)^content-type:", raw)) > MOST_PARTS:
            message = f"This message has over {MOST_PARTS} parts. Save the report by itself."
            raise refusal("too-large", message, Place(file, line))
        yield from _parts(raw, line)
        line += raw.count(b"\n")


def _parts(raw: bytes, line: int) -> Iterator[Part]:
    message = email.message_from_bytes(raw)
    subject, offset = _header(message.get("subject", "")), 0
    for part in _leaves(message):
        payload = part.get_payload(decode=True)
        if not isinstance(payload, bytes) or not payload.strip():
            continue
        # The body is found by its first line as sent, which is after a blank one.
        sent = str(part.get_payload()).partition("\n")[0][:40].encode("ascii", "replace")
        sent = sent.partition(b"?")[0]
        body = re.compile(rb"\n\r?\n(?=" + re.escape(sent) + b")").search(raw, offset)
        if body:
            offset = body.end()
        at = line + raw.count(b"\n", 0, offset)
        name = _header(part.get_filename() or "")
        if part.get_content_maintype() == "text" and not name:
            yield _text_part(part, at, subject)
            subject = ""
        else:
            yield Part(at, payload, name or part.get_content_type())
    if subject:
        yield Part(line + 1, "", subject=subject)


def _leaves(message: Message) -> Iterator[Message]:
    parts = message.get_payload()
    if not isinstance(parts, list):
        yield message
        return
    inner = [part for part in parts if isinstance(part, Message)]
    if message.get_content_subtype() == "alternative":
        # The plain twin of a table has often lost its empty cells.
        tables = [part for part in inner if any(map(_has_a_table, part.walk()))]
        inner = (tables or inner)[:1]
    for part in inner:
        yield from _leaves(part)


def _has_a_table(part: Message) -> bool:
    payload = part.get_payload(decode=True)
    return isinstance(payload, bytes) and payload.lower().count(b"<td") > 10


def _header(value: object) -> str:
    return " ".join(policy.default.header_factory("subject", str(value)[:LONGEST_LINE]).split())


def part_text(part: Message, file: str) -> Saved:
    # A part with no charset, or one that its bytes belie, is as any other file.
    with suppress(LookupError, ValueError):
        text = raw_data_manager.get_content(part, errors="strict")
        # Mail that is labelled Latin-1 often has the quotes of Windows, which this puts right.
        return Saved(re.sub("[\x80-\x9f\ufeff]", lambda odd: plain_characters(odd[0]), text))
    return decode(cast(bytes, part.get_payload(decode=True)), file)


def _text_part(part: Message, line: int, subject: str) -> Part:
    try:
        saved = part_text(part, "")
    except Refusal as refused:
        # One damaged message must not cost the rest of an mbox.
        return Part(line, "", subject=subject, warnings=refused.problems)
    return Part(line, saved.text, subject=subject, warnings=saved.warnings)
