"""A finished game's heading, facts, supply-centre chart and statements, and errata."""

from collections.abc import Iterable, Iterator, Mapping

from zinepress.issues.edition.blocks import (
    Column,
    Curve,
    Figure,
    Heading,
    Note,
    Phrase,
    Plot,
    Prose,
    Row,
    Simple,
    Table,
    Together,
    joined,
)
from zinepress.issues.edition.starts import roster
from zinepress.issues.edition.words import (
    RESULT_WORDS,
    description,
    game_link,
    listed,
    player,
    sentence,
    unbroken,
    where_printed,
)
from zinepress.model.entries import Result
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.register.games import Ending, Game, Seat, SignedStatement
from zinepress.register.masks import WITHHELD


def statement_blocks(statements: Iterable[SignedStatement], lead: str = "") -> Iterator[Simple]:
    for statement in statements:
        name = statement.name and joined([" (", player(statement.name), ")"])
        yield Note(joined([lead, statement.power, name]), "speaker")
        yield Prose(statement.text, kind="statement")


def new_statements(game: Game) -> Iterator[Simple]:
    return statement_blocks((s for s in game.statements if s.is_new), "End-game statement: ")


def finish_block(game: Game, *, with_plot: bool = False) -> Together:
    ending = game.ending
    assert ending
    lines = (_running_facts(game), _ending_facts(ending), game.mentions[-1].note)
    blocks: list[Simple] = [Heading(headline(game)), Note(joined(lines, "\n"), "facts")]
    if ending.seats:
        blocks.append(chart(ending))
    if ending.picture:
        blocks.append(Figure(ending.picture))
    if with_plot and ending.years:
        blocks.append(plot(ending))
    return Together(tuple(blocks))


def headline(game: Game) -> Phrase:
    nickname = game.nickname and f'"{game.nickname}"'
    if game.number:
        name = joined([game_link(game), nickname], " ")
    elif nickname:
        name = game_link(game, nickname)
    else:
        return description(game)
    return joined([name, game.variant_name], ", ")


def _running_facts(game: Game) -> Phrase:
    gm = game.gm and joined(["GM: ", player(game.gm), "" if game.gm.endswith(".") else "."])
    return joined([gm, game.zine and sentence(f"Zine: {game.zine}")], " ")


def _ending_facts(ending: Ending) -> str:
    facts = {
        "Result": ending.result and outcome(ending.result),
        "Ended": ending.ended and ending.ended.words,
        "Vote": ending.vote,
        "Not rated": ending.unrated,
    }
    return " ".join(sentence(f"{name}: {fact}") for name, fact in facts.items() if fact)


def outcome(result: Result) -> str:
    if result.kind == "abandoned":
        return "abandoned"
    return f"{RESULT_WORDS[result.kind]} {listed(result.powers)}"


def plot(ending: Ending) -> Plot:
    curves = (Curve(seat.power, seat.centres) for seat in ending.seats if seat.centres)
    return Plot(ending.first_year, tuple(curves))


def chart(ending: Ending, seats: tuple[Seat, ...] = ()) -> Table:
    seats, years = seats or ending.seats, ending.years
    with_final = any(s.final is not None and s.centres[-1:] != (s.final,) for s in seats)
    heads = [Column("Power"), Column("Players")]
    for year in years:
        in_full = year % 100 == 0 or (year == years[0] and year != REGULAR_FIRST_YEAR)
        heads.append(Column(str(year) if in_full else f"{year % 100:02}", "year"))
    if with_final:
        heads.append(Column("Final", "figure"))
    rows = []
    for seat in seats:
        counts = [*map(str, seat.centres), *[""] * (len(years) - len(seat.centres))]
        if with_final:
            counts.append("" if seat.final is None else str(seat.final))
        players = WITHHELD if ending.is_withheld else _players(seat)
        rows.append(Row((seat.power, players, *counts, _seat_outcome(seat, ending.result))))
    return Table("chart", (*heads, Column("Outcome")), tuple(rows))


def _players(seat: Seat) -> Phrase:
    if len(seat.stints) == 1 and not seat.in_civil_disorder:
        return player(seat.stints[0].name)
    lines: list[Phrase] = []
    vacated = None
    for stint in seat.stints:
        marks = [f"from {stint.start.brief}"] if stint.start and stint.start != vacated else []
        if stint.reason:
            marks.append(f"{stint.reason} {stint.left.brief}" if stint.left else stint.reason)
        brackets = [unbroken(f"({mark})") for mark in marks]
        lines.append(joined([player(stint.name), *brackets], " "))
        vacated = stint.left
    if seat.in_civil_disorder:
        lines.append("civil disorder")
    return joined(lines, "\n")


def _seat_outcome(seat: Seat, result: Result | None) -> str:
    if result and seat.in_result:
        return "WINS" if result.is_win else f"{len(result.powers)}-way draw"
    return {True: "survived", False: "eliminated", None: ""}[seat.survived]


def erratum(game: Game, zine_titles: Mapping[str, str]) -> Together:
    mention, ending = game.mentions[-1], game.ending
    corrected = _corrected(game, mention.keys, mention.powers)
    lines = joined([_which_finish(game, zine_titles), mention.note, *corrected], "\n")
    blocks: list[Simple] = [Heading(headline(game)), Note(lines, "facts")]
    if ending and "positions" in mention.keys and mention.powers:
        blocks.append(chart(ending, tuple(s for s in ending.seats if s.power in mention.powers)))
    return Together(tuple(blocks))


def _which_finish(game: Game, zine_titles: Mapping[str, str]) -> str:
    """Returns which finish an erratum means, if that was printed with no number."""
    is_newly_numbered = {"game", "number"} <= set(game.mentions[-1].keys)
    if game.ending is None or (game.number and not is_newly_numbered):
        return ""
    where = where_printed(game.ending, zine_titles)
    return f"The {where} is that of {game.number}." if game.number else f"This is the {where}."


def _corrected(game: Game, keys: tuple[str, ...], powers: tuple[str, ...]) -> Iterator[Phrase]:
    if "void" in keys:
        yield "This game is void." if game.void else "This game is no longer void."
    seated = [one for one in game.roster if one.power in powers]
    facts: dict[str, tuple[str, Phrase]] = {
        "variant": ("variant", game.variant.name),
        "gunboat": ("kind of game", "gunboat" if game.gunboat else "not gunboat"),
        "nickname": ("nickname", game.nickname),
        "gm": ("GM", player(game.gm)),
        "zine": ("zine", game.zine),
        "players": ("players", roster(s for s in seated if not s.standby) or "withheld"),
        "standbys": ("standbys", roster(s for s in seated if s.standby) or "withheld"),
    }
    ending = game.ending
    if ending:
        facts |= {
            "first_year": ("first year", str(ending.first_year)),
            "ended": ("last season", ending.ended.words if ending.ended else ""),
            "result": ("result", outcome(ending.result) if ending.result else ""),
            "vote": ("vote", ending.vote),
            "unrated": ("standing", f"not rated ({ending.unrated})" if ending.unrated else "rated"),
        }
    for name, fact in (facts[key] for key in keys if key in facts):
        yield joined([f"The {name} should read: ", fact])
