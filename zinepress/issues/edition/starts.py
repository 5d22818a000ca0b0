"""Rosters, news of running games, and tables of games."""

from collections.abc import Iterable, Iterator

from zinepress.issues.edition.blocks import Block, Note, Phrase, Row, Table, columns, joined
from zinepress.issues.edition.words import counted, game_link, player
from zinepress.model.dates import IssueDate
from zinepress.model.registry import REGULAR_POWERS
from zinepress.register.games import Game, Seated
from zinepress.register.statistics import overdue


def roster(players: Iterable[Seated]) -> Phrase:
    return joined((joined([_brief(s.power), player(s.name)], "-") for s in players), ", ")


def _brief(power: str) -> str:
    return power[:3] if power in REGULAR_POWERS else power


def changes_table(games: Iterable[Game]) -> Table:
    rows = (Row((game_link(g), g.variant_name, joined(_news(g), "\n"))) for g in games)
    return Table("changes", columns("Number", "Variant", "News"), tuple(rows))


def _news(game: Game) -> Iterator[Phrase]:
    mention = game.mentions[-1]
    if "gm" in mention.keys:
        yield joined(["New GM: ", player(game.gm)])
    if "zine" in mention.keys:
        yield f"Moves to {game.zine}"
    if "nickname" in mention.keys:
        yield f'Now called "{game.nickname}"'
    for power in mention.powers if not game.roster else ():
        yield f"A standby takes over {power or 'a position'}"
    for seated in game.roster[len(game.roster) - len(mention.powers) :]:
        since = f" from {seated.season}" if seated.season else ""
        yield joined([player(seated.name), f" takes over {seated.power or 'a position'}{since}"])
    yield mention.note


def overdue_blocks(games: Iterable[Game], years: int, today: IssueDate) -> Iterator[Block]:
    rows = [
        Row((game_link(game), game.variant_name, game.nickname, game.zine), heading="" if n else gm)
        for gm, theirs in overdue(games, years, today).items()
        for n, game in enumerate(theirs)
    ]
    span = counted(years, "year")
    if rows:
        yield Note(f"Still running after {span}, by GM. If one has ended, please send its result.")
        yield Table("overdue", columns("Number", "Variant", "Nickname", "Zine"), tuple(rows))
    else:
        yield Note(f"No game is still running after {span}.")


def games_table(games: Iterable[Game]) -> Table:
    rows = (
        Row(
            (
                game_link(game, str(game.number or game.key)),
                game.variant_name,
                game.nickname,
                player(game.gm) if game.gm else "",
                game.status,
            )
        )
        for game in games
    )
    return Table("games", columns("Number", "Variant", "Nickname", "GM", "Status"), tuple(rows))
