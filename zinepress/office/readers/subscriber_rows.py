"""One row of the subscriber list to a reader."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from zinepress.desk.values import LONGEST_LINE
from zinepress.files.sheets import Row
from zinepress.files.workbooks import is_failed_formula
from zinepress.model.desk import Desk
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, suggest
from zinepress.model.terms import CENT, Terms, amount_of
from zinepress.office.readers.header import Listing
from zinepress.office.readers.mailboxes import mailbox
from zinepress.office.readers.postal_addresses import Address, AddressCells, read_address
from zinepress.office.readers.readers import Reader, Status

_FLOAT = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?(?:[Ee]-[0-9]{1,2})?")
_NOISE = Decimal("1e-9")
_SHOWS_CENTS = re.compile(r"0\.00(?![0#%E])")
_SIGN_IN_FORMAT = re.compile(r"\[\$([^]-]+)|(?<!\[)([$£€¥])")
_NEVER_SHARED = ("name", "balance")


def require_sound_cells(listing: Listing, row: Row) -> None:
    """Raises ValueError for a failed formula, or a merged cell that two readers cannot share."""
    for column, position in _positions(listing):
        text, head = row.cell(position), listing.header.cell(position)
        source = listing.merged.get((row.line, position))
        if (row.line, position) in listing.formatting.error_cells or is_failed_formula(text):
            raise ValueError(
                f"{text} under {head} is a spreadsheet's mark for a value that it could not "
                "work out or show. Mend the formula, or type the value."
            )
        if text and source and column in _NEVER_SHARED and source[0] > listing.header.line:
            raise ValueError(
                f"{text} under {head} is merged with line {source[0]}, so it would count twice. "
                f"Give each reader one row, with a {column} of his own."
            )


def _positions(listing: Listing) -> Iterator[tuple[str, int]]:
    for column, positions in listing.columns.items():
        yield from ((column, position) for position in positions)


def read_balance(text: str, number_format: str, currency: str) -> Decimal:
    """Returns a balance as the sheet shows it, without the noise of a formula's arithmetic.

    `number_format` is empty unless the cell is a workbook's and holds a number.
    """
    figure = text.replace(",", ".")
    # To three places, as in 1.000, it may be thousands.
    if _FLOAT.fullmatch(figure) and (number_format or not re.search(r"\.[0-9]{3}$", figure)):
        exact = Decimal(figure)
        cents = exact.quantize(CENT, ROUND_HALF_UP) + 0  # Adding turns -0.00 into 0.00.
        if abs(exact - cents) < _NOISE or _SHOWS_CENTS.search(number_format):
            text = str(cents)
    sign = _SIGN_IN_FORMAT.search(number_format)
    return amount_of(f"{sign[1] or sign[2]}{text}" if sign else text, currency)


_STATUSES: dict[Status, tuple[str, ...]] = {
    "pays": ("paid", "paying", "sub", "subscriber", "subscription", "active"),
    "trade": ("trades", "trader"),
    "free": ("office", "complimentary", "comp"),
    "stopped": ("lapsed", "cancelled", "canceled", "expired", "inactive"),
}
_DELIVERIES = {
    "paper": ("post", "postal", "print", "mail", "snail mail", "hard copy", "printed"),
    "email": ("e-mail", "pdf", "electronic", "digital"),
    "both": (),
}
# Control characters, and marks that a paste from the web leaves behind.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
)
_TICKS = ("yes", "y", "x", "true", "1", "✓", "✔")
_BLANKS = ("", "-", "–", "—", "n/a", "none")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
_LONGEST_NAME = 200


def reader_rows(listing: Listing, file: str, desk: Desk) -> Iterator["ReaderRow"]:
    """Yields the rows that are meant as readers: not remarks, totals or the header again."""
    for row in listing.rows:
        is_remark = len(row.cells) == 1 and re.match("#|[-=_]{3,}$", row.cells[0])
        if is_remark or row.cells == listing.header.cells:
            continue
        reader_row = ReaderRow(listing, row, Place(file, row.line), desk)
        if not reader_row.is_a_total():
            yield reader_row


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))


class ReaderRow:
    def __init__(self, listing: Listing, row: Row, place: Place, desk: Desk) -> None:
        self.listing, self.place, self.desk = listing, place, desk
        cells = (unicodedata.normalize("NFC", _UNSEEN.sub("", cell)) for cell in row.cells)
        self.row = row._replace(cells=tuple(cells))
        self.warnings: list[str] = []

    def cell(self, column: str) -> str:
        return " ".join(" ".join(self.listing.cells(self.row, column)).split())

    def reader(self) -> Reader:
        self._require_heads()
        require_sound_cells(self.listing, self.row)
        name = self.name()
        zines = frozenset(self.zines())
        status, office = self._status(zines)
        address, email = self._last_known(name) if status == "stopped" else self._delivery(name)
        return Reader(
            self.place,
            name,
            self.account(),
            address,
            email,
            status,
            office,
            self.last_issue(),
            self._balance(zines),
            zines,
        )

    def account(self) -> str:
        return (self.cell("account") or self.name()).replace("|", "/")

    def _require_heads(self) -> None:
        for n, cell in enumerate(self.row.cells):
            if cell and not self.listing.header.cell(n) and (n or not cell.isdigit()):
                raise ValueError(
                    f'"{cell.splitlines()[0]}" is in a column that has no head. Give the column '
                    'one; or, if a comma has split an address, put the address in "quotes".'
                )

    def name(self) -> str:
        first, last, whole = map(self.cell, ("first name", "last name", "name"))
        # Beside one of the other two, a column headed Name holds the rest of it.
        if _words(f"{first} {last}") <= _words(whole):
            name = whole
        else:
            name = f"{first or whole} {last or whole}".strip()
        if not name:
            raise ValueError("This row has no name. Give it one, or take the row out.")
        if len(name) > _LONGEST_NAME:
            raise ValueError(f"This name runs past {_LONGEST_NAME} characters. Shorten it.")
        return name

    def zines(self) -> Iterator[str]:
        known = {fold(zine.title): name for name, zine in self.desk.zines.items()}
        known |= {fold(name): name for name in self.desk.zines}
        cell = self.cell("zine")
        if fold(cell) in known:
            yield known[fold(cell)]
        elif fold(cell) != "all":
            for typed in filter(None, map(str.strip, re.split("[,;/+]", cell))):
                if fold(typed) not in known:
                    raise ValueError(f"There is no zine {typed}. {suggest(typed, self.desk.zines)}")
                yield known[fold(typed)]

    def _typed_status(self) -> str:
        """Some lists have a column to tick for each status."""
        said = [self.cell("status")] if self.cell("status") else []
        for column in ("trade", "free"):
            tick = fold(self.cell(column))
            if tick in _TICKS:
                said.append(column)
            elif tick not in (*_BLANKS, "no", "n", "false", "0"):
                raise ValueError(f"{self.cell(column)} under {column} is not yes or no. Write one.")
        if any(fold(each) in ("stopped", *_STATUSES["stopped"]) for each in said):
            return "stopped"
        if len(set(map(fold, said))) > 1:
            raise ValueError(f"This row says both {said[0]} and {said[1]}. Keep one.")
        return "".join(said[:1])

    def is_a_total(self) -> bool:
        words = [cell for cell in self.row.cells if re.search(r"[^\W\d]", cell)]
        return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))

    def _filled(self, column: str) -> str:
        return "" if fold(self.cell(column)) in _BLANKS else self.cell(column)

    def _status(self, zines: frozenset[str]) -> tuple[Status, str]:
        typed, office = self._typed_status(), self.cell("office")
        for status, words in _STATUSES.items():
            if fold(typed) in (status, *words) and not (office and status == "free"):
                return status, office
        if not (typed or office):
            return "pays", ""
        offices = [held for terms in self._terms(zines) for held in terms.free_to]
        is_listed = any(f" {fold(office or typed)} " in f" {fold(held)} " for held in offices)
        if not office and is_listed and len(typed) > len("the"):
            return "free", typed
        if fold(typed) not in ("", "free", *_STATUSES["free"]):
            raise ValueError(f"{typed} is not a status. {suggest(typed, _STATUSES)}")
        if not typed and not is_listed:
            self.warnings.append(
                Phrase(
                    "{} is not under {free_to} in the zine's terms, yet its holder gets a free "
                    "copy. Add it there, or give the row the status free or pays."
                ).format(office)
            )
        return "free", office

    def _terms(self, zines: frozenset[str]) -> list[Terms]:
        taken = (self.desk.zines[name] for name in sorted(zines or self.desk.zines))
        return [zine.terms for zine in taken if zine.terms]

    def _balance(self, zines: frozenset[str]) -> Decimal | None:
        typed = self._filled("balance")
        if not typed:
            return None
        currency = next(iter(self._terms(zines)), Terms()).currency
        return read_balance(typed, self.listing.number_format(self.row, "balance"), currency)

    def _last_known(self, name: str) -> tuple[Address | None, str]:
        """Nothing is sent to a stopped reader, so no fault in his address stops a mailing."""
        warnings = list(self.warnings)
        try:
            return self._delivery(name)
        except ValueError:
            return None, ""
        finally:
            self.warnings = warnings

    def _delivery(self, name: str) -> tuple[Address | None, str]:
        street = self.listing.cells(self.row, "address")
        typed = AddressCells(street, *map(self.cell, ("city", "state", "postcode", "country")))
        has_address, email = any((*street, typed.town, typed.postcode)), self._filled("email")
        if len("".join((*street, *typed[1:], email))) > LONGEST_LINE:
            raise ValueError(f"{name}'s address runs past {LONGEST_LINE} characters. Shorten it.")
        asked = fold(self.cell("delivery")) or ("email" if email and not has_address else "paper")
        by = next((way for way, words in _DELIVERIES.items() if asked in (way, *words)), None)
        if by is None:
            raise ValueError(f"{asked} is not a way of delivery. {suggest(asked, _DELIVERIES)}")
        if by != "email" and not has_address:
            raise ValueError(f"{name} has no address. Give one, or the status stopped.")
        if by != "paper" and not email:
            raise ValueError(f"{name} takes e-mail, but has no e-mail address. Give one.")
        address = None
        if by != "email":
            try:
                address, warnings = read_address(typed, self.desk.post.country)
            except ValueError as fault:
                raise ValueError(f"{name}: {fault}") from None
            self.warnings += warnings
        return address, "" if by == "paper" else mailbox(email)

    def last_issue(self) -> str:
        typed = re.sub(r"(?<=[0-9])[.,]0+$", "", self._filled("last issue"))  # Saved as a decimal.
        number = re.fullmatch(r"(?:#|no\.?|issue)? ?#?([0-9]{1,5}(?:\.[0-9]+)?[a-z]?)", typed, re.I)
        if typed and not number:
            raise ValueError(f"{typed} is not the number of a last issue. Write it as 24.")
        return number[1] if number else ""
