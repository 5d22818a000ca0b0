"""Finding a subscriber list's header, and what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zinepress.files.grids import IGNORE, Grid, Naming, TableKind
from zinepress.files.sheets import Row, Sheet, visible_and_hidden
from zinepress.files.workbooks import Formatting
from zinepress.model.names import unaccented
from zinepress.model.phrases import AsTyped, Phrase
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


class Readers(TableKind):
    name = "readers"
    needs = "a row of heads, with a column for the name, and one for the address or email"
    heads = dict.fromkeys(_COLUMNS.values(), "")
    may_repeat = (*heads, IGNORE)  # `Listing.problems` tells of these.

    def role_of(self, head: str) -> str:
        is_his_own = head.startswith("#") or (bool(head) and _key(head) in _NOT_OURS)
        return IGNORE if is_his_own else _COLUMNS.get(_key(head), "")

    def count_heads(self, cells: Sequence[str]) -> int:
        return sum(self.role_of(cell) not in ("", IGNORE) for cell in cells)

    def is_enough(self, roles: Sequence[str]) -> bool:
        return bool({*roles} & {"name", "last name"} and {*roles} & {"address", "email"})


class Listing(NamedTuple):
    """A sheet's header, the positions of the columns that are read, and the other rows."""

    grid: Grid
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
        for head in map(self.header.cell, self.grid.unsure):
            if head:
                guess = nearest(head, _COLUMNS.values())
                taken = self.columns.keys() - {"address"}
                remedy = f"{suggest(head, _COLUMNS.values(), taken)} " if guess else ""
                own = AsTyped(
                    "If it is for your own use, start its head with a #.",
                    "Say what it holds, under “Name the columns”.",
                )
                message = Phrase.of(f"The column {head} is not read. {remedy}", own)
                yield warning("unread-column", place, message)
        for row in self.above:
            if _filled(row) >= max(2, _filled(self.header) // 2):
                message = "This row is above the header and is not read. Move it if it is a reader."
                yield warning("unread-row", Place(file, row.line), message)


def _filled(row: Row) -> int:
    return sum(1 for cell in row.cells if cell)


def find_listing(sheets: Sequence[Sheet], file: str, naming: Naming) -> Listing:
    """Returns the one visible sheet that holds a subscriber list, or refuses."""
    visible, unseen = (
        {s.name: _listing(s, naming) for s in each} for each in visible_and_hidden(sheets)
    )
    found, hidden = (
        {name: one for name, one in each.items() if one.header.cells and one.grid.is_enough}
        for each in (visible, unseen)
    )
    if hidden and not found:
        message = f"The only list here is on the hidden sheet {' and '.join(hidden)}. Unhide it."
        raise refusal("hidden-sheet", message, Place(file))
    chosen = [name for name in found if name.strip().lower() in _SHEET_NAMES] or list(found)
    if not chosen:
        for listing in visible.values():
            if listing.header.cells:
                naming.note(listing.grid)
        message = f"No row here heads the columns. The list needs {Readers.needs}."
        raise refusal("no-header", message, Place(file))
    if len(chosen) > 1:
        message = (
            f"The sheets {' and '.join(chosen)} each hold a list. "
            "Put all your readers on one, and name it Subscribers."
        )
        raise refusal("two-lists", message, Place(file))
    naming.note(found[chosen[0]].grid)
    return found[chosen[0]]._replace(hidden_lists=list(hidden))


def _listing(sheet: Sheet, naming: Naming) -> Listing:
    grid, merged = naming.find(Readers(), sheet.rows), sheet.formatting.merged_from_above()
    columns = defaultdict(list)
    for position, role in enumerate(grid.roles):
        if role not in ("", IGNORE):
            columns[role].append(position)
    line = grid.heads.line
    top = min((merged[at][0] for at in merged if at[0] == line), default=line)
    above = [row for row in grid.above if row.line < top]
    return Listing(grid, grid.heads, dict(columns), above, grid.rows, sheet.formatting, merged)
