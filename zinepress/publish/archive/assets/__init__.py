"""The archive's style sheet, script and fonts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from zinepress.files import fonts

_FOLDER = Path(__file__).parent
OWN_FAMILIES = ("IBM Plex Mono", "IBM Plex Serif")


def asset_files(families: Iterable[str], desks_css: str) -> Iterator[tuple[str, bytes]]:
    families = sorted(families)
    faces = {fonts.FAMILIES[family].format(style) for family in families for style in fonts.STYLES}
    for file in sorted({*faces, *map(_licence, families)}):
        yield f"assets/fonts/{file}", (fonts.FOLDER / file).read_bytes()
    css = fonts.font_faces("fonts/", families) + _source("site.css") + desks_css
    yield "assets/site.css", css.encode()
    for file in ("search.js", "icon.svg", "forms.css", "grids.js", "letter.js", "gm-form.js"):
        yield f"assets/{file}", _source(file).encode()


def _source(file: str) -> str:
    """Read as text, so that line ends are the same on every system."""
    return (_FOLDER / file).read_text("utf-8")


def _licence(family: str) -> str:
    return f"OFL-{''.join(family.split()[:2])}.txt"
