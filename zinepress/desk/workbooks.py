"""An xlsx workbook's cells, as the sheet shows them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from zinepress.model.problems import Place, Refusal, refusal

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 5_000_000
Records = Iterator[tuple[int, list[str]]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNWORKED = re.compile(
    rb'<c r="([A-Z]+)([0-9]{1,7})"(?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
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
        _inspect(data, file)
        with warnings.catch_warnings(action="ignore"):  # Of styles that we do not need.
            return list(_sheets(data, file))
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever the damage happens to cause.
        message = f"This is not an xlsx workbook, or it is damaged. {_RESAVE}"
        raise refusal("unreadable", message, Place(file)) from None


def _inspect(data: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares.
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise _too_large(f"unpacks to over {LARGEST_UNPACKED // 1_000_000} MB", file)
        for part in parts:
            xml = archive.read(part) if part.filename.endswith(".xml") else b""
            if b"<!ENTITY" in xml:
                raise ValueError("No spreadsheet writes entities, and they can expand for ever.")
            if cell := _UNWORKED.search(xml):
                message = (
                    f"The formula in cell {(cell[1] + cell[2]).decode()} was saved without its "
                    "value. Open the workbook in a spreadsheet program and save it again."
                )
                raise refusal("unreadable", message, Place(file, int(cell[2])))


def _sheets(data: bytes, file: str) -> Iterator[tuple[str, Records]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    cells = 0
    sheets: list[Any] = book.worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs declare too few rows.
        records = []
        for line, row in enumerate(sheet.iter_rows(), 1):
            cells += len(row) or 1
            if cells > MOST_CELLS:
                raise _too_large(f"has over {MOST_CELLS:,} cells", file)
            if row:
                records.append((line, [_shown(cell) for cell in row]))
        yield sheet.title, iter(records)


def _too_large(fault: str, file: str) -> Refusal:
    message = f"This workbook {fault}. Copy the rows that matter into a new one."
    return refusal("too-large", message, Place(file))


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return text.replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")
        case bool(flag):
            return "TRUE" if flag else "FALSE"
        case int(number) | float(number):
            return _figure(number, cell.number_format or "")
        case datetime() as moment if moment.time() != time():
            return moment.isoformat(" ", "minutes")
        case date() as day:
            has_day = "d" in re.sub(r"\[[^][]*\]", "", cell.number_format).lower()
            return day.isoformat()[: 10 if has_day else 7]
        case other:
            return str(other)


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
