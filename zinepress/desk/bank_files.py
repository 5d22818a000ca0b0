"""Reading a variant's rules and map from registry/bank/."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.desk.folder import LARGEST_TEXT, Folder
from zinepress.desk.picture_lookup import check_picture, picture_file, pictures_in
from zinepress.files.encoding import decode
from zinepress.files.media.pdf_pages import page_count
from zinepress.files.media.pictures import require_whole
from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, Refusal, refusal, suggest, warning
from zinepress.model.registry import BANK_FOLDER, Registry, Variant


class BankFile(NamedTuple):
    role: str
    """The key that names it: rules or map."""
    file: str
    place: Place
    """Where it is named."""
    data: bytes
    markdown: str | None = None
    pictures: Mapping[str, str] = {}
    """The desk's path of each picture in its Markdown, by address."""

    @property
    def is_pdf(self) -> bool:
        return self.file.lower().endswith(".pdf")


def named_files(variant: Variant) -> dict[str, str]:
    names = {"rules": variant.rules, "map": variant.map}
    return {role: f"{BANK_FOLDER}/{name}" for role, name in names.items() if name}


def read_files(folder: Folder, files: Collection[str], variant: Variant) -> Iterator[BankFile]:
    for role, file in named_files(variant).items():
        place = variant.place.at(role)
        if file.lower().endswith(MARKDOWN_SUFFIXES):
            data = folder.read(file, place, LARGEST_TEXT)
            text = decode(data, file).text
            if not text.strip():
                raise refusal("bad-value", f"{file} is empty. Put the {role} in it.", place)
            pictures = _pictures(folder, files, file, text)
            yield BankFile(role, file, place, data, without_title(text, variant), pictures)
        else:
            data = folder.read(file, place)
            _require_printable(file, data, place)
            yield BankFile(role, file, place, data)


def without_title(markdown: str, variant: Variant) -> str:
    """Returns rules less an opening heading that only repeats the name printed above them."""
    first, _, rest = markdown.lstrip().partition("\n")
    is_title = first.startswith("# ") and fold(first[2:]) == fold(variant.name)
    return rest if is_title and rest.strip() else markdown


def _pictures(folder: Folder, files: Collection[str], file: str, text: str) -> dict[str, str]:
    pictures = {}
    for address, place in pictures_in(text, Place(file)):
        pictures[address] = picture_file(address, file, files)
        check_picture(pictures[address], folder.read(pictures[address], place), place)
    return pictures


def _require_printable(file: str, data: bytes, place: Place) -> None:
    if file.lower().endswith(".pdf"):
        page_count(file, data, place)
    else:
        check_picture(file, data, place)
        require_whole(file, data, place)


def guessed_encodings(folder: Folder, registry: Registry, read: Collection[str]) -> list[Problem]:
    warnings: list[Problem] = []
    named = {file for variant in registry.variants for file in named_files(variant).values()}
    for file in sorted(named.difference(read)):
        if file.lower().endswith(MARKDOWN_SUFFIXES):
            with suppress(Refusal):  # Whatever needs a missing or damaged file says so.
                warnings += decode(folder.read(file, limit=LARGEST_TEXT), file).warnings
    return warnings


def missing_files(registry: Registry, files: Collection[str]) -> Iterator[Problem]:
    for variant in registry.variants:
        for role, file in named_files(variant).items():
            if file not in files:
                alike = [f for f in files if f.casefold() == file.casefold()]
                remedy = suggest(file, alike) if alike else "Put it there, or mend its name."
                message = f"There is no file {file}, so it cannot be ordered or posted. {remedy}"
                yield warning("bank-file", variant.place.at(role), message)
