"""What each batch of the archive's files is made from.

An issue's prose shows only in its own files, so an edit of prose leaves the other recipes as they
were. Any other edit changes them all.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from inspect import isroutine
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.desk.folder import digest
from zinepress.issues.sections.section import sections_of
from zinepress.model.issues import Issue
from zinepress.model.problems import Place
from zinepress.project.project import Project
from zinepress.publish.build.digests import desk_digest, files_digest
from zinepress.publish.pdfs.copies import Piece


class Recipes:
    def __init__(self, project: Project, posted: Sequence[Issue], memory: dict[str, Any]) -> None:
        """`memory` is kept between builds, so that only new manifests need be gone through."""
        self._folder = project.folder
        issues, known = project.desk.issues, memory.get("sections", {})
        by_manifest = {issue.sources[issue.ref.manifest]: issue for issue in issues}
        memory["sections"] = {
            manifest: known.get(manifest) or _sections_digest(issue)
            for manifest, issue in by_manifest.items()
        }
        others = project.desk.files - set(_files_with_prose(issues))
        self.register = _digest_of(
            files_digest(project.folder, sorted(others)),
            [_heading(issue) for issue in issues],
            [memory["sections"][issue.sources[issue.ref.manifest]] for issue in issues],
            [issue.ref for issue in posted],
        )
        """A digest of the whole desk but for its issues' prose."""

    def of_register(self, *circumstances: object) -> str:
        return _digest_of(self.register, circumstances)

    def of_issue(self, issue: Issue, *circumstances: object) -> str:
        # A draft's price may depend on the length of the other issues in its envelope.
        weighs_others = issue.enclose and issue.released is None
        prose = desk_digest(self._folder) if weighs_others else issue.sources
        return _digest_of(self.register, prose, circumstances)


def recipe_of_call(call: partial[bytes]) -> str:
    """Returns a digest of a plain function's name and arguments, which are all that it can draw."""
    return _digest_of(_without_places((call.func, *call.args, *call.keywords.items())))


def _files_with_prose(issues: Iterable[Issue]) -> Iterator[str]:
    for issue in issues:
        yield issue.ref.manifest
        for file in issue.sources:
            if file.startswith("issues/") and file.lower().endswith(MARKDOWN_SUFFIXES):
                yield file


def _heading(issue: Issue) -> object:
    """Returns what a manifest says outside its sections."""
    return _without_places(replace(issue, sections=(), pictures={}, sources={}, released=None))


def _sections_digest(issue: Issue) -> str:
    """Returns a digest of all that an issue's sections say but their prose."""
    said = []
    for section in sections_of(issue):
        fields = asdict(section).items()
        values = tuple(value for name, value in fields if name not in section.prose_fields)
        said.append((section.kind, _without_places(values)))
    return _digest_of(said)


def _without_places(value: object) -> object:
    """Returns what was typed without where, for a new line of prose moves all that is below it."""
    if isinstance(value, Piece):
        value = value._replace(pdf=b"")  # Its recipe says what it shows.
    if isinstance(value, tuple | list):
        return [_without_places(item) for item in value]
    if isroutine(value):
        return value.__qualname__
    if isinstance(value, Place):
        return None
    if isinstance(value, Struct):
        return type(value).__name__, _without_places(astuple(value))
    return value


def _digest_of(*values: object) -> str:
    return digest(ascii(values).encode())
