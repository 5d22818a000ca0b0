"""Fitting the cells of a chart's rows to its years."""

import re

from zinepress.importers.records import Count
from zinepress.importers.report.charts import Chart, Row
from zinepress.importers.report.players import is_only_fate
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


def last_figure(row: Row) -> int:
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
