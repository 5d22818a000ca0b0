"""A contribution's file as an article: its prose, its title and author, and what was left out."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath
from typing import NamedTuple

from zinepress.files.encoding import decode
from zinepress.files.prose.characters import plain_characters
from zinepress.files.prose.parsing import parse_line
from zinepress.importers.articles import message
from zinepress.importers.articles.contribution import (
    LARGEST_ARTICLE,
    LARGEST_UNPACKED,
    Contribution,
    KeepPicture,
    Sender,
    TooLarge,
    require_few_letters,
    require_few_lines,
)
from zinepress.importers.articles.conversion import to_prose
from zinepress.importers.articles.page import soup_of
from zinepress.importers.articles.plain import plain_html
from zinepress.importers.articles.word import read_word
from zinepress.importers.mail import is_mail
from zinepress.model.problems import Place, Problem, printable, refusal

_AS_WORD = "save it as a Word document (.docx)"
_OTHER_KINDS = {
    (".pages",): "In Pages choose File, Export To, Word, and bring in the .docx.",
    (".zip",): "Open it, and bring in what it holds. From Pages, choose File, Export To, Word.",
    (".doc", ".rtf", ".odt", ".wpd", ".wps"): f"Open it in Word or LibreOffice, and {_AS_WORD}.",
    (".msg", ".mbox"): "In your mail program, save the one message as an .eml file.",
}
# Neither mammoth nor the mail parser has an exception of its own for what it does not expect.
_DAMAGE = (
    *(AttributeError, EOFError, LookupError, OSError, RuntimeError, SyntaxError, TypeError),
    *(ValueError, zipfile.BadZipFile, zlib.error),
)
_BYLINE = re.compile(r"(?i:by:?) ((?:[^\W\da-z][^\s,]*(?: (?:[a-z]{1,3} |& )?|$)){1,6})")
_RTF_PICTURE = re.compile(
    r"\\(?:png|jpeg)blip(?:\s*\\[a-z]+-?\d*+)*+\s*(?:\{\\\*\\blipuid[^{}]*\})?([0-9a-fA-F\s]++)\}"
)
_SURNAME_FIRST = re.compile(r"^([^\s,]+), (?!Jr|Sr|I[IV])([^,]+)$")
_GAP = re.compile(r"\s*([-=]{3,})?\s*")
_LONGEST_TITLE = 70


class Article(NamedTuple):
    title: str
    by: str
    prose: str
    left_out: list[str]
    may_leave_out: list[str]
    """Which of "quoted" and "signature" it has, as a mail."""
    warnings: tuple[Problem, ...]
    pages: str = ""
    """The PDF's name, if it is finished pages. Its prose is then only their words, to look over."""


class Wishes(NamedTuple):
    """What the editor has said of an article. An empty title or author is the file's own."""

    title: str = ""
    by: str = ""
    is_letter: bool = False
    leave_out: Collection[str] = ()
    is_unsigned: bool = False
    """Whether it has no author, whoever the file's properties name."""


@contextmanager
def _refusing(file: str) -> Iterator[None]:
    try:
        yield
    except TooLarge as limit:
        said = f"This {limit}. Divide it into parts, or make its pictures smaller."
        raise refusal("too-large", said, Place(file)) from None
    except _DAMAGE:
        remedy = f"Open it and {_AS_WORD} with no password, or ask for it again."
        said = f"This is damaged, locked or not what its name says. {remedy}"
        raise refusal("unreadable", said, Place(file)) from None


def _is_message(data: bytes, file: str) -> bool:
    return file.lower().endswith(".eml") or (is_mail(data) and b"@" in data[:50_000])


def attached_articles(data: bytes, file: str) -> list[tuple[str, bytes, Sender]]:
    """Returns the name, bytes and sender of each attached article, if the file is a mail."""
    with _refusing(file):
        is_read = len(data) <= LARGEST_ARTICLE and _is_message(data, file)
        return message.attached_articles(data) if is_read else []


def read_paste(html: str, rtf: str, keep: KeepPicture, first_note: int) -> tuple[str, list[str]]:
    """Word's HTML only names its pictures' files. The RTF beside it has them, in their order."""
    with _refusing(""):
        if max(len(html), len(rtf)) > LARGEST_UNPACKED:
            raise TooLarge(f"is over {LARGEST_UNPACKED // 1_000_000} MB")
        soup = soup_of(html)
        named = [str(image["src"]) for image in soup.select('img[src^="file:"]')]
        held = [bytes.fromhex(digits) for digits in _RTF_PICTURE.findall(rtf)]
        is_matched = len(named) == len(held) and not re.search(r"\\piccrop[lrtb][1-9]", rtf)
        pictures = dict(zip(named, held, strict=True)) if is_matched else {}
        prose, left_out = to_prose(soup, pictures, keep, first_note)
    return prose, list(dict.fromkeys(left_out))


def read_article(
    data: bytes, file: str, wishes: Wishes, keep: KeepPicture, sender: Sender | None = None
) -> Article:
    """`sender` is of the mail that it was attached to."""
    is_message = _is_message(data, file)
    with _refusing(file):
        found = _contribution(data, file)
        found, title, offered = _prose(found, is_message, wishes.leave_out, keep)
    prose, left_out = found.body, list(found.left_out)
    name, addresses = sender or found.sender
    # A file's properties may name whoever owned the computer.
    author = _line(_SURNAME_FIRST.sub(r"\2 \1", name or found.by))
    if (cleared := message.without_addresses(prose, addresses)) != prose:
        prose, left_out = cleared, [*left_out, "The sender's e-mail address"]
    named = message.without_addresses(found.title, addresses)
    subject = named if is_message else ""
    title, by, prose = _headed(prose, _line(subject or title), author, wishes)
    if by and (wishes.is_unsigned or wishes.by not in ("", by)):
        left_out.append(f"The line that names {by} as its author")
    if title and not is_message and _line(wishes.title) not in ("", title):
        left_out.append(f"Its own title, {title}")
    title, by = wishes.title or message.without_addresses(title, addresses), wishes.by or by
    title = title or named or title_from_name(file)
    left_out = [printable(one, 120) for one in dict.fromkeys(left_out)]
    by = "" if wishes.is_unsigned else _line(by or author)
    return Article(_line(title), by, prose, left_out, offered, found.warnings)


