"""The pages of the register in batches, which a large archive makes on a second core.

They are half of a build's work, and need nothing of the issues' own pages.
"""

import gc
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from zinepress.issues.themes import Themes
from zinepress.model.problems import refusal
from zinepress.publish.archive import addresses, search
from zinepress.publish.archive.form_pages import form_pages
from zinepress.publish.archive.games import game_pages
from zinepress.publish.archive.players import player_pages
from zinepress.publish.archive.ratings import rating_pages
from zinepress.publish.archive.search import IndexNotes
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import Frame, SitePage
from zinepress.publish.archive.templates import Templates
from zinepress.publish.archive.variants import Posted, holding_files, variant_pages
from zinepress.publish.archive.years import year_pages
from zinepress.publish.processes import process_pool
from zinepress.publish.reads import Reads, Recorder
from zinepress.register.export import as_csv, as_json

MANY_GAMES = 1000
"""Enough to repay the start of a second process."""

_workers_pages: "RegisterPages"
"""Set in the worker alone, so that the site's contents are sent to it only once."""


class Made(NamedTuple):
    files: list[tuple[str, bytes]]
    notes: IndexNotes
    reads: Reads | None


class RegisterPages:
    """The players' pages and the lists each show the whole register. A year's games do not."""

    def __init__(self, contents: SiteContents, themes: Themes, posted: Posted) -> None:
        self.contents, self._themes, self.posted = contents, themes, posted
        self._templates: Templates | None = None
        years = [list(games) for _, games in groupby(contents.games, lambda game: game.start_year)]
        self.games = {f"games from {games[0].id}": games for games in years}
        self.batches = ["players", "lists", *self.games]

    @contextmanager
    def making(
        self, batches: Sequence[str], progress: Callable[[Sequence[str], str], Iterable[str]]
    ) -> Iterator[Iterator[Made]]:
        """Makes the batches at once or, if they are large, while the caller goes on."""
        if sum(len(self.games.get(name, ())) for name in batches) < MANY_GAMES:
            yield iter([self.make(batch) for batch in progress(batches, "Setting the register")])
            return
        pool = process_pool(1, partial(_get_ready, self))
        try:
            yield pool.map(_make, batches)
        except BrokenProcessPool:
            message = (
                "The making of the archive was stopped, perhaps for want of memory. Try again."
            )
            raise refusal("archive-stopped", message) from None
        finally:
            pool.shutdown(cancel_futures=True)

    def make(self, batch: str) -> Made:
        self._templates = self._templates or Templates(self._themes)
        contents, notes = self.contents, IndexNotes()
        recorder = Recorder(contents) if batch in self.games else None
        frame = Frame(recorder.source if recorder else contents, self._templates)
        writer, files = frame.writers[1], []
        pages: Iterable[SitePage]
        if recorder:
            pages = game_pages(writer, self.games[batch])
        elif batch == "players":
            pages = player_pages(writer)
        else:
            lists = variant_pages(writer, self.posted), rating_pages(writer), year_pages(writer)
            pages = chain(*lists, form_pages(contents))
            notes.entries += map(search.indexed, search.register_entries(contents))
            files.append((addresses.REGISTER_CSV, as_csv(contents.games).encode()))
            files.append((addresses.REGISTER_JSON, as_json(contents.games).encode()))
            files += holding_files(self.posted)
        files += frame.page_files(pages, notes.page_addresses)
        return Made(files, notes, recorder.reads() if recorder else None)


def _get_ready(pages: RegisterPages) -> None:
    global _workers_pages
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    gc.disable()  # Pages make no cycles, so collections would find nothing.
    _workers_pages = pages


def _make(batch: str) -> Made:
    return _workers_pages.make(batch)
