"""What readers get of a scanned issue. A scan that has not changed is never read again."""

from pathlib import Path

from msgspec import Struct

from zinepress.desk.scan_words import ScanPage, kept_words, words_file
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, warning
from zinepress.project.project import Project
from zinepress.publish.archive.addresses import issue_pdf
from zinepress.publish.archive.published import Scanned, numbers_in
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.store import Store

OF_SCANS = ("scan", "words")
"""The kinds of thing that are put in the store."""


class _Words(Struct):
    texts: list[str]
    numbers: dict[str, list[int]]
    is_read: bool


def scan_copy(project: Project, output: OutputFolder, issue: Issue) -> tuple[bytes | Path, str]:
    """Returns the public PDF, or where out/ has it already, and its recipe."""
    project.gate.require_clear_pdf(issue.scan)
    recipe = project.folder.digest(issue.scan)
    for name in (f"print/{issue.ref.stem}.pdf", f"site/{issue_pdf(issue.ref)}"):
        if output.recipe_of(name) == recipe:
            return output.path(name), recipe
    from zinepress.files.media.public_pdfs import public_pdf

    return public_pdf(issue.scan, project.gate.read(issue.scan), issue.place.at("scan")), recipe


def scanned(
    project: Project, store: Store, issue: Issue, pdf: bytes | Path, recipe: str, gate_recipe: str
) -> tuple[Scanned, list[Problem]]:
    seen = store.get("scan", recipe, tuple[bytes, list[str]])
    if seen is None:
        from zinepress.files.media import pdfium, scans

        data = pdf.read_bytes() if isinstance(pdf, Path) else pdf
        seen = scans.cover(data), pdfium.page_texts(data)
        store.put("scan", recipe, seen)
    file = words_file(issue.scan)
    recipe += gate_recipe + (project.folder.digest(file) if file in project.desk.files else "")
    words = store.get("words", recipe, _Words)
    if words is None:
        words = _words(project, issue, seen[1])
        store.put("words", recipe, words)
    warnings = [] if words.is_read else [unread_warning(issue)]
    return Scanned(seen[0], words.texts, words.numbers), warnings


def _words(project: Project, issue: Issue, own: list[str]) -> _Words:
    kept = kept_words(project.folder, issue.scan)
    texts = [""] * len(own)
    for page in kept or map(ScanPage, range(1, len(own) + 1), own):
        texts[min(page.number, len(own)) - 1] += f" {page.joined}"
    words = list(map(project.gate.searchable, texts))
    return _Words(words, numbers_in(words), bool(kept or all(words)))


def unread_warning(issue: Issue) -> Problem:
    message = Phrase(
        "{} has pages with no text, which are neither searched nor read for secrets. If you have "
        "no Tesseract, get it with `conda install -c conda-forge tesseract`, `brew install "
        "tesseract` or `sudo apt install tesseract-ocr`. To have it read them, {}"
    ).format(issue.scan, do("import-scans", "--zine", issue.ref.zine))
    return warning("unread-scan", issue.place.at("scan"), message)
