"""Telling one released edition of an issue from another."""

import json
from contextlib import suppress
from datetime import datetime
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from zinepress.desk.edition_files import Release
from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.desk.folder import digest
from zinepress.model.issues import Issue
from zinepress.model.problems import Refusal

# Releasing on another day, or renaming, changes these and corrects nothing.
_NOT_CONTENT = frozenset({"released_on", "zine", "number", "game", "pictures"})


class DatedEdition(NamedTuple):
    """An edition, and the latest time at which it can have been released."""

    id: str
    released_by: str
    """As ISO 8601."""


def edition_id(issue: Issue) -> str:
    """Returns a name for an issue's words, pictures and enclosures, or nothing for a draft."""
    return _id(issue.released, dict(issue.sources)) if issue.released else ""


def dated_editions(root: Path, issue: Issue) -> list[DatedEdition]:
    """Returns the editions that were reopened, in order, and then the one that stands released."""
    kept = (root / f"issues/{issue.ref}.reopened-{n}.json" for n in count(1))
    editions = []
    for path in (*takewhile(Path.exists, kept), root / issue.ref.edition_file):
        with suppress(OSError, Refusal):
            release = Release.parse(path.read_bytes(), issue.ref)
            stored = bytes(release.edition)
            # Only the day is stored. The file has the hour, unless it was copied since.
            day_end = json.loads(stored).get("released_on", "9999") + "T24"
            written = datetime.fromtimestamp(path.stat().st_mtime).isoformat(timespec="seconds")
            editions.append(DatedEdition(_id(stored, release.sources), min(day_end, written)))
    return editions


def _id(stored: bytes, sources: dict[str, str]) -> str:
    def content(record: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in record.items() if key not in _NOT_CONTENT}

    # The words of the other sources are in the edition itself.
    texts = (".yaml", *MARKDOWN_SUFFIXES)
    files = sorted(was for file, was in sources.items() if not file.lower().endswith(texts))
    whole = (json.loads(stored, object_hook=content), files)
    return digest(json.dumps(whole, sort_keys=True).encode())[:12]
