"""Prose whose lines are kept as they were typed: an address, a set-up or a poem."""

import re
from collections.abc import Callable

_SPACED_OUT = re.compile(r"\S {3,}\S|\S\t")


def stanzas(text: str) -> list[list[str]]:
    lines = "\n".join(line.expandtabs().rstrip() for line in text.split("\n"))
    return [run.split("\n") for run in re.split(r"\n{2,}", lines.strip("\n")) if run]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def kept_lines_html(text: str, line_html: Callable[[str], str]) -> str:
    # Columns that were lined up with spaces stay so only in typewriter letters.
    classes = "stanza spaced-out" if _SPACED_OUT.search(text) else "stanza"
    return "".join(
        f'<div class="{classes}">'
        + "".join(f"<div>{' ' * indent_of(line)}{line_html(line.strip())}</div>" for line in lines)
        + "</div>"
        for lines in stanzas(text)
    )
