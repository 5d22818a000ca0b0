"""Finding the pictures that Markdown asks for, without the cost of setting it."""

import posixpath
import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from zinepress.desk.folder import beside
from zinepress.files.prose.characters import typed_lines
from zinepress.files.spellings import composed
from zinepress.model.problems import Place, refusal

_SIGNATURES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".jpeg": rb"\xff\xd8\xff",
    ".jfif": rb"\xff\xd8\xff",
    ".gif": rb"GIF8",
    ".webp": rb"RIFF",
    ".tif": rb"II[*+]|MM\0[*+]",
    ".tiff": rb"II[*+]|MM\0[*+]",
    ".pdf": rb"(?s).{0,1024}%PDF-",
    ".svg": rb"(?s).{0,4000}<svg",
}
PICTURE_SUFFIXES = tuple(_SIGNATURES)
# A browser would run these.
_ACTIVE_SVG = re.compile(
    rb"<(\w+:)?(script|foreignObject)|\son[a-z]+\s*=|javascript:|<!ENTITY", re.IGNORECASE
)


def pictures_in(markdown: str, first_line: Place) -> Iterator[tuple[str, Place]]:
    if "![" not in markdown:
        return
    # Loaded late, for most commands on most desks never need it.
    from zinepress.files.prose.parsing import parse

    lines = typed_lines(markdown)
    for picture, line in parse(markdown).inlines("picture_open"):
        yield str(picture.attrs["src"]), Place(first_line.file, first_line.line + lines[line])


def picture_file(address: str, named_in: str, files: Collection[str]) -> str:
    """Returns a picture's path in the desk: beside the file that names it, or else in pictures/."""
    name = composed(unquote(address)).replace("\\", "/")
    own = beside(named_in, name)
    shared = posixpath.normpath(f"pictures/{name.removeprefix('pictures/')}")
    return shared if own not in files and shared in files else own


def picture_suffix(data: bytes) -> str:
    return next((suffix for suffix, start in _SIGNATURES.items() if re.match(start, data)), "")


def check_picture(file: str, data: bytes, place: Place) -> None:
    suffix = file[file.rfind(".") :].lower()
    if suffix not in _SIGNATURES or not re.match(_SIGNATURES[suffix], data):
        message = f"{file} is not the picture that its name says. Save it as PNG, JPEG or SVG."
        raise refusal("bad-picture", message, place)
    if suffix == ".svg" and _ACTIVE_SVG.search(data):
        message = f"{file} holds a script or an entity. Save it as plain SVG, or as PNG."
        raise refusal("bad-picture", message, place)
