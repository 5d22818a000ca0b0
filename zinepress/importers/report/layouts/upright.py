"""Charts with a line for each year: under the powers, or naming each beside its count."""

import re
from itertools import islice

from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.records import Count
from zinepress.importers.report.charts import (
    MOST_ROWS,
    Chart,
    Row,
    Token,
    follows,
    is_head_words,
    text_lines,
    tokens,
)
from zinepress.importers.report.labels import leading_power
from zinepress.importers.report.players import is_only_fate
from zinepress.model.names import fold

_YEAR = re.compile(r"\s*(?:(?:winter|fall|[wf]) ?)?'?([0-9]{4}|[0-9]{2})\b[-:.\s]*", re.IGNORECASE)
_NAMED_COUNT = re.compile(r"([^\W\d][^0-9,;:=]{0,30}?)[-:= ]*([0-9]{1,3})\b[,;./\s]*")


def chart_by_years(lines: list[Line], at: int) -> Chart | None:
    """As in `1901: Austria 4, England 5`. A power that is no longer listed has fallen."""
    chart, rows = Chart(at, at), dict[str, Row]()
    for n in text_lines(lines, at):
        listed = _year_and_counts(lines[n].text)
        if listed is None or (chart.years and not follows(chart.last_year, listed[0])):
            break
        year, counts = listed
        for power in counts:
            rows.setdefault(fold(power), Row(lines[n].number, [power], [None] * chart.years))
        by_name = {fold(power): count for power, count in counts.items()}
        for name, row in rows.items():
            row.counts.append(by_name.get(name, 0))
        chart.first_year = chart.first_year if chart.years else year
        chart.years, chart.end = chart.years + 1, n + 1
        if len(rows) > MOST_ROWS:
            break
    chart.rows = list(rows.values())
    return chart if chart.years > 1 else None


def _year_and_counts(text: str) -> tuple[int, dict[str, int]] | None:
    year = _YEAR.match(text)
    if year is None:
        return None
    counts, at = {}, year.end()
    while count := _NAMED_COUNT.match(text, at):
        counts[count[1]], at = int(count[2]), count.end()
    return (int(year[1]), counts) if len(counts) > 1 and at == len(text) else None


_CELL = re.compile(r"[^ ]+(?: [^ ]+)*")
_IN_CELLS = re.compile(r"[\t,;]|\S  ")
Year = tuple[Line, list[Token]]


def chart_upright(lines: list[Line], at: int, known: Known, floor: int) -> Chart | None:
    """The chart whose first year is at a line. Its powers stand above, but not above `floor`."""
    years, end = _years(lines, at)
    if len(years) < 2 or len(years[0][1]) < 3:
        return None
    width = max(len(cells) for _, cells in years) - 1
    above = [n for n in range(max(floor, at - 4 * width - 8), at) if lines[n].text]
    heads = _heads(lines, above, width, known)
    if heads is None or width > MOST_ROWS:
        return None
    start, names = heads
    rows = [Row(lines[start].number, [name]) for name in names]
    chart = Chart(start, end, years[0][1][0].value, len(years), rows)
    for line, (_, *cells) in years:
        for row, count in zip(rows, _spread(line, cells, chart, years[0]), strict=True):
            row.counts.append(count)
    for n in above:
        if n > start and not _is_one_cell_a_line(lines[at]):
            for row, cell in zip(rows, _cells(lines[n].text, width, known), strict=False):
                (row.tail if is_only_fate(cell) else row.label).append(cell)
    for n in islice(text_lines(lines, end), 2):
        text = lines[n].text
        below = _cells(text, width, known) or _under(names, lines[start].text, text)
        are_fates = all(map(is_only_fate, filter(None, below)))
        if not any(below) or not (are_fates or re.match(r"(?i)\W*(?:player|name|standby)", text)):
            break
        for row, cell in zip(rows, below, strict=False):
            (row.tail if are_fates else row.label).append(cell)
        chart.end = n + 1
    return chart


def _is_one_cell_a_line(line: Line) -> bool:
    return len(tokens(line.text)) == 1


