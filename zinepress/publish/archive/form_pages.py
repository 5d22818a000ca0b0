"""The pages on which a GM reports a result or asks for a number. assets/gm-form.js runs them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain

from jinja2 import PackageLoader
from markupsafe import Markup

from zinepress.model.names import fold
from zinepress.publish.archive import addresses
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import PageSection, SitePage
from zinepress.publish.typeset.sandbox import sandbox
from zinepress.publish.typeset.web import Html
from zinepress.register.games import Game
from zinepress.register.masks import WITHHELD

_PAGES = (
    (addresses.REPORT, "Report a result", "For a GM whose game has ended."),
    (addresses.ASK, "Ask for a number", "For a GM who is starting a game."),
)


def form_pages(contents: SiteContents) -> Iterator[SitePage]:
    """The script finds games and variants in hidden tables, which the gate reads as any other."""
    running = [game for game in contents.games if game.status == "running"]
    variants = _rows(_variant_cells(contents))
    template = sandbox(PackageLoader(__package__, "assets")).get_template("gm-form.html")
    for address, title, purpose in _PAGES:
        games = running if address == addresses.REPORT else []
        form = template.render(
            is_report=address == addresses.REPORT,
            email=_email(contents),
            games=_rows(map(_game_cells, games)),
            variants=variants,
        )
        yield SitePage(
            address,
            title,
            f"{purpose} Fill in the form, and it makes a letter to the editor.",
            [PageSection("", [Html(form)])],
            below=purpose,
            draft_notice=contents.draft_notice(games),
        )


def _email(contents: SiteContents) -> str:
    """Returns the latest address in print, of a zine that prints games if there is one."""
    printing = {mention.issue.zine for game in contents.games for mention in game.mentions}
    editions = [issue.edition for issue in contents.readable if issue.edition.email]
    editions.sort(key=lambda edition: edition.zine in printing)
    return editions[-1].email if editions else ""


def _game_cells(game: Game) -> Iterable[object]:
    # What the GM sends back must not put the word for a withheld name into the register.
    words = ("" if WITHHELD in text else text for text in (game.nickname, game.gm, game.zine))
    variant, gunboat = game.variant, "yes" if game.gunboat else ""
    board = variant.name, variant.first_year, variant.centres or "", gunboat
    return game.number or "", game.id, *board, *words, *chain.from_iterable(game.seats_so_far)


def _variant_cells(contents: SiteContents) -> Iterator[Iterable[object]]:
    variants = sorted(contents.view.variants.values(), key=lambda variant: fold(variant.name))
    times = Counter(fold(variant.name) for variant in variants)
    for variant in variants:
        typed_as = variant.name if times[fold(variant.name)] == 1 else variant.designator
        board = variant.first_year, variant.centres or ""
        yield variant.designator, variant.name, typed_as, *board, *variant.powers


def _rows(rows: Iterable[Iterable[object]]) -> Markup:
    cells = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in rows)
    return Markup("".join(f"<tr>{row}</tr>\n" for row in cells))
