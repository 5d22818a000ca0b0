"""Accents in file names. A Mac stores ô as o and a circumflex, where a keyboard gives one letter.

The desk knows every file by the keyboard's spelling, whichever the disk has.
"""

import unicodedata
from contextlib import suppress
from pathlib import Path


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def on_disk(root: Path, file: str) -> Path:
    """Returns the path of a desk's file, with each part that is there spelt as the disk has it."""
    if file.isascii():
        return root / file
    path = root
    for name in Path(file).parts:
        alike = []
        with suppress(OSError, ValueError):
            if not (path / name).exists():
                alike = [one for one in path.iterdir() if composed(one.name) == composed(name)]
        path = min(alike, default=path / name)
    return path
