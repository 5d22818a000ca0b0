"""Tables, whose heads say what each column holds: a final count, a fate, or nothing of use."""

import re
from itertools import islice

from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.report.charts import MOST_ROWS, Chart, Row, cut, is_head_words, text_lines
from zinepress.importers.report.labels import is_tally, leading_power
from zinepress.importers.report.players import LEAVING, is_only_fate, tells_of_a_change
from zinepress.importers.report.titles import is_heading
from zinepress.importers.report.wording import is_name, is_prose

_HEADS = {
    "score": r"(?:final |total )?(?:score|points|pts|rating)",
    "count": r"(?:final |end )?(?:(?:supply )?cent(?:re|er)s?|s\.?c'?s?|dots|ctrs)(?: count)?"
    r"|final(?: count)?|count|end",
    "power": r"(?:great )?power|country|nation",
    "position": r"position",
    "player": r"(?:player |first )?name|players?(?:\(s\))?|played by",
    "surname": r"surname|last name",
    "standby": r"stand-?bys?|replacements?|replaced by",
    "fate": r"outcome|result|fate|status",
}
_HEAD = re.compile(
    "|".join(rf"(?P<{kind}>{words})(?![\w'])\.?" for kind, words in _HEADS.items())
    + r"|(?P<other>[^\s,;]+)",
    re.IGNORECASE,
)
_POWER_HEAD = re.compile(rf"(?i)(?:^ ?|\t|  )(?:{_HEADS['power']})(?:\t|  )")
_IDLE_HEAD = re.compile(
    r"(?i)(?!.*(?:power|country|play|name|stand|repl|result|outcome|fate|status|fin|end|start|init"
    r"|[0-9])).+"
)
_CELL_BREAK = re.compile(r" *\t *|  +")
_CODE = re.compile(r"[^a-z]+|\S+@\S+|[0-9]+(?:st|nd|rd|th)")
_SENTENCE = re.compile(r"\w+ [a-z]+ .*[.!]")
_MOST_COLUMNS = 14


def drop_idle_columns(lines: list[Line]) -> None:
    """Takes out of each chart of years the columns whose heads show them to be of no use."""
    heads: list[str] = []
    idle: set[int] = set()
    for line in lines:
        cells = _CELL_BREAK.split(line.text.strip(" "))
        if _POWER_HEAD.search(line.text) and len(re.findall("[0-9]+", line.text)) > 2:
            heads = cells
            idle = {n for n, head in enumerate(heads) if _IDLE_HEAD.fullmatch(head)}
        elif not line.text and not line.is_rule:
            idle = set()
        if idle and len(cells) == len(heads):
            telling = {n for n in idle if is_only_fate(cells[n]) or tells_of_a_change(cells[n])}
            line.text = "\t".join(cell for n, cell in enumerate(cells) if n not in idle - telling)


def table_of_finals(lines: list[Line], at: int, known: Known) -> Chart | None:
    columns = _columns(lines[at].text)
    if not columns:
        return None
    chart = Chart(at, at + 1, years=columns.count("count"), says_centres=True)
    for n in range(at + 1, len(lines)):
        line = lines[n]
        if not line.text and ((not chart.rows and n < at + 3) or line.is_rule):
            continue
        if not line.text or is_heading(line.text) or _columns(line.text):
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
        return _kinds(side)[0]
    if all(cell.isdecimal() or cell == "-" for cell in cells):
        return "count"
    return "player" if all(is_name(cell, known) for cell in cells) else ""


def _columns(heads: str) -> list[str]:
    if len(heads) > 200 or not re.search(r"(?i)power|country|nation|position", heads):
        return []
    if "\t" in heads or "  " in heads.strip():
        columns = [kind for cell in _CELL_BREAK.split(heads.strip(" ")) for kind in _kinds(cell)]
    else:
        columns = [] if is_prose(heads) else [m.lastgroup or "" for m in _HEAD.finditer(heads)]
    instead = "other" if "power" in columns else "power"
    columns = [instead if kind == "position" else kind for kind in columns]
    is_clear = all(columns.count(kind) < 2 for kind in ("power", "player", "count", "fate"))
    tells_the_end = not {"count", "fate", "score"}.isdisjoint(columns)
    is_table = "power" in columns and tells_the_end and len(columns) <= _MOST_COLUMNS
    return columns if is_clear and is_table else []


