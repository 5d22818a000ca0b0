"""The functions that every template may call."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

from flask import g, request, url_for
from markupsafe import Markup, escape

from zinepress.actions.problems import tally
from zinepress.actions.web_text import Block, Link, blocks_html
from zinepress.model.problems import WARNINGS, Problem
from zinepress.model.terms import money
from zinepress.workbench.open_desk import open_desk
from zinepress.workbench.paging import with_page


def blocks(shown: Iterable[Block]) -> Markup:
    return Markup(blocks_html(shown, _lookup_address))


def _lookup_address(link: Link) -> str:
    if link.rule:
        name, _, letter = link.rule.partition("/")
        return str(escape(url_for("lists.show", name=name, _anchor=f"rule-{letter}")))
    return str(escape(f"/office/lookup?{urlencode({'q': link.game or link.player})}"))


def typed(name: str, default: object = "") -> object:
    """Returns what was typed in a field if the form is being shown again, or else the default."""
    if request.method == "POST":
        return request.form.get(name, "")
    return "" if default is None else default


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def refused() -> Sequence[Problem]:
    problems: Sequence[Problem] = g.get("refused", ())
    return problems


def belongs_at() -> str:
    path: str = g.get("belongs_at", request.path)
    return path


def desk_tag() -> str:
    """Returns a name for this desk under which a browser can keep unsaved typing."""
    return hashlib.sha256(bytes(open_desk().root)).hexdigest()[:12]


_FUNCTIONS = (belongs_at, blocks, counted, desk_tag, money, refused, tally, typed, with_page)
GLOBALS: dict[str, Any] = {one.__name__: one for one in _FUNCTIONS} | {"meanings": WARNINGS}
