"""Finding the charts, tables and lists of counts in a text. They are found before all else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from zinepress.importers.known import Known
from zinepress.importers.lines import Line, use
from zinepress.importers.report.charts import MOST_ROWS, Chart, Row, follows
from zinepress.importers.report.labels import is_in_another_language, labels_of
from zinepress.importers.report.layouts.across import chart_across
from zinepress.importers.report.layouts.finals import list_of_finals
from zinepress.importers.report.layouts.tables import (
    drop_idle_columns,
    table_of_finals,
    table_on_its_side,
)
from zinepress.importers.report.layouts.upright import chart_by_years, chart_upright
from zinepress.importers.report.titles import names_a_game
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_CENTRES

_MOST_GAINED_IN_A_YEAR = 8
_MOST_POWER_WORDS = 6


def find_charts(lines: list[Line], known: Known) -> list[Chart]:
    drop_idle_columns(lines, known)
    charts: list[Chart] = []
    at = 0
    while at < len(lines):
        last = charts[-1] if charts else None
        chart = _chart_at(lines, at, known, last) if lines[at].text else None
        if chart is None:
            at += 1
            continue
        at = chart.end
        if not _is_readable(chart, known) or (last and _repeats(last, chart, lines)):
            # Its lines are left to be listed, so that no part of it is taken for a roster.
            lines[chart.start : chart.end] = [Line(0, "")] * (chart.end - chart.start)
            continue
        use(lines[chart.start : chart.end])
        if last and _goes_on(last, chart, lines):
            _join(last, chart, known)
        elif last and _are_of_one_game(last, chart, lines, known):
            charts[-1], listing = (last, chart) if last.years > 1 else (chart, last)
            charts[-1].listed = listing.rows
        else:
            charts.append(chart)
    return charts


def _has_a_title(lines: list[Line]) -> bool:
    return any(names_a_game(line.text) for line in lines)


def _chart_at(lines: list[Line], at: int, known: Known, last: Chart | None) -> Chart | None:
    text = lines[at].text
    if not re.search("[0-9]", text):
        table = table_of_finals(lines, at, known) or table_on_its_side(lines, at, known)
        return table or list_of_finals(lines, at, known)
    floor = last.end if last else 0
    above = next((line.text for line in reversed(lines[max(floor, at - 3) : at]) if line.text), "")
    # Amid bare figures that began no chart, none begins here either.
    has_words = re.search(r"[^\W\d]", above + text)
    if above and not has_words and len(above.split()) == len(text.split()):
        return None
    return (
        chart_upright(lines, at, known, floor)
        or chart_by_years(lines, at)
        or list_of_finals(lines, at, known)
        or chart_across(lines, at, known, last)
    )


def _is_readable(chart: Chart, known: Known) -> bool:
    """Whether what was found can be taken as a whole for a finished game's centres."""
    if not 0 < len(chart.rows) <= MOST_ROWS:
        return False
    if is_in_another_language([" ".join([row.power, *row.label]) for row in chart.rows]):
        return False
    labels = labels_of(chart.rows, known)
    powers = [power for power, _ in labels]
    if sum(len(power.split()) > _MOST_POWER_WORDS for power in powers) * 2 > len(powers):
        return False
    if chart.first_year is None and chart.years == 1 and not chart.says_centres:
        # Two powers with a figure each, and no players, are a game only if they fill the board.
        owned = sum(count or 0 for row in chart.rows for count in row.counts)
        return len(powers) > 2 or owned == REGULAR_CENTRES or any(said for _, said in labels)
    if chart.first_year is not None or chart.years < 2:
        return True
    # With no years over them, figures are counts only if they move as counts do.
    steps = [step for row in chart.rows for step in pairwise(row.counts) if None not in step]
    is_steady = all(abs((b or 0) - (a or 0)) <= _MOST_GAINED_IN_A_YEAR for a, b in steps)
    return chart.years > 2 and is_steady and not any(a == 0 and b for a, b in steps)


def _repeats(one: Chart, other: Chart, lines: list[Line]) -> bool:
    """Whether a list of players only says again, word for word, some of the one before."""
    first, again = ({line.text for line in lines[c.start : c.end]} for c in (one, other))
    is_a_list = other.years == 1 and any("".join(row.label) for row in other.rows)
    return is_a_list and again <= first and not _has_a_title(lines[one.end : other.start])


def _are_of_one_game(one: Chart, other: Chart, lines: list[Line], known: Known) -> bool:
    """Whether one is a chart of years, and the other lists the counts that it ends with."""
    if (one.years > 1) == (other.years > 1) or one.listed:
        return False
    if _has_a_title(lines[one.end : other.start]):
        return False

    def last_counts(chart: Chart) -> dict[str, int | None]:
        powers = known.full_names([power for power, _ in labels_of(chart.rows, known)], None)
        ends = (
            row.counts[-1] if len(row.counts) >= max(chart.years, 1) else 0 for row in chart.rows
        )
        return dict(zip(powers, ends, strict=True))

    yearly, listing = (one, other) if one.years > 1 else (other, one)
    listed, charted = last_counts(listing), last_counts(yearly)
    return listed.items() <= charted.items() if listing.years else listed.keys() == charted.keys()


def _goes_on(chart: Chart, block: Chart, lines: list[Line]) -> bool:
    if chart.first_year is None or block.first_year is None:
        return False
    between = [line for line in lines[chart.end : block.start] if line.text]
    return follows(chart.last_year, block.first_year) and len(between) <= 3


def _join(chart: Chart, block: Chart, known: Known) -> None:
    """A wide chart comes in blocks of years, and the later ones may leave out the fallen."""

    def labelled(rows: list[Row]) -> Iterator[tuple[str, str, Row]]:
        labels = labels_of(rows, known)
        return ((fold(power), said, row) for (power, said), row in zip(labels, rows, strict=True))

    earlier = list(labelled(chart.rows))
    for power, said, more in labelled(block.rows):
        same = [each for each in earlier if power and each[0].startswith(power)]
        same = [each for each in same if each[0] == power] or same
        if len(same) != 1:
            chart.faults.append(f"The row on line {more.line} has no match in the years before.")
            chart.rows.append(Row(more.line, more.label, [None] * chart.years + more.counts))
            continue
        _, said_before, row = same[0]
        missing = 0 if row.counts[-1:] == [0] else None
        if missing is None or any(more.counts):
            row.counts += [missing] * (chart.years - len(row.counts)) + more.counts
        row.final = more.final
        if fold(said) not in fold(said_before):
            row.label.append(said)
        row.tail += [tail for tail in more.tail if tail not in row.tail]
    chart.years += block.years
    chart.end = block.end
    chart.faults += block.faults
