"""JSON files: saved games of the servers, and our own export."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from zinepress.importers import diplomacy_package, register_export
from zinepress.importers.known import Known
from zinepress.importers.records import FoundInFile, Remark
from zinepress.importers.webdiplomacy import WebDiplomacyFiles, read_game
from zinepress.model.problems import Place, refusal

DEEPEST_JSON = 100
DAMAGE = (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError)
"""What a reader raises where a saved file is not as its program writes it."""
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{])')
_NOT_SPACE = re.compile(r"\S")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)


def is_json(text: str) -> bool:
    return _JSON.match(text) is not None


def read_json(text: str, file: str, known: Known) -> FoundInFile:
    parts, webdiplomacy = [], WebDiplomacyFiles()
    for line, value in json_values(text, file):
        with _refusing_damage(Place(file, line)):
            keys = value if isinstance(value, dict) else {}
            if not webdiplomacy.take(keys, line):
                parts.append(_of_an_object(keys, line, known))
    for line, game in webdiplomacy.games.values():
        with _refusing_damage(Place(file, line)):
            parts.append(FoundInFile([read_game(game, webdiplomacy.variants, line, known)]))
    return FoundInFile.of(parts)


def _of_an_object(value: dict[str, Any], line: int, known: Known) -> FoundInFile:
    if diplomacy_package.is_saved_game(value):
        return FoundInFile([diplomacy_package.read_saved_game(value, line)])
    if register_export.is_export(value):
        return register_export.read_export(enumerate(value["games"], line + 1), known)
    return FoundInFile(unused=[Remark(line, "A JSON value that is no saved game")])


@contextmanager
def _refusing_damage(place: Place) -> Iterator[None]:
    try:
        yield
    except DAMAGE as fault:
        message = (
            f"This looks like a saved game or an export, but a part is missing or damaged "
            f"({str(fault)[:80]}). Fetch the file again."
        )
        raise refusal("unreadable", message, place) from None


def json_values(text: str, file: str) -> Iterator[tuple[int, Any]]:
    """Yields each value with its line. The diplomacy package saves one game to a line."""
    depth = 0
    for bracket in re.sub(r"[^][{}]+", "", _JSON_STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST_JSON:
            message = f"This is nested more than {DEEPEST_JSON} deep, so it is no saved game."
            raise refusal("too-large", message, Place(file))
    decoder, at, line = json.JSONDecoder(), 0, 1
    while start := _NOT_SPACE.search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
        except ValueError as fault:
            message = "This JSON is damaged or cut short. Fetch the file again."
            raise refusal("syntax", message, Place(file, getattr(fault, "lineno", line))) from None
        yield from ((line, each) for each in (value if isinstance(value, list) else [value]))
        line += text.count("\n", start.start(), at)
