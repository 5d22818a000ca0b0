"""Lists of final counts: a line for each power, perhaps with its player, score or centres."""

import re
from collections.abc import Collection
from typing import NamedTuple

from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.report.charts import Chart, Row, text_lines
from zinepress.importers.report.labels import EDGES, is_tally, power_and_rest
from zinepress.importers.report.players import SEASON, Succession, is_only_fate, tells_of_a_change
from zinepress.importers.report.titles import names_a_game
from zinepress.importers.report.wording import (
    CENTRES,
    are_centres,
    has_a_common_word,
    is_name,
    is_prose,
)
from zinepress.model.names import fold

_RANK = re.compile(
    rf"^\s*[=T]?[0-9]{{1,2}}(?:st|nd|rd|th|=)?(?: place)?[.):]?[\s,;]+(?!{CENTRES})(?=[^\W\d])"
)
_OTHER_POWER = re.compile(
    r"\s*([A-Z][\w'’-]+(?: [A-Z][\w'’-]+)?|[AEFGIRT](?=: | \())"
    rf"(?= \([^()]{{3,60}}\)\W{{1,3}}[0-9]|: [0-9]+ {CENTRES}|(?<=\b\w)\W)"
)
_LINKING = re.compile(r",? (?:played by|(?:finished |ended )?with)\b")
_HAS_LEFT = re.compile(r"(?i): (?:dropped|resigned)\b")
_SENTENCE = re.compile(r"(?: \([0-9]+\))? [a-z]+ .*[.!]")
_DATE = re.compile(rf"(?i)(?:in )?(?:{SEASON}|1[0-9]{{3}})")
_FIGURE = re.compile(
    rf"""
      (?P<kept>(?![sfw][ ]+[0-9]{{2}}\b)(?-x:{SEASON})
        |\b[0-9]+[- ]?way|\bplayer[ ][0-9]+|\b[12][0-9]{{3}}\b|['’][0-9]{{2}}\b
        |\b(?:out|elim\w*\.?)(?:[ ]in)?[ ][0-9]{{2}}\b|\b[0-9]+(?:st|nd|rd|th)\b)
    | (?P<score>(?:score:?[ ])?[-+]?\b[0-9]+[.,][0-9]+(?:[ ]?(?:points?|pts|%))?(?![,0-9]*[0-9])
        |[-+]?\b[0-9]+[ ]?(?:points?\b|pts\b|%)|\bscore:?[ ][0-9]+|\b[0-9]+[ ]units?\b
        |(?<=\()[-+][0-9]+(?=\)))
    | \b(?P<labelled>[0-9]{{1,3}})[ ]?{CENTRES}
    | \b{CENTRES}:?[ ](?P<labelled_before>[0-9]{{1,3}})\b
    | (?<![\w#])(?P<bare>[0-9]{{1,3}})\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEAD_IN = re.compile(rf"(?i)\b(?:{CENTRES}|final counts?)")
_MIDWAY = re.compile(rf"(?i){SEASON}|\b1[0-9]{{3}}\b|\b(?:so far|current\w*|start\w*|standings)\b")
_CALENDAR_DATE = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?(?: [0-9]{1,2},?)? [0-9]{4}"
)
_AT_THE_END = re.compile(
    r"(?i)\b(?:final\w*|end(?! of (?!(?:the )?game))\w*|finish\w*"
    r"|closed|over|draw|won|wins?|victory|solo|eliminated)\b"
)
_LONGEST_RETRIED = 30


class _Entry(NamedTuple):
    row: Row
    says_centres: bool = False
    second_figure: int | None = None


def list_of_finals(lines: list[Line], at: int, known: Known) -> Chart | None:
    chart = Chart(at, at, years=1)
    entries = _entries(chart, lines, known)
    rows = [entry.row for entry in entries]
    counts = [count for row in rows for count in row.counts if count is not None]
    seconds = [entry.second_figure for entry in entries if entry.second_figure is not None]
    # Second figures that add up much as the first do may be another year's counts.
    has_two_years = seconds and sum(seconds) < 1.5 * sum(counts)
    # `Al One (New Town): 12` is a line of a league table.
    people = [row for row in rows if " " in row.power and not known.is_power(row.power)]
    if len(counts) <= max(1, len(chart.faults)) or has_two_years or len(people) * 2 > len(rows):
        # A long run is handed back with no rows, so that it is not tried again from each line.
        return chart if chart.end - at > _LONGEST_RETRIED else None
    chart.rows = rows
    above = [line.text for line in lines[max(at - 2, 0) : at] if line.text] or [""]
    is_said = _LEAD_IN.search(above[-1]) and not re.search("(?i)score|points", above[-1])
    chart.says_centres = bool(is_said or any(e.says_centres for e in entries)) and not seconds
    lead_in = re.split(r"[.!?](?: |$)", _CALENDAR_DATE.sub("", " ".join(above)))[-1]
    chart.is_midway = bool(_MIDWAY.search(lead_in)) and not _AT_THE_END.search(lead_in)
    return chart


def _entries(chart: Chart, lines: list[Line], known: Known) -> list[_Entry]:
    entries: dict[str, _Entry] = {}
    is_spaced = False
    fate = ""
    for n in (n for n in text_lines(lines, chart.start) if n >= chart.end):
        line = lines[n]
        is_beneath = n == chart.end and bool(entries)
        if is_beneath and _adds_to(entries[next(reversed(entries))].row, line, known):
            chart.end = n + 1
            continue
        if entries and _heads_a_group(lines, n, entries, known):
            if not fate and chart.start and _is_a_fate(lines[chart.start - 1].text):
                for each in entries.values():
                    each.row.tail.append(lines[chart.start - 1].text)
            fate, chart.end = line.text, n + 1
            continue
        power, rest = _power_and_rest(line.text, known)
        if not power or fold(power) in entries or names_a_game(line.text):
            break
        entry = _entry(line, power, f"{rest} {fate}".rstrip(), known)
        is_a_sentence = is_prose(line.text) or re.match(" [a-z]", rest)
        if entry is None and (is_a_sentence or not is_beneath):
            break
        # The lines of one list are spaced alike.
        if len(entries) == 1:
            is_spaced = not is_beneath
        elif is_spaced and is_beneath and len(entries) == 2:
            return []
        elif entries and not is_spaced and not is_beneath and entry and not entry.row.counts:
            break
        if entry is None:
            chart.faults.append(f"Line {line.number} was not understood.")
        entries[fold(power)] = entry or _Entry(Row(line.number, [], [None], power=power))
        chart.end = n + 1
    return list(entries.values())


def _is_a_fate(text: str) -> bool:
    return text.endswith(":") and is_only_fate(text)


def _heads_a_group(lines: list[Line], at: int, entries: Collection[str], known: Known) -> bool:
    """Whether a line such as `Survived:` stands over further powers of the same list."""
    if not _is_a_fate(lines[at].text) or at + 1 == len(lines):
        return False
    power, _ = _power_and_rest(lines[at + 1].text, known)
    return bool(power) and fold(power) not in entries


def _adds_to(row: Row, line: Line, known: Known) -> bool:
    """Takes a line if it is a standby's for the row above, more of its centres, or a total."""
    power, rest = _power_and_rest(line.text, known)
    standby = _entry(line, power, rest, known) if power == row.power else None
    if standby and standby.row.label != row.label:
        row.add_standby(standby.row)
    elif not power and line.indent > row.indent + 1 and _may_be_a_standby(rest, known):
        row.label.append(f"; {rest}")
    else:
        return are_centres(line.text) or is_tally(re.sub("[0-9]", "", line.text))
    return True


def _may_be_a_standby(text: str, known: Known) -> bool:
    return tells_of_a_change(text) or is_name(text, known)


def _power_and_rest(text: str, known: Known) -> tuple[str, str]:
    """A power that the desk does not know is told only by the shape of its line."""
    text = _RANK.sub("", text)
    power, rest = power_and_rest(text, known)
    other = None if power else _OTHER_POWER.match(text)
    if other and not has_a_common_word(other[1]):
        return other[1], text[other.end() :]
    return power, rest


def _entry(line: Line, power: str, rest: str, known: Known) -> _Entry | None:
    """Reads a power's line, if it has a count or else tells of its elimination."""
    rest = _LINKING.sub(":", re.sub(r"(?<=: )[-–—]$", "0", rest))
    figures = [figure for figure in _FIGURE.finditer(rest) if figure.lastgroup != "kept"]
    bare = [figure for figure in figures if figure.lastgroup == "bare"]
    labelled = [figure for figure in figures if figure.lastgroup not in ("bare", "score")]
    if len(labelled) > 1 or len(labelled) + len(bare) > 2:
        return None
    if not labelled and not bare:
        words = _words(rest)
        is_out = Succession(0).read(words).fate == "eliminated" or _HAS_LEFT.search(words)
        row = Row(line.number, [words], indent=line.indent, power=power)
        return _Entry(row) if is_out and not is_prose(words) else None
    if _SENTENCE.fullmatch(rest):
        return None
    figure = (labelled or bare)[0]
    if labelled and bare and re.search(r"\b[a-z]+ $", rest[: figure.start()]):
        return None  # As in `2, down from 6 centres`.
    count = int(figure[figure.lastgroup or 0])
    before, after = _words(rest[: figure.start()]), _words(rest[figure.end() :])
    names_centres = are_centres(after) or after.count(",") + 1 == count > 2
    if names_centres:
        after = ""
    if count == 0 and _DATE.fullmatch(after):
        after = f"eliminated {after}"
    if are_centres(before):
        before, names_centres = "", True
    said = Succession(0).read(f"{before}; {after}")
    is_wordy = sum(turn.name.islower() for turn in said.turns) > 1
    if is_prose(f"{before} {after}") or (is_wordy and not said.are_names(known)):
        return None
    if count and said.fate == "eliminated":
        return _Entry(Row(line.number, [before], [], [after], line.indent, power=power))
    row = Row(line.number, [before], [count], [after], line.indent, power=power)
    return _Entry(row, bool(labelled) or names_centres, int(bare[1][0]) if bare[1:] else None)


def _words(text: str) -> str:
    """Returns the words that are left when counts and scores, and their brackets, are gone."""
    text = _FIGURE.sub(lambda figure: figure["kept"] or "", text)
    text = re.sub(r"\([\s,;]*(?:\)|$)|^[\s,;]*\)", "", text).strip(EDGES)
    return re.sub(r"^[(\[]([^()[\]]*)[)\]]?", r"\1", text).strip(EDGES)