def _years(lines: list[Line], at: int) -> tuple[list[Year], int]:
    years: list[Year] = []
    end = at
    for n in text_lines(lines, at):
        found = [token for token in tokens(lines[n].text) if token.kind != "aside"]
        if not found or any(token.kind not in ("figure", "nil", "blot") for token in found[1:]):
            break
        if len(years) > MOST_ROWS:
            break
        if _starts_a_year(found, years):
            years.append((lines[n], found))
        elif years and len(found) == 1 and _is_one_cell_a_line(years[0][0]):
            if found[0].kind not in ("figure", "nil", "blot") or found[0].is_plainly_a_year:
                break
            years[-1][1].extend(found)
        else:
            break
        end = n + 1
    return years, end


def _starts_a_year(found: list[Token], years: list[Year]) -> bool:
    first = found[0]
    if first.kind not in ("figure", "season"):
        return False
    if not years:
        is_head = len(found) > 1 and all(token.is_plainly_a_year for token in found)
        return not is_head and (first.is_plainly_a_year or (first.value <= 1 and len(found) > 2))
    if len(found) == 1 and not first.is_plainly_a_year and len(years[-1][1]) < len(years[0][1]):
        return False
    is_next = follows(years[-1][1][0].value, first.value)
    return is_next and (len(found) > 1 or first.is_plainly_a_year or len(years) > 1)


def _heads(
    lines: list[Line], above: list[int], width: int, known: Known
) -> tuple[int, list[str]] | None:
    """The powers, with the line where they start."""
    fitting = [(n, _cells(lines[n].text, width, known)) for n in above[-3:]]
    fitting = [(n, cells) for n, cells in fitting if len(cells) == width and all(cells)]
    for n, cells in fitting:
        if sum(bool(leading_power(cell, known)) for cell in cells) * 2 > width:
            return n, cells
    if fitting:
        return next(
            (each for each in fitting if _IN_CELLS.search(lines[each[0]].text)), fitting[-1]
        )
    singles = above[-width:]
    if len(singles) == width and all(len(lines[n].text.split()) <= 4 for n in singles):
        return singles[0], [lines[n].text.strip() for n in singles]
    return None


def _cells(text: str, width: int, known: Known) -> list[str]:
    """A line of words as one cell for each power, without the one over the years."""
    ways = [text.split(mark) for mark in "\t,;" if mark in text][:1]
    for cells in (*ways, _CELL.findall(text), _words(text, known)):
        cells = [cell.strip() for cell in cells]
        side = next((n for n, cell in enumerate(cells) if cell), 0)
        if cells and is_head_words(cells[side]):
            del cells[: side + 1]
        elif side:
            del cells[: max(1, min(side, len(cells) - width))]
        if len(cells) == width or ("\t" in text and len(cells) < width):
            return cells
    return []


def _under(powers: list[str], heads: str, text: str) -> list[str]:
    """A line with empty cells, provided that each of the others starts under a power."""
    cells = {cell.start(): cell[0] for cell in _CELL.finditer(text)}
    under = [cells.pop(heads.find(power), "") for power in powers]
    return under if is_head_words(" ".join(cells.values())) else []


def _words(text: str, known: Known) -> list[str]:
    words = []
    while text.strip():
        text = text.strip()
        words.append(leading_power(text, known) or text.split()[0])
        text = text[len(words[-1]) :].lstrip(".:")
    return words


def _spread(line: Line, cells: list[Token], chart: Chart, first: Year) -> list[Count]:
    """One year's counts, where the cells of the fallen may have been left empty."""
    width = len(chart.rows)
    if len(cells) == width:
        return [cell.count for cell in cells]
    living = [n for n, row in enumerate(chart.rows) if row.counts[-1:] != [0]]
    marks = [mark for mark in "\t,;" if mark in line.text]
    if marks:
        skipped = first[0].text.count(marks[0], 0, first[1][1].start)
        columns = [line.text.count(marks[0], 0, cell.start) - skipped for cell in cells]
    elif len(cells) == len(living):
        columns = living
    else:
        above = list(enumerate(first[1][1:]))
        columns = [n for c in cells for n, top in above if c.start < top.end and top.start < c.end]
    if len(set(columns) & set(range(width))) != len(cells):
        chart.faults.append(f"Line {line.number} has too few figures to tell whose each is.")
        return [None if n in living else 0 for n in range(width)]
    counts = {column: cell.count for column, cell in zip(columns, cells, strict=True)}
    return [counts.get(n, 0) for n in range(width)]
