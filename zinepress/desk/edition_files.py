"""The file that a released issue's edition is stored in, beside its manifest."""

import re
from collections.abc import Collection, Iterator, Mapping

import msgspec

from zinepress.desk.folder import digest
from zinepress.model.desk import FORMAT
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error, refusal
from zinepress.model.sections import IssueRef, zine_file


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
        message = Phrase(
            "This stored edition is damaged, or from a newer zinepress. To find the change and "
            "take it back, {} ; or, to release the issue anew, {}"
        ).format(do("history"), do("reopen", *ref))
        raise refusal("bad-edition", message, Place(ref.edition_file))

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"

    @property
    def released_as(self) -> IssueRef | None:
        """The issue whose edition this is, going by the manifest among its sources."""
        for file in self.sources:
            manifest = re.fullmatch(r"issues/([^/]+)/([^/]+)\.yaml", file)
            if manifest:
                return IssueRef(manifest[1], manifest[2])
        return None

    def misfiled(self, ref: IssueRef, files: Collection[str]) -> Iterator[Problem]:
        old = self.released_as
        if old is None or old == ref:
            return
        if old.manifest in files:
            message = Phrase(
                "This is the edition of {}. If you copied it, take the copy out of the desk. If "
                "you renamed it, give the files their old names back, and {}"
            ).format(old, do("rename"))
            yield error("renamed", Place(ref.edition_file), message)
            return
        place, names = Place(ref.edition_file), (str(old), str(ref))
        if old.number == ref.number and zine_file(old.zine) not in files:
            place, names = Place(zine_file(ref.zine)), (old.zine, ref.zine)
        message = Phrase(
            "{} was released as {}, and its editions, charges and sent logs still have that name. "
            "To bring them along, {}"
        ).format(names[1], names[0], do("rename", *names))
        yield error("renamed", place, message)

    def edits(self, ref: IssueRef, sources: Mapping[str, str]) -> Iterator[Problem]:
        for file, released in self.sources.items():
            if sources.get(file, released) != released:
                yield error(
                    "released-edited",
                    Place(file),
                    Phrase(
                        "{} has been released, and this file has changed since. Readers hold the "
                        "old copy, so undo the edit and print it under {corrections} in the next "
                        "issue. To change the issue itself, {}"
                    ).format(ref, do("reopen", *ref)),
                )
