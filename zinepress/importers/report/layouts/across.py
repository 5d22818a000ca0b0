"""Supply-centre charts with the years across, however their lines were broken."""

import re

from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.records import Count
from zinepress.importers.report.charts import (
    MOST_LOST_IN_A_YEAR,
    MOST_ROWS,
    Chart,
    Cut,
    Row,
    cut,
    follows,
    is_head_words,
    text_lines,
    years_in,
)
from zinepress.importers.report.labels import EDGES, is_tally, labels_of, leading_power
from zinepress.importers.report.outcomes import speaks_of_an_outcome
from zinepress.importers.report.players import is_only_fate, tells_of_a_change
from zinepress.importers.report.titles import is_heading
from zinepress.importers.report.wording import is_prose
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_POWERS

_ROWS_COMPARED = 12


def fit_to_years(chart: Chart) -> None:
    chart.years = chart.years or max(map(last_figure, chart.rows)) or 1
    before, _, after = chart.heads.lower().partition("\n")
    leading = len(re.findall(r"\b(?:start|initial)\b", before))
    trailing = len(re.findall(r"\b(?:final|end|rank|place|points|pts|score|total)\b", after))
    has_final = bool(re.match(r"\W*(?:final|end)\b", after))
    after_final = trailing - 1 if has_final else trailing
    width = chart.years + leading
    numbered = sum(_has_a_numbered_name(row, width + trailing) for row in chart.rows)
    for row in chart.rows:
        if set(row.gaps[1::2]) == {"/"} and "/" not in row.gaps[2::2] and len(row.cells) > 2:
            # Centres, then units.
            row.cells, row.gaps = row.cells[::2], row.gaps[::2]
        if is_only_fate(row.cells[-1].text) and len(row.cells) <= width and row.tail:
            row.tail.insert(0, row.cells[-1].text)
        while row.cells[-1].kind == "nil" and (len(row.cells) > width or _ends_in_a_fate(row)):
            row.tail.insert(0, row.cells.pop().text.strip("-–—.*=x"))
        is_like_the_rest = numbered * 2 > len(chart.rows) and row.gaps[0] == " "
        is_in_margin = not leading and _starts_in_the_margin(row, chart.edges[0])
        is_numbered = _has_a_numbered_name(row, width + trailing) or is_like_the_rest
        if row.label and len(row.cells) > 1 and (is_numbered or is_in_margin):
            row.label[row.beside] += f" {row.cells.pop(0).text}"
            del row.gaps[0]
        if has_final and _has_a_final(row, width, chart.edges[1]):
            row.final = row.cells.pop().count
        row.counts = _with_empty_cells(row, width, chart)[leading:]
        if chart.years < len(row.counts) <= chart.years + after_final:
            del row.counts[chart.years :]


def _starts_in_the_margin(row: Row, edge: int) -> bool:
    """Whether the first figure is close to the label, and the next is set under the first year."""
    if len(row.cells) < 2 or "".join(row.label).strip().title() in REGULAR_POWERS:
        return False
    return row.gaps[0] == " " != row.gaps[1] and row.cells[1].end == edge


def _has_a_final(row: Row, width: int, edge: int) -> bool:
    skips_cells = len(row.cells) > 1 and cell_marks(row.gaps[-1]) > 1
    is_beyond = 0 < edge < row.cells[-1].start and len(row.gaps[-1]) > 4
    return len(row.cells) == width + 1 or (len(row.cells) <= width and (skips_cells or is_beyond))


def _ends_in_a_fate(row: Row) -> bool:
    """The last word of `2 0 eliminated` is no further 0."""
    return len(row.cells) > 1 and row.cells[-2].text == "0" and is_only_fate(row.cells[-1].text)


def last_figure(row: Row | Cut) -> int:
    """Returns how many cells a row has, less the dashes or other marks that it ends in."""
    return max((n for n, cell in enumerate(row.cells, 1) if cell.kind != "nil"), default=0)


def _has_a_numbered_name(row: Row, width: int) -> bool:
    """As `Lon 7` and `Player 1` are."""
    if last_figure(row) != width + 1 or not row.label or row.gaps[0] != " ":
        return False
    return row.gaps[1] != " " or bool(re.search(r"(?i)\bplayer$", row.label[row.beside]))


