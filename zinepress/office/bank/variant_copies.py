"""A variant's rules and map, as the pages that a buyer gets."""

import io
from collections.abc import Iterable, Iterator
from html import escape
from math import ceil
from pathlib import Path
from typing import NamedTuple

from pypdf import PdfWriter

from zinepress.desk.bank_files import BankFile, read_files
from zinepress.files.fonts import glyph_warnings
from zinepress.files.media.pictures import public_picture
from zinepress.issues.edition.catalogue import credit
from zinepress.issues.edition.words import counted
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, Refusal, refusal, suggest, warning
from zinepress.model.registry import Variant
from zinepress.project.project import Project
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.page_sizes import PAPERS
from zinepress.publish.typeset.paper_prose import for_paper
from zinepress.publish.typeset.pdf_jobs import Pdf
from zinepress.publish.typeset.prose import to_html, with_pictures

_COLUMNS = 84
_STYLESHEET = Path(__file__).with_name("copies.css")


class Holding(NamedTuple):
    variant: Variant
    files: list[BankFile]

    def warnings(self) -> Iterator[Problem]:
        yield from glyph_warnings({f.file: f.markdown for f in self.files if f.markdown})


class Copy(NamedTuple):
    variant: Variant
    pdf: bytes
    sheets: int
    """Those that the PDF takes, which the catalogue may overrule."""

    def warnings(self) -> Iterator[Problem]:
        variant = self.variant
        if variant.sheets and variant.sheets != self.sheets:
            message = Phrase(
                "{} is priced at {}, but its files take {}. If the price is wrong, take {sheets} "
                "out."
            ).format(variant.designator, counted(variant.sheets, "sheet"), self.sheets)
            yield warning("sheets-differ", variant.place.at("sheets"), message)


def holdings(project: Project, wanted: Iterable[str]) -> list[Holding]:
    found, problems = list[Holding](), list[Problem]()
    for text in wanted:
        try:
            variant = _held(project, text)
            files = list(read_files(project.folder, project.desk.files, variant))
            found.append(Holding(variant, files))
        except Refusal as refused:
            problems += refused.problems
    if problems:
        raise Refusal(*problems)
    return found


def _held(project: Project, text: str) -> Variant:
    view = project.view
    found = view.catalogue.named(text.strip())
    if not found:
        choices = [
            name for v in view.variants.values() if v.is_held for name in (v.designator, v.name)
        ]
        remedy = suggest(text, choices) if choices else "The bank holds none yet."
        raise refusal("variant-unknown", f"The catalogue has no variant {text}. {remedy}")
    if len(found) > 1:
        numbers = " or ".join(variant.designator for variant in found)
        raise refusal("ambiguous-variant", f"More than one is called {text}. Write {numbers}.")
    variant = view.variants[found[0].designator]
    title = f"{variant.designator}, {variant.name},"
    if not variant.is_held:
        message = f"{title} is not held. Leave it out of the order."
        raise refusal("not-held", message, variant.place)
    if not variant.rules:
        message = f"{title} is held, but its rules are not on file. Scan them and take them in."
        raise refusal("not-held", message, variant.place)
    return variant


def make_copy(pdf_maker: PdfMaker, holding: Holding, sides: int) -> Copy:
    pdfs = [_pdf(pdf_maker, holding.variant, one) for one in holding.files]
    pages = sum(pdf.pages for pdf in pdfs)
    return Copy(holding.variant, joined(pdf.data for pdf in pdfs), ceil(pages / sides))


def joined(pdfs: Iterable[bytes], sides: int = 1) -> bytes:
    """Returns PDFs as one, in which each starts on a fresh sheet of so many sides."""
    writer = PdfWriter()
    for pdf in pdfs:
        if len(writer.pages) % sides:
            writer.add_blank_page()
        writer.append(io.BytesIO(pdf), import_outline=False)
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


def _pdf(pdf_maker: PdfMaker, variant: Variant, one: BankFile) -> Pdf:
    if one.is_pdf:
        return pdf_maker.ready_made(one.file, one.place)
    project = pdf_maker.project
    files: dict[str, bytes] = {}
    page = PAPERS[project.desk.settings.paper]
    width, height = page.width, page.height
    title = escape(f"{variant.name} ({variant.designator})")

    def added(file: str) -> str:
        picture = public_picture(file, project.gate.read(file, one.place), one.place)
        name = f"picture-{len(files)}{picture.suffix}"
        files[name] = picture.data
        return name

    if one.markdown is None:
        source = added(one.file)
        if _is_wide(source, files[source]):
            width, height = height, width
        body = f'<h1>{title}: {one.role}</h1><img class="whole" src="{source}" alt="{one.role}">'
    else:
        mask = project.view.mask
        pictures = {mask(address): file for address, file in one.pictures.items()}
        html = with_pictures(to_html(mask(one.markdown)), lambda address: added(pictures[address]))
        prose = f'<div class="prose">{for_paper(html, _COLUMNS)}</div>'
        body = f'<h1>{title}</h1><p class="credit">{escape(credit(variant))}</p>{prose}'
    sizes = f"@page {{ size: {width}mm {height}mm; }} html {{ --room: {height - 56}mm; }}"
    style = sizes + _STYLESHEET.read_text("utf-8")
    head = f'<meta charset="utf-8"><title>{title}</title><style>{style}</style>'
    whole = f'<!DOCTYPE html><html lang="en">{head}<body>{body}</body></html>'
    return pdf_maker.of_html(one.file, whole, files, one.place)


def _is_wide(name: str, picture: bytes) -> bool:
    from PIL import Image

    if name.endswith(".svg"):
        return False
    with Image.open(io.BytesIO(picture)) as image:
        return image.width > image.height
