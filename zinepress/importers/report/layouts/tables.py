"""Tables, whose heads say what each column holds: a final count, a fate, or nothing of use."""

import re
from itertools import islice, takewhile

from zinepress.files.grids import IGNORE, Grid
from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.report.charts import MOST_ROWS, Chart, Row, cut, is_head_words, text_lines
from zinepress.importers.report.columns import Games, hints_at_the_end, is_roster
from zinepress.importers.report.labels import is_tally, leading_power, power_and_rest
from zinepress.importers.report.players import LEAVING, is_only_fate, tells_of_a_change
from zinepress.importers.report.titles import is_heading
from zinepress.importers.report.wording import is_name, is_prose
from zinepress.importers.tables import rows_of

_KINDS = {
    **{role: role.lower() for role in ("Power", "Player", "Surname", "Standby")},
    "Centres": "count",
    "Final": "count",
    "Result": "fate",
    "Status": "fate",
    "Points": "score",
}
_POWER_HEAD = re.compile("(?i)power|country|nation|position")
_CELL_BREAK = re.compile(r" *\t *|  +")
_CODE = re.compile(r"[^a-z]+|\S+@\S+|[0-9]+(?:st|nd|rd|th)")
_SENTENCE = re.compile(r"\w+ [a-z]+ .*[.!]")
_MOST_COLUMNS = 14


def _grid_at(lines: list[Line], at: int, known: Known) -> Grid | None:
    """Returns the table of positions that a line heads, with the rows whose cells are sure."""
    text, kind, naming = lines[at].text, Games(known), known.naming
    may_head = _POWER_HEAD.search(text) or naming.remembered or naming.chosen
    if not may_head or not 0 < len(text) < 300:
        return None
    between = _between(text)
    (heads,) = rows_of([lines[at]], between.pattern)
    if len(heads.cells) == 1 and _POWER_HEAD.search(text) and not is_prose(text):
        heads = heads._replace(cells=kind.split_heads(text))
    if naming.count_heads(kind, heads) < 1 or any(map(known.is_power, heads.cells)):
        return None
    below = (line for line in lines[at + 1 : at + MOST_ROWS] if not line.is_rule)
    body = takewhile(lambda line: between.search(line.text.strip(" ")), below)
    rows = rows_of(body, between.pattern)
    if between.pattern == _CELL_BREAK.pattern and "\t" not in text:
        # An empty cell leaves no mark between spaces.
        rows = [row for row in rows if len(row.cells) == len(heads.cells)]
    grid = naming.grid(kind, (), heads, rows)
    return grid if "Power" in grid.roles and len(heads.cells) > 1 else None


def _between(heads: str) -> re.Pattern[str]:
    marks = (mark for mark in ";," if mark in heads and not _CELL_BREAK.search(heads.strip(" ")))
    return re.compile(next(marks, _CELL_BREAK.pattern))


def drop_idle_columns(lines: list[Line], known: Known) -> None:
    """Takes the idle and unsure columns out of each roster and chart of years."""
    for at, head in enumerate(lines):
        grid = _grid_at(lines, at, known)
        if not (grid and grid.rows and (is_roster(grid) or any(map(str.isdecimal, grid.roles)))):
            continue
        known.naming.take(grid)
        kept = {
            n: role if n + 1 in grid.answer.roles else grid.heads.cell(n)
            for n, role in enumerate(grid.roles)
            if role in _KINDS.keys() - {"Points"} or re.search("[0-9]", role or grid.heads.cell(n))
        }
        if list(kept.values()) == [grid.heads.cell(n) for n in range(len(grid.roles))]:
            continue
        head.text = "\t".join(kept.values())
        rows = {row.line: row.cells for row in grid.rows}
        for line in (line for line in lines[at + 1 : at + MOST_ROWS] if line.number in rows):
            line.text = "\t".join(
                cell
                for n, cell in enumerate(rows[line.number])
                if n in kept or (grid.roles[n] != IGNORE and _is_telling(cell))
            )


def _is_telling(cell: str) -> bool:
    return bool(is_only_fate(cell) or tells_of_a_change(cell))


def _columns(grid: Grid | None, known: Known) -> list[str]:
    if not grid or not hints_at_the_end(grid):
        return []
    if grid.rows and grid.is_enough:
        known.naming.take(grid)
    columns = [_KINDS.get(role, "other") for role in grid.roles][: len(grid.heads.cells)]
    return columns if columns.count("count") < 2 else []


