"""Telling our files in out/site/ from the editor's own, where no record says which are which."""

import re
from collections.abc import Iterator
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote

_OUR_PAGE = re.compile(r'assets/site\.css"|content="The page for .* has moved\."')
_LINK = re.compile(r'(?:href|src|data)="([^"#?:]{1,200})"')
_OUR_NAMES = (
    *("index.html", "sitemap*.xml", "variants/files/*"),
    *("search/words-*.js", "search/entries-*.js", "search/text-*.js"),
)


def seemingly_ours(site: Path) -> Iterator[Path]:
    """Yields the pages that look like the archive's, and the copies and pictures of its issues."""
    for name in _OUR_NAMES:
        yield from site.glob(name)
    for page in site.glob("*/**/*.html"):
        html = page.read_text("utf-8", errors="replace") if page.is_file() else ""
        if _OUR_PAGE.search(html):
            yield page
            linked = (Path(normpath(page.parent / unquote(link))) for link in _LINK.findall(html))
            yield from (f for f in linked if f.suffix != ".html" and f.is_relative_to(page.parent))