def title_from_name(file: str) -> str:
    # A mail program names a saved message for its sender's address.
    return _line(re.sub(r"\S*@\S*|[-_]", " ", PureWindowsPath(file).stem)) or "Untitled"


def _line(text: str) -> str:
    return " ".join(plain_characters(text).split())


def _contribution(data: bytes, file: str) -> Contribution:
    suffix = PureWindowsPath(file).suffix.lower()
    suffix = ".rtf" if data.startswith(b"{\\rtf") else suffix
    if len(data) > LARGEST_ARTICLE:
        raise TooLarge(f"is over {LARGEST_ARTICLE // 1_000_000} MB")
    for suffixes, remedy in _OTHER_KINDS.items():
        if suffix in suffixes:
            raise refusal("unreadable", f"A {suffix} file cannot be read. {remedy}", Place(file))
    if suffix == ".docx" or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_word(data)
    if _is_message(data, file):
        return message.read_message(data, file)
    saved = decode(data, file)
    is_html = suffix in (".html", ".htm") or re.match(r"(?i)\s*<(!doctype )?html", saved.text)
    return Contribution(saved.text, bool(is_html), warnings=saved.warnings)


def _prose(
    found: Contribution, is_message: bool, unwanted: Collection[str], keep: KeepPicture
) -> tuple[Contribution, str, list[str]]:
    """Returns it with prose for its body, a title that is marked as one, and what may go."""
    offered = set[str]()
    kinds = {"signature": message.SIGNATURE, "quoted": message.QUOTED} if is_message else {}

    def sifted(text: str) -> str:
        for what, pattern in kinds.items():
            # In a page, a quotation that no mail program marked is the writer's own.
            shorter = pattern.sub(lambda m: m[0] * (found.is_html and m[0][0] == ">"), f"{text}\n")
            if shorter != f"{text}\n":
                offered.add(what)
                text = shorter if what in unwanted else text
        return text

    plain = "" if found.is_html else plain_characters(found.body)
    require_few_letters(plain)
    require_few_lines(plain.count("\n"))
    soup = soup_of(found.body if found.is_html else plain_html(sifted(plain)))
    marked = soup.select_one("h1.title, p.title, p.MsoTitle")
    for address in found.pictures if is_message else ():
        if address not in found.body and soup.body:
            soup.body.append(soup.new_tag("p"))
            soup.body.find_all("p")[-1].append(soup.new_tag("img", src=address))
    title = marked.get_text() if marked and not marked.find("a", href=True) else ""
    named = soup.title.get_text() if soup.title else ""
    author = soup.select_one('meta[name="author" i]')
    found = found._replace(title=found.title or named)
    if author and not found.by:
        found = found._replace(by=str(author.get("content", "")))
    offered |= {what for what in kinds if message.sift(soup, what, what in unwanted)}
    prose, left_out = to_prose(soup, found.pictures, keep)
    prose = sifted(prose) if found.is_html else prose
    return found._replace(body=prose, left_out=(*found.left_out, *left_out)), title, sorted(offered)


def _headed(prose: str, title: str, author: str, wishes: Wishes) -> tuple[str, str, str]:
    """Returns the title, the byline's name and the rest, given what the file says they are."""
    lines = prose.strip("\n").split("\n")
    first = "" if wishes.is_letter else _title_line(lines, title)
    if first and first.casefold() == (title or first).casefold():
        rest = (
            "\n".join(lines[2:] if _GAP.fullmatch(lines[1]) else lines[1:]).strip("\n").split("\n")
        )
        # A line that only looks like a title stays, if he gives another.
        is_sure = title or lines[0].startswith("#") or _named(rest, author)
        if is_sure or _line(wishes.title) in ("", first):
            title, lines = title or first, rest
    by = _named(lines, author)
    return title, by, "\n".join(lines[1:] if by else lines).strip("\n").rstrip()


def _named(lines: list[str], author: str) -> str:
    """Returns the name in a first line that is a byline."""
    first = _words(lines[0]) if "".join(lines[1:]).strip() and "[^" not in lines[0] else ""
    byline = None if first.endswith(".") else _BYLINE.fullmatch(first)
    return byline[1] if byline else first if first == author else ""


def _title_line(lines: list[str], known: str) -> str:
    """Returns the words of a first line that stands apart, and is not the first of many heads."""
    first, words = lines[0], _words(lines[0])
    if not "".join(lines[2:]).strip() or re.search(r"\[\^|\]\(", first) or _BYLINE.fullmatch(words):
        return ""
    if words == known:
        return words
    if level := re.match("#+ ", first):
        is_alone = not any(line.startswith(level[0]) for line in lines[1:])
        return words if is_alone or _BYLINE.fullmatch(_words(lines[2])) else ""
    stands_apart = _GAP.fullmatch(lines[1]) or _BYLINE.fullmatch(_words(lines[1]))
    is_title = re.fullmatch(r"(?!Dear |Hi |Hello|[0-9]+\. )[\w\"“'‘].*[^.,:;]", words)
    return words if stands_apart and is_title and len(words) <= _LONGEST_TITLE else ""


def _words(line: str) -> str:
    return _line("".join(token.content for token in parse_line(re.sub("^#+ ", "", line))))
