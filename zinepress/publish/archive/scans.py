"""A scanned issue's cover, and the ways into its pages."""

from collections.abc import Iterable
from html import escape

from zinepress.issues.edition.blocks import Row, Table, columns
from zinepress.issues.edition.words import counted
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.published import Published
from zinepress.publish.typeset.web import Html


def _cover(writer: PageWriter, issue: Published, to: str, words: str, below: str) -> str:
    picture = writer.url(addresses.scan_cover(issue.edition.ref))
    return (
        f'<a href="{writer.url(to)}"><img src="{picture}" alt="" loading="lazy">'
        f"<b>{escape(words)}</b></a> <span>{escape(below)}</span>"
    )


def own_cover(writer: PageWriter, issue: Published) -> Html:
    if not issue.scan_pages:
        return Html("")
    megabytes = writer.site_contents.pdf_sizes[issue.edition.ref] / 1e6
    size = f"{counted(issue.scan_pages, 'page')}, {max(megabytes, 0.1):.1f} MB"
    pdf = addresses.issue_pdf(issue.edition.ref)
    return Html(f'<p class="scan">{_cover(writer, issue, pdf, "Read the scan (PDF)", size)}</p>')


def covers(writer: PageWriter, run: Iterable[Published]) -> Html:
    items = "".join(
        f"<li>{_cover(writer, i, addresses.issue(i.edition.ref), i.name, i.edition.date)}</li>"
        for i in run
        if i.scan_pages
    )
    return Html(items and f'<ul class="covers">{items}</ul>')


def mentions_in_scans(writer: PageWriter, game_id: str) -> Table:
    rows = []
    for ref, date, pages in writer.site_contents.in_scans(game_id):
        links = (writer.to(addresses.scan_page(ref, page), f"page {page}") for page in pages)
        rows.append(Row((writer.issue(ref), date, writer.join(links, ", "))))
    return Table("flowing mentions", columns("Issue", "Date", "Where"), tuple(rows))