def table_of_finals(lines: list[Line], at: int, known: Known) -> Chart | None:
    columns = _columns(_grid_at(lines, at, known), known)
    if not columns:
        return None
    chart = Chart(at, at + 1, years=columns.count("count"), says_centres=True)
    for n in range(at + 1, len(lines)):
        line = lines[n]
        if not line.text and ((not chart.rows and n < at + 3) or line.is_rule):
            continue
        if not line.text or is_heading(line.text) or line.text == lines[at].text:
            break
        if is_prose(line.text) and not _CELL_BREAK.search(line.text.strip()):
            break
        is_told_again = any(row.power == line.text.split()[0] for row in chart.rows[:MOST_ROWS])
        if is_told_again and _SENTENCE.fullmatch(line.text):
            break
        cells = _cells(line.text, lines[at].text, columns, known)
        is_indented = chart.rows and line.indent > chart.rows[-1].indent + 1
        if cells and chart.rows and cells["power"] in ("", chart.rows[-1].power):
            chart.rows[-1].add_standby(_row(line, cells))
        elif cells and cells["power"] and (not is_indented or known.is_power(cells["power"])):
            chart.rows.append(_row(line, cells))
        elif is_indented and not is_prose(line.text):
            chart.rows[-1].label.append(line.text)
        elif not is_tally(cut(line.text).label):
            first, *others = _CELL_BREAK.split(line.text.strip())
            power = leading_power(line.text, known) or (first if others[1:] else "")
            if not power or is_prose(line.text):
                break
            chart.faults.append(f"Line {line.number} does not fit the table's columns.")
            chart.rows.append(Row(line.number, [], [None] * chart.years, power=power))
        chart.end = n + 1
    chart.rows = [row for row in chart.rows if not is_tally(row.power)]
    return chart if len(chart.rows) > max(1, len(chart.faults)) else None


def table_on_its_side(lines: list[Line], at: int, known: Known) -> Chart | None:
    heads = re.findall(r"[^\s,;]+", lines[at].text)
    powers = heads[1:] if is_head_words("".join(heads[:1])) else heads
    if len(powers) < 3 or not all(known.is_power(p) or p in [*"AEFGIRT"] for p in powers):
        return None
    chart = Chart(at, at + 1, years=1)
    across = {"power": powers}
    for n in islice(text_lines(lines, at + 1), _MOST_COLUMNS):
        cells = re.split(r" *[\t,;] *|  +", lines[n].text.strip(" "))
        cells = cells if len(cells) >= len(powers) else lines[n].text.split()
        if len(cells) - len(powers) not in (0, 1) or is_prose(lines[n].text):
            break
        side = cells.pop(0).strip(":") if len(cells) > len(powers) else ""
        kind = _kind_of_row(side, cells, known)
        if kind in across:
            return None  # A row for each year, perhaps.
        if not kind:
            break
        if kind not in ("score", "other"):
            across[kind] = cells
        chart.says_centres |= kind == "count" and side[:1].isalpha()
        chart.is_midway |= bool(re.search("[0-9]", side))
        chart.end = n + 1
    columns = zip(*across.values(), strict=True)
    chart.rows = [_row(lines[at], dict(zip(across, cells, strict=True))) for cells in columns]
    return chart if "count" in across else None


def _kind_of_row(side: str, cells: list[str], known: Known) -> str:
    """Returns what a row holds, going by the words at its side or else by its cells."""
    if side and not re.search("[0-9]", side):
        return _KINDS.get(Games(known).role_of(side), "other")
    if all(cell.isdecimal() or cell == "-" for cell in cells):
        return "count"
    return "player" if all(is_name(cell, known) for cell in cells) else ""


def _cells(text: str, heads: str, columns: list[str], known: Known) -> dict[str, str] | None:
    """Returns a row's cells by the kinds of their columns, or None if it does not fit them."""
    cells = _between(heads).split(text.strip(" "))
    if len(cells) == 1:
        cells = _by_words(text, columns, known)
    found = {"power": ""} | dict(zip(columns, map(str.strip, cells), strict=False))
    if not 1 < len(cells) <= len(columns) or not (found["power"] or found.get("player")):
        return None
    others = (cell for kind, cell in zip(columns, cells, strict=False) if kind == "other")
    found["other"] = " ".join(filter(LEAVING.search, others))
    is_short = len(cells) < len(columns) and "\t" not in text
    if is_short and not set(columns[len(cells) :]) <= {"fate"}:
        return None  # An empty cell has left no mark, and may be any of them.
    count = cut(found.get("count", "0"))
    if "count" in columns and "count" not in found:
        return None
    is_count = len(count.cells) == 1 and not count.label
    return found if is_count or found.get("count") in ("", "-") else None


def _by_words(text: str, columns: list[str], known: Known) -> list[str]:
    """Splits a row that has single spaces, with a word to each column after the first two."""
    words, after = text.split(), len(columns) - 2
    power, name = power_and_rest(" ".join(words[:-after]), known)
    if not power or {*columns[:2]} != {"power", "player"} or "fate" in columns:
        return []
    # Unless a code follows it, nothing shows where the name ends.
    cells = {"power": power, "player": name if _CODE.fullmatch(words[-after]) else ""}
    return [cells[columns[0]], cells[columns[1]], *words[-after:]]


def _row(line: Line, cells: dict[str, str]) -> Row:
    player = " ".join(filter(None, map(cells.get, ("player", "surname", "other"))))
    players = "; ".join(filter(None, [player, cells.get("standby")]))
    row = Row(line.number, [players], indent=line.indent, power=cells["power"])
    row.tail = [cells.get("fate", "")]
    if "count" in cells:
        count = cut(cells["count"])
        row.counts = [count.cells[0].count if count.cells else None]
        row.tail.append(count.tail)
    return row
