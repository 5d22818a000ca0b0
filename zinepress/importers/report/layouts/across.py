"""Supply-centre charts with the years across, however their lines were broken."""

import re
from itertools import islice

from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.report.charts import MOST_LOST_IN_A_YEAR, MOST_ROWS, Chart, Row, text_lines
from zinepress.importers.report.figures import Cut, cut, follows, is_head_words, years_in
from zinepress.importers.report.labels import EDGES, is_tally, labels_of, leading_power
from zinepress.importers.report.layouts.fitting import cell_marks, fit_to_years, last_figure
from zinepress.importers.report.layouts.years import chart_under_years
from zinepress.importers.report.outcomes import speaks_of_an_outcome
from zinepress.importers.report.players import is_only_fate, tells_of_a_change
from zinepress.importers.report.titles import is_heading
from zinepress.importers.report.wording import is_prose
from zinepress.model.names import fold

_MOST_WAITING = 8
_LONGEST_LABEL = 30
_FULL_LINE = 40
_SENTENCE_END = re.compile(r" [a-z]+ (?:[a-z]+|[0-9]{4})\.$")


def chart_across(lines: list[Line], at: int, known: Known, before: Chart | None) -> Chart | None:
    chart = chart_under_years(lines, at, known, before)
    if chart is None and not _opens_a_headless_chart(lines, at, known):
        return None
    chart = chart or Chart(at, at)
    goes_on = (
        before and chart.first_year is not None and follows(before.last_year, chart.first_year)
    )
    _Body(chart, lines, known, before.rows if before and goes_on else []).read()
    if len(chart.rows) < (1 if goes_on else 2 if chart.years else 3):
        return None
    fit_to_years(chart)
    return chart


def _opens_a_headless_chart(lines: list[Line], at: int, known: Known) -> bool:
    line = lines[at]
    if known.is_power(line.text.strip()):
        return any(lines[n].text.strip().isdigit() for n in islice(text_lines(lines, at + 1), 2))
    row = cut(line.text)
    has_figures = any(cell.kind == "figure" for cell in row.cells)
    if not has_figures or not leading_power(row.label, known) or re.search(r"\.[0-9]", line.text):
        return False
    return len(row.cells) > 1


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
