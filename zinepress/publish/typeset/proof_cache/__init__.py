"""Styles and lines of text, kept from one live proof for the next.

WeasyPrint spends most of its time on these, and a save changes few of them. It has no way to keep
any, so this package replaces six of its internals. What it sets is for the screen alone: nothing
that is printed, mailed or posted comes from here.

To do without it, delete this package, its tests, and whatever mentions `for_screen`.
"""

import re
from contextlib import AbstractContextManager, nullcontext
from xml.etree.ElementTree import Element

from zinepress.publish.typeset.proof_cache.store import STORE

TESTED_VERSION = "70.0"
"""The one WeasyPrint that tests/publish/typeset/test_proof_cache.py has passed with."""

_UNSUITABLE_CSS = re.compile(
    r"""
      @(color-profile|counter-style|import)  # We would not see them change.
    | \d[dlps]?v(w|h|i|b|min|max)\b          # Lengths that follow the page.
    | :first-line | gradient\(               # WeasyPrint alters them as it goes.
    | footnote\s*([;}!/]|$) | note\(         # They need the rules that we drop.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def proof_cache(root: Element, css: str) -> AbstractContextManager[None]:
    """Returns a context in which WeasyPrint uses the cache, if that is safe for this page.

    Every such page must be set with the same fonts to choose from.
    """
    import weasyprint

    has_links = any(element.tag in ("link", "base") for element in root.iter())
    if weasyprint.__version__ != TESTED_VERSION or has_links or _UNSUITABLE_CSS.search(css):
        return nullcontext()
    # Only now, since another version may lack the very names that this imports.
    from zinepress.publish.typeset.proof_cache.replacements import replaced_internals

    STORE.begin_job()
    return replaced_internals()


def forget_if_warned(messages: list[str]) -> None:
    """Empties the cache after a warning that WeasyPrint would not repeat about what is kept."""
    # A line that lacks a glyph is never kept.
    if any(not message.startswith(".notdef") for message in messages):
        STORE.clear()
