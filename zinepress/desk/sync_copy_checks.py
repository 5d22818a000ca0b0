"""Which of a desk's public files are a sync tool's copies, and what to say of each."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from zinepress.desk.file_names import is_fit_name, is_manifest
from zinepress.desk.folder import LARGEST_TEXT, Folder
from zinepress.files import nodes
from zinepress.files.encoding import decode
from zinepress.files.sync_copies import Namesake, are_alike, describe, lines_lacking, namesakes
from zinepress.model.problems import Place, Problem, Refusal, error, warning

_TEXT = (".yaml", ".json", ".md", ".markdown", ".txt", ".html", ".css")
_WAIVER = " If it is no copy, give {} the line: waive: [sync-copy]"


class Copy(NamedTuple):
    file: str
    original: str
    problem: Problem
    is_set_aside: bool
    """Whether the desk is read as if the file were not there."""


def find_copies(folder: Folder, files: Collection[str]) -> list[Copy]:
    finder = _Finder(folder, dict.fromkeys(files))
    copies: dict[str, Copy] = {}
    for copy in (*finder.in_copied_zines(), *finder.single_files()):
        copies.setdefault(copy.file, copy)
    return list(copies.values())


class _Finder:
    def __init__(self, folder: Folder, files: Collection[str]) -> None:
        self.folder = folder
        self.files = files

    def text(self, file: str) -> str:
        with suppress(Refusal):
            return decode(self.folder.read(file, limit=LARGEST_TEXT), file).text
        return ""

    def are_alike(self, file: str, original: str) -> bool:
        return file.endswith(_TEXT) and are_alike(self.text(file), self.text(original))

    def is_waived(self, file: str) -> bool:
        # A copy is never parsed as what it copies, so its waiver is looked for here.
        with suppress(Refusal):
            root = nodes.compose(self.text(file), file)
            waived = root.get("waive") if isinstance(root, nodes.Collection) else None
            return waived is not None and "sync-copy" in str(nodes.plain(waived))
        return False

    def single_files(self) -> Iterator[Copy]:
        for namesake in namesakes(self.files):
            if self.is_copy(namesake):
                yield self.copy(namesake)

    def is_copy(self, namesake: Namesake) -> bool:
        file, original, _ = namesake
        if namesake.is_part_number:
            return False
        if file.endswith(".yaml") and (self.is_released(file) or self.is_waived(file)):
            return False
        if file.endswith(".edition.json") and self.is_own_edition(file):
            return False
        if namesake.is_marked:
            return True
        if namesake.may_be_chosen and _often_has_kin(original):
            return False
        return self.are_alike(file, original)

    def is_released(self, manifest: str) -> bool:
        return self.is_own_edition(manifest.removesuffix(".yaml") + ".edition.json")

    def is_own_edition(self, file: str) -> bool:
        manifest = file.removesuffix(".edition.json") + ".yaml"
        return file in self.files and f'"{manifest}"' in self.text(file)

    def copy(self, namesake: Namesake) -> Copy:
        file, original, _ = namesake
        lacking = None
        if file.endswith(_TEXT) and not file.endswith(".json"):
            lacking = lines_lacking(self.text(original), self.text(file))
        message = describe(namesake, lacking)
        if lacking and is_manifest(original) and self.is_released(original):
            message += " The original has been released, so carry it into the next issue."
        can_be_read = is_fit_name(file.rpartition("/")[2])
        if can_be_read and (is_manifest(original) or original.startswith("ratings/")):
            message += _WAIVER.format("it")
        # Until the editor has chosen, either of two manifests may hold the words to print.
        report = error if lacking and is_manifest(original) else warning
        problem = report("sync-copy", Place(file, lacking[0] if lacking else 1), message)
        may_be_meant = _often_has_kin(original) and can_be_read and not namesake.is_marked
        # Any other file is read only if something names it.
        is_read_unasked = file.endswith((".yaml", ".json"))
        return Copy(file, original, problem, is_set_aside=is_read_unasked and not may_be_meant)

    def in_copied_zines(self) -> Iterator[Copy]:
        folders = {file.rpartition("/")[0]: None for file in self.files if is_manifest(file)}
        for namesake in namesakes(folders):
            folder, original, _ = namesake
            inside = (file for file in self.files if file.startswith(f"{folder}/"))
            pairs = {file: original + file.removeprefix(folder) for file in inside}
            if self.is_copied_zine(namesake, pairs):
                problem = self.zine_problem(namesake, pairs)
                yield from (Copy(file, pairs[file], problem, is_set_aside=True) for file in pairs)

    def is_copied_zine(self, namesake: Namesake, pairs: dict[str, str]) -> bool:
        settings = f"{namesake.file}/zine.yaml"
        manifests = [file for file in pairs if is_manifest(file)]
        if self.is_waived(settings) or any(map(self.is_released, manifests)):
            return False
        if namesake.is_marked:
            return True
        if not self.are_alike(settings, f"{namesake.original}/zine.yaml"):
            return False
        alike = [file for file in manifests if self.are_alike(file, pairs[file])]
        return 2 * len(alike) > len(manifests)

    def zine_problem(self, namesake: Namesake, pairs: dict[str, str]) -> Problem:
        typed = (file for file in pairs if file.endswith((".yaml", ".md")))
        changed = [f for f in typed if lines_lacking(self.text(pairs[f]), self.text(f))]
        message = f"This file's folder looks like a copy of {namesake.original}, and is not read. "
        if changed:
            names = ", ".join(file.rpartition("/")[2] for file in changed)
            message += f"Carry over what you want to keep from {names}, and then move"
        else:
            message += "It has no line that the original lacks, so move"
        message += " the folder out of the desk." + _WAIVER.format("its zine.yaml")
        if changed:
            return error("sync-copy", Place(changed[0]), message)
        return warning("sync-copy", Place(next(filter(is_manifest, pairs))), message)


def _often_has_kin(file: str) -> bool:
    """Whether an editor may well keep a second such file, much like it and named after it."""
    return file.startswith(("ratings/", "templates/")) or not file.endswith((".yaml", ".json"))
