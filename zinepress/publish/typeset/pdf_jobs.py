"""What a PDF worker is given, and what it hands back."""

import hashlib
import shutil
import sys
from collections.abc import Mapping
from typing import NamedTuple

from zinepress.model.problems import NOWHERE, Problem, Refusal, error, warning


class Job(NamedTuple):
    html: str
    files: Mapping[str, bytes] = {}
    """All that the page may fetch, by address."""
    archival: bool = False

    def digest(self) -> str:
        settings = f"{self.archival}{sorted(self.files)}"
        sha = hashlib.sha256(f"{settings}{self.html}".encode())
        for name in sorted(self.files):
            sha.update(hashlib.sha256(self.files[name]).digest())
        return sha.hexdigest()[:32]


class Overrun(NamedTuple):
    page: int
    part: int | None
    """Its section's place in the edition, if it is in one."""
    words: str
    """Its text, or nothing for a picture."""
    millimetres: int
    is_in_column: bool


class ThinPage(NamedTuple):
    """A page left less than two-thirds full, because a picture after it was too deep."""

    page: int
    part: int | None
    millimetres: int
    """The depth of picture that would have fitted."""


class SectionArea(NamedTuple):
    """Where a section stands on one page, in shares of the page's width and height."""

    part: int
    page: int
    left: float
    top: float
    right: float
    bottom: float


class Pdf(NamedTuple):
    data: bytes
    pages: int
    recipe: str
    """A digest of all that it was made from."""
    errors: tuple[str, ...] = ()
    """What WeasyPrint logged before carrying on."""
    warnings: tuple[str, ...] = ()
    lacked_subsetter: bool = False
    """Whether its fonts were cut down the slow way, for want of HarfBuzz-Subset."""
    overrun: Overrun | None = None
    thin_pages: tuple[ThinPage, ...] = ()
    areas: tuple[SectionArea, ...] = ()


class NoPango(Refusal):
    def __init__(self, *_: Problem) -> None:
        message = f"PDFs need Pango, which is missing here. {how_to_install()}"
        super().__init__(error("no-pango", NOWHERE, message))


def no_subsetter() -> Problem:
    message = (
        "The PDFs are sound, but slower to make without HarfBuzz-Subset 4.1 or later. "
        f"{how_to_install()}"
    )
    return warning("no-harfbuzz", NOWHERE, message)


def how_to_install(system: str = sys.platform) -> str:
    by_conda = (
        "To install it, get Miniforge, and in the folder that zinepress came in run "
        '"conda env create -f environment.yml" and then "conda activate zinepress".'
    )
    if system == "darwin":
        return (
            f'{by_conda} If you have used "brew install weasyprint" instead, only Homebrew\'s own '
            "Python finds it on Apple Silicon. With any other, first run: "
            "export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"
        )
    return by_conda if system == "win32" else f"To install it, run: {_linux_install_line()}"


def _linux_install_line() -> str:
    lines = {
        "dnf": "sudo dnf install pango",
        "pacman": "sudo pacman -S pango",
        "apk": "sudo apk add pango harfbuzz-subset",
        "zypper": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
    }
    debian = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
    found = (line for tool, line in lines.items() if shutil.which(tool))
    return debian if shutil.which("apt") else next(found, debian)
