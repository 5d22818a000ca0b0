"""Which of a desk's files is what, judged by their names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count

from zinepress.model.issues import natural_key
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error, suggest, warning
from zinepress.model.sections import UNPLACED, IssueRef, zine_file

MARKDOWN_SUFFIXES = (".md", ".markdown", ".txt")
_REGISTRY = ("variants", "recat", "wanted", "people", "numbers", "given", "bank", "renamed")
_NAME = re.compile(r"\w([\w.-]*\w)?")
_LONGEST_MADE_NAME = 40
ARCHIVE_FOLDERS = (
    *("assets", "games", "players", "variants", "ratings", "register", "search"),
    *("index.html", "report.html", "ask.html", "articles.html", "feed.xml", "sitemap.xml"),
)
"""The web archive's own folders and files, which stand beside those of the zines."""


def is_fit_name(name: str) -> bool:
    return not why_unfit(name)


def is_fit_number(number: str) -> bool:
    """Returns whether an issue may have this number, which names a file beside zine.yaml."""
    return is_fit_name(number) and number.casefold() != "zine"


def is_manifest(file: str) -> bool:
    is_of_a_zine = file.startswith("issues/") and file.count("/") == 2
    return is_of_a_zine and file.endswith(".yaml") and not file.endswith("/zine.yaml")


def is_windows_device(name: str) -> bool:
    stem = name.partition(".")[0]
    if len(stem) not in (3, 4) or not stem.isalnum():
        return False
    from pathvalidate import is_valid_filename  # Slow to load, for every command reads names.

    return not is_valid_filename(stem, "windows")


def why_unfit(name: str) -> str:
    """Returns why some system could not use a name for a file, or "" if all can."""
    if not _NAME.fullmatch(name):
        return (
            f"{name} will not do as a name. Use only letters, digits, dashes and dots, with no "
            "spaces, and a letter or a digit at each end."
        )
    if is_windows_device(name):
        return f"{name} will not do as a name, for Windows keeps it for a device. Choose another."
    return ""


def name_from(title: str, kind: str, taken: Iterable[str] = ()) -> str:
    """Returns a fit name, not yet taken, for the zine or the list that has this title."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", title)).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))
    name = "-".join(words)[:_LONGEST_MADE_NAME].strip("-") or kind
    if why_unfit(name) or name in (*ARCHIVE_FOLDERS, UNPLACED):
        name += f"-{kind}"
    used = {other.casefold() for other in taken}
    choices = chain([name], (f"{name}-{n}" for n in count(2)))
    return next(choice for choice in choices if choice not in used)


class FileNames:
    def __init__(self, files: list[str]) -> None:
        self.files = dict.fromkeys(files)
        self._yaml: dict[str, list[str]] = defaultdict(list)
        for file in files:
            folder, _, name = file.rpartition("/")
            if name.endswith(".yaml"):
                self._yaml[folder].append(name.removesuffix(".yaml"))
        folders = (folder.split("/") for folder in self._yaml)
        self.zines = [parts[1] for parts in folders if len(parts) == 2 and parts[0] == "issues"]

    def names(self, folder: str) -> list[str]:
        return self._yaml.get(folder, [])

    def under(self, folder: str) -> list[str]:
        return [file for file in self.files if file.startswith(f"{folder}/")]

    def issues(self, zine: str) -> list[IssueRef]:
        numbers = [name for name in self.names(f"issues/{zine}") if name != "zine"]
        return [IssueRef(zine, number) for number in sorted(numbers, key=natural_key)]

    def problems(self) -> Iterator[Problem]:
        yield from self._unread_files()
        yield from self._clashing_names()
        for zine in self.zines:
            place = Place(zine_file(zine))
            if place.file not in self.files:
                message: str = Phrase(
                    "This file is missing. Make it, with the zine's name as {title}."
                )
                yield error("missing-file", place, message)
            if why_unfit(zine) and not self.issues(zine):
                yield error("bad-name", place, f"Rename this folder. {why_unfit(zine)}")
            if zine.casefold() in ARCHIVE_FOLDERS:
                message = f"The web archive has a folder {zine} of its own. Rename the zine's."
                yield error("bad-name", place, message)
        for file in self.under("issues"):
            manifest = file.removesuffix(".edition.json") + ".yaml"
            if file.endswith(".edition.json") and manifest not in self.files:
                name = manifest.removeprefix("issues/").removesuffix(".yaml")
                message = Phrase(
                    "This released issue's manifest is gone. To find the change and take it back, "
                    "{} ; or, if you gave it a new number N, {}"
                ).format(do("history"), do("rename", name, "N"))
                yield error("missing-manifest", Place(manifest), message)

    def _unread_files(self) -> Iterator[Problem]:
        for file in self.files:
            folder, _, name = file.rpartition("/")
            stem = name.removesuffix(".yaml")
            if file.startswith(("templates/", "pictures/")):
                continue
            if stem == name and re.search(r"\.ya?ml(\.txt)?$", name, re.IGNORECASE):
                remedy = "Rename it to end in .yaml."
            elif stem != name and folder == "registry" and stem not in _REGISTRY:
                remedy = suggest(
                    name,
                    (f"{known}.yaml" for known in _REGISTRY),
                    taken=(f"{there}.yaml" for there in self.names("registry")),
                )
            elif stem != name and folder.startswith("issues") and folder.count("/") != 1:
                remedy = "Move it into its zine's folder."
            else:
                continue
            yield warning("stray-file", Place(file), f"This file is not read. {remedy}")

    def _clashing_names(self) -> Iterator[Problem]:
        named = [(ref.manifest, ref, ref.stem) for zine in self.zines for ref in self.issues(zine)]
        lists = [(f"ratings/{name}.yaml", (name,), f"/{name}") for name in self.names("ratings")]
        seen: dict[str, str] = {}
        for file, names, output in [*named, *lists]:
            fault = next(filter(None, map(why_unfit, names)), "")
            if fault:
                yield error("bad-name", Place(file), f"Rename this. {fault}")
                continue
            first = seen.setdefault(output.casefold(), file)
            if first != file:
                message = f"This and {first} would be built to the same name. Rename one."
                yield error("bad-name", Place(file), message)
