"""What a list and its workings say of the reprint that it continues."""

from collections.abc import Iterator, Sequence

from zinepress.issues.edition.blocks import Note
from zinepress.issues.edition.words import counted, sentence
from zinepress.model.rating_lists import ReprintRow
from zinepress.rating.careers import Career
from zinepress.rating.computed_list import ComputedList
from zinepress.rating.list_rows import Standing

ESTIMATE_MARK = "~"
_ESTIMATE_KEY = (
    f"A {ESTIMATE_MARK} marks an estimate: the single results behind the player's earlier rating "
    "are not known, and are taken to be equal."
)


def rating_text(row: Standing) -> str:
    return f"{ESTIMATE_MARK if row.estimated else ''}{row.rating}"


def estimate_key(rows: Sequence[Standing]) -> list[str]:
    return [_ESTIMATE_KEY] if any(row.estimated for row in rows) else []


def source_note(computed_list: ComputedList, show: Sequence[str], in_full: bool) -> Iterator[Note]:
    carried = computed_list.carried
    has_positions = "positions" in show and computed_list.system.ranks_positions
    if carried is None or not (has_positions or set(show) - {"positions"}):
        return
    said = [sentence(f"Continued from {carried.source}")]
    if "players" in show:
        said.append(
            "A player who is not in that list starts from nothing, though he may have had a "
            "rating below its last line."
        )
    if has_positions and not carried.positions:
        said.append("No positions were carried forward, so theirs are the figures since.")
    if "census" in show and carried.census and carried.census.recorded > len(carried.players):
        said.append(
            f"It printed {len(carried.players)} of its {carried.census.recorded} players, and the "
            "counts here are of those and of the players rated since."
        )
    if "coverage" in show:
        said.append("The games that it covers are not counted or listed again.")
    yield Note(" ".join(said), "source", None if in_full else said[0])


def carried_note(career: Career) -> Iterator[Note]:
    carried, row = career.system.carried, career.carried
    if carried is None:
        return
    if row is None:
        yield Note(
            f"Nothing is carried forward: {career.name} is not in {sentence(carried.source)}"
        )
        return
    said = [f"Carried forward from {carried.source}: {_as_printed(row)}."]
    terms = (term for one in career.rating.sums for term in one.terms)
    if not career.results:
        said.append("There has been no result since.")
    elif any(each.is_derived for term in terms for each in term.carried):
        results = counted(row.games or row.standbys, "equal result")
        said.append(f"That rating stands for {results} of just the size that gives it.")
        if career.rating.estimated:
            said.append("The true results are not known, so the new rating is an estimate.")
        else:
            said.append("With so few results, the new rating is exact whatever they really were.")
    yield Note(" ".join(said))


def _as_printed(row: ReprintRow) -> str:
    figure = f"{row.points} points" if row.rating is None else str(row.rating)
    standbys = f" and {row.standbys} as standby" if row.standbys else ""
    wins = f", with {counted(row.wins, 'win')}" if row.wins else ""
    return f"{figure} from {counted(row.games, 'game')}{standbys}{wins}"
