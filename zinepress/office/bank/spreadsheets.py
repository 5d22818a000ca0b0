"""A catalogue of variants, from a spreadsheet with a row for each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zinepress.files.sheets import Row, Sheet, read_sheets
from zinepress.model.problems import Place, Problem, Refusal, error, refusal, warning
from zinepress.office.bank.accessions import Facts, read_fact, read_number

_HEADS = {
    "number": "number, no, designator, code, catalogue number, catalog number, cat no, navb, "
    "navbn, navb number, arda number",
    "category": "category, cat, sub category, subcategory",
    "name": "name, variant, title, variant name",
    "designer": "designer, designers, author, authors, by, designed by",
    "year": "year, published, date",
    "source": "source, zine, published in",
    "players": "players, pl, no of players, number of players",
    "centres": "centres, centers, sc, scs, supply centres, supply centers",
    "powers": "powers",
    "first_year": "first year",
    "rules": "rules, rules file",
    "map": "map, map file",
    "sheets": "sheets, sh",
    "copy": "copy, held, status",
    "public": "public",
    "provisional": "provisional",
    "gunboat": "gunboat",
    "note": "note, notes, remarks, comments",
}
_KEYS = {head: key for key, heads in _HEADS.items() for head in heads.split(", ")}
_BLANKS = ("", "?", "-", "--", "–", "—", "n/a", "unknown")
_YES, _NO = ("y", "yes", "true", "x", "1", "✓", "✔"), ("n", "no", "false", "0")
_FLAGS = ("public", "provisional", "gunboat")
_FIGURES = ("year", "players", "centres", "first_year", "sheets")
_ROWS_ABOVE_HEADS = 10


class Listed(NamedTuple):
    place: Place
    number: str
    """A designator, or only a sub-category's letters."""
    facts: Facts


def read_catalogue(data: bytes, file: str) -> tuple[list[Listed], list[Problem]]:
    rows: list[Listed] = []
    problems: list[Problem] = []
    passed_over = []
    for sheet in read_sheets(data, file):
        problems += sheet.encoding_warnings
        heads = next(filter(_are_heads, sheet.rows[:_ROWS_ABOVE_HEADS]), None)
        if heads and not sheet.formatting.is_hidden:
            rows += _rows(sheet, heads, file, problems)
        else:
            passed_over.append(sheet.name)
    if any(problem.is_error for problem in problems):
        # A column that was not read may be the cause.
        raise Refusal(*problems)
    if not rows:
        message = "No variants were found. Head one column number and another name, above the rows."
        raise refusal("no-columns", message, Place(file))
    for name in passed_over:
        message = f"The sheet {name} is hidden or has no catalogue's heads, so it was not read."
        problems.append(warning("sheet-unread", Place(file), message))
    return rows, problems


def _key(head: str) -> str | None:
    return _KEYS.get(" ".join(re.findall("[a-z]+", head.lower().replace("(s)", ""))))


def _are_heads(row: Row) -> bool:
    keys = set(map(_key, row.cells))
    return "name" in keys and bool(keys & {"number", "category"})


def _rows(sheet: Sheet, heads: Row, file: str, problems: list[Problem]) -> Iterator[Listed]:
    columns: dict[str, int] = {}
    below = [row for row in sheet.rows if row.line > heads.line and row.cells != heads.cells]
    for column in range(max(len(row.cells) for row in (heads, *below))):
        key = _key(heads.cell(column))
        if key and key not in columns:
            columns[key] = column
        elif any(row.cell(column) for row in below):
            message = (
                f"The column {heads.cell(column) or column + 1} was not read. "
                f"The heads that are read, once each, are: {', '.join(_HEADS)}."
            )
            problems.append(warning("column-unread", Place(file, heads.line), message))
    for row in below:
        place = Place(file, row.line)
        cells = {
            key: row.cell(n) for key, n in columns.items() if row.cell(n).lower() not in _BLANKS
        }
        if _is_heading(cells):
            message = f"{' '.join(cells.values())} was taken for a heading, and not for a variant."
            problems.append(warning("row-unread", place, message))
            continue
        try:
            if cells:
                yield _listed(place, cells)
        except ValueError as fault:
            on_sheet = f"On the sheet {sheet.name}: " if sheet.name else ""
            problems.append(error("bad-value", place, f"{on_sheet}{fault}"))


def _is_heading(cells: dict[str, str]) -> bool:
    """Says whether a row has only words, where a number or a category belongs."""
    is_alone = cells.keys() in ({"number"}, {"category"})
    return is_alone and any(re.search("[A-Za-z]{4}", text) for text in cells.values())


def _listed(place: Place, cells: dict[str, str]) -> Listed:
    category = cells.pop("category", "")
    typed = cells.pop("number", category)
    if not typed:
        raise ValueError("This row has no number. Give one, or a sub-category's two letters.")
    number, facts = read_number(category + typed if typed.isdecimal() else typed)
    for key, text in cells.items():
        try:
            value = _value(key, text)
        except ValueError as fault:
            raise ValueError(f"Under {key}, {fault}") from None
        if value:
            facts[key] = value
    return Listed(place, number, facts)


def _value(key: str, text: str) -> object:
    if re.fullmatch(r"#[A-Z/0]+[!?A]", text):
        raise ValueError(f"{text} is a formula's error. Mend the cell, or empty it.")
    if key in (*_FLAGS, "copy") and text.lower() in (*_YES, *_NO):
        return text.lower() in _YES and ("held" if key == "copy" else True)
    if key == "year" and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return read_fact(key, text[:4])
    if key in ("rules", "map") and "." not in text:
        raise ValueError(f"{text} is not a file's name. Give one in registry/bank/, as hn03.pdf.")
    return read_fact(key, text.removesuffix(".0") if key in _FIGURES else text)
