"""Finding a subscriber list's header, and what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zinepress.files.sheets import Row, Sheet, visible_and_hidden
from zinepress.files.workbooks import Formatting
from zinepress.model.names import unaccented
from zinepress.model.phrases import AsTyped
from zinepress.model.problems import Place, Problem, error, nearest, refusal, suggest, warning

AS_ACCOUNT = AsTyped("in a column headed account", "in the field “Account”")

# Each column's own name comes first.
_HEADS = (
    "name, full name, reader, reader name, subscriber, subscriber name, recipient",
    "first name, first, forename, given name",
    "last name, last, surname, family name",
    "address, addr, street, street address, postal address, mailing address, full address, "
    "address line, line, company, organisation, organization, care of, c/o, po box, apartment, "
    "apt, flat, suite, unit",
    "city, town, town/city, city/town, post town, locality, suburb",
    "state, province, county, region, state/province",
    "postcode, postal code, zip, zip code, zip/postcode, zip/postal code, plz",
    "country, country code, country/region, nation",
    "email, email address",
    "delivery, format, medium, via, by, delivery method, paper or email, paper/email, send by",
    "status, type, kind, terms, basis, sub type, subscription type, sub status",
    "trade, trades, trader",
    "free, free copy, comp, complimentary",
    "office",
    "last issue, expires, expiry, paid through, paid to, sub ends, sub expires, final issue",
    "balance, opening balance, credit",
    "account",
    "zine, zines",
)
_NOT_OURS = ("", "id", "no", "number", "note", "notes", "comment", "comments", "phone", "telephone")
_SHEET_NAMES = ("subscribers", "readers")


def _key(head: str) -> str:
    """Less case, spacing, a unit in brackets, and the number of Address 2."""
    return re.sub(r"\(.*\)|[\W\d_]", "", unaccented(head).casefold())


_COLUMNS = {_key(head): heads.split(", ")[0] for heads in _HEADS for head in heads.split(", ")}


def column_of(head: str) -> str:
    return "" if head.startswith("#") else _COLUMNS.get(_key(head), "")


class Listing(NamedTuple):
    header: Row
    columns: dict[str, list[int]]
    above: Sequence[Row]
    rows: Sequence[Row]
    formatting: Formatting
    merged: dict[tuple[int, int], tuple[int, int]]
    """The cells that repeat a merged cell's text, each with the cell that holds it."""
    hidden_lists: Sequence[str] = ()
    """The names of hidden sheets that hold a list too."""

    def cells(self, row: Row, column: str) -> list[str]:
        return [row.cell(n) for n in self.columns.get(column, ())]

    def number_format(self, row: Row, column: str) -> str:
        return self.formatting.number_formats.get((row.line, self.columns[column][0]), "")

    def problems(self, file: str) -> Iterator[Problem]:
        for name in self.hidden_lists:
            message = (
                f"The hidden sheet {name} holds a list too, and is not read. If it is the right "
                "one, unhide it. If it is an old one, move it to another workbook."
            )
            yield warning("hidden-sheet", Place(file), message)
        place, heads = Place(file, self.header.line), self.header.cells
        for column, found in self.columns.items():
            if len(found) > 1 and column != "address":
                one, other = (heads[n] for n in found[:2])
                message = f"The columns {one} and {other} both give the {column}. Rename one."
                yield error("repeated-column", place, message)
        for head in heads:
            if _key(head) not in (*_COLUMNS, *_NOT_OURS) and not head.startswith("#"):
                guess = nearest(head, _COLUMNS.values())
                taken = self.columns.keys() - {"address"}
                remedy = f"{suggest(head, _COLUMNS.values(), taken)} " if guess else ""
                message = (
                    f"The column {head} is not read. {remedy}"
                    "If it is for your own use, start its head with a #."
                )
                yield warning("unread-column", place, message)
        for row in self.above:
            if _filled(row) >= max(2, _filled(self.header) // 2):
                message = "This row is above the header and is not read. Move it if it is a reader."
                yield warning("unread-row", Place(file, row.line), message)


def _filled(row: Row) -> int:
    return sum(1 for cell in row.cells if cell)


def find_listing(sheets: Sequence[Sheet], file: str) -> Listing:
    found, hidden = map(_listings, visible_and_hidden(sheets))
    if hidden and not found:
        message = f"The only list here is on the hidden sheet {' and '.join(hidden)}. Unhide it."
        raise refusal("hidden-sheet", message, Place(file))
    chosen = [name for name in found if name.strip().lower() in _SHEET_NAMES] or list(found)
    if not chosen:
        message = (
            "No row here heads the columns. Start the list with one that has name, and address "
            "or email."
        )
        raise refusal("no-header", message, Place(file))
    if len(chosen) > 1:
        message = (
            f"The sheets {' and '.join(chosen)} each hold a list. "
            "Put all your readers on one, and name it Subscribers."
        )
        raise refusal("two-lists", message, Place(file))
    return found[chosen[0]]._replace(hidden_lists=list(hidden))


def _listings(sheets: Sequence[Sheet]) -> dict[str, Listing]:
    listings = {sheet.name: _listing(sheet) for sheet in sheets}
    return {name: listing for name, listing in listings.items() if listing}


def _listing(sheet: Sheet) -> Listing | None:
    rows, merged = sheet.rows, sheet.formatting.merged_from_above()
    for n, row in enumerate(rows):
        columns = defaultdict(list)
        for position, head in enumerate(row.cells):
            if column_of(head):
                columns[column_of(head)].append(position)
        names = columns.get("name") or columns.get("last name")
        if not names or not columns.keys() & {"address", "email"}:
            continue
        # Of a header two rows deep, the lower row names the columns.
        if n + 1 < len(rows) and (rows[n + 1].line, names[0]) in merged:
            continue
        header_top, _ = merged.get((row.line, names[0]), (row.line, 0))
        above = [earlier for earlier in rows[:n] if earlier.line < header_top]
        return Listing(row, dict(columns), above, rows[n + 1 :], sheet.formatting, merged)
    return None
