"""A list of contents as links to the sections. On paper, CSS adds each link's page."""

import re
from html import escape

from markupsafe import Markup

from zinepress.issues.edition.blocks import Contents, Part

_FIRST_TAG = re.compile(r"\s*<[a-zA-Z][\w-]*(?=[\s>])(?![^>]*\sid\s*=)")
_FEWEST_FOR_TWO_COLUMNS = 6
_LONGEST_FOR_TWO_COLUMNS = 26


def contents_html(contents: Contents) -> str:
    links = (f'<a href="#{_anchor(one.part)}">{escape(one.title)}</a>' for one in contents.lines)
    is_narrow = len(contents.lines) >= _FEWEST_FOR_TWO_COLUMNS and all(
        len(line.title) <= _LONGEST_FOR_TWO_COLUMNS for line in contents.lines
    )
    classes = "contents short-titles" if is_narrow else "contents"
    items = "".join(f"<li>{link}</li>" for link in links)
    return f'<nav class="{classes}" aria-label="Contents"><ul>{items}</ul></nav>'


def anchored(html: str, part: Part, number: int) -> Markup:
    """Returns a part's HTML with the id that the contents link to, however a theme has set it."""
    if not part.title:
        return Markup(html)
    tag = _FIRST_TAG.match(html)
    if tag:
        return Markup(f'{tag[0]} id="{_anchor(number)}"{html[tag.end() :]}')
    return Markup(f'<div id="{_anchor(number)}">{html}</div>')


def _anchor(part: int) -> str:
    return f"section-{part + 1}"
