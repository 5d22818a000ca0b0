"""A typed report to its games.

Lines are first told apart, and only then read. Charts, tables and lists of counts are found
(layouts/), then end-game statements and lists of new games, and the other lines are shared out
among the games. Within a game come its roster, its titles and labelled lines, and its result lines.
What is none of these is prose, which gives no value and is listed as not used.
"""

import re
from itertools import pairwise, takewhile

from zinepress.importers.known import Known
from zinepress.importers.lines import LONGEST_LINE, Line, unused
from zinepress.importers.records import FoundEntry, FoundInFile, is_gap
from zinepress.importers.report.charts import REACH, Chart, is_head_words
from zinepress.importers.report.finishes import read_finish
from zinepress.importers.report.headings import NUMBER
from zinepress.importers.report.labels import is_in_another_language, labels_of, leading_power
from zinepress.importers.report.layouts.finding import find_charts
from zinepress.importers.report.outcomes import PowerNames, read_outcomes, speaks_of_an_outcome
from zinepress.importers.report.players import is_only_fate
from zinepress.importers.report.rosters import Seat, roster_in
from zinepress.importers.report.starts import (
    lines_of_start,
    opens_with_a_number,
    read_announcement,
    read_starts,
    with_roster_below,
)
from zinepress.importers.report.statements import Statement, find_statements
from zinepress.importers.report.titles import field_of, names_a_game, retitle_unnumbered
from zinepress.importers.report.wording import heads_another_matter, is_prose
from zinepress.model.entries import GAP
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_POWERS

_FINISHES = re.compile(r"\W*(final|end[- ]?game|finish|game end|completed|results)", re.IGNORECASE)
_STARTS = re.compile(r"numbers issued|new (games|numbers)|game ?starts", re.IGNORECASE)
_DATED_COUNT = re.compile(r"\b([0-9]{4}): ?(?=[0-9]{1,3}\b)")
_NEXT_ROW = re.compile(
    r"(?<=[0-9):])[.,;]? +(?=[A-Z][A-Za-z]+(?: \([^()]{1,60}\))?:? +[0-9]{1,2}\b)"
)
_BLANK = Line(0, "")


def read_report(lines: list[Line], known: Known) -> FoundInFile:
    lines = [each for line in lines for each in _as_rows(line, known)]
    readable = [line for line in lines if len(line.text) <= LONGEST_LINE]
    retitle_unnumbered(readable)
    entries = _Letter(_less_other_matters(readable), known).entries()
    return FoundInFile(sorted(entries, key=lambda found: found.line), unused(lines))


def _as_rows(line: Line, known: Known) -> list[Line]:
    """Returns a line, or else a line for each power if their counts are run together in it."""
    if len(line.text) > LONGEST_LINE:
        return [line]
    years = [int(year) for year in _DATED_COUNT.findall(line.text)]
    if years[1:] and years == list(range(1901, 1901 + len(years))):
        line.text = _DATED_COUNT.sub("", line.text)
    first, *rows = _NEXT_ROW.split(line.text)
    is_a_row = leading_power(first, known) or is_head_words(re.sub("[0-9]", "", first))
    is_a_year = re.fullmatch(r"\W*\w* ?'?[0-9]{2,4}:?", first)
    is_list = (len(rows) > 1 if first.endswith(":") else rows and is_a_row) and not is_a_year
    if is_list and all(leading_power(row, known) and not is_prose(row) for row in rows):
        return [Line(line.number, text, quoted=line.quoted) for text in (first, *rows)]
    return [line]


def _less_other_matters(lines: list[Line]) -> list[Line]:
    """Blanks each passage that is headed as something else, as far as a blank line or a title."""
    kept: list[Line] = []
    heading: Line | None = None
    for above, line in pairwise([_BLANK, *lines]):
        if heads_another_matter(line.text) and not names_a_game(line.text):
            heading = line
        elif heading:
            is_announced = above is heading and above.text.endswith(":")
            if names_a_game(line.text) or not (line.text or is_announced):
                heading = None
        kept.append(_BLANK if heading else line)
    return kept


