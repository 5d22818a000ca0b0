"""The pages of games and players, which a large archive makes on a second core.

They are over a third of a build's work, and need nothing of the issues' own pages.
"""

import gc
import signal
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice, repeat

from zinepress.issues.themes import Themes
from zinepress.model.problems import refusal
from zinepress.publish.archive.games import game_pages
from zinepress.publish.archive.players import player_pages
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import Frame
from zinepress.publish.archive.templates import Templates
from zinepress.publish.processes import process_pool

MANY_GAMES = 1000
"""Enough to repay the start of a second process."""

_PAGES_AT_A_TIME = 50
_workers_files: Iterator[tuple[str, bytes]]
"""Set in the worker alone, so that the site's contents are sent to it only once."""


@contextmanager
def game_and_player_files(
    site_contents: SiteContents, themes: Themes
) -> Iterator[Iterator[tuple[str, bytes]]]:
    """Gives the pages by address. If they are many, they are made while the caller goes on."""
    if len(site_contents.games) < MANY_GAMES:
        yield _files(site_contents, themes)
        return
    # A few at a time can be written while the next are made. The last call takes all the rest.
    calls = (len(site_contents.games) + len(site_contents.people)) // _PAGES_AT_A_TIME
    counts = [*repeat(_PAGES_AT_A_TIME, calls), None]
    pool = process_pool(1, partial(_get_ready, site_contents, themes))
    try:
        yield chain.from_iterable(pool.map(_next_files, counts))
    except BrokenProcessPool:
        message = "The making of the archive was stopped, perhaps for want of memory. Try again."
        raise refusal("archive-stopped", message) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _files(site_contents: SiteContents, themes: Themes) -> Iterator[tuple[str, bytes]]:
    frame = Frame(site_contents, Templates(themes))
    for page in chain(player_pages(frame.writers[1]), game_pages(frame.writers[1])):
        for address, html in frame.files(page):
            yield address, html.encode()


def _get_ready(site_contents: SiteContents, themes: Themes) -> None:
    global _workers_files
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    gc.disable()  # Pages make no cycles, so collections would find nothing.
    _workers_files = _files(site_contents, themes)


def _next_files(count: int | None) -> list[tuple[str, bytes]]:
    return list(islice(_workers_files, count))