def _kinds(cell: str) -> list[str]:
    """Returns the kind of a head, or both kinds if only a space parts a count's from a fate's."""
    kinds = [head.lastgroup or "" for head in _HEAD.finditer(cell)]
    return kinds if len(kinds) == 1 or kinds == ["count", "fate"] else ["other"]


def _cells(text: str, heads: str, columns: list[str], known: Known) -> dict[str, str] | None:
    """Returns a row's cells by the kinds of their columns, or None if it does not fit them."""
    mark = next((mark for mark in ",;" if mark in heads), None)
    cells = text.split(mark) if mark else _CELL_BREAK.split(text.strip(" "))
    if len(cells) == len(columns) - 1 and columns[0] == "other" and len(cells) > 1:
        # A rank such as `1.` has gone as a list's bullet.
        has_lost_rank = leading_power(cells[columns.index("power") - 1], known)
        cells = ["", *cells] if has_lost_rank else cells
    if 1 < len(cells) < len(columns) and columns[-2:] == ["count", "fate"]:
        cells[-1:] = re.split(r"(?<=[0-9]) ", cells[-1], maxsplit=1)
    if len(cells) == 1:
        cells = _by_words(text, columns, known)
    found = {"power": ""} | dict(zip(columns, map(str.strip, cells), strict=False))
    if not 1 < len(cells) <= len(columns) or not (found["power"] or found.get("player")):
        return None
    others = (cell for kind, cell in zip(columns, cells, strict=False) if kind == "other")
    found["other"] = " ".join(filter(LEAVING.search, others))
    is_short = len(cells) < len(columns) and "\t" not in text
    if is_short and not set(columns[len(cells) :]) <= {"fate"}:
        # An empty cell has left no mark, and may be any of those that we have no use for.
        counted = columns[: columns.index("count")] if "count" in columns else columns
        if not set(counted) <= {"power", "player"} or "score" in columns:
            return None
    count = cut(found.get("count", "0"))
    if "count" in columns and "count" not in found:
        return None
    is_count = len(count.cells) == 1 and not count.label
    return found if is_count or found.get("count") in ("", "-") else None


def _by_words(text: str, columns: list[str], known: Known) -> list[str]:
    """Splits a row that has single spaces: a word to a column, and the rest to the player."""
    words = text.split()
    fate: list[str] = []
    if columns[-1] == "fate":
        columns = columns[:-1]
        ends = (n for n in range(1, len(words)) if is_only_fate(" ".join(words[n:])))
        start = next(ends, len(words))
        words, fate = words[:start], [" ".join(words[start:])]
    middle = columns.index("player") if "player" in columns else len(columns)
    cells: list[str] = []
    for kind in columns[:middle]:
        power = leading_power(" ".join(words), known) if kind == "power" else ""
        size = len(power.split()) or 1
        cells.append(" ".join(words[:size]))
        words = words[size:]
    after = len(columns) - middle - 1
    if after < 0:
        return [] if words else [*cells, *fate]
    if len(words) <= after:
        return []
    name, last = words[: len(words) - after], words[len(words) - after :]
    cells += [" ".join(name), *last]
    wordy = (n for n, kind in enumerate(columns) if kind in ("other", "standby"))
    beside = [n for n in wordy if abs(n - middle) == 1]
    if not all(_CODE.fullmatch(cells[n]) for n in beside):
        cells[middle] = ""  # Nothing shows where the name ends and the next column begins.
    return [*cells, *fate] if known.is_power(cells[columns.index("power")]) else []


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
