"""An edition to JSON and back."""

import json
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, get_args

from zinepress.issues.edition import blocks
from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.problems import Place, refusal

_TAG = "is"
_RECORDS: dict[str, Any] = {
    record.__name__: record
    for record in (
        *get_args(blocks.Block),
        *(blocks.Link, blocks.Column, blocks.Row, blocks.Curve, blocks.Part, blocks.Placing),
        blocks.ContentsLine,
        blocks.Prices,
        Edition,
    )
}
_STORED_ITEM = re.compile(rb"\\n(?:[ >]|\\t)*[0-9]{1,3}\.(?: |\\t)")
_NOT_WORDS = frozenset({"zine", "number", "style", "kind", "role", "game", "day"})


def to_json(edition: Edition) -> bytes:
    """Returns an edition as it is stored when its issue is released."""
    return json.dumps(_stored(edition), ensure_ascii=False, separators=(",", ":")).encode()


def _stored(value: Any) -> Any:
    """Returns a value as JSON can hold it, less the fields that are at their defaults."""
    if isinstance(value, Mapping):
        return {_TAG: "Mapping", "items": [[key, _stored(item)] for key, item in value.items()]}
    if isinstance(value, Decimal):
        return {_TAG: "Decimal", "value": str(value)}
    if not isinstance(value, tuple):
        return value
    if type(value) is tuple:
        return [_stored(item) for item in value]
    record: Any = value
    defaults = record._field_defaults
    fields = record._asdict().items()
    given = {name: _stored(v) for name, v in fields if name not in defaults or v != defaults[name]}
    return {_TAG: type(record).__name__, **given}


def from_json(stored: bytes) -> Edition:
    """Returns the edition that `to_json` was given. It raises many kinds of error on other data."""
    edition: Edition = _restore(json.loads(stored))
    return edition


def stored_edition(issue: Issue) -> Edition:
    """Returns a released issue's edition, and refuses one that is damaged or another issue's."""
    try:
        edition = from_json(issue.released or b"")
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        edition = None
    if not isinstance(edition, Edition) or edition.ref != issue.ref:
        message = (
            f"This is not an edition of {issue.ref}. Restore it from a backup, or run: "
            f"zinepress reopen {' '.join(issue.ref)}"
        )
        raise refusal("bad-edition", message, Place(issue.ref.edition_file))
    edition = _with_price_amount(edition)
    is_as_printed = edition.has_typed_numbers or not _STORED_ITEM.search(issue.released or b"")
    return edition if is_as_printed else _counted_on(edition)


def _counted_on(edition: Edition) -> Edition:
    """Returns an older edition with the numbers that its lists printed, for those typed."""
    from zinepress.files.prose.parsing import counted_on  # It is slow to load, and seldom needed.

    def printed(block: Any) -> Any:
        if isinstance(block, blocks.Together):
            return blocks.Together(tuple(map(printed, block.blocks)))
        is_markdown = isinstance(block, blocks.Prose) and not block.keep_lines
        return block._replace(markdown=counted_on(block.markdown)) if is_markdown else block

    parts = tuple(part._replace(blocks=tuple(map(printed, part.blocks))) for part in edition.parts)
    return edition._replace(parts=parts, masthead=counted_on(edition.masthead))


def _with_price_amount(edition: Edition) -> Edition:
    """Editions released before the amount was stored have the price only in words."""
    if edition.price_amount is not None:
        return edition
    if edition.price == "nothing":
        return edition._replace(price_amount=Decimal(0))
    # "$0.20 plus postage" does not end in its figure, and is rightly left with no amount.
    figure = re.search(r"[0-9]+\.[0-9]+$", edition.price)
    return edition._replace(price_amount=Decimal(figure[0])) if figure else edition


def _restore(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_restore, value))
    if not isinstance(value, dict):
        return value
    if value[_TAG] == "Mapping":
        return dict(_restore(value["items"]))
    if value[_TAG] == "Decimal":
        return Decimal(value["value"])
    return _RECORDS[value[_TAG]](**{k: _restore(item) for k, item in value.items() if k != _TAG})


def reworded(edition: Edition, swap: Callable[[str], str]) -> Edition:
    """Returns the edition with all its words passed through `swap`."""

    def walk(value: Any) -> Any:
        if isinstance(value, str):
            return swap(value)
        if type(value) is tuple:
            return tuple(map(walk, value))
        if isinstance(value, tuple):
            record: Any = value
            fields = record._asdict().items()
            return record._make(v if name in _NOT_WORDS else walk(v) for name, v in fields)
        return value

    swapped: Edition = walk(edition)
    # Addresses stand in the prose too, and must go on matching.
    return swapped._replace(pictures={walk(a): file for a, file in edition.pictures.items()})