class _Letter:
    """Shares out a text's lines among its games."""

    def __init__(self, lines: list[Line], known: Known) -> None:
        self.lines, self.known = lines, known
        self.charts = find_charts(lines, known)
        labels = [label for chart in self.charts for label in labels_of(chart.rows, known)]
        powers = {power: power for power in (*(power for power, _ in labels), *REGULAR_POWERS)}
        players = {name: power for power, said in labels for name in (said, *said.split()[1:])}
        self.names = PowerNames({n: p for n, p in (players | powers).items() if len(n) > 2})
        self.powers = {fold(power) for power, _ in labels if len(power) > 1}
        self.starts: list[list[Line]] = []
        self.statements: dict[Line, Statement] = {}
        """By the blank line that stands in for each."""

    def entries(self) -> list[FoundEntry]:
        between = [self._between(*pair) for pair in pairwise([None, *self.charts, None])]
        games = self._with_charts(between) if self.charts else self._without_charts(between[0])
        return [*read_starts(self.starts, self.known), *games]

    def _between(self, above: Chart | None, below: Chart | None) -> list[Line]:
        """Returns the lines between two charts, less statements and older letters."""
        lines = self.lines[above.end if above else 0 : below.start if below else None]
        depths = [self.lines[chart.start].quoted for chart in (above, below) if chart]
        return self._less_statements(_less_quoted(lines, max(depths)) if depths else lines)

    def _is_power(self, text: str) -> bool:
        return self.known.is_power(text, briefly=False) or fold(text) in self.powers

    def _roster(self, lines: list[Line]) -> list[Seat]:
        return roster_in(lines, self.known.is_power, self.known)

    def _states_a_result(self, lines: list[Line]) -> bool:
        copies = [Line(line.number, line.text) for line in lines]
        return any(outcome.kind for outcome in read_outcomes(copies, self.names))

    def _less_statements(self, lines: list[Line]) -> list[Line]:
        """Returns the lines with a blank one in the place of each statement."""
        stand_ins: dict[Line, Line | None] = {}
        for statement in find_statements(lines, self._is_power, self.known):
            blank = Line(statement.lines[0].number, "")
            self.statements[blank] = statement
            stand_ins |= dict.fromkeys(statement.lines)
            stand_ins[statement.lines[0]] = blank
        return list(filter(None, (stand_ins.get(line, line) for line in lines)))

    def _statements_in(self, lines: list[Line]) -> list[Statement]:
        return [self.statements[line] for line in lines if line in self.statements]

    def _with_charts(self, between: list[list[Line]]) -> list[FoundEntry]:
        above = self._less_starts(between[0], before_chart=True)[-REACH:]
        finishes: list[FoundEntry] = []
        for n, chart in enumerate(self.charts, 1):
            below, is_last = between[n], n == len(self.charts)
            is_named = any(names_a_game(line.text) for line in above)
            if not is_last or is_named or sum(map(opens_with_a_number, below)) > 1:
                below = self._less_starts(below, before_chart=not is_last)
            if is_last:
                end = start = _end_of_last_game(below, is_named=is_named)
            else:
                end, start = self._cut(below, self.charts[n - 1 : n + 1], is_named=is_named)
            own = [*above, _BLANK, *below[:end][:REACH]]
            statements = self._statements_in([*above, *below[:end]])
            unread = [line for line in own if not line.used]
            finish = read_finish(chart, own, statements, self.known)
            if _tells_of_a_game(finish):
                finishes.append(finish)
            else:
                _mark_unused([*unread, *self.lines[chart.start : chart.end]])
            above = below[start:][-REACH:]
        return [*finishes, *self._without_charts(below[start:])]

    def _less_starts(self, lines: list[Line], *, before_chart: bool) -> list[Line]:
        """Sets each new game's lines aside. The last number before a chart may be its own."""
        numbered = [n for n, line in enumerate(lines) if opens_with_a_number(line)]
        if numbered and before_chart:
            after = lines[numbered[-1] + 1 :]
            is_listed = len(numbered) > 1 or any(_STARTS.search(line.text) for line in lines)
            parted = any(_FINISHES.match(b.text) and not a.text for a, b in pairwise(after))
            if not (is_listed and parted) and not any(names_a_game(line.text) for line in after):
                numbered.pop()
        if not before_chart:
            spans = pairwise([*numbered, len(lines)])
            passages = ((n, lines[n + 1 : end][:REACH]) for n, end in spans)
            numbered = [n for n, below in passages if not self._states_a_result(_own(below))]
        new = [with_roster_below(lines, n, self.known) for n in numbered]
        new = [group for group in new if not _has_ended(group)]
        self.starts += new
        taken = {line for group in new for line in group}
        return [line for line in lines if line not in taken]

    def _cut(self, below: list[Line], charts: list[Chart], *, is_named: bool) -> tuple[int, int]:
        """Returns where, between two charts, one game's lines end and the next one's start."""
        titles = [n for n, line in enumerate(below) if names_a_game(line.text)]
        if titles:
            numbers = [n for n in titles if NUMBER.search(below[n].text)]
            title = numbers[-1] if len(numbers) > 1 and not is_named else titles[0]
            top = _top_of_paragraph(below, title) or title
            return top, top
        spoken = max((n for n, line in enumerate(below, 1) if line in self.statements), default=0)
        for n, (before, line) in enumerate(pairwise([Line(0, "chart"), *below])):
            if line.is_rule and not before.text and n >= spoken:
                return n, n
        # With no title to go by, a line is a game's only if it touches that chart alone.
        blanks = [n for n, line in enumerate(below) if not line.text]
        # But where both mark their results, a headline is checked against the lower one's marks.
        are_marked = all(any(is_only_fate("".join(row.tail)) for row in c.rows) for c in charts)
        if blanks and are_marked and self._states_a_result(below[blanks[0] :][:2]):
            blanks = blanks[:1]
        return (max(blanks[0], spoken), blanks[-1] + 1) if blanks else (0, len(below))

    def _without_charts(self, lines: list[Line]) -> list[FoundEntry]:
        """Reads a list of new games, or reports that give players or a result and no figures."""
        if is_in_another_language([line.text for line in lines]):
            return []
        numbered = sum(map(opens_with_a_number, lines))
        is_one_game = numbered == 1 and self._roster(lines[:REACH])
        if not (is_one_game and (_has_ended(lines[:REACH]) or _is_spread_out(lines))):
            lines = self._less_starts(lines, before_chart=False)
        entries: list[FoundEntry] = []
        titles = [n for n, line in enumerate(lines) if _is_one_games_title(line)]
        for start, end in pairwise([0, *titles[1:], len(lines)]):
            passage = lines[start:end][:REACH]
            unread = [line for line in passage if not line.used]
            found = self._game_in(passage, self._statements_in(lines[start:end]))
            if found:
                entries.append(found)
            else:
                _mark_unused(unread)
        return entries

    def _depth_of_roster(self, lines: list[Line]) -> int:
        """Returns how deeply the newest roster or title is quoted, or else the newest line."""
        seated = [seat.lines[0] for seat in self._roster(lines)]
        seated += (line for line in lines if NUMBER.match(line.text))
        return min((line.quoted for line in seated or lines if line.text), default=0)

    def _game_in(self, passage: list[Line], statements: list[Statement]) -> FoundEntry | None:
        passage = _less_quoted(passage, self._depth_of_roster(passage))
        if not _has_ended(passage) and not statements:
            return None if self.starts or self.charts else read_announcement(passage, self.known)
        has_roster = self._roster(passage)
        if not has_roster and not any(NUMBER.search(line.text) for line in passage):
            return None
        finish = read_finish(None, passage, statements, self.known)
        is_numbered = finish.number and not is_gap(finish.number)
        return finish if has_roster or (is_numbered and finish.result != GAP) else None


