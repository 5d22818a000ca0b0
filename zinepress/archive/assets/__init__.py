"""The archive's style sheet, script and fonts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from zinepress.typeset import fonts

_FOLDER = Path(__file__).parent
OWN_FAMILIES = ("IBM Plex Mono", "IBM Plex Serif")
# Browsers refuse a font whose CFF name has a space in it.
_CFF_NAME = b"\x16Courier Prime-Regular", b"\x16Courier-Prime-Regular"


def asset_files(families: Iterable[str], desks_css: str) -> Iterator[tuple[str, bytes]]:
    """The fonts go with their licences, as those require."""
    faces, files = [], set[str]()
    for family in sorted(families):
        for style in fonts.STYLES:
            file = fonts.FAMILIES[family].format(style)
            files |= {file, _licence(family)}
            weight = "bold" if "Bold" in style else "normal"
            slant = "italic" if "Italic" in style else "normal"
            faces.append(
                f'@font-face {{ font-family: "{family}"; font-weight: {weight}; '
                f'font-style: {slant}; font-display: swap; src: url("fonts/{file}"); }}\n'
            )
    for file in sorted(files):
        yield f"assets/fonts/{file}", (fonts.FOLDER / file).read_bytes().replace(*_CFF_NAME)
    yield "assets/site.css", "".join([*faces, _source("site.css"), desks_css]).encode()
    for file in ("search.js", "icon.svg"):
        yield f"assets/{file}", _source(file).encode()


def _source(file: str) -> str:
    """Read as text, so that line ends are the same on every system."""
    return (_FOLDER / file).read_text("utf-8")


def _licence(family: str) -> str:
    return f"OFL-{''.join(family.split()[:2])}.txt"
