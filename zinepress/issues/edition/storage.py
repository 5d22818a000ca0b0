"""An edition to JSON and back."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import msgspec

from zinepress.issues.edition import blocks
from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, refusal

_STORED_ITEM = re.compile(rb"\\n(?:[ >]|\\t)*[0-9]{1,3}\.(?: |\\t)")
_NOT_WORDS = frozenset({"zine", "number", "style", "kind", "role", "game", "day"})


def to_json(edition: Edition) -> bytes:
    stored = msgspec.to_builtins(edition, builtin_types=[Decimal])
    # Format 1 tags its mappings and amounts too.
    for record, key in ((stored, "pictures"), (stored, "lists"), (stored.get("prices"), "abroad")):
        if record and key in record:
            record[key] = {"is": "Mapping", "items": list(record[key].items())}
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"), default=_tagged).encode()


def from_json(stored: bytes) -> Edition:
    return msgspec.convert(json.loads(stored, object_hook=_untagged), Edition)


def _tagged(amount: Decimal) -> dict[str, str]:
    return {"is": "Decimal", "value": str(amount)}


def _untagged(record: dict[str, Any]) -> Any:
    if record["is"] == "Mapping":
        return dict(record["items"])
    return record["value"] if record["is"] == "Decimal" else record


def stored_edition(issue: Issue) -> Edition:
    try:
        edition = from_json(issue.released or b"")
    except (msgspec.ValidationError, ValueError, LookupError, TypeError, RecursionError):
        edition = None
    if edition is None or edition.ref != issue.ref:
        message = Phrase("This is not an edition of {}. Restore it from a backup, or {}").format(
            issue.ref, do("reopen", *issue.ref)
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


def reworded(edition: Edition, swap: Callable[[str], str]) -> Edition:
    def walk(value: Any) -> Any:
        if isinstance(value, str):
            return swap(value)
        if type(value) is tuple:
            return tuple(map(walk, value))
        if isinstance(value, blocks.Record):
            words = (name for name in value.__struct_fields__ if name not in _NOT_WORDS)
            return value._replace(**{name: walk(getattr(value, name)) for name in words})
        return value

    swapped: Edition = walk(edition)
    # Addresses stand in the prose too, and must go on matching.
    return swapped._replace(pictures={walk(a): file for a, file in edition.pictures.items()})
