"""The `starts` section."""

from collections.abc import Iterator, Sequence

from zinepress.desk.definitions.entries import START
from zinepress.files.shapes import Key, ListOf
from zinepress.issues.edition.blocks import Block, Row, Table, columns, joined
from zinepress.issues.edition.starts import roster
from zinepress.issues.edition.words import game_link, player, unbroken
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.entries import Start
from zinepress.register.games import Game


class Starts(Section, frozen=True, kw_only=True):
    kind = "starts"
    offers = (Offer("New games", "Games that have started, with their numbers and players."),)
    key_sets = ({"starts": Key(ListOf(START), "New games.")},)
    usual_title = "New games"
    entries_field = "starts"
    entry_noun = "new game"

    starts: tuple[Start, ...] = ()

    def blocks(self, context: Context) -> Iterator[Block]:
        if context.games:
            heads = columns("Number", "Variant", "GM", "Zine")
            yield Table("starts", heads, tuple(map(_row, context.games)))


def _row(games: Sequence[Game]) -> Row:
    first, last = games[0], games[-1]
    number = game_link(first) if first.number else "(to come)"
    variant = first.variant_name
    if len(games) > 1:
        variant = f"Round Robin {variant}"
        if last.number:
            number = joined([number, "-", game_link(last, str(last.number)[4:])])
    nicknames = [unbroken(f'"{game.nickname}"') for game in games if game.nickname]
    label = "Game nickname" if len(nicknames) == 1 else "Game nicknames"
    under = (
        f"{label} {', '.join(nicknames)}" if nicknames else "",
        roster(first.roster),
        first.mentions[-1].note,
    )
    gm = player(first.gm) if first.gm else ""
    return Row((number, variant, gm, first.zine), tuple(filter(None, under)))
