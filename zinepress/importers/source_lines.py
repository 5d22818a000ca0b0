"""A file of any format as lines to be read by eye, numbered as the importers number them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zinepress.files.encoding import decode
from zinepress.files.sheets import read_sheets, visible_and_hidden
from zinepress.files.workbooks import is_workbook
from zinepress.importers.mail import is_mail, mail_parts
from zinepress.importers.records import Remark
from zinepress.importers.webpage import is_page, page_lines


class SourceLine(NamedTuple):
    number: int
    text: str
    is_unused: bool = False


def source_lines(data: bytes, file: str, unused: Iterable[Remark]) -> list[SourceLine]:
    """Returns a readable file's lines, with the unused ones marked. None of those is left out."""
    lines = [SourceLine(*line) for line in _numbered(data, file)]
    times = Counter(line.number for line in lines if line.text.strip())
    by_number = {line.number: n for n, line in enumerate(lines) if line.text.strip()}
    by_words = {(line.number, *line.text.split()): n for n, line in enumerate(lines)}
    has_parts = is_mail(data) or is_workbook(data)
    for number, text in unused:
        place = by_words.get((number, *text.split()))
        if place is None and times[number] == 1:
            # The importer tidies a line before it reads it. An attachment's has no line at all.
            place = by_number[number]
            if has_parts and _letters(lines[place].text) not in _letters(text):
                place = None
        if place is None:
            lines.append(SourceLine(number, text, is_unused=True))
        else:
            lines[place] = lines[place]._replace(is_unused=True)
    return lines


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _numbered(data: bytes, file: str) -> Iterator[tuple[int, str]]:
    if is_mail(data):
        for part in mail_parts(data, file):
            if part.subject:
                yield max(part.line - 1, 1), f"Subject: {part.subject}"
            if isinstance(part.content, bytes):
                yield part.line, f"The attachment {part.name}"
            else:
                yield from _of_text(part.content, part.line)
    elif is_workbook(data):
        for sheet in visible_and_hidden(read_sheets(data, file))[0]:
            yield from ((row.line, "\t".join(row.cells)) for row in sheet.rows)
    else:
        yield from _of_text(decode(data, file).text, 1)


def _of_text(text: str, first: int) -> Iterable[tuple[int, str]]:
    if is_page(text):
        return ((line.number, line.text) for line in page_lines(text, first))
    return enumerate(text.rstrip().split("\n"), first)
