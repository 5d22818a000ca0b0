"""The file that a released issue's edition is stored in, beside its manifest."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from zinepress.model.desk import FORMAT
from zinepress.model.problems import Place, Problem, error, refusal
from zinepress.model.sections import IssueRef


class Release(NamedTuple):
    sources: Mapping[str, str]
    edition: Mapping[str, Any]

    @classmethod
    def parse(cls, data: bytes, ref: IssueRef) -> "Release":
        try:
            stored = json.loads(data)
            if stored["format"] <= FORMAT:
                return cls(dict(stored["sources"]), dict(stored["edition"]))
            remedy = "was stored by a newer zinepress. Upgrade zinepress."
        except (ValueError, LookupError, TypeError, RecursionError):
            remedy = (
                "is damaged. Restore it from a backup, or reopen the issue and release it anew."
            )
        raise refusal("bad-edition", f"This stored edition {remedy}", Place(ref.edition_file))

    def encode(self) -> bytes:
        stored = {"format": FORMAT, "sources": self.sources, "edition": self.edition}
        return (json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n").encode()

    def edits(self, ref: IssueRef, sources: Mapping[str, str]) -> Iterator[Problem]:
        """An error for each of the issue's files that is not as it was at release."""
        for file, digest in self.sources.items():
            if sources.get(file, digest) != digest:
                yield error(
                    "released-edited",
                    Place(file),
                    f"{ref} has been released, and this file has changed since. Readers hold the "
                    "old copy, so undo the edit and print it under corrections: in the next issue. "
                    f"To change the issue itself, run: zinepress reopen {ref.zine} {ref.number}",
                )
