"""The few places where prose would print as something other than what was typed."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from zinepress.files.prose.characters import plain_characters
from zinepress.files.prose.link_targets import is_whole
from zinepress.files.prose.parsing import Parsed, line_of, parse

Misprint = tuple[int, str]


def misprints(markdown: str) -> list[Misprint]:
    parsed = parse(markdown)
    return sorted(
        [
            *_unused_definitions(parsed),
            *_dead_links(parsed),
            *_long_rows(parsed.tokens, plain_characters(markdown).split("\n")),
            *_doubtful_emphasis(parsed.tokens),
        ]
    )


def _unused_definitions(parsed: Parsed) -> Iterator[Misprint]:
    links = (*parsed.inlines("link_open"), *parsed.inlines("picture_open"))
    wanted = {token.meta.get("label") for token, _ in links}
    for label, _, line in parsed.definitions:
        if label not in wanted:
            yield line, "This reads as a link's address and will not print. Put a \\ before the [."
        wanted.discard(label)


def _dead_links(parsed: Parsed) -> Iterator[Misprint]:
    """Yields the links that lead nowhere. A path that starts with a dot was meant as one."""
    for token, line in parsed.inlines("link_open"):
        address = str(token.attrs["href"])
        if address.startswith("#"):
            yield line, f"No place is marked {address}, so these words will not be a link."
        elif not (is_whole(address) or address.startswith(".")):
            remedy = "Give its whole address, starting with https://"
            yield line, f"The link to {address} will look for a file beside the issue. {remedy}"


def _long_rows(tokens: list[Token], lines: list[str]) -> Iterator[Misprint]:
    width = 0
    for token in tokens:
        if token.type == "table_open":
            width = 0
        elif token.type == "th_open":
            width += 1
        elif token.type == "tr_open" and width:
            row = lines[line_of(token)].lstrip("> \t").removeprefix("|")
            if "".join(re.split(r"(?<!\\)\|", row)[width:]).strip():
                message = f"Only {width} of this row's cells will print. Give the table more heads."
                yield line_of(token), message


def _doubtful_emphasis(tokens: list[Token]) -> Iterator[Misprint]:
    """Yields the emphasis that may not be meant as such.

    Where some asterisks print, a pair round several words may be footnote marks too.
    """
    for block in tokens:
        children = block.children or []
        has_footnote = any(token.type == "text" and "*" in token.content for token in children)
        starts: list[int] = []
        for n, token in enumerate(children):
            if token.markup in ("*", "**") and token.nesting == 1:
                starts.append(n)
            elif token.markup in ("*", "**") and token.nesting == -1:
                opening, *stressed = children[starts.pop() : n]
                words = " ".join(inner.content for inner in stressed).split()
                # Two asterisks that are closed one at a time: **Pirates hold Bul* and Ser*
                is_split = stressed[0].markup == opening.markup
                if len(words) > 1 and (has_footnote or is_split or _ends_with_unit(words)):
                    message = (
                        f'The asterisks before "{words[0]}" and after "{words[-1]}" are read as '
                        "emphasis and will not print. To print one, put a \\ before it. "
                        "For emphasis, use _ instead."
                    )
                    yield line_of(block), message


def _ends_with_unit(words: list[str]) -> bool:
    """Whether other words lead up to a unit, as in "Garrison needed: A Bul"."""
    return len(words) > 2 and words[-2] in ("A", "F", "A/F")
