"""A folder to a Desk, with every mistake that a file shows by itself."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import count, takewhile
from typing import Any, TypeVar

from msgspec.structs import replace

from zinepress.desk.bank_files import guessed_encodings
from zinepress.desk.definitions import registry
from zinepress.desk.definitions.post import POST
from zinepress.desk.definitions.rating_lists import RATING_LIST, REPRINT
from zinepress.desk.definitions.registry import BANK
from zinepress.desk.definitions.settings import SETTINGS, ZINE
from zinepress.desk.edition_files import Release
from zinepress.desk.file_names import FileNames
from zinepress.desk.folder import LARGEST_TEXT, Folder
from zinepress.desk.prose_warnings import masthead_warnings
from zinepress.desk.renames import RENAMED
from zinepress.desk.spares import lost_editions
from zinepress.desk.sync_copy_checks import find_copies
from zinepress.files.encoding import decode
from zinepress.files.shapes import Shape
from zinepress.files.yaml_files import Parsed, parse
from zinepress.issues.sections.manifest import MANIFEST
from zinepress.model.dates import IssueDate, following, parse_cover_date
from zinepress.model.desk import DESK_FILE, FORMAT, RENAMED_FILE, Desk, Settings
from zinepress.model.issues import Issue, Zine, in_replay_order
from zinepress.model.post import POST_FILE, Post
from zinepress.model.problems import Place, Problem, Refusal, Waiver, refusal, warning
from zinepress.model.registry import (
    BANK_FILE,
    NUMBER_LOG_FILE,
    NUMBERING_FILE,
    PEOPLE_FILE,
    RECAT_FILE,
    VARIANTS_FILE,
    WANTED_FILE,
    Numbering,
    Registry,
)
from zinepress.model.sections import IssueRef, zine_file
from zinepress.project.attacher import Attacher

T = TypeVar("T")
Memory = dict[str, tuple[bytes, Parsed[Any]]]
"""Files already parsed, for a caller that reads one desk again and again."""

_UNDATED = IssueDate(1000, 1)


def load(folder: Folder, memory: Memory | None = None) -> Desk:
    """Returns a folder's desk. A file that `memory` holds unchanged is not parsed again."""
    return _Loader(folder, {} if memory is None else memory).load()


def follows_from_its_files(folder: Folder, desk: Desk) -> bool:
    """Tells whether loading would give this desk again, if none of `desk.files` has changed."""
    # An error may pass with no save, as when another program lets go of a file.
    return (
        not any(problem.is_error for problem in desk.problems)
        and all(desk.files.issuperset(issue.sources) for issue in desk.issues)
        and not any(lost_editions(folder.root, desk.issues, desk.files))
    )


def with_attachments(
    folder: Folder, memory: Memory, issue: Issue, zine: Zine
) -> tuple[Issue, list[Problem]]:
    """Returns an issue that is in no file, with what it draws on and the mistakes in that."""
    loader = _Loader(folder, memory)
    attacher = Attacher(loader, issue)
    loader.problems.clear()
    return attacher.attach(zine), loader.problems