def _tells_of_a_game(finish: FoundEntry) -> bool:
    """Whether a finish has more than its powers, which a table of anything may list."""
    said = (p.players != GAP or not is_gap(p.final) for p in finish.listed_positions)
    return bool(finish.number) or finish.result != GAP or any(said)


def _mark_unused(lines: list[Line]) -> None:
    for line in lines:
        line.used = False


def _is_one_games_title(line: Line) -> bool:
    return names_a_game(line.text) and field_of(line.text) != "nickname"


def _end_of_last_game(below: list[Line], *, is_named: bool) -> int:
    """Returns where the title of a further game, which has no chart, follows the last chart."""
    titles = (n for n, line in enumerate(below) if _is_one_games_title(line))
    apart = (n for n in titles if n and _top_of_paragraph(below, n) == n)
    return next(apart, len(below)) if is_named else len(below)


def _own(below: list[Line]) -> list[Line]:
    return list(takewhile(lambda line: not _is_one_games_title(line), below))


def _top_of_paragraph(lines: list[Line], at: int) -> int:
    while at and lines[at - 1].text:
        at -= 1
    return at


def _less_quoted(lines: list[Line], depth: int) -> list[Line]:
    """Blanks what is quoted from a letter older than the report's own."""
    return [_BLANK if line.quoted > depth else line for line in lines]


def _has_ended(lines: list[Line]) -> bool:
    unquoted = (re.sub('"[^"]*"', "", line.text) for line in lines)
    return any(speaks_of_an_outcome(text) for text in unquoted)


def _is_spread_out(lines: list[Line]) -> bool:
    at = next(n for n, line in enumerate(lines) if opens_with_a_number(line))
    return not any(re.search("[-:–]", line.text) for line in lines_of_start(lines, at)[1:])
