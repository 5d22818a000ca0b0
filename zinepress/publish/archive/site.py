"""Every file of the archive."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from zinepress.files import fonts
from zinepress.issues.edition.blocks import Edition
from zinepress.model.registry import Variant
from zinepress.model.sections import IssueRef
from zinepress.publish.archive import addresses, search, zines
from zinepress.publish.archive.addresses import issue_folder
from zinepress.publish.archive.articles import articles_page
from zinepress.publish.archive.assets import OWN_FAMILIES, asset_files
from zinepress.publish.archive.bylines import with_linked_bylines
from zinepress.publish.archive.feeds import feed, sitemaps
from zinepress.publish.archive.games import game_title
from zinepress.publish.archive.published import Published, Scanned
from zinepress.publish.archive.register_pages import RegisterPages
from zinepress.publish.archive.search import IndexNotes
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import Frame
from zinepress.publish.archive.templates import Templates
from zinepress.publish.archive.variants import Posted
from zinepress.publish.typeset.renderer import Renderer

Files = Iterator[tuple[str, bytes]]
IssueFiles = Iterator[tuple[str, bytes | Path]]
"""A scan may be given by where out/ has it already."""


@dataclass
class Sources:
    """All that an issue's files may read, beyond the issue itself and the templates."""

    contents: SiteContents
    read: Callable[[str], bytes]


class Archive:
    """Makes the archive's files from the site's settings and the public view, never the desk.

    Each method yields addresses and bytes. The files of an issue, and each batch of the register's,
    fill in their `notes` as they are made, and the indexes are made from those.
    """

    def __init__(
        self, contents: SiteContents, renderer: Renderer, posted: Posted, renamed: Mapping[str, str]
    ) -> None:
        self._contents = contents
        self._templates = Templates(renderer.themes)
        self._frame = Frame(contents, self._templates)
        self._renderer = renderer
        self.sources = Sources(contents, renderer.read)
        self.register_pages = RegisterPages(contents, renderer.themes, posted)
        taken = {str(name).casefold() for name in (*self._contents.issues, *self._contents.runs)}
        self._former_names: dict[str, list[str]] = {}
        for old, now in renamed.items():
            if old.casefold() not in taken and old.count("/") == now.count("/"):
                self._former_names.setdefault(now, []).append(old)

    def issue_files(
        self,
        sources: Sources,
        edition: Edition,
        issue: Published,
        pdf: bytes | Path | None,
        scan: Scanned | None,
        notes: IndexNotes,
    ) -> IssueFiles:
        ref, frame = edition.ref, Frame(sources.contents, self._templates)
        if scan:
            notes.scan_entries += search.scan_entries(issue, scan.texts)
            yield addresses.scan_cover(ref), scan.cover
        renderer = self._renderer.reading(sources.read)
        files = dict(self._own_files(frame, renderer, edition, issue, pdf, notes))
        yield from files.items()
        for old in map(IssueRef.parse, self._former_names.get(str(ref), ())):
            page = frame.forward(addresses.issue(old), addresses.issue(ref), edition.name)
            yield addresses.issue(old), page.encode()
            # Only a page can send its reader on.
            for copy in (addresses.issue_pdf, addresses.issue_text):
                if copy(ref) in files:
                    yield copy(old), files[copy(ref)]

    def enclosure_addresses(self, ref: IssueRef, name: str) -> list[str]:
        olds = map(IssueRef.parse, self._former_names.get(str(ref), ()))
        return [addresses.enclosure(one, name) for one in (ref, *olds)]

    @staticmethod
    def _own_files(
        frame: Frame,
        renderer: Renderer,
        edition: Edition,
        issue: Published,
        pdf: bytes | Path | None,
        notes: IndexNotes,
    ) -> IssueFiles:
        ref, writer = edition.ref, frame.writers[2]
        neighbour_links = zines.neighbours(writer, ref)
        notes.entries += map(search.indexed, search.issue_entries(issue, edition))
        if issue.is_unplaced and not issue.is_typeset:
            page = zines.records_page(writer, issue._replace(edition=edition), neighbour_links)
            yield from frame.page_files([page], notes.page_addresses)
            return
        if pdf:
            yield addresses.issue_pdf(ref), pdf
        if not issue.is_typeset:
            page = zines.scan_page(writer, issue, neighbour_links)
            yield from frame.page_files([page], notes.page_addresses)
            return
        linked = with_linked_bylines(edition, issue.sections, writer.site_contents.view)
        web = renderer.web(linked, zines.surround(frame, issue, neighbour_links))
        notes.font_families += (family for family in fonts.FAMILIES if family in web.html)
        notes.page_addresses.append(addresses.issue(ref))
        yield addresses.issue(ref), web.html.encode()
        yield from ((f"{issue_folder(ref)}/{name}", data) for name, data in web.files.items())
        text = renderer.text(edition)
        if issue.is_draft:
            text = f"[DRAFT. {zines.IS_A_DRAFT}]\n\n{text}"
        # Few hosts name a text file's encoding, and without the mark a browser would guess wrong.
        yield addresses.issue_text(ref), text.encode("ascii" if text.isascii() else "utf-8-sig")

    def index_files(self, register: Sequence[IndexNotes], issues: Sequence[IndexNotes]) -> Files:
        """Yields the files that tell of all the rest, and the assets."""
        contents, own = self._contents, IndexNotes()
        at_root, in_folder = self._frame.writers[:2]
        pages = *zines.zine_pages(in_folder), search.search_page(in_folder)
        yield from self._frame.page_files(
            [*pages, zines.front_page(at_root), articles_page(at_root)], own.page_addresses
        )
        yield addresses.FEED, feed(contents).encode()
        every = [own, *register, *issues]
        # The issues come oldest first, so that a new one leaves the others' scripts as they were.
        for shelf, some in ("register", register), ("issues", issues):
            yield from search.index_scripts(shelf, (one for n in some for one in n.entries))
        page_addresses = {address for notes in every for address in notes.page_addresses}
        yield from _encoded(self._forwards(page_addresses))
        if contents.site.url:
            yield from _encoded(sitemaps(contents.site.url, sorted(page_addresses)))
        families = {family for notes in every for family in notes.font_families}
        desks_css = self._renderer.themes.source("archive/site.css") or ""
        yield from asset_files(families.union(OWN_FAMILIES), desks_css)
        # GitHub Pages would otherwise leave out whatever begins with an underscore.
        yield ".nojekyll", b""

    def _forwards(self, page_addresses: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yields a page at each alias, and where a game or variant stood before its number."""
        moved = {
            addresses.game(game.key): (addresses.game(game.id), game_title(game))
            for game in self._contents.games
            if game.key != game.id
        }
        for game in self._contents.games:
            issue, _, place = game.id.rpartition("/")
            for old in self._former_names.get(issue, ()) if "/" in issue else ():
                moved[addresses.game(f"{old}/{place}")] = addresses.game(game.key), game_title(game)
        for zine, run in self._contents.runs.items():
            for old in self._former_names.get(zine, ()):
                moved[addresses.zine(old)] = addresses.zine(zine), run[-1].edition.zine_title
        for address, (variant, games) in self._contents.variants.items():
            if games:
                moved[addresses.variant(Variant(name=variant.name))] = address, variant.name
        for name, person in self._contents.people.items():
            moved |= {addresses.player(a): (addresses.player(name), name) for a in person.aliases}
        for old in sorted(moved.keys() - page_addresses):
            yield old, self._frame.forward(old, *moved[old])


def _encoded(files: Iterable[tuple[str, str]]) -> Files:
    return ((address, text.encode()) for address, text in files)
