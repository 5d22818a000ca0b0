"""Every file of the archive."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from zinepress.archive import addresses, search, zines
from zinepress.archive.addresses import issue_folder, pdf_name
from zinepress.archive.assets import OWN_FAMILIES, asset_files
from zinepress.archive.feeds import feed, sitemaps
from zinepress.archive.games import game_pages, game_title
from zinepress.archive.holdings import Holdings, Published
from zinepress.archive.pages import Frame, Page
from zinepress.archive.players import player_pages
from zinepress.archive.ratings import rating_pages
from zinepress.archive.variants import variant_pages
from zinepress.archive.years import year_pages
from zinepress.model.desk import Desk
from zinepress.rating.history import History
from zinepress.register.export import as_csv, as_json
from zinepress.register.public import PublicView
from zinepress.typeset import fonts
from zinepress.typeset.setter import Setter
from zinepress.typeset.web import Html

__all__ = ["Archive", "Published", "issue_folder", "pdf_name"]

Files = Iterator[tuple[str, bytes]]
_SHELVES = (game_pages, player_pages, variant_pages, rating_pages, year_pages, zines.zine_pages)


class Archive:
    def __init__(
        self,
        desk: Desk,
        issues: Sequence[Published],
        view: PublicView,
        histories: Mapping[str, History],
        setter: Setter,
    ) -> None:
        self._holdings = Holdings(desk, issues, view, histories)
        self._frame = Frame(self._holdings)
        self._setter = setter
        self._listed: list[str] = []
        self._entries: list[search.Entry] = []
        self._families = set(OWN_FAMILIES)

    def files(self, progress: Callable[[Sequence[Any], str], Iterable[Any]]) -> Files:
        """Each file as it is made, so that no more than one need be in memory. Call it once."""
        holdings, pens = self._holdings, self._frame.pens
        places = [(run, n) for run in holdings.runs.values() for n in range(len(run))]
        for run, n in progress(places, "Setting the issues' web pages"):
            yield from self._issue(run[n], zines.neighbours(pens[2], run, n))
        for shelf in _SHELVES:
            for page in shelf(pens[1]):
                yield from self._bound(page)
        yield from self._bound(search.search_page(pens[1]))
        yield from self._bound(zines.front_page(pens[0]))
        yield from ((address, text.encode()) for address, text in self._for_programs())
        yield from asset_files(self._families, self._setter.themes.source("archive/site.css") or "")
        # GitHub Pages would otherwise leave out whatever begins with an underscore.
        yield ".nojekyll", b""

    def _bound(self, page: Page) -> Files:
        for address, html in self._frame.bind(page):
            self._listed.append(address)
            yield address, html.encode()

    def _issue(self, issue: Published, turns: Html) -> Files:
        edition, ref = issue.edition, issue.edition.ref
        text = self._setter.text(edition) if issue.is_typeset else ""
        self._entries.append(search.issue_entry(issue, text))
        if issue.pdf:
            yield addresses.issue_pdf(ref), issue.pdf
        if not issue.is_typeset:
            yield from self._bound(zines.scan_page(self._frame.pens[2], issue, turns))
            return
        sheet = self._setter.web(edition, zines.surround(self._frame, issue, turns))
        self._families.update(family for family in fonts.FAMILIES if family in sheet.html)
        self._listed.append(addresses.issue(ref))
        yield addresses.issue(ref), sheet.html.encode()
        yield from ((f"{issue_folder(ref)}/{name}", data) for name, data in sheet.files.items())
        notice = f"[DRAFT. {zines.IS_A_DRAFT}]\n\n" * issue.is_draft
        # Few hosts name a text file's encoding, and without the mark a browser would guess wrong.
        yield (
            addresses.issue_text(ref),
            (notice + text).encode("ascii" if text.isascii() else "utf-8-sig"),
        )

    def _for_programs(self) -> Iterator[tuple[str, str]]:
        holdings = self._holdings
        yield from self._forwards()
        yield from search.index_scripts([*search.register_entries(holdings), *self._entries[::-1]])
        yield addresses.REGISTER_CSV, as_csv(holdings.games)
        yield addresses.REGISTER_JSON, as_json(holdings.games)
        yield addresses.FEED, feed(holdings)
        if holdings.site.url:
            yield from sitemaps(holdings.site.url, sorted(self._listed))

    def _forwards(self) -> Iterator[tuple[str, str]]:
        """From where a game stood before it had a number, and a player before he had an alias."""
        moved = {
            addresses.game(game.key): (addresses.game(game.id), game_title(game))
            for game in self._holdings.games
            if game.key != game.id
        }
        for name, person in self._holdings.people.items():
            moved |= {addresses.player(a): (addresses.player(name), name) for a in person.aliases}
        taken = set(self._listed)
        return (self._frame.forward(old, *new) for old, new in moved.items() if old not in taken)
