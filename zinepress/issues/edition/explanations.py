"""The reasons for a figure, laid out from the computation that made it, and the rules cited."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from zinepress.issues.edition.blocks import Link, Note, Phrase, Row, Simple, Table, columns, joined
from zinepress.issues.edition.carried_notes import carried_note
from zinepress.issues.edition.words import counted, game_link, listed, player, sentence, short_name
from zinepress.model.rating_lists import FOR_EVER, GameChoice
from zinepress.model.registry import CATEGORIES
from zinepress.rating.careers import Career, Scored
from zinepress.rating.figures import to_places, total
from zinepress.rating.standings import Standings
from zinepress.rating.system import Award, CarriedPoints, Sum, System, Term
from zinepress.register.catalogue import Catalogue
from zinepress.register.games import Game

# As in "Rule a", "rules c and d", or the "(a, b)" that closes a reason.
_CITATION = re.compile(r"([Rr]ules? [a-z]\b(?: and [a-z]\b)?|\([a-z](?:, [a-z])*\)$)")
_LETTER = re.compile(r"\b([a-z])\b")


@lru_cache(maxsize=4096)
def citing(text: str, list_name: str) -> Phrase:
    pieces: list[str | Link] = []
    for n, part in enumerate(_CITATION.split(text)):
        words = _LETTER.split(part) if n % 2 else [part]
        pieces += (Link(w, rule=f"{list_name}/{w}") if m % 2 else w for m, w in enumerate(words))
    return joined(pieces)


def list_rules(standings: Standings, catalogue: Catalogue) -> dict[str, str]:
    """Returns the rules that come from a list's settings, each under a word for its subject."""
    computed_list = standings.computed_list
    rules = {
        "Games": " ".join(_games(computed_list.settings.games, catalogue)),
        "Order": "Players stand in order of rating, then of wins, games started and surname. "
        "Equal ratings share a rank.",
    }
    if computed_list.carried:
        rules["Carried"] = (
            "A player goes on from his figures in the printed list that this one continues. The "
            "games that it had counted are not counted again."
        )
    years = computed_list.system.years_active
    if years:
        rules["Active"] = (
            f"A player is ranked while he has a result printed in the last {counted(years, 'year')}"
            ", counting that of the latest issue."
        )
    if computed_list.settings.min_games > 1:
        rules["Least"] = f"It takes {computed_list.settings.min_games} results to be ranked."
    if standings.boards:
        sizes = listed([f"{board.name} ({board.size})" for board in standings.boards])
        rules["Boards"] = f"The ranked players take these seats in order: {sizes}."
    return rules


def _games(choice: GameChoice, catalogue: Catalogue) -> Iterator[str]:
    kind = {None: "", True: "gunboat ", False: "regular (not gunboat) "}[choice.gunboat]
    names = [variant.name for name in choice.variants for variant in catalogue.named(name)]
    of = f" of {listed(list(dict.fromkeys(names)))}" if names else ""
    yield f"The list covers every finished {kind}game{of}."
    if choice.categories:
        categories = [CATEGORIES.get(name, name) for name in choice.categories]
        yield f"It keeps to these categories: {listed(categories)}."
    if choice.years:
        yield f"It keeps to the finishes printed {_years(choice.years)}."
    yield "A game that was abandoned, or whose report lacks what the rules need, is not rated."


def _years(years: range) -> str:
    first, last = years[0], years[-1]
    if first == last:
        return f"in {first}"
    if last >= FOR_EVER:
        return f"in {first} or later"
    return f"from {first} to {last}" if first else f"in {last} or earlier"


HELD = "it is already counted in the reprint that this list continues"
"""Why a list leaves out a game that its reprint holds."""
_DERIVED_PLACES = 3
_UNROUNDED = " The figures shown are rounded, and this is made from the unrounded ones."


def points_text(points: Fraction | None, system: System) -> str:
    return "none" if points is None else str(to_places(points, system.point_decimals))


def carried_text(carried: CarriedPoints, system: System) -> str:
    """Returns points carried forward, to three places if they were worked back from a rating."""
    if carried.is_derived:
        return str(to_places(carried.points, _DERIVED_PLACES))
    return points_text(carried.points, system)


def explain_career(career: Career) -> Iterator[Simple]:
    system, rating, name = career.system, career.rating, career.system.settings.name
    yield from carried_note(career)
    for one in rating.sums:
        rows = [row for term in one.terms for row in _term_rows(term, system)]
        if rows:
            rows[0] = rows[0]._replace(heading=one.title if len(rating.sums) > 1 else "")
            heads = columns("Game", "Position", "Result", ">Points", "Weight")
            yield Table("explanation results", heads, tuple(rows))
        yield Note(citing(f"{one.title}: {_arithmetic(one, system)}", name), "sum")
    figure = f"estimated at {career.figure}" if rating.estimated else career.figure
    yield Note(citing(f"{rating.verdict} The rating is {figure}.".strip(), name), "sum")


