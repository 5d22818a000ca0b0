"""Rows of the accounts, as a table for a reader or as JSON for a script."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from zinepress.issues.edition.blocks import Block, Note, Row, Table, columns
from zinepress.model.problems import Problem
from zinepress.model.terms import money
from zinepress.office.accounts.accounts_file import AccountEntry

_FIGURES = ("entry", "amount", "balance", "price", "issues_left")


class MoneyTable(NamedTuple):
    name: str
    rows: Sequence[Mapping[str, object]]
    """By their JSON keys, which also head the table."""
    currency: str
    warnings: Sequence[Problem]
    summary: str

    def blocks(self) -> list[Block]:
        """Returns the table without its empty columns, and then the summary."""
        all_keys = self.rows[0] if self.rows else ()
        keys = [key for key in all_keys if any(row[key] not in ("", None) for row in self.rows)]
        cells = (Row(tuple(_cell(row[key], self.currency) for key in keys)) for row in self.rows)
        return [Table("grid", columns(*map(_head, keys)), tuple(cells)), Note(self.summary)]

    def as_json(self) -> dict[str, object]:
        return {self.name: self.rows}


def entry_row(entry: AccountEntry, balance: Decimal) -> dict[str, object]:
    """An opening that is not yet recorded has no number or date."""
    return {
        "entry": entry.number or None,
        "date": entry.day if entry.number else None,
        "kind": entry.kind,
        "reader": entry.account,
        "amount": entry.amount,
        "balance": balance,
        "for": entry.subject,
        "note": entry.note,
    }


def _head(key: str) -> str:
    words = key.replace("_", " ").capitalize()
    return f">{words}" if key in _FIGURES else words


def _cell(value: object, currency: str) -> str:
    if value is None:
        return ""
    return money(value, currency) if isinstance(value, Decimal) else str(value)
