"""Which games a stored edition calls gunboat, and taking secret players out of an edition."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from zinepress.edition.blocks import (
    Block,
    Heading,
    Link,
    Note,
    Phrase,
    Simple,
    Table,
    Together,
    joined,
)
from zinepress.model.issues import Issue
from zinepress.register.gunboat import says_gunboat
from zinepress.register.public import WITHHELD, Mask

# As they stand in stored editions. Anyone else who is named in news of a game plays in it.
_BEFORE_A_GM = ("GM: ", "New GM: ", "The GM should read: ")
_OF_GAMES = ("starts", "changes", "finishes", "corrections")


class _Part(msgspec.Struct):
    kind: str = ""
    blocks: msgspec.Raw = msgspec.Raw(b"[]")


class _Edition(msgspec.Struct):
    """Enough of a stored edition to pass over most of it unread, for every command reads all."""

    parts: tuple[_Part, ...] = ()


def released_as_gunboat(issue: Issue) -> set[str]:
    """Returns the ids of the games that an issue's stored edition calls gunboat."""
    ids: set[str] = set()
    # A damaged edition is refused where it is used.
    with suppress(msgspec.DecodeError, LookupError, TypeError):
        parts = msgspec.json.decode(issue.released, type=_Edition).parts if issue.released else ()
        for part in parts:
            if part.kind in _OF_GAMES and b"gunboat" in bytes(part.blocks).lower():
                for link, variant in _games_in(msgspec.json.decode(part.blocks)):
                    if (
                        isinstance(link, dict)
                        and isinstance(variant, str)
                        and says_gunboat(variant)
                    ):
                        ids.add(link["game"])
    return ids


def _games_in(blocks: list[dict[str, Any]]) -> Iterator[tuple[object, object]]:
    """Yields the link to each game that has a row or a heading, and the words for its variant."""
    for block in blocks:
        if block["is"] == "Table":
            yield from ((row["cells"][0][0], row["cells"][1]) for row in block["rows"])
        elif block["is"] == "Together":
            link, *rest = block["blocks"][0]["words"]
            if rest[-2:-1] == [", "]:
                yield link, rest[-1]


def withhold_players(phrase: Phrase, mask: Mask) -> Phrase:
    """Returns news of a game with its players' names withheld, but not its GM's."""
    if isinstance(phrase, str):
        return mask(phrase)
    pieces: list[str | Link] = []
    for before, piece in zip(("", *phrase), phrase, strict=False):
        if isinstance(piece, str):
            pieces.append(mask(piece))
        elif piece.player and before not in _BEFORE_A_GM:
            pieces.append(WITHHELD)
        else:
            pieces.append(piece)
    return joined(pieces)


def withhold_under_heading(block: Block, masks: Mapping[str, Mask]) -> Block:
    """Returns a finish or an erratum, with no players in it if its game is secret."""
    match block:
        case Together(blocks=(Heading() as heading, *rest)):
            mask = mask_for(heading.words, masks)
            if mask is not None:
                return Together((heading, *(_withheld(inner, mask) for inner in rest)))
    return block


def _withheld(block: Simple, mask: Mask) -> Simple:
    if isinstance(block, Note):
        return block._replace(words=withhold_players(block.words, mask))
    if isinstance(block, Table):
        rows = (row._replace(cells=(row.cells[0], WITHHELD, *row.cells[2:])) for row in block.rows)
        return block._replace(rows=tuple(rows))
    return block


def mask_for(number: Phrase, masks: Mapping[str, Mask]) -> Mask | None:
    """Returns the mask of the first game linked in a phrase that has one."""
    ids = (piece.game for piece in number if isinstance(piece, Link))
    return next((masks[game] for game in ids if game in masks), None)
