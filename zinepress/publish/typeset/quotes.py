"""Curled quotes round nicknames, for the styles that are not a typewriter's."""

import re

from zinepress.issues.edition.blocks import (
    Block,
    Contents,
    Edition,
    Heading,
    Part,
    Phrase,
    Row,
    Simple,
    Table,
    Together,
)

_OPENING = re.compile(r'(?<![^\s(\[])"(?=\S)')
_KINDS_WITH_NICKNAMES = ("starts", "finishes", "changes", "corrections", "overdue")


def with_curled_quotes(edition: Edition) -> Edition:
    return edition._replace(parts=tuple(map(_part, edition.parts)))


def _part(part: Part) -> Part:
    if part.kind not in _KINDS_WITH_NICKNAMES:
        return part
    return part._replace(blocks=tuple(map(_block, part.blocks)))


def _block(block: Block) -> Block:
    if isinstance(block, Together):
        return Together(tuple(map(_simple, block.blocks)))
    return block if isinstance(block, Contents) else _simple(block)


def _simple(block: Simple) -> Simple:
    match block:
        case Heading():
            return block._replace(words=_phrase(block.words))
        case Table():
            return block._replace(rows=tuple(map(_row, block.rows)))
        case _:
            return block


def _row(row: Row) -> Row:
    return row._replace(cells=tuple(map(_phrase, row.cells)), under=tuple(map(_phrase, row.under)))


def _phrase(phrase: Phrase) -> Phrase:
    if isinstance(phrase, str):
        return _curled(phrase)
    return tuple(
        _curled(piece) if isinstance(piece, str) else piece._replace(text=_curled(piece.text))
        for piece in phrase
    )


def _curled(text: str) -> str:
    return _OPENING.sub("“", text).replace('"', "”")
