"""The Atom feed (RFC 4287) and the sitemap (sitemaps.org)."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from zinepress.model.desk import Site
from zinepress.publish.archive import addresses
from zinepress.publish.archive.published import Published
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.zines import issue_summary

ENTRIES = 50
ADDRESSES_A_SITEMAP = 50_000
_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _text(text: str) -> str:
    return escape(_NOT_IN_XML.sub("", text))


def _id(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"zinepress:{name}").urn


def feed(site_contents: SiteContents) -> str:
    """Returns the Atom feed of the latest issues.

    Its links are relative if the site has no url.
    """
    site, issues = site_contents.site, site_contents.readable
    latest = list(zip(issues, _days(issues), strict=True))[-ENTRIES:]
    entries = (
        _entry(i, day, site, site_contents.pdf_sizes[i.edition.ref]) for i, day in reversed(latest)
    )
    updated = max((day for _, day in latest), default="1970-01-01")
    subtitle = f"<subtitle>{_text(site.description)}</subtitle>\n" if site.description else ""
    return f"""{_DECLARATION}<feed xmlns="http://www.w3.org/2005/Atom">
<id>{_id(site.id or site.url or site.title)}</id>
<title>{_text(site.title)}</title>
{subtitle}<updated>{updated}T00:00:00Z</updated>
<link rel="self" type="application/atom+xml" href="{_text(site.url)}{addresses.FEED}"/>
<link rel="alternate" type="text/html" href="{_text(site.url)}{addresses.FRONT}"/>
<author><name>{_text(site.title)}</name></author>
{"".join(entries)}</feed>
"""


def _days(issues: Sequence[Published]) -> Iterator[str]:
    """Yields each issue's date: the earliest that its cover allows, and none after its release.

    A build has no clock, so the latest release is the latest day that it knows to have come.
    """
    last_release = max((issue.edition.released_on for issue in issues), default="")
    day = ""
    for issue in issues:
        cover = date(issue.date.year, issue.date.month, issue.date.day or 1).isoformat()
        # Feed readers sort by date, so an issue with no day keeps up with the one before it.
        day = min(max(cover, day), issue.edition.day)
        day = min(day, issue.edition.released_on or last_release or day)
        yield day


def _entry(issue: Published, day: str, site: Site, pdf_size: int) -> str:
    """Its id outlasts a change of title, date or host, so no reader is shown it twice."""
    edition, base = issue.edition, _text(site.url)
    name = f"{site.id}/{edition.ref}" if site.id else str(edition.ref)
    author = f"<author><name>{_text(edition.editor)}</name></author>\n" if edition.editor else ""
    draft = " (draft)" if issue.is_draft else ""
    pdf = (
        f'<link rel="enclosure" type="application/pdf" length="{pdf_size}" '
        f'href="{base}{quote(addresses.issue_pdf(edition.ref))}"/>\n'
        if pdf_size
        else ""
    )
    return f"""<entry>
<id>{_id(name)}</id>
<title>{_text(edition.name)}, {_text(edition.date)}{draft}</title>
<published>{day}T00:00:00Z</published>
<updated>{day}T00:00:00Z</updated>
<link rel="alternate" type="text/html" href="{base}{quote(addresses.issue(edition.ref))}"/>
{pdf}{author}<summary>{_text(issue_summary(issue) or edition.name)}</summary>
</entry>
"""


def sitemaps(base: str, pages: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yields one sitemap or, past the most that one may hold, several and their index."""
    if len(pages) <= ADDRESSES_A_SITEMAP:
        yield "sitemap.xml", _listing("urlset", "url", base, pages)
        return
    names: list[str] = []
    for start in range(0, len(pages), ADDRESSES_A_SITEMAP):
        names.append(f"sitemap~{len(names) + 1}.xml")
        yield names[-1], _listing("urlset", "url", base, pages[start : start + ADDRESSES_A_SITEMAP])
    yield "sitemap.xml", _listing("sitemapindex", "sitemap", base, names)


def _listing(root: str, item: str, base: str, pages: Sequence[str]) -> str:
    base = _text(base)
    items = "".join([f"<{item}><loc>{base}{quote(page)}</loc></{item}>\n" for page in pages])
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'{_DECLARATION}<{root} xmlns="{namespace}">\n{items}</{root}>\n'
