"""The file that a released issue's edition is stored in, beside its manifest."""

from collections.abc import Iterator, Mapping

import msgspec

from zinepress.desk.folder import digest
from zinepress.model.desk import FORMAT
from zinepress.model.problems import Place, Problem, error, refusal
from zinepress.model.sections import IssueRef


class Release(msgspec.Struct, frozen=True):
    format: int
    sources: dict[str, str]
    seal: str
    """The edition's digest, which shows damage without the cost of reading it."""
    edition: msgspec.Raw

    @classmethod
    def of(cls, sources: Mapping[str, str], edition: bytes) -> "Release":
        return cls(FORMAT, dict(sources), digest(edition), msgspec.Raw(edition))

    @classmethod
    def parse(cls, data: bytes, ref: IssueRef) -> "Release":
        try:
            release = msgspec.json.decode(data, type=cls)
            if release.format <= FORMAT and release.seal == digest(bytes(release.edition)):
                return release
        except (msgspec.DecodeError, ValueError, RecursionError):
            pass
        message = (
            "This stored edition is damaged, or from a newer zinepress. Restore it from a backup; "
            f"or release the issue anew, after: zinepress reopen {ref.zine} {ref.number}"
        )
        raise refusal("bad-edition", message, Place(ref.edition_file))

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"

    def edits(self, ref: IssueRef, sources: Mapping[str, str]) -> Iterator[Problem]:
        """An error for each of the issue's files that is not as it was at release."""
        for file, released in self.sources.items():
            if sources.get(file, released) != released:
                yield error(
                    "released-edited",
                    Place(file),
                    f"{ref} has been released, and this file has changed since. Readers hold the "
                    "old copy, so undo the edit and print it under corrections: in the next issue. "
                    f"To change the issue itself, run: zinepress reopen {ref.zine} {ref.number}",
                )
