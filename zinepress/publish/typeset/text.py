"""The plain-text edition."""

from collections.abc import Iterable
from typing import assert_never

from zinepress.issues.edition.blocks import (
    Block,
    Contents,
    Edition,
    Figure,
    Heading,
    Items,
    Note,
    Plot,
    Prose,
    Table,
    Together,
)
from zinepress.publish.typeset.banner import banner
from zinepress.publish.typeset.table_fit import typed
from zinepress.publish.typeset.text_prose import picture_note, prose_block_lines, prose_lines
from zinepress.publish.typeset.typewriter import in_columns, table_lines, wrap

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
        case Together():
            heading, *rest = (block_lines(inner, width) for inner in block.blocks)
            return ["", *heading, *_spaced(rest)]
        case Plot():
            return []
        case Contents():
            return [line for entry in block.lines for line in _listed(entry.title, width)]
        case _:
            assert_never(block)


def _listed(title: str, width: int) -> list[str]:
    first, *rest = wrap(title, width - 2)
    return [f"- {first}", *(f"  {line}" for line in rest)]


def _wrapped(text: str, width: int = WIDTH) -> list[str]:
    return wrap(text, width) if text else []


def _spaced(paragraphs: Iterable[list[str]]) -> list[str]:
    return [line for lines in paragraphs if lines for line in ("", *lines)][1:]
