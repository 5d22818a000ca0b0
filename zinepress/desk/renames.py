"""A change of a zine's or an issue's name, and what it does to the files that hold that name."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zinepress.desk.edition_files import Release
from zinepress.desk.file_names import ARCHIVE_FOLDERS, why_unfit
from zinepress.files.encoding import decode
from zinepress.files.nodes import Node, Scalar, compose, lines_with_ends
from zinepress.files.shapes import MapOf, Value
from zinepress.model.names import fold
from zinepress.model.registry import BANK_FILE

_NAMING_KEYS = ("through", "enclose", "game", "issue")
"""The keys of manifests, and of the number log, whose values name an issue or a place in one."""


def why_unusable(name: str) -> str:
    """Returns why no zine, or no issue written as ZINE/N, can have this name, if none can."""
    zine, *number = name.split("/", 1)
    if zine.casefold() in ARCHIVE_FOLDERS or name.casefold().endswith("/zine"):
        return f"zinepress has its own use for the name {name}. Choose another."
    return next(filter(None, map(why_unfit, (zine, *number))), "")


def _usable(name: str) -> str:
    if why_unusable(name):
        raise ValueError(why_unusable(name))
    return name


RENAMED = MapOf(Value(_usable), Value(_usable))


class Rename(NamedTuple):
    """Two names of a zine, or two of an issue written as ZINE/N."""

    old: str
    new: str

    @property
    def is_of_a_zine(self) -> bool:
        return "/" not in self.old

    def name(self, name: str) -> str:
        if name == self.old or name.startswith(f"{self.old}/"):
            return self.new + name.removeprefix(self.old)
        return name

    def file(self, file: str) -> str:
        ending = "/.*" if self.is_of_a_zine else r"\.(yaml|edition\.json|reopened-[0-9]+\.json)"
        match = re.fullmatch(f"issues/{re.escape(self.old)}({ending})", file)
        return f"issues/{self.new}{match[1]}" if match else file

    def zines_in(self, cell: str, title: str) -> str:
        """Returns a reader's zines with the new name. One named by its `title` stays so."""

        def renamed(zine: re.Match[str]) -> str:
            return self.new if fold(zine[0]) == fold(self.old) and zine[0] != title else zine[0]

        return re.sub(r"[^,;/+\s]([^,;/+]*[^,;/+\s])?", renamed, cell)


def renamed_yaml(data: bytes, file: str, rename: Rename) -> bytes:
    saved = decode(data, file)
    if rename.old not in saved.text:
        return data
    lines = lines_with_ends(saved.raw)
    names = _names_in(compose(saved.text, file), ("zine",) if file == BANK_FILE else _NAMING_KEYS)
    places = {(n.line - 1, n.column) for n in names if _is_renamed(n.text, rename, file)}
    for line, column in sorted(places, reverse=True):
        text = lines[line]
        lines[line] = text[:column] + text[column:].replace(rename.old, rename.new, 1)
    raw = "".join(lines)
    if rename.is_of_a_zine:
        raw = raw.replace(f"../{rename.old}/", f"../{rename.new}/")
    return saved._replace(raw=raw).encode()


def _is_renamed(name: str, rename: Rename, file: str) -> bool:
    is_of_an_issue = "/" in name and not name.lower().endswith(".pdf")
    return (is_of_an_issue or file == BANK_FILE) and rename.name(name) != name


def _names_in(node: Node, keys: tuple[str, ...], key: str = "") -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        if key in keys:
            yield node
    elif node.is_mapping:
        for inner, value in node.pairs():
            yield from _names_in(value, keys, inner.text if isinstance(inner, Scalar) else "")
    else:
        for item in node.items:
            yield from _names_in(item, keys, key)


def renamed_release(release: Release, rename: Rename, digests: Mapping[str, str]) -> Release:
    """Returns a stored edition filed and linked under the new name. Its words stay as printed.

    `digests` gives the new digest of each manifest that the rename edits, by its old one.
    """
    edition = json.loads(bytes(release.edition))
    zine, number = rename.name(f"{edition['zine']}/{edition['number']}").split("/")
    old_folder, new_folder = f"issues/{edition['zine']}/", f"issues/{zine}/"

    def moved(file: str) -> str:
        # An issue that goes to another zine finds its Markdown and pictures there.
        return rename.file(file).replace(old_folder, new_folder, 1)

    edition = {key: _relinked(value, rename) for key, value in edition.items()}
    edition |= {"zine": zine, "number": number}
    pictures = edition.get("pictures")
    if pictures:
        pictures["items"] = [[address, moved(file)] for address, file in pictures["items"]]
    sources = {moved(file): digests.get(was, was) for file, was in release.sources.items()}
    if (sources, edition) == (release.sources, json.loads(bytes(release.edition))):
        return release
    stored = json.dumps(edition, ensure_ascii=False, separators=(",", ":"))
    return Release.of(sources, stored.encode())


def _relinked(value: object, rename: Rename) -> object:
    if isinstance(value, list):
        return [_relinked(item, rename) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("is") == "Link" and "/" in value.get("game", ""):
        return value | {"game": rename.name(value["game"])}
    return {key: _relinked(item, rename) for key, item in value.items()}
