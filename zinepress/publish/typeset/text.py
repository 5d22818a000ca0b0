"""The plain-text edition, and its title in large letters."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, assert_never

from zinepress.issues.edition.blocks import (
    Block,
    Contents,
    ContentsLine,
    Edition,
    Figure,
    FinishedPage,
    Heading,
    Items,
    Note,
    Plot,
    Prose,
    Table,
    Together,
)
from zinepress.model.names import unaccented
from zinepress.publish.typeset.table_fit import typed
from zinepress.publish.typeset.text_prose import picture_note, prose_block_lines, prose_lines
from zinepress.publish.typeset.typewriter import in_columns, table_lines, wrap

_LETTER_WIDTH = 6


@cache
def _figlet() -> Any:
    from pyfiglet import Figlet

    return Figlet(font="letter", width=10_000)


def banner(title: str, width: int) -> str:
    title = unaccented(title).upper().replace("’", "'")
    words = title.split()
    if not title.isascii() or not words or max(map(len, words)) * _LETTER_WIDTH > width:
        return ""
    if len(words) <= 3 and max(map(len, words)) * _LETTER_WIDTH * 2 <= width:
        # As in the original, the large words stand alone and the small ones stay small.
        rows = [_drawn("AND" if word == "&" else word, _is_large(word, words)) for word in words]
    else:
        most = width // _LETTER_WIDTH
        wrapped = re.findall(rf"(\S.{{0,{most - 1}}})(?: |$)", title)
        rows = [_drawn(row, large=False) for row in wrapped]
    widest = max(len(line) for row in rows for line in row)
    return "\n\n".join(_centred(row, widest) for row in rows)


def longest_word(title: str) -> int:
    return max(map(len, title.upper().split()), default=1)


def _is_large(word: str, words: list[str]) -> bool:
    return len(words) == 1 or word not in ("&", "AND", "THE", "OF", "A", "IN")


def _drawn(text: str, large: bool) -> list[str]:
    lines = [line.rstrip() for line in _figlet().renderText(text).rstrip().split("\n")]
    if large:
        return ["".join(mark * 2 for mark in line) for line in lines for _ in range(2)]
    return lines


def _centred(lines: list[str], width: int) -> str:
    margin = " " * ((width - max(map(len, lines))) // 2)
    return "\n".join((margin + line).rstrip() for line in lines)


WIDTH = 78
"""The longest line that mail should carry unfolded."""


def set_text(edition: Edition, *, with_banner: bool = False) -> str:
    drawn = banner(edition.zine_title, WIDTH) if with_banner else ""
    margin = " " * ((WIDTH - max(map(len, drawn.split("\n")))) // 2)
    cover = "\n".join(filter(None, (edition.name.upper(), edition.title, edition.date)))
    paragraphs = [
        [margin + line for line in drawn.split("\n") if drawn],
        [line.center(WIDTH) for line in wrap(cover, WIDTH)],
        prose_lines(edition.masthead, "numbers", WIDTH) if edition.masthead else [],
        _wrapped(contact(edition.public())),
        _wrapped(edition.notice and f"[{edition.notice}]"),
    ]
    for part in edition.parts:
        title = _wrapped(part.title.upper())
        if title:
            paragraphs.append(["", *title, "=" * max(map(len, title))])
        paragraphs += (block_lines(block, WIDTH) for block in part.blocks)
    paragraphs.append(_wrapped(edition.closing))
    return "".join(f"{line.rstrip()}\n" for line in _spaced(paragraphs))


def contact(edition: Edition) -> str:
    address = ", ".join((edition.paper_address or edition.address).split("\n"))
    editor = edition.editor and f"Editor: {edition.editor}"
    return ", ".join(filter(None, (editor, address, edition.email)))


def blocks_text(blocks: Iterable[Block], width: int = WIDTH) -> str:
    return "\n".join(_spaced(block_lines(block, width) for block in blocks))


@lru_cache(maxsize=512)  # The search and the text edition ask for the same ones.
def block_lines(block: Block, width: int) -> list[str]:
    """Returns the lines of one block. A plot has none, since its chart gives the same figures."""
    match block:
        case Table():
            return table_lines(block, width)
        case Prose():
            return prose_block_lines(block, width)
        case Heading():
            lines = wrap(typed(block.words), width)
            return [*lines, "-" * max(map(len, lines))]
        case Note():
            return _wrapped(typed(block.words), width)
        case Items():
            return in_columns(block.items, width)
        case Figure():
            return wrap(picture_note(block.caption), width)
        case FinishedPage():
            return wrap(block.words or f"[Page {block.number} is a picture. See the PDF.]", width)
        case Together():
            heading, *rest = (block_lines(inner, width) for inner in block.blocks)
            return ["", *heading, *_spaced(rest)]
        case Plot():
            return []
        case Contents():
            return [line for entry in block.lines for line in _listed(entry, width)]
        case _:
            assert_never(block)


def _listed(entry: ContentsLine, width: int) -> list[str]:
    first, *rest = wrap(f"{entry.title}, by {entry.by}" if entry.by else entry.title, width - 2)
    return [f"- {first}", *(f"  {line}" for line in rest)]


def _wrapped(text: str, width: int = WIDTH) -> list[str]:
    return wrap(text, width) if text else []


def _spaced(paragraphs: Iterable[list[str]]) -> list[str]:
    return [line for lines in paragraphs if lines for line in ("", *lines)][1:]
