"""What readers get of a scanned issue. A scan that has not changed is never read again."""

from pathlib import Path

from msgspec import msgpack

from zinepress.desk.scan_words import ScanPage, kept_words
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, warning
from zinepress.project.project import Project
from zinepress.publish.archive.addresses import issue_pdf
from zinepress.publish.archive.published import Scanned
from zinepress.publish.build.output_folder import OutputFolder

SEEN = ".cache/scan-"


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
    project: Project, output: OutputFolder, issue: Issue, pdf: bytes | Path, recipe: str
) -> tuple[Scanned, list[Problem]]:
    name = f"{SEEN}{issue.ref.stem}"
    seen = output.made_from(name, recipe)
    if seen is None:
        from zinepress.files.media import pdfium, scans

        data = pdf.read_bytes() if isinstance(pdf, Path) else pdf
        seen = msgpack.encode((scans.cover(data), pdfium.page_texts(data)))
        output.put(name, seen, recipe)
    cover, own = msgpack.decode(seen, type=tuple[bytes, list[str]])
    kept = kept_words(project.folder, issue.scan)
    texts = [""] * len(own)
    for page in kept or map(ScanPage, range(1, len(own) + 1), own):
        texts[min(page.number, len(own)) - 1] += f" {page.joined}"
    words = [project.gate.without_real_names(" ".join(text.split())) for text in texts]
    return Scanned(cover, words), [] if kept or all(words) else [unread_warning(issue)]


def unread_warning(issue: Issue) -> Problem:
    message = Phrase(
        "{} has pages with no text, which are neither searched nor read for secrets. Reading them "
        "takes Tesseract, which `conda install -c conda-forge tesseract`, `brew install tesseract` "
        "or `sudo apt install tesseract-ocr` brings. Once you have it, {}"
    ).format(issue.scan, do("import-scans", "--zine", issue.ref.zine))
    return warning("unread-scan", issue.place.at("scan"), message)