def _with_empty_cells(row: Row, width: int, chart: Chart) -> list[Count]:
    """An empty cell before a figure is a missing one, where the other rows have none."""
    others = [other for other in chart.rows[:_ROWS_COMPARED] if other is not row]
    steps = {step for other in others for step in _steps(other)}
    columns = {other.column for other in others}
    counts: list[Count] = []
    if steps == {1} and len(columns) == 1 and "\t" in "".join(row.gaps[1:]):
        counts += [None] * (row.column - columns.pop())
    usual = max(1, min(steps | set(_steps(row)), default=1))
    for n, (cell, gap) in enumerate(zip(row.cells, row.gaps, strict=False)):
        step = cell_marks(gap) if n and cell.kind != "nil" else usual
        counts += [0 if counts[-1:] == [0] else None] * (step // usual - 1) + [cell.count]
    fits = len(counts) == width or (steps == {usual} and len(counts) < width)
    return counts if fits else [cell.count for cell in row.cells]


def _steps(row: Row) -> list[int]:
    """How many tabs, commas or semicolons lead to each figure after the first."""
    pairs = zip(row.cells[1:], row.gaps[1:], strict=False)
    return [cell_marks(gap) for cell, gap in pairs if cell.kind != "nil"]


def cell_marks(gap: str) -> int:
    return max(map(gap.count, "\t,;"))


_DATED_HEADING = re.compile(r"(?i)\b(?:spring|fall|autumn|winter|results|final|end)\b")


def chart_under_years(
    lines: list[Line], at: int, known: Known, before: Chart | None
) -> Chart | None:
    head = years_in(lines[at].text)
    if head is None or leading_power(head.before, known) or is_prose(lines[at].text):
        return None
    years, end, after = list(head.years), at + 1, head.after
    for n in text_lines(lines, at + 1):
        more = years_in(lines[n].text)
        if after.strip(" \t,;") or not more or more.before.strip() or not more.in_order:
            break
        if not follows(years[-1].value, more.years[0].value) or len(years) > MOST_ROWS:
            break
        years += more.years
        end, after = n + 1, more.after
    first = years[0]
    goes_on = before is not None and follows(before.last_year, first.value)
    if is_head_words(head.before + after):
        likely = first.is_plainly_a_year or goes_on or (len(years) > 1 and first.value <= 1)
        likely = likely or (len(years) > 2 and head.in_order)
    else:
        likely = len(years) > 2 and (first.is_plainly_a_year or first.value == 1)
    # `Spring 1907 results` is a heading over a list, and no chart of one year.
    is_a_heading = len(years) == 1 and not goes_on and _DATED_HEADING.search(lines[at].text)
    if not likely or is_a_heading:
        return None
    chart = Chart(at, end, first.value, len(years), heads=f"{head.before}\n{after}")
    if len(years) > 1 and years[-1].text[0] in "sS" and first.text[0] not in "sS":
        # A last column for Spring is no year's end.
        chart.ended, chart.years = years.pop().text, len(years)
        chart.heads = f"{head.before}\nfinal {after}"
    if end == at + 1 and "  " in lines[at].text:
        chart.edges = first.end, years[-1].end
    if not head.in_order:
        are_years = len(years) > 2 and all(year.is_plainly_a_year for year in years[:3])
        if not are_years or not is_head_words(head.before + after):
            return None
        chart.faults.append("The years over the chart are out of order. Check each column.")
    return chart


_MOST_WAITING = 8
_LONGEST_LABEL = 30
_FULL_LINE = 40
_SENTENCE_END = re.compile(r" [a-z]+ (?:[a-z]+|[0-9]{4})\.$")


def chart_across(lines: list[Line], at: int, known: Known, before: Chart | None) -> Chart | None:
    chart = chart_under_years(lines, at, known, before)
    if chart is None and not _opens_a_headless_chart(lines[at].text, known):
        return None
    chart = chart or Chart(at, at)
    goes_on = before and chart.years and follows(before.last_year, chart.first_year or 0)
    _Body(chart, lines, known, before.rows if before and goes_on else []).read()
    if len(chart.rows) < (1 if goes_on else 2 if chart.years else 3):
        return None
    fit_to_years(chart)
    return chart


def _opens_a_headless_chart(text: str, known: Known) -> bool:
    row = cut(text)
    has_counts = len(row.cells) > 1 and last_figure(row) and not re.search(r"\.[0-9]", text)
    return bool(has_counts and leading_power(row.label, known))


class _Body:
    """Takes lines into a chart for as long as they lead to more figures."""

    def __init__(self, chart: Chart, lines: list[Line], known: Known, earlier: list[Row]) -> None:
        self.chart, self.lines, self.known = chart, lines, known
        labels = labels_of(earlier, known)
        self.fallen = {fold(p) for (p, _), r in zip(labels, earlier, strict=True) if 0 in r.counts}
        self.rows = chart.rows
        self.waiting: list[int] = []
        self.powers: set[str] = set()
        self.is_spaced = False
        self.ends: list[int] = []
        """Where the chart ended before each row was added."""

    def read(self) -> None:
        for n in text_lines(self.lines, self.chart.end):
            text = self.lines[n].text
            row = self._as_a_standbys(cut(text), text)
            if not self.rows and not self.waiting and is_head_words(text) and not row.cells:
                self.chart.heads += f" {text}"
                self.chart.end = n + 1
            elif fold(text) in self.fallen and not self._has_figures_beneath(n):
                self.chart.end = n + 1
            elif self._is_past_the_end(n, row):
                break
            elif self._has_counts(row):
                self._take(n, row)
            else:
                self.waiting.append(n)
        for n in self.waiting:
            if not (self.rows and self._ends_the_last_row(n)):
                break
            self._add_words(self.lines[n])
            self.chart.end = n + 1
        self._drop_what_follows()

    def _as_a_standbys(self, row: Cut, text: str) -> Cut:
        """A standby's row may name the power again, and have dashes for the starter's years."""
        if not self.rows or not row.cells or self.waiting:
            return row
        above, power = self.rows[-1], leading_power(row.label, self.known)
        if power and power != leading_power("".join(above.label[:1]), self.known):
            return row
        played = last_figure(above)
        padding = re.search(rf"(?:(?<!\S)[-–—.]+\s+){{{played}}}$", text[: row.cells[0].start])
        if played and padding and played + len(row.cells) <= self.chart.years:
            del above.cells[played:], above.gaps[played:]
            row = row._replace(label=text[: padding.start()].rstrip(), gaps=("\t", *row.gaps[1:]))
        if power and self._has_room(row):
            return row._replace(label=row.label.replace(power, "standby", 1))
        return row

    def _drop_what_follows(self) -> None:
        """Under the rows of known powers, a few figures after other words are no further row."""
        powers = [fold(power) for power, _ in labels_of(self.rows, self.known)]
        if sum(map(self.known.is_power, powers)) * 2 <= len(powers):
            return
        while self.rows and not is_tally(" ".join(self.rows[-1].label)):
            power, cells = powers.pop(), self.rows[-1].cells
            has_fallen = len(cells) > 1 and (cells[-1].count or 0) <= MOST_LOST_IN_A_YEAR
            is_new = self.known.is_power(power) and power not in powers
            if is_new or has_fallen or len(cells) >= (self.chart.years or len(self.rows[0].cells)):
                return
            self.rows.pop()
            self.chart.end = self.ends.pop()

    def _has_figures_beneath(self, n: int) -> bool:
        below = cut(self.lines[next(text_lines(self.lines, n + 1), n)].text)
        return bool(below.cells) and not below.label.strip()

    def _is_past_the_end(self, n: int, row: Cut) -> bool:
        line = self.lines[n]
        if len(self.waiting) > _MOST_WAITING:
            return True
        if is_heading(line.text) or len(row.label.split()) > _LONGEST_LABEL:
            return True
        power = leading_power(row.label, self.known)
        if is_prose(row.label if power and len(row.cells) > 2 else line.text):
            return True
        if len(row.cells) == 1 and _SENTENCE_END.search(line.text):
            return True
        if line.text == "--" and self.rows and not self._has_room(row):
            return True  # A signature follows.
        if power:
            waiting = (leading_power(self.lines[w].text, self.known) for w in self.waiting)
            return fold(power) in self.powers or any(waiting)
        head = years_in(line.text)
        if head and head.in_order and is_head_words(head.before + head.after):
            first = head.years[0]
            starts_afresh = self._is_apart(n) or first.is_plainly_a_year
            if len(head.years) > 1 and first.value <= 1 and starts_afresh:
                return True
            if first.is_plainly_a_year and first.kind == "figure" and not self._has_room(row):
                return True
            if follows(self.chart.last_year, first.value) and not self._has_room(row):
                return True
        is_astray = self._is_apart(n) and len(self.rows) > 1 and not self.is_spaced
        return is_astray and bool(row.cells) and not is_tally(row.label)

    def _is_apart(self, n: int) -> bool:
        return n > 0 and not self.lines[n - 1].text and not self.lines[n - 1].is_rule

    def _has_counts(self, row: Cut) -> bool:
        if len(row.cells) != 1 or not row.label.strip():
            is_vote = re.match(r"\s*(yes|no|for|against|votes?)\b", row.tail, re.IGNORECASE)
            return bool(row.cells) and not is_vote
        if row.gaps[0] != " " or row.cells[0].count == 0 or leading_power(row.label, self.known):
            return True
        is_alone = self.chart.years <= 1 and not row.label.startswith("  ")
        return is_alone or (bool(row.tail) and is_only_fate(row.tail))

    def _has_room(self, row: Cut) -> bool:
        if self.waiting and any(self._opens(self.lines[n]) for n in self.waiting):
            return bool(row.cells)
        if not self.rows or not row.cells:
            return False
        cells = self.rows[-1].cells
        if cells and cells[-1].count == 0 and any(cell.count for cell in row.cells):
            return False
        figures = sum(cell.kind != "nil" for cell in row.cells)
        may_end_a_name = self.rows[-1].gaps[:2] in ([" "], [" ", ""]) and not row.label
        return len(cells) - may_end_a_name + (figures or 1) <= (self.chart.years or MOST_ROWS)

    def _opens(self, line: Line, label: str = "") -> bool:
        """Whether words start a new position, or only add to the last."""
        text = label or line.text
        if not self.rows or leading_power(text, self.known) or is_tally(text):
            return True
        if is_only_fate(text) or line.indent > self.rows[-1].indent + 1:
            return False
        return not tells_of_a_change(re.split(r"\t|  |: ", text.strip())[0])

    def _take(self, n: int, row: Cut) -> None:
        line = self.lines[n]
        self.is_spaced |= bool(self.rows) and len(self.rows) < 3 and self._is_apart(n)
        words = [(self.lines[w], self.lines[w].text) for w in self.waiting]
        words += [(line, row.label)] if row.label.strip() else []
        self.waiting = []
        opening = self._opening(words)
        if opening is None and self._needs_a_row(row, bool(words)):
            opening = max(len(words) - 1, 0)
        for each, text in words[:opening]:
            self._add_words(each, text)
        if opening is not None:
            self._open(words[opening:], line)
        if not self.rows[-1].cells:
            self.rows[-1].column = cell_marks(line.text[: row.cells[0].start])
        self.rows[-1].cells += row.cells
        self.rows[-1].gaps += row.gaps
        if row.tail.strip(EDGES):
            # Words after further figures are a standby's name, and not the rest of the starter's.
            self.rows[-1].tail.append(f"; {row.tail}" if self.rows[-1].tail else row.tail)
        self.chart.end = n + 1

    def _opening(self, words: list[tuple[Line, str]]) -> int | None:
        """Which of the lines since the last figures starts the next position."""
        openers = [n for n, each in enumerate(words) if self._opens(*each)]
        if not (self.rows and openers):
            return openers[0] if openers else None
        first = self.rows[0].label
        named = [n for n in openers if leading_power(words[n][1], self.known)]
        if named and (named[0] > 1 or leading_power("".join(first[:1]), self.known)):
            return named[0]
        # If the first row had only its power before its figures, the players come after them.
        is_bare = len(first) == 1 and re.fullmatch(r"\s*\w+(?: \w+){0,2}", first[0])
        return openers[-1] if is_bare else openers[0]

    def _needs_a_row(self, row: Cut, has_words: bool) -> bool:
        if not self.rows or not self.rows[-1].label:
            return True
        return not self._has_room(row) and (has_words or len(row.cells) > 2)

    def _open(self, words: list[tuple[Line, str]], line: Line) -> None:
        first = words[0][0] if words else line
        label = [text for _, text in words[:1]]
        power = leading_power("".join(label), self.known)
        if power:
            self.powers.add(fold(power))
        for each, text in words[1:]:
            # Mail wraps a long line anywhere, even within a name.
            is_long = len(label[-1]) > _FULL_LINE or (power and len(label[0].split()) > 1)
            if is_long and each.indent <= first.indent and label[0].strip() != power:
                label[-1] += f" {text}"
            else:
                label.append(text)
        self.ends.append(self.chart.end)
        self.rows.append(Row(first.number, label, indent=first.indent, beside=len(label) - 1))

    def _add_words(self, line: Line, text: str = "") -> None:
        row, text = self.rows[-1], text or line.text
        is_player = tells_of_a_change(text) or line.indent > row.indent + 1
        (row.label if is_player and not is_only_fate(text) else row.tail).append(text)

    def _ends_the_last_row(self, n: int) -> bool:
        line = self.lines[n]
        if (self._is_apart(n) and not self.is_spaced) or leading_power(line.text, self.known):
            return False
        if is_only_fate(line.text):
            # Under a chart with no fates in its rows, a bare DRAW is the game's result.
            return line.indent > 0 or self.is_spaced or any(row.tail for row in self.rows)
        if speaks_of_an_outcome(line.text):
            return False
        if line.indent > self.rows[-1].indent + 1 or tells_of_a_change(line.text):
            return len(line.text.split()) <= 8
        # A last column of players may run on to a further line, as it has in the rows above.
        lengths = [sum(text[:1] != ";" for text in row.tail) for row in self.rows[:-1]]
        is_due = all(lengths) and len(self.rows[-1].tail) < max(lengths, default=0)
        return is_due and len(line.text.split()) <= 4
