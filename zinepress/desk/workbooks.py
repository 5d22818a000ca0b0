"""An xlsx workbook's cells, as the sheet shows them.

openpyxl takes seconds to build the cells of a long history, so we walk the XML ourselves and
ask it only about number formats and dates.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from zinepress.model.numbers import letters_to_serial
from zinepress.model.problems import Place, Refusal, refusal

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 5_000_000
Records = Iterator[tuple[int, list[str]]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(ArithmeticError, EOFError, LookupError, OSError, RuntimeError, ValueError),
    *(ElementTree.ParseError, zipfile.BadZipFile, zlib.error),
)
_ESCAPE = re.compile("_x(00[0-9A-F]{2})_")
_LAST_DAY = 2_900_000
_PADDED = re.compile(r"0[0 -]*0")
_RESAVE = "Save it again as an Excel workbook (.xlsx) with no password, or as CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, file: str) -> list[tuple[str, Records]]:
    """Each sheet's name, with the number and the cells of each of its rows."""
    if data.startswith(_OLD_EXCEL):
        message = f"This is in an old Office format, or is locked. {_RESAVE}"
        raise refusal("unreadable", message, Place(file))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [(name, iter(rows)) for name, rows in _Workbook(archive, file).sheets()]
    except _DAMAGE:
        message = f"This is not an xlsx workbook, or it is damaged. {_RESAVE}"
        raise refusal("unreadable", message, Place(file)) from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, file: str) -> None:
        self.archive, self.file = archive, file
        self.unpacked = self.tags = self.cells = self.letters = 0
        # zipfile never unpacks more than a part declares.
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise self._too_large()
        self.book = self._xml("xl/workbook.xml")
        self.links = list(self._xml("xl/_rels/workbook.xml.rels"))
        self.strings = [_text(item) for item in self._linked("sharedStrings")]
        styles = self._linked("styles")
        own = {each.get("numFmtId"): each for each in styles.iterfind("{*}numFmts/*")}
        self.formats = [
            own[name].get("formatCode", "") if name in own else int(name)
            for name in (each.get("numFmtId", "0") for each in styles.iterfind("{*}cellXfs/*"))
        ]
        settings = self.book.find("{*}workbookPr")
        self.from_1904 = settings is not None and settings.get("date1904") in ("1", "true")

    def sheets(self) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
        links = {link.get("Id"): link for link in self.links}
        for sheet in self.book.iterfind("{*}sheets/*"):
            link = links[{key.rpartition("}")[2]: v for key, v in sheet.items()}["id"]]
            rows, line = [], 0
            for row in self._xml(_target(link)).iterfind("{*}sheetData/*"):
                line = int(row.get("r", line + 1))
                rows.append((line, self._row(row, line)))
            yield sheet.get("name", ""), rows

    def _xml(self, name: str) -> Element:
        xml = self.archive.read(name)
        self.unpacked += len(xml)
        self.tags += xml.count(b"<")
        if self.unpacked > LARGEST_UNPACKED or self.tags > 2 * MOST_CELLS:
            raise self._too_large()
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("No spreadsheet declares entities, and they can expand for ever.")
        return ElementTree.fromstring(xml)

    def _linked(self, kind: str) -> Element:
        links = [link for link in self.links if link.get("Type", "").endswith(f"/{kind}")]
        return self._xml(_target(links[0])) if links else Element(kind)

    def _row(self, row: Element, line: int) -> list[str]:
        cells: list[str] = []
        column = -1
        for cell in row:
            name = cell.get("r")
            column = _column(name.rstrip("0123456789")) if name else column + 1
            if len(cell) and (text := self._shown(cell, line)):
                cells += [""] * (column - len(cells))
                cells.append(text)
                self.letters += len(text)
        self.cells += len(cells)
        if self.cells > MOST_CELLS or self.letters > LARGEST_UNPACKED:
            raise self._too_large()
        return cells

    def _shown(self, cell: Element, line: int) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return _text(cell[-1])
        value = next((part.text for part in cell if part.tag.endswith("}v")), None)
        if not value:
            if kind != "str" and cell[0].tag.endswith("}f"):
                message = (
                    f"The formula in cell {cell.get('r')} was saved without its value. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
                raise refusal("unreadable", message, Place(self.file, line))
            return ""
        if kind == "s":
            return self.strings[int(value)]
        if kind == "n":
            style = self.formats[int(cell.get("s", 0))] if self.formats else 0
            return _number(value, style, self.from_1904)
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        return value.removesuffix("Z").removesuffix("T00:00:00") if kind == "d" else value

    def _too_large(self) -> Refusal:
        message = (
            f"This workbook unpacks to over {LARGEST_UNPACKED // 1_000_000} MB, or has over "
            f"{MOST_CELLS:,} cells. Copy the rows that matter into a new one."
        )
        return refusal("too-large", message, Place(self.file))


def _target(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return letters_to_serial(letters) - 1


def _text(item: Element) -> str:
    """Text may come in runs of different styles, and with a hidden guide to its sound."""
    text = ""
    for part in item:
        if part.tag.endswith("}t"):
            text += part.text or ""
        elif part.tag.endswith("}r"):
            text += part.findtext("{*}t", "")
    if "_x" in text:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=4096)
def _number(value: str, style: str | int, from_1904: bool) -> str:
    """`style` is a number format, or the index of a built-in one."""
    if not style:
        return _figure(float(value), "")
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    style = style[:255] if isinstance(style, str) else BUILTIN_FORMATS.get(style, "")
    if not (is_date_format(style) and 0 <= float(value) < _LAST_DAY):
        return _figure(float(value), style)
    moment = from_excel(float(value), MAC_EPOCH if from_1904 else WINDOWS_EPOCH)
    if not isinstance(moment, datetime) or moment.time() != time():
        return str(moment)
    has_day = "d" in re.sub(r"\[[^][]*\]", "", style).lower()
    return moment.isoformat()[: 10 if has_day else 7]


def _figure(number: float, style: str) -> str:
    """Zeros that the format adds are kept. No digit is ever rounded away."""
    text = format(Decimal(f"{number:.15g}"), "f")
    style = re.sub(r'["\\]', "", style.partition(";")[0])
    if text.isdigit() and _PADDED.fullmatch(style) and len(text) <= style.count("0"):
        digits = iter(text.zfill(style.count("0")))
        return "".join(next(digits) if mark == "0" else mark for mark in style)
    if places := re.search(r"0\.(0+)(?!0*[%E])", style):
        whole, _, fraction = text.partition(".")
        return f"{whole}.{fraction.ljust(len(places[1]), '0')}"
    return text