class _Loader:
    def __init__(self, folder: Folder, memory: Memory) -> None:
        self.folder = folder
        self.memory = memory
        files = folder.public_files()
        self.copies = find_copies(folder, files)
        set_aside = {copy.file for copy in self.copies if copy.is_set_aside}
        self.file_names = FileNames([file for file in files if file not in set_aside])
        self.problems: list[Problem] = list(self.file_names.problems())
        self.waivers: list[Waiver] = []
        self.included: dict[str, Place] = {}
        self.texts: dict[str, str] = {}
        self.unread: set[str] = set()

    def load(self) -> Desk:
        settings = self.settings()
        zines = {name: self.zine(name) for name in self.file_names.zines}
        issues = [issue for name in zines for issue in self.issues_of(name, zines[name])]
        self.problems += lost_editions(self.folder.root, issues, frozenset(self.file_names.files))
        lists = self.named("ratings", RATING_LIST)
        printed = {file for issue in issues for file in issue.sources}
        self.problems += guessed_encodings(self.folder, self.registry, self.texts)
        self.problems += (copy.problem for copy in self.copies if copy.file not in printed)
        return Desk(
            settings=settings,
            post=self.yaml(POST_FILE, POST) or Post(),
            zines=zines,
            issues=in_replay_order(issues),
            registry=self.registry,
            lists={name: replace(settings, name=name) for name, settings in lists.items()},
            reprints=self.named("ratings/reprints", REPRINT),
            renamed=self.yaml(RENAMED_FILE, RENAMED) or {},
            templates=self.templates(),
            files=frozenset(self.file_names.files),
            copies={copy.file: copy.original for copy in self.copies},
            texts=self.texts,
            unread=frozenset(self.unread),
            problems=tuple(self.problems),
            waivers=tuple(self.waivers),
            included=self.included,
        )

    @cached_property
    def registry(self) -> Registry:
        return Registry(
            variants=self.yaml(VARIANTS_FILE, registry.VARIANTS) or (),
            recat=self.yaml(RECAT_FILE, registry.RECAT) or (),
            wanted=self.yaml(WANTED_FILE, registry.WANTED) or (),
            people=self.yaml(PEOPLE_FILE, registry.PEOPLE) or (),
            numbering=self.yaml(NUMBERING_FILE, registry.NUMBERING) or Numbering(),
            given=self.yaml(NUMBER_LOG_FILE, registry.GIVEN) or (),
            bank=self.yaml(BANK_FILE, BANK),
        )

    @contextmanager
    def noting_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refused:
            self.problems += refused.problems

    def yaml(self, file: str, shape: Shape[T]) -> T | None:
        if file in self.file_names.files:
            with self.noting_refusals():
                data = self.folder.read(file, limit=LARGEST_TEXT)
                if file not in self.memory or self.memory[file][0] != data:
                    self.memory[file] = data, parse(data, file, shape)
                parsed: Parsed[T] = self.memory[file][1]
                self.problems += (*parsed.encoding_warnings, *parsed.problems)
                self.waivers += parsed.waivers
                self.texts[file] = parsed.text
                if parsed.value is not None or not parsed.problems:
                    return parsed.value
            self.unread.add(file)
        return None

    def text(self, data: bytes, file: str) -> str:
        """Returns a file's text, which is also kept for quoting its lines."""
        saved = decode(data, file)
        if file not in self.texts:
            self.problems += saved.warnings
        self.texts[file] = saved.text
        return saved.text

    def named(self, folder: str, shape: Shape[T]) -> dict[str, T]:
        read = {
            name: self.yaml(f"{folder}/{name}.yaml", shape)
            for name in self.file_names.names(folder)
        }
        return {name: value for name, value in read.items() if value is not None}

    def settings(self) -> Settings:
        settings = self.yaml(DESK_FILE, SETTINGS) or Settings()
        if settings.format > FORMAT:
            raise refusal(
                "newer-format",
                f"This desk is of format {settings.format}, and this zinepress reads only up to "
                f"{FORMAT}. Upgrade zinepress; the desk has not been touched.",
                settings.place.at("format"),
            )
        return settings

    def zine(self, name: str) -> Zine:
        zine = self.yaml(zine_file(name), ZINE) or Zine()
        self.problems += masthead_warnings(zine)
        return replace(zine, title=zine.title or name)

    def templates(self) -> dict[str, bytes]:
        templates = {}
        for file in self.file_names.under("templates"):
            with self.noting_refusals():
                data = self.folder.read(file)
                if file.endswith((".html", ".css")):
                    data = self.text(data, file).encode()
                templates[file.removeprefix("templates/")] = data
        return templates

    def issues_of(self, name: str, zine: Zine) -> Iterator[Issue]:
        before = _UNDATED
        for ref in self.file_names.issues(name):
            values = dict(self.yaml(ref.manifest, MANIFEST) or {"place": Place(ref.manifest)})
            date = following(before, values.pop("date", None) or self.salvaged_date(ref) or before)
            issue = Issue(ref=ref, date=date, **values)
            if date.is_before(before):
                message = (
                    f"{date} is earlier than an issue before it ({before}), so its games count as "
                    "older. Check both dates."
                )
                self.problems.append(warning("issue-order", issue.place.at("date"), message))
            # A bare month says less than the day before it did.
            if date.day or date[:2] != before[:2]:
                before = date
            yield self.with_release(Attacher(self, issue).attach(zine))

    def salvaged_date(self, ref: IssueRef) -> IssueDate | None:
        """Returns the date of an unreadable manifest, so that it blocks no earlier issue."""
        line = re.search(r"^date:([^#\n]*)", self.texts.get(ref.manifest, ""), re.MULTILINE)
        if line:
            with suppress(ValueError):
                return parse_cover_date(line[1].strip(" \"'"))
        return None

    def with_release(self, issue: Issue) -> Issue:
        kept = (f"issues/{issue.ref}.reopened-{n}.json" for n in count(1))
        for file in takewhile(self.file_names.files.__contains__, kept):
            with suppress(Refusal):  # It may have been reopened because it was damaged.
                edition = bytes(Release.parse(self.folder.read(file), issue.ref).edition)
                issue = replace(issue, reopened=(*issue.reopened, edition))
        if issue.ref.edition_file in self.file_names.files:
            with self.noting_refusals():
                release = Release.parse(self.folder.read(issue.ref.edition_file), issue.ref)
                self.problems += release.misfiled(issue.ref, self.file_names.files)
                self.problems += release.edits(issue.ref, issue.sources)
                return replace(issue, released=bytes(release.edition))
        return issue
