"""The small pieces of markup that the archive's pages share."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache, partial
from html import escape
from urllib.parse import quote

from zinepress.issues.edition.blocks import Link, Phrase, Row, Table
from zinepress.issues.edition.finishes import outcome
from zinepress.issues.edition.starts import games_table
from zinepress.issues.edition.words import game_link, short_name
from zinepress.model.sections import IssueRef
from zinepress.publish.archive import addresses
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.typeset.web import Html, Phrases, Web
from zinepress.register.games import Game

DRAFT = Html('<span class="draft">draft</span>')
_GAMES = games_table(())._replace(kind="flowing games")
_quoted = lru_cache(maxsize=1 << 16)(partial(quote, safe="/#="))


class ArchiveWeb(Web):
    keeps_relative_links = False


class PageWriter(ArchiveWeb):
    def __init__(self, site_contents: SiteContents, depth: int) -> None:
        super().__init__(Phrases(self.href))
        self.site_contents = site_contents
        self.root = "../" * depth
        self.to = cache(self._to)
        self.issue = cache(self._issue)
        self.rules = cache(self._rules)

    def href(self, link: Link) -> str | None:
        if link.rule:
            list_name, _, letter = link.rule.partition("/")
            return f"{self.url(addresses.rating_list(list_name))}#rule-{letter}"
        address = self.site_contents.address(link.game, link.player)
        return self.url(address) if address else None

    def url(self, address: str) -> str:
        return self.root + _quoted(address)

    def _to(self, address: str, text: str) -> Html:
        return Html(f'<a href="{self.url(address)}">{escape(text, quote=False)}</a>')

    def _issue(self, ref: IssueRef) -> Html:
        name, is_draft = self.site_contents.cited(ref)
        link = self.to(addresses.issue(ref), name)
        return Html(f"{link} {DRAFT}") if is_draft else link

    def _rules(self, list_name: str) -> Html:
        url = self.url(addresses.rating_list(list_name))
        return Html(f'<p class="key">See <a href="{url}#rules">the rules of this list</a>.</p>')

    def variant(self, game: Game) -> Phrase:
        if not game.variant.name:
            return game.variant_name
        return self.to(addresses.variant(game.variant), game.variant_name)

    def join(self, phrases: Iterable[Phrase], between: str = " ") -> Html:
        return Html(escape(between).join(map(self.phrases.__getitem__, filter(None, phrases))))

    def tag(self, name: str, kind: str, *phrases: Phrase) -> Html:
        return Html(f'<{name} class="{kind}">{self.join(phrases)}</{name}>')

    def choices(self, label: str, links: Iterable[Phrase]) -> Html:
        items = "".join([f"<li>{self.phrase(link)}</li>" for link in links if link])
        if not items:
            return Html("")
        return Html(f'<nav class="choices" aria-label="{label}"><ul>{items}</ul></nav>')

    def neighbours(self, before: Html | None, after: Html | None) -> Html:
        ways = (("Before", before), ("After", after))
        links = "".join([f'<p class="{way.lower()}">{to}</p>' for way, to in ways if to])
        return Html(f'<nav class="turns" aria-label="Neighbours">{links}</nav>' if links else "")

    def facts(self, facts: Mapping[str, Phrase | None]) -> Html:
        rows = [f"<dt>{k}</dt><dd>{self.phrase(fact)}</dd>" for k, fact in facts.items() if fact]
        return Html(f'<dl class="facts">{"".join(rows)}</dl>' if rows else "")

    def beside(self, plot: str, figures: Table) -> Html:
        figure = f'<figure class="plot">{plot}</figure>'
        return Html(f'<div class="beside">{figure}{self.table(figures)}</div>')

    def search_form(self) -> Html:
        return Html(
            f'<form class="search" role="search" action="{self.url(addresses.SEARCH)}">'
            '<input type="search" name="q" aria-label="Search the archive" autocapitalize="off" '
            'spellcheck="false" placeholder="Number or name"><button>Search</button></form>'
        )

    def games(self, games: list[Game]) -> Table:
        return _GAMES._replace(rows=tuple([self.game_rows[game.key] for game in games]))

    @cached_property
    def game_rows(self) -> dict[str, Row]:
        games, rows = self.site_contents.games, {}
        for game, row in zip(games, games_table(games).rows, strict=True):
            number, _, nickname, gm, _ = row.cells
            if game.ending and not game.number:
                number = game_link(game, short_name(game))
            rows[game.key] = Row((number, self.variant(game), nickname, gm, result_or_status(game)))
        return rows


def result_or_status(game: Game) -> str:
    if game.ending and game.ending.result and not game.void:
        return outcome(game.ending.result)
    return game.status
