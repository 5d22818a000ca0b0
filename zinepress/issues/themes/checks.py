"""Mistakes in a desk's own theme, and the lines that they are on."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from zinepress.issues.themes import STYLE_SHEETS, Themes
from zinepress.model.problems import Place, Problem, suggest, warning

_ADDRESS = re.compile(r"""url\(\s*["']?([^"')]*)|(?:\bsrc=|@import\s*)["']([^"']*)""")
_POSITION = re.compile(r" at (\d+):\d+")
_DECLARATION = re.compile(r"`([^`:]+):([^`]*)`")
_QUOTED = re.compile(r"'([^']+)'")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def without_comments(file: str, text: str) -> str:
    comment = r"/\*.*?\*/" if file.endswith(".css") else r"\{#.*?#\}|<!--.*?-->|/\*.*?\*/"
    return re.sub(comment, lambda found: "\n" * found[0].count("\n"), text, flags=re.DOTALL)


def addresses(file: str, text: str) -> Iterator[tuple[Place, str]]:
    """Yields each picture, font or sheet that a file names outright, with its line."""
    text = without_comments(file, text)
    for found in _ADDRESS.finditer(text):
        address = unquote(re.split("[?#]", found[1] or found[2] or "")[0].strip())
        if address and "{" not in address:
            plain = address if ":" in address else posixpath.normpath(address)
            yield Place(file, line_at(text, found.start())), plain


def without_position(message: str) -> str:
    return _POSITION.sub("", message)


def place_in_theme(themes: Themes, style: str, message: str) -> Place | None:
    """Returns the line that a message is about, or None if it is not about the desk's theme."""
    sources = themes.own_sources(style)
    position = _POSITION.search(message)
    counted = _line_of_sheets(themes, style, int(position[1])) if position else None
    quoting = list(_lines_quoted(sources, message))
    # A template's own <style> counts its lines afresh, so the words decide before the count.
    if quoting:
        return counted if counted in quoting else quoting[0]
    if counted or not (position and sources):
        return counted
    styled = (file for file, text in sources.items() if file.endswith(".html") and "style" in text)
    return Place(next(styled, next(iter(sources))))


def _line_of_sheets(themes: Themes, style: str, line: int) -> Place | None:
    line -= 1  # The sheets start on the line after <style>.
    for file, text in themes.sheets(style, "paper").items():
        length = text.count("\n") + 1
        if line <= length:
            return Place(f"templates/{file}", line) if themes.is_desks(file) else None
        line -= length
    return None


def _lines_quoted(sources: dict[str, str], message: str) -> Iterator[Place]:
    """Yields the lines that hold the declaration, name or address that a message quotes."""
    declaration = _DECLARATION.search(message)
    if declaration:
        value = declaration[2].strip().partition("\n")[0]
        quotes = [f"{declaration[1]}:{value}"]
    else:
        quotes = [quote for quote in _QUOTED.findall(message) if quote.strip()]
    for file, text in sources.items():
        if file.endswith("/web.css"):
            continue
        for place, address in addresses(file, text):
            if message.startswith(f"{address.lstrip('./')} ") or address in quotes:
                yield place
        for line, words in enumerate(without_comments(file, text).split("\n"), 1):
            if any(_squeezed(quote) in _squeezed(words) for quote in quotes):
                yield Place(file, line)


def _squeezed(css: str) -> str:
    return re.sub(r"""[\s"']""", "", css)


_BRACE_OR_STRING = re.compile(r"""[{}]|"[^"\n]*"|'[^'\n]*'""")
_NOT_A_FILE = re.compile(r"[a-z][a-z0-9+.-]*:|[/#]|\.\./|$", re.IGNORECASE)


def theme_warnings(themes: Themes, style: str) -> Iterator[Problem]:
    for file, text in themes.own_sources(style).items():
        yield from _missing_files(file, text, list(themes.assets(style)))
        if file.endswith(".css"):
            yield from unmatched_braces(file, text)
    yield from _unread_files(themes, style)


def _missing_files(file: str, text: str, assets: list[str]) -> Iterator[Problem]:
    for place, address in addresses(file, text):
        if address not in assets and not _NOT_A_FILE.match(address):
            remedy = f"Put it in {file.rpartition('/')[0]}, or mend its name."
            if assets:
                remedy += f" {suggest(address, assets)}"
            yield warning("theme", place, f"The theme has no picture or font {address}. {remedy}")


def unmatched_braces(file: str, text: str) -> Iterator[Problem]:
    text = without_comments(file, text)
    opened: list[Place] = []
    for mark in _BRACE_OR_STRING.finditer(text):
        place = Place(file, line_at(text, mark.start()))
        if mark[0] == "{":
            opened.append(place)
        elif mark[0] == "}" and opened:
            opened.pop()
        elif mark[0] == "}":
            message = "This } closes nothing, and spoils the rule after it. Take it out."
            yield warning("theme", place, message)
    if opened:
        message = "This { is never closed, so the rules after it are lost. Add its }."
        yield warning("theme", opened[-1], message)


def _unread_files(themes: Themes, style: str) -> Iterator[Problem]:
    read = ("issue.html", *STYLE_SHEETS)
    used = themes.own_sources(style)
    for theme in themes.lineage(style):
        names = themes.own_names(theme)
        for name in names:
            file = f"templates/{theme}/{name}"
            if re.search(r"\.(css|html?)(\.txt)?$", name, re.IGNORECASE) and file not in used:
                message = f"This file is not read. {suggest(name, read, taken=names)}"
                yield warning("theme", Place(file), message)
