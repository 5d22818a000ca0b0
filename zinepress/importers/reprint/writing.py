"""A reprint's file, laid out as an editor would type it."""

from typing import NamedTuple

from zinepress.files.yaml_text import dump_value
from zinepress.importers.reprint.tables import FoundReprint

_ORDER = "name rating wins games standbys last_year results points average"


class ReprintText(NamedTuple):
    text: str
    source_lines: dict[int, int]


def reprint_text(found: FoundReprint, source: str, like: str | None) -> ReprintText:
    heading = {"source": source, "like": like, "census": found.census}
    lines = [f"{key}: {dump_value(value)}" for key, value in heading.items() if value]
    source_lines = {}
    for table, rows in found.tables.items():
        if rows:
            lines.append(f"{table}:")
        for line, keys in rows:
            row = {key: keys[key] for key in _ORDER.split() if key in keys}
            lines.append(f"  - {dump_value(row)}")
            source_lines[len(lines)] = line
    if found.coverage:
        lines += ["coverage:", *(f"  - {dump_value(issue)}" for issue in found.coverage)]
    return ReprintText("".join(f"{line}\n" for line in lines), source_lines)
