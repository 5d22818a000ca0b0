"""A page for each game."""

from collections.abc import Iterable, Iterator

from zinepress.issues.edition.blocks import Block, Heading, Note, Phrase, Row, Table, columns, plain
from zinepress.issues.edition.finishes import chart, erratum, headline, plot, statement_blocks
from zinepress.issues.edition.starts import changes_table
from zinepress.issues.edition.words import description, player, sentence
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter, result_or_status
from zinepress.publish.archive.scans import mentions_in_scans
from zinepress.publish.archive.site_pages import PageSection, SitePage
from zinepress.publish.typeset.web import Html
from zinepress.register.games import Game, Seated


def game_pages(writer: PageWriter, games: Iterable[Game]) -> Iterator[SitePage]:
    for game in games:
        beside = writer.site_contents.beside[game.key]
        links = (one and writer.to(addresses.game(one[0]), one[1]) for one in beside)
        yield _page(writer, game, writer.neighbours(*links))


def game_title(game: Game) -> str:
    return plain(headline(game))


def game_summary(game: Game) -> str:
    status = result_or_status(game)
    said = [status[0].upper() + status[1:]]
    if game.gm:
        said.append(f"GM: {game.gm}")
    if game.zine:
        said.append(f"Zine: {game.zine}")
    return " ".join(map(sentence, said))


def _page(writer: PageWriter, game: Game, neighbours: Html) -> SitePage:
    site_contents, year, title = writer.site_contents, game.start_year, game_title(game)
    # A finish that was given its number late has taken over that number's start.
    news = [then for key in dict.fromkeys((game.id, game.key)) for then in site_contents.news[key]]
    year_link = writer.to(addresses.year(year), str(year or "Undated"))
    nickname = f"“{game.nickname}”" if game.nickname else ""
    is_printed = not all(mention.issue.is_unplaced for mention in game.mentions)
    return SitePage(
        addresses.game(game.id),
        title,
        f"{title}. {game_summary(game)}",
        [
            PageSection("", [_facts(writer, game), _report_link(writer, game)]),
            PageSection("Supply centres", _centres(game)),
            PageSection("", [_picture(writer, game)]),
            PageSection("Players at the start" if game.ending else "Players", _roster(game)),
            PageSection("End-game statements", list(statement_blocks(game.statements))),
            PageSection("Corrections", list(_corrections(writer, news))),
            PageSection("Points earned", list(_points(writer, game))),
            PageSection("In print" if is_printed else "On record", [_mentions(writer, game, news)]),
            PageSection("In the scanned issues", [mentions_in_scans(writer, game.id)]),
            PageSection("", [neighbours]),
        ],
        above=writer.join([writer.to(addresses.REGISTER, "Games"), year_link], " / "),
        heading=str(game.number or plain(description(game))),
        below=writer.join([nickname, writer.variant(game)], " · "),
        draft_notice=site_contents.draft_notice((), tuple(m.issue for m in game.mentions)),
    )


def _facts(writer: PageWriter, game: Game) -> Html:
    facts: dict[str, Phrase | None] = {
        "Result" if game.status == "finished" else "Status": result_or_status(game),
        "Started": str(game.start.date) if game.start else None,
    }
    ending = game.ending
    if ending:
        ended = ending.ended.words if ending.ended else None
        facts |= {"Ended": ended, "Vote": ending.vote, "Not rated": ending.unrated}
    facts["Formerly"] = ", ".join(writer.site_contents.former_nicknames[game.key])
    return writer.facts(facts | {"GM": player(game.gm) if game.gm else None, "Zine": game.zine})


def _report_link(writer: PageWriter, game: Game) -> Html:
    if game.status != "running":
        return Html("")
    url = writer.root + addresses.report_form(game.number or game.id)
    return Html(f'<p>Are you its GM? When it ends, <a href="{url}">report its result</a>.</p>')


def _centres(game: Game) -> list[Block]:
    ending = game.ending
    if ending is None:
        return []
    return [chart(ending), plot(ending)] if ending.years else [chart(ending)]


def _picture(writer: PageWriter, game: Game) -> Html:
    """Returns the finish's picture, which is posted among its issue's files."""
    ending = game.ending
    if not (ending and ending.picture):
        return Html("")
    name = writer.site_contents.issues[ending.issue].finish_pictures.get(ending.picture)
    url = writer.url(f"{addresses.issue_folder(ending.issue)}/{name}")
    return Html(f'<figure><img src="{url}" alt="The end of the game"></figure>' if name else "")


def _roster(game: Game) -> list[Block]:
    if game.is_secret:
        until = "has a result" if game.ending else "ends"
        return [Note(f"This is a gunboat game. Its players are not named until it {until}.")]
    rows = tuple(Row((seated.power, player(seated.name), _since(seated))) for seated in game.roster)
    head = "Power" if any(seated.power for seated in game.roster) else ""
    return [Table("roster", columns(head, "Player", ""), rows)]


def _since(seated: Seated) -> str:
    if seated.season:
        return f"standby from {seated.season.words}"
    return "standby" if seated.standby else ""


def _corrections(writer: PageWriter, news: list[Game]) -> Iterator[Block]:
    for then in news:
        mention = then.mentions[-1]
        if mention.kind == "correction":
            yield Heading(writer.join([writer.issue(mention.issue), str(mention.date)], ", "))
            yield from erratum(then, writer.site_contents.zine_titles).blocks[1:]


def _points(writer: PageWriter, game: Game) -> Iterator[Block]:
    for name, title, explained in writer.site_contents.points(game.key):
        yield Heading(writer.to(addresses.rating_list(name), title))
        yield from explained


def _mentions(writer: PageWriter, game: Game, news: list[Game]) -> Table:
    changes = (then for then in news if then.mentions[-1].kind == "change")
    printed = iter(changes_table(changes).rows)
    rows = []
    for mention in game.mentions:
        note: Phrase = "" if mention.kind == "correction" else mention.note
        if mention.kind == "change":
            note = next(printed).cells[-1]
        rows.append(Row((writer.issue(mention.issue), str(mention.date), mention.kind, note)))
    has_notes = any(row.cells[-1] for row in rows)
    heads = columns("Issue", "Date", "Entry", "Note" if has_notes else "")
    return Table("flowing mentions", heads, tuple(rows))
