"""End-game statements, each under the name of its author."""

from collections.abc import Iterable, Iterator

from zinepress.issues.edition.blocks import Note, Prose, Simple, joined
from zinepress.issues.edition.words import player
from zinepress.register.games import Game, SignedStatement


def statement_blocks(statements: Iterable[SignedStatement], lead: str = "") -> Iterator[Simple]:
    for statement in statements:
        name = statement.name and joined([" (", player(statement.name), ")"])
        yield Note(joined([lead, statement.power, name]), "speaker")
        yield Prose(statement.text, kind="statement")


def new_statements(game: Game) -> Iterator[Simple]:
    return statement_blocks((s for s in game.statements if s.is_new), "End-game statement: ")
