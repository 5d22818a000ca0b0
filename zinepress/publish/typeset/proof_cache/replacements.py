"""The parts of WeasyPrint that the cache replaces."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from weasyprint import css, draw
from weasyprint.css import find_stylesheets
from weasyprint.html import UA_STYLESHEET
from weasyprint.layout import block

from zinepress.publish.typeset.proof_cache import lines, styles
from zinepress.publish.typeset.proof_cache.store import STORE


def _stylesheets(root: Any, *settings: Any) -> list[Any]:
    elements = (wrapper.etree_element for wrapper in root.query_all("style"))
    source = tuple((element.text, *element.items()) for element in elements)
    return STORE.get(("sheets", source), lambda: list(find_stylesheets(root, *settings)))


def _rules_without_notes() -> list[Any]:
    """Returns WeasyPrint's rules, less those that style a footnote's parts for every element."""
    rules = UA_STYLESHEET.matcher.other_selectors
    return [rule for rule in rules if "note-" not in (rule[3] or "")]


_REPLACEMENTS = (
    (css, "find_stylesheets", _stylesheets),
    (UA_STYLESHEET.matcher, "other_selectors", _rules_without_notes()),
    (css, "ComputedStyle", styles.ElementStyle),
    (css, "AnonymousStyle", styles.TextStyle),
    (block, "iter_line_boxes", lines.set_lines),
    (draw, "draw_inline_level", lines.draw_line),
)


@contextmanager
def replaced_internals() -> Iterator[None]:
    """Replaces the parts for as long as the context lasts, and then puts WeasyPrint's back."""
    with ExitStack() as stack:
        for owner, name, replacement in _REPLACEMENTS:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        yield
