"""The fonts that we ship, and the characters that they have."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from zinepress.files.prose.characters import plain_characters
from zinepress.model.problems import Place, Problem, warning

FOLDER = Path(__file__).parent
FAMILIES = {
    "Courier Prime": "CourierPrime-{}.ttf",
    "IBM Plex Mono": "IBMPlexMono-{}.ttf",
    "IBM Plex Serif": "IBMPlexSerif-{}.ttf",
}
STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
_NEEDING_NO_GLYPH = "\t\n\u200b-\u200d\u2060\ufe0e\ufe0f\ufeff"


def font_faces(folder: str, families: Iterable[str] = FAMILIES) -> str:
    return "".join(
        f'@font-face {{ font-family: "{family}";'
        f' src: url("{folder}{FAMILIES[family].format(style)}");'
        f" font-weight: {'bold' if 'Bold' in style else 'normal'};"
        f" font-style: {'italic' if 'Italic' in style else 'normal'}; font-display: swap; }}\n"
        for family in families
        for style in STYLES
    )


@cache
def lacking() -> re.Pattern[str]:
    # The ranges are listed, to spare opening the fonts.
    ranges = (FOLDER / "characters.hex").read_text("ascii")
    known = re.sub(r"\s*([0-9a-f]+)\s*", lambda point: f"\\u{point[1].zfill(4)}", ranges)
    return re.compile(f"[^{known}{_NEEDING_NO_GLYPH}]")


def glyph_warnings(texts: Mapping[str, str]) -> Iterator[Problem]:
    for file, text in texts.items():
        if text.isascii():
            continue
        for number, line in enumerate(text.split("\n"), 1):
            is_comment = file.endswith(".yaml") and line.lstrip().startswith("# ")
            missing = dict.fromkeys(lacking().findall(plain_characters(line)))
            if missing and not is_comment:
                yield glyph_warning("".join(missing), Place(file, number))


def glyph_warning(characters: str, place: Place) -> Problem:
    named = ", ".join(f"{c} (U+{ord(c):04X})" for c in characters[:8])
    message = f"The fonts lack {named}, which will print as a box. Write it another way."
    return warning("glyph", place, message)
