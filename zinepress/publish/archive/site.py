"""Every file of the archive."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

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
from zinepress.publish.archive.form_pages import form_pages
from zinepress.publish.archive.games import game_title
from zinepress.publish.archive.published import Scanned
from zinepress.publish.archive.ratings import rating_pages
from zinepress.publish.archive.register_pages import game_and_player_files
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import Frame, SitePage
from zinepress.publish.archive.templates import Templates
from zinepress.publish.archive.variants import Posted, holding_files, variant_pages
from zinepress.publish.archive.years import year_pages
from zinepress.publish.typeset.renderer import Renderer
from zinepress.register.export import as_csv, as_json

Files = Iterator[tuple[str, bytes]]
IssueFiles = Iterator[tuple[str, bytes | Path]]
"""A scan may be given by where out/ has it already."""


class IndexNotes(Struct):
    """What the sitemap, the search and the style sheet need to know of some files."""

    page_addresses: list[str] = []
    entries: list[search.IndexedEntry] = []
    scan_entries: list[search.SearchEntry] = []
    font_families: list[str] = []


class Archive:
    """Makes the archive's files from the site's settings and the public view, never the desk.

    Each method yields addresses and bytes. The files of an issue, and those of the register, fill
    in their `notes` as they are made, and the indexes are made from those.
    """

    def __init__(
        self, contents: SiteContents, renderer: Renderer, posted: Posted, renamed: Mapping[str, str]
    ) -> None:
        self._contents = contents
        self._frame = Frame(self._contents, Templates(renderer.themes))
        self._renderer = renderer
        self._posted = posted
        taken = {str(name).casefold() for name in (*self._contents.issues, *self._contents.runs)}
        self._former_names: dict[str, list[str]] = {}
        for old, now in renamed.items():
            if old.casefold() not in taken and old.count("/") == now.count("/"):
                self._former_names.setdefault(now, []).append(old)

    def issue_files(
        self, edition: Edition, pdf: bytes | Path | None, scan: Scanned | None, notes: IndexNotes
    ) -> IssueFiles:
        ref = edition.ref
        if scan:
            notes.scan_entries += search.scan_entries(self._contents.issues[ref], scan.texts)
            yield addresses.scan_cover(ref), scan.cover
        files = dict(self._own_files(edition, pdf, notes))
        yield from files.items()
        for old in map(IssueRef.parse, self._former_names.get(str(ref), ())):
            page = self._frame.forward(addresses.issue(old), addresses.issue(ref), edition.name)
            yield addresses.issue(old), page.encode()
            # Only a page can send its reader on.
            for copy in (addresses.issue_pdf, addresses.issue_text):
                if copy(ref) in files:
                    yield copy(old), files[copy(ref)]

    def enclosure_addresses(self, ref: IssueRef, name: str) -> list[str]:
        olds = map(IssueRef.parse, self._former_names.get(str(ref), ()))
        return [addresses.enclosure(one, name) for one in (ref, *olds)]

    def _own_files(
        self, edition: Edition, pdf: bytes | Path | None, notes: IndexNotes
    ) -> IssueFiles:
        ref, writer = edition.ref, self._frame.writers[2]
        issue, run = self._contents.issues[ref], self._contents.runs[ref.zine]
        neighbour_links = zines.neighbours(writer, run, run.index(issue))
        notes.entries += map(search.indexed, search.issue_entries(issue, edition))
        if issue.is_unplaced and not issue.is_typeset:
            page = zines.records_page(writer, issue._replace(edition=edition), neighbour_links)
            yield from self._page_files([page], notes)
            return
        if pdf:
            yield addresses.issue_pdf(ref), pdf
        if not issue.is_typeset:
            yield from self._page_files([zines.scan_page(writer, issue, neighbour_links)], notes)
            return
        linked = with_linked_bylines(edition, issue.sections, self._contents.view)
        web = self._renderer.web(linked, zines.surround(self._frame, issue, neighbour_links))
        notes.font_families += (family for family in fonts.FAMILIES if family in web.html)
        notes.page_addresses.append(addresses.issue(ref))
        yield addresses.issue(ref), web.html.encode()
        yield from ((f"{issue_folder(ref)}/{name}", data) for name, data in web.files.items())
        text = self._renderer.text(edition)
        if issue.is_draft:
            text = f"[DRAFT. {zines.IS_A_DRAFT}]\n\n{text}"
        # Few hosts name a text file's encoding, and without the mark a browser would guess wrong.
        yield addresses.issue_text(ref), text.encode("ascii" if text.isascii() else "utf-8-sig")

    @contextmanager
    def register_files(self, notes: IndexNotes) -> Iterator[Files]:
        """Gives the files of games, players, variants and lists. Many are begun at once."""
        with game_and_player_files(self._contents, self._renderer.themes) as many_pages:
            yield self._register_files(many_pages, notes)

    def index_files(self, register: IndexNotes, issues: Mapping[IssueRef, IndexNotes]) -> Files:
        """Yields the files that tell of all the rest, and the assets."""
        contents, own = self._contents, IndexNotes()
        at_root, in_folder = self._frame.writers[:2]
        pages = *zines.zine_pages(in_folder), search.search_page(in_folder)
        yield from self._page_files(
            [*pages, zines.front_page(at_root), articles_page(at_root)], own
        )
        yield addresses.FEED, feed(contents).encode()
        every = [own, register, *issues.values()]
        yield from search.index_scripts("register", register.entries)
        # Oldest first, so that a new issue leaves the others' scripts as they were.
        entries = (entry for ref in contents.issues for entry in issues[ref].entries)
        yield from search.index_scripts("issues", entries)
        if contents.site.url:
            page_addresses = {address for notes in every for address in notes.page_addresses}
            yield from _encoded(sitemaps(contents.site.url, sorted(page_addresses)))
        families = {family for notes in every for family in notes.font_families}
        desks_css = self._renderer.themes.source("archive/site.css") or ""
        yield from asset_files(families.union(OWN_FAMILIES), desks_css)
        # GitHub Pages would otherwise leave out whatever begins with an underscore.
        yield ".nojekyll", b""

    def _register_files(self, many_pages: Files, notes: IndexNotes) -> Files:
        contents, writer = self._contents, self._frame.writers[1]
        for pages in variant_pages(writer, self._posted), rating_pages(writer), year_pages(writer):
            yield from self._page_files(pages, notes)
        yield from self._page_files(form_pages(contents), notes)
        notes.entries += map(search.indexed, search.register_entries(contents))
        yield addresses.REGISTER_CSV, as_csv(contents.games).encode()
        yield addresses.REGISTER_JSON, as_json(contents.games).encode()
        for address, data in many_pages:
            notes.page_addresses.append(address)
            yield address, data
        yield from holding_files(self._posted)
        yield from _encoded(self._forwards(notes.page_addresses))

    def _page_files(self, pages: Iterable[SitePage], notes: IndexNotes) -> Files:
        for page in pages:
            for address, html in self._frame.files(page):
                notes.page_addresses.append(address)
                yield address, html.encode()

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
