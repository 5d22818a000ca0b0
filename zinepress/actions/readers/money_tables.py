"""Rows of the accounts, as a table for a reader or as JSON for a script."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from zinepress.issues.edition.blocks import Block, Note, Row, Table, columns
from zinepress.model.terms import money

MoneyRow = Mapping[str, object]
"""A row by its JSON keys, which also head the table."""
_FIGURES = ("entry", "amount", "balance", "price", "issues_left")


def rows_json(rows: Sequence[MoneyRow]) -> list[MoneyRow]:
    """Returns the rows with their money as text, which keeps it exact."""
    return [
        {key: str(value) if isinstance(value, Decimal) else value for key, value in row.items()}
        for row in rows
    ]


def rows_blocks(rows: Sequence[MoneyRow], currency: str, summary: str = "") -> list[Block]:
    """Returns the rows as a table without its empty columns, and then the summary."""
    all_keys = rows[0] if rows else ()
    keys = [key for key in all_keys if any(row[key] not in ("", None) for row in rows)]
    cells = (Row(tuple(_cell(row[key], currency) for key in keys)) for row in rows)
    return [Table("grid", columns(*map(_head, keys)), tuple(cells)), Note(summary)]


def _head(key: str) -> str:
    words = key.replace("_", " ").capitalize()
    return f">{words}" if key in _FIGURES else words


def _cell(value: object, currency: str) -> str:
    if value is None:
        return ""
    return money(value, currency) if isinstance(value, Decimal) else str(value)
