"""The register in figures."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import astuple

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.finishes import outcome
from zinepress.issues.edition.words import sentence
from zinepress.register import statistics
from zinepress.register.games import Game
from zinepress.register.statistics import UNKNOWN, StartsAndFinishes

_LONGEST_IN_FULL = 8
"""A longer table gives no row to a variant or zine that has only one game to show."""
_SINGLE_GAMES = {(1, 1): "one start and one finish", (1, 0): "one start", (0, 1): "one finish"}


def statistics_blocks(games: Sequence[Game], groupings: Sequence[str] = ()) -> Iterator[Block]:
    for grouping in dict.fromkeys(groupings or GROUPINGS):
        heading, blocks_of = GROUPINGS[grouping]
        blocks = list(blocks_of(games))
        if blocks:
            yield Heading(heading)
            yield from blocks


def zine_table(games: Sequence[Game]) -> Table:
    return _starts_and_finishes("Zine", statistics.by_zine(games))


def power_table(games: Sequence[Game]) -> Table:
    heads = columns("Power", ">Games", ">Wins", ">Draws", ">Survived", ">Eliminated")
    records = statistics.by_power(games).items()
    return Table("statistics", heads, tuple(Row((p, *map(str, astuple(r)))) for p, r in records))


def _starts_and_finishes(head: str, counts: Mapping[str, StartsAndFinishes]) -> Table:
    rows = (Row((name, str(n.starts), str(n.finishes))) for name, n in counts.items())
    return Table("statistics", columns(head, ">Starts", ">Finishes"), tuple(rows))


def _years(games: Sequence[Game]) -> Iterator[Block]:
    counts = {str(year): count for year, count in statistics.by_year(games).items()}
    if len(counts) > 1:
        starts = sum(count.starts for count in counts.values())
        finishes = sum(count.finishes for count in counts.values())
        counts["Total"] = StartsAndFinishes(starts, finishes)
    if counts:
        yield _starts_and_finishes("Year", counts)


def _variants(games: Sequence[Game]) -> Iterator[Block]:
    return _busiest("Variant", statistics.by_variant(games))


def _zines(games: Sequence[Game]) -> Iterator[Block]:
    return _busiest("Zine", statistics.by_zine(games))


def _busiest(head: str, counts: Mapping[str, StartsAndFinishes]) -> Iterator[Block]:
    """Yields a table of variants or zines, with a long tail of single games run on beneath it."""
    in_table: dict[str, StartsAndFinishes] = {}
    singles: dict[str, list[str]] = defaultdict(list)
    for name in sorted(counts, key=lambda name: name == UNKNOWN):
        count = counts[name]
        words = _SINGLE_GAMES.get((count.starts, count.finishes))
        if words and name != UNKNOWN and len(counts) > _LONGEST_IN_FULL:
            singles[words].append(name)
        else:
            in_table[name] = count
    if in_table:
        yield _starts_and_finishes(head, in_table)
    said = [sentence(f"{words}: {'; '.join(names)}") for words, names in singles.items()]
    if said:
        yield Note(f"{head}s with {' With '.join(said)}", "key")


def _powers(games: Sequence[Game]) -> Iterator[Block]:
    """Yields the powers' records by variant. For a variant with one result, a line is enough."""
    by_variant: dict[str, list[Game]] = defaultdict(list)
    for game in games:
        if game.variant.name and game.status == "finished":
            by_variant[game.variant.name].append(game)
    rows: list[Row] = []
    singles = []
    for name, played in sorted(by_variant.items()):
        ending = played[0].ending
        if len(played) == 1 and ending and ending.result:
            singles.append(f"{name}, {outcome(ending.result)}")
            continue
        for n, row in enumerate(power_table(played).rows):
            rows.append(row if n else row._replace(heading=name))
    if rows:
        heads = columns("Power", ">Games", ">Wins", ">Draws", ">Surv.", ">Elim.")
        yield Table("statistics", heads, tuple(rows))
        yield Note("Surv. is survived without a win or a draw, and Elim. is eliminated.", "key")
    if singles:
        yield Note(sentence(f"Variants with one result: {'; '.join(singles)}"), "key")


GROUPINGS: Mapping[str, tuple[str, Callable[[Sequence[Game]], Iterator[Block]]]] = {
    "year": ("Games by year", _years),
    "variant": ("Games by variant", _variants),
    "zine": ("Games by zine", _zines),
    "power": ("Results by power", _powers),
}
"""The heading and the blocks of each, by the name that a manifest gives it."""
