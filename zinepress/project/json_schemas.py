"""JSON Schemas of the desk's files, for editors that complete keys as one types."""

import json
from fnmatch import fnmatchcase
from typing import Any

from zinepress.desk.definitions import registry
from zinepress.desk.definitions.post import POST
from zinepress.desk.definitions.rating_lists import RATING_LIST, REPRINT
from zinepress.desk.definitions.registry import BANK
from zinepress.desk.definitions.settings import SETTINGS, ZINE
from zinepress.files.shapes import Shape
from zinepress.issues.sections.manifest import MANIFEST
from zinepress.model.desk import DESK_FILE
from zinepress.model.post import POST_FILE
from zinepress.model.registry import (
    BANK_FILE,
    NUMBER_LOG_FILE,
    NUMBERING_FILE,
    PEOPLE_FILE,
    RECAT_FILE,
    VARIANTS_FILE,
    WANTED_FILE,
)

FOLDER = ".schemas"
# Each schema's name, with the files that it is for. The first pattern to fit counts.
SCHEMAS: dict[str, tuple[str, Shape[Any]]] = {
    "desk": (DESK_FILE, SETTINGS),
    "post": (POST_FILE, POST),
    "zine": ("issues/*/zine.yaml", ZINE),
    "issue": ("issues/*/*.yaml", MANIFEST),
    "variants": (VARIANTS_FILE, registry.VARIANTS),
    "recat": (RECAT_FILE, registry.RECAT),
    "wanted": (WANTED_FILE, registry.WANTED),
    "people": (PEOPLE_FILE, registry.PEOPLE),
    "numbers": (NUMBERING_FILE, registry.NUMBERING),
    "given": (NUMBER_LOG_FILE, registry.GIVEN),
    "bank": (BANK_FILE, BANK),
    "reprint": ("ratings/reprints/*.yaml", REPRINT),
    "list": ("ratings/*.yaml", RATING_LIST),
}


def schema_name(file: str) -> str | None:
    return next((name for name, (files, _) in SCHEMAS.items() if fnmatchcase(file, files)), None)


def schema(name: str) -> dict[str, Any]:
    return {"$schema": "http://json-schema.org/draft-07/schema#", **SCHEMAS[name][1].schema()}


def schema_line(file: str) -> str:
    name, up = schema_name(file), "../" * file.count("/")
    return f"# yaml-language-server: $schema={up or './'}{FOLDER}/{name}.json\n" if name else ""


def schema_files() -> dict[str, bytes]:
    texts = {name: json.dumps(schema(name), indent=1) for name in SCHEMAS}
    return {f"{FOLDER}/{name}.json": f"{text}\n".encode() for name, text in texts.items()}
