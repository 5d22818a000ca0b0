"""Mistakes in a desk's own theme that would leave something out of an issue, and fail nothing."""

import re
from collections.abc import Iterator

from zinepress.issues.themes import STYLE_SHEETS, Themes
from zinepress.issues.themes.places import addresses, line_at, without_comments
from zinepress.model.problems import Place, Problem, suggest, warning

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
