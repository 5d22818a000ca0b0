"""Lists of who played which power: one to a line, or all in a paragraph."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from zinepress.importers.known import Known
from zinepress.importers.lines import Line, paragraphs, use
from zinepress.importers.report.labels import EDGES
from zinepress.importers.report.outcomes import speaks_of_an_outcome
from zinepress.importers.report.players import Succession, is_only_fate, tells_of_a_change
from zinepress.importers.report.titles import is_heading
from zinepress.importers.report.wording import is_prose

IsPower = Callable[[str], bool]
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_MARK = re.compile(r"\.? *(?:[:=\t]|[-–—]+|\.{2,}|(?:was )?played by\b)\s*|  +")
_LEAD_IN = re.compile(r"\s*(?:the )?(?:players|roster|cast|line-?up)(?: were| are)?\W*", re.I)
_POWER_LAST = re.compile(
    r"\s*(?:and )?([^,;()]{2,60}?)(?: *\(| [-–—]+ |\t|: | as )(\w+(?:[ -]\w+){0,3})\)?"
)
_FULL_LINE = 55


class Seat(Struct):
    power: str
    words: str
    line: int
    lines: list[Line] = []


def read_roster(lines: Sequence[Line], is_power: IsPower, known: Known) -> list[Seat]:
    seats = roster_in(lines, is_power, known)
    for seat in seats:
        use(seat.lines)
    return seats


def roster_in(lines: Sequence[Line], is_power: IsPower, known: Known) -> list[Seat]:
    """Returns the seats of each roster among some lines, and marks no line as read.

    A roster is two or more entries with nothing between them, most of which name people.
    """
    forward: list[Seat] = []
    for paragraph in paragraphs(lines):
        forward += _in_paragraph(paragraph, is_power, forward)
    forward = [seat for seat in forward if seat.words.strip(EDGES)]
    backward = (seat for line in lines if not line.used for seat in _reversed(line, is_power))
    place = {line: n for n, line in enumerate(line for line in lines if line.text)}
    for seats in (forward, backward):
        rosters = [run for run in _runs(seats, place) if _names_people(run, known)]
        if rosters:
            return [seat for roster in rosters for seat in roster]
    return []


def _runs(seats: Iterable[Seat], place: dict[Line, int]) -> list[list[Seat]]:
    """Groups the entries that follow one another. One line, such as an address, may part them."""
    runs: list[list[Seat]] = []
    for seat in seats:
        if not runs or place[seat.lines[0]] > place[runs[-1][-1].lines[-1]] + 2:
            runs.append([])
        runs[-1].append(seat)
    return runs


def _names_people(seats: list[Seat], known: Known) -> bool:
    said = [Succession(0).read(seat.words) for seat in seats]
    clear = [each for each in said if (each.turns or each.fate) and each.are_names(known)]
    return len(clear) > 1 and len(clear) * 2 > len(seats)


def _in_paragraph(paragraph: list[Line], is_power: IsPower, earlier: list[Seat]) -> list[Seat]:
    seats: list[Seat] = []
    # A page pasted one cell to a line may have a blank line between a power and its player.
    last = earlier[-1] if earlier and not earlier[-1].words else None
    for line in paragraph:
        is_other = is_heading(line.text) or _is_a_sentence(line.text)
        marks = [] if is_other else list(_marks(line.text, is_power, bool(last)))
        opening = line.text[: marks[0][0]] if marks else line.text
        if last and opening.strip() and _goes_on(last, line, opening, bool(marks)):
            is_hung = line.indent > last.lines[0].indent + 1
            is_apart = is_hung or (len(last.lines[-1].text) <= _FULL_LINE and opening[0].isupper())
            joint = "\n" if is_apart and not marks else " "
            last.words = f"{last.words}{joint}{opening.strip()}".strip()
            last.lines.append(line)
        elif opening.strip():
            last = None
        ends = [*(mark[0] for mark in marks[1:]), len(line.text)]
        for (start, end, words), stop in zip(marks, ends, strict=False):
            text = line.text[words:stop].strip().removesuffix(" and")
            text = re.sub(r"^\(([^()]*)\)", r"\1", text)
            last = Seat(line.text[start:end], text, line.number, [line])
            seats.append(last)
    return seats


def _is_a_sentence(text: str) -> bool:
    """A sentence may name powers just as an entry does."""
    bare = re.sub(r"\([^()]*\)", "", text)
    is_wordy = len(re.findall(r"\b[a-z]+\b", bare)) > 2
    if re.search("[:\t]| - |\\S   ", text):
        return False
    if re.search(r"(?: [a-z]+){3}\.$", bare):
        return True
    return is_prose(_LEAD_IN.sub("", text, 1)) or (is_wordy and speaks_of_an_outcome(bare))


def _goes_on(seat: Seat, line: Line, opening: str, has_more: bool) -> bool:
    if is_heading(line.text) or is_prose(opening):
        return False
    if has_more or not seat.words or is_only_fate(opening):
        return not _LEAD_IN.fullmatch(opening)
    if speaks_of_an_outcome(opening) or len(opening.split()) > 12:
        return False
    above = seat.lines[-1]
    is_wrapped = len(above.text) > _FULL_LINE and not above.text.endswith(".")
    return is_wrapped or line.indent > seat.lines[0].indent + 1 or tells_of_a_change(opening)


def _marks(text: str, is_power: IsPower, is_within: bool) -> Iterator[tuple[int, int, int]]:
    """Where each power that heads an entry starts and ends, and where its words start."""
    words = list(_WORD.finditer(text))
    lead_in = _LEAD_IN.match(text)
    done = 0
    for n, word in enumerate(words):
        before = text[lead_in.end() if lead_in else 0 : word.start()].rstrip()
        if word.start() < done or word[0].islower() or (before and not (done or is_within)):
            continue
        ends = (last.end() for last in reversed(words[n : n + 4]))
        end = next((end for end in ends if is_power(text[word.start() : end])), 0)
        mark = _MARK.match(text, end) if end else None
        rest = text[mark.end() if mark else end :].lstrip(" ,")
        is_listed = not before or before.endswith((",", ";", ".", " and"))
        is_listed &= not before or bool(done or rest.strip(". "))
        if end and (mark or is_listed) and _starts_players(rest, is_power, bool(mark)):
            if end - word.start() == 1 and not (mark and is_listed):
                continue
            done = end
            yield word.start(), end, len(text) - len(rest)


def _starts_players(rest: str, is_power: IsPower, is_marked: bool) -> bool:
    """Tells an entry from `England and France draw`."""
    first = _WORD.search(rest)
    if first is None:
        return True
    if (len(first[0]) > 3 and is_power(first[0])) or rest.startswith(("&", "/", "+")):
        return False
    if first[0].lower() == "and" or (len(first[0]) == 3 and _MARK.match(rest, 3)):
        return not is_power(first[0]) and first[0].lower() != "and"
    return is_marked or not (first[0].islower() or re.match(r"(?i)(wins|won|is|has)\b", rest))


def _reversed(line: Line, is_power: IsPower) -> Iterator[Seat]:
    """As in `Player A (Austria), Player B (England)`."""
    lead_in = _LEAD_IN.match(line.text)
    if speaks_of_an_outcome(line.text.partition("(")[0]) or len(line.text) > 1000:
        return
    if is_prose(line.text[lead_in.end() if lead_in else 0 :]):
        return
    for part in re.split(
        r"[;,](?! ?[JS]r\b)(?![^()]*\))", line.text[lead_in.end() if lead_in else 0 :]
    ):
        entry = _POWER_LAST.match(part)
        if entry and is_power(entry[2].strip()):
            rest = part[entry.end() :]
            if not speaks_of_an_outcome(rest) or is_only_fate(rest):
                yield Seat(entry[2].strip(), f"{entry[1]} {rest}", line.number, [line])