def explain_uncounted(name: str, games: Iterable[Game], standings: Standings) -> Iterator[Simple]:
    rows = [
        Row((_game(game), why)) for game in games for why in _why_uncounted(name, game, standings)
    ]
    if rows:
        yield Table("explanation uncounted", columns("Game", "Why it gives no result"), tuple(rows))


def _why_uncounted(name: str, game: Game, standings: Standings) -> list[Phrase]:
    computed_list = standings.computed_list
    if game.key in computed_list.held:
        return [HELD]
    if game.key not in standings.games:
        return []
    scoring = standings.games[game.key].scoring
    if scoring.unrated:
        return [f"not rated: {scoring.unrated}"]
    his = [award for award in scoring.awards if award.player == name]
    if not his:
        return ["he is not in the final report"]
    if any(award.points is not None for award in his):
        return []
    return [_reason(award, computed_list.system) for award in his]


def _term_rows(term: Term, system: System) -> Iterator[Row]:
    rule = f" ({term.rule})" if term.rule else ""
    weight = citing(f"× {term.weight}{rule}", system.settings.name)
    for award in term.awards:
        points = points_text(award.points, system)
        yield Row((_game(award.game), award.seat.power, _reason(award, system), points, weight))
    for carried, alike in groupby(term.carried):
        count = len(list(alike))
        reason = carried.reason if count == 1 else f"{count} of these: {carried.reason}"
        yield Row(("Carried", "", reason, carried_text(carried, system), weight))


def _reason(award: Award, system: System) -> Phrase:
    if not award.rule:
        return award.reason
    return citing(f"{award.reason} ({award.rule})", system.settings.name)


def _are_rounded(values: Iterable[Fraction | None], places: int) -> bool:
    scale = 10**places
    return any(value is not None and scale % value.denominator for value in values)


def _arithmetic(one: Sum, system: System) -> str:
    is_derived = any(each.is_derived for term in one.terms for each in term.carried)
    places = _DERIVED_PLACES if is_derived else system.point_decimals
    terms = [str(to_places(term.value, places)) for term in one.terms] or ["0"]
    added = " + ".join(terms)
    if len(terms) > 1:
        added += f" = {to_places(total(term.value for term in one.terms), places)}"
    value = to_places(one.value, places + 1 if is_derived else system.places)
    said = f"{added}, {one.step}, is {value}." if one.step else f"{added}."
    shown = [award.points for term in one.terms for award in term.awards]
    shown += [carried.points for term in one.terms for carried in term.carried]
    return said + _UNROUNDED if _are_rounded(shown, places) else said


def explain_game(scored: Scored, system: System) -> Iterator[Simple]:
    scoring = scored.scoring
    if scoring.unrated:
        yield Note(sentence(f"Not rated: {scoring.unrated}"))
        return
    if scoring.workings:
        yield Note(citing(" ".join(scoring.workings), system.settings.name))
    yield _awards_table(scored, system)
    lost = total(scoring.positions.values()) - total(a.points or 0 for _, a in scoring.results)
    if scoring.positions and lost > 0:
        said = f"Points that went to nobody: {points_text(lost, system)}."
        is_rounded = _are_rounded(scoring.positions.values(), system.point_decimals)
        yield Note(said + _UNROUNDED if is_rounded else said)
    if scoring.extent == "in part":
        yield Note("The game is rated in part.")


def _awards_table(scored: Scored, system: System) -> Table:
    """Returns a row for each award. A position's own cells are filled only in its first row."""
    earned = scored.scoring.positions
    position_heads = ["Position", ">Earned"] if earned else ["Position"]
    rows = []
    previous_seat = None
    for award in scored.scoring.awards:
        power = award.seat.power
        if award.seat is previous_seat:
            position = [""] * len(position_heads)
        elif earned:
            position = [power, points_text(earned[power], system)]
        else:
            position = [power]
        got = points_text(award.points if award.player else None, system)
        rows.append(Row((*position, player(award.player), got, _reason(award, system))))
        previous_seat = award.seat
    heads = columns(*position_heads, "Player", ">Gets", "Why")
    return Table("explanation awards", heads, tuple(rows))


def _game(game: Game) -> Phrase:
    return game_link(game, short_name(game))
