"""One game's chart and the lines round it, put together as a finish."""

import re

from zinepress.importers.known import Known, which_power
from zinepress.importers.lines import Line, use
from zinepress.importers.records import FoundEntry, gap, sure_stints
from zinepress.importers.report.charts import Chart, cut
from zinepress.importers.report.headings import NUMBER, settle_variant, variant_of
from zinepress.importers.report.labels import labels_of, leading_power
from zinepress.importers.report.outcomes import Outcome, PowerNames, read_outcomes
from zinepress.importers.report.players import LEAVING, SEASON
from zinepress.importers.report.positions import Positions
from zinepress.importers.report.results import (
    ask_when,
    last_season,
    offer_results,
    settle_ended,
    settle_result,
)
from zinepress.importers.report.rosters import read_roster
from zinepress.importers.report.statements import Statement
from zinepress.importers.report.titles import read_headings, unwrapped
from zinepress.model.entries import GAP, Result
from zinepress.model.names import fold, parts
from zinepress.model.seasons import Season


def read_finish(
    chart: Chart | None, lines: list[Line], statements: list[Statement], known: Known
) -> FoundEntry:
    chart = chart or Chart(0, 0)
    first = chart.rows[0].line if chart.rows else next(line.number for line in lines if line.text)
    found = FoundEntry("finishes", first)
    charted = [power for power, _ in labels_of(chart.rows, known)]
    roster = read_roster(lines, lambda text: _is_power(text, charted, known), known)
    others = [Line(0, "") if line.used else line for line in lines]
    left = read_headings(others, found, known)
    seasons = re.findall(f"(?i){SEASON}", "\n".join(line.text for line in lines))
    chart.years_told = {int(season[-4:]) for season in seasons if season[-4:].isdecimal()}
    positions = Positions(chart, roster, variant_of(found, known), found, known)
    outcomes = read_outcomes(left, PowerNames(positions.names()))
    for run, line in zip(unwrapped(others), left, strict=True):
        if line.used:
            use(run)
    ends = [last_season(outcome, positions.first_year) for outcome in outcomes if outcome.season]
    found.ended = settle_ended(ends or positions.last_seasons(), positions.last_year)
    found.result = _result(outcomes, positions, found)
    if isinstance(found.result, str):
        offer_results(others, positions, found)
    ask_when(others, positions, found)
    if chart.is_midway:
        found.doubt("The counts are dated, and are not said to be final. Check that they are.")
    votes = {outcome.vote for outcome in outcomes if outcome.vote}
    found.vote = votes.pop() if len(votes) == 1 else ""
    ended = found.ended if isinstance(found.ended, Season) else None
    found.positions = positions.settled(ended) or GAP
    _keep_statements(statements, positions, found)
    settle_variant(found, known)
    _check_unread(others, positions, found, known)
    return found


def _is_power(text: str, charted: list[str], known: Known) -> bool:
    if known.is_power(text, briefly=False) or fold(text) in map(fold, charted):
        return True
    return len(fold(text)) in (1, 3) and bool(which_power(text, charted))


def _result(outcomes: list[Outcome], positions: Positions, found: FoundEntry) -> Result | str:
    stated = [outcome for outcome in outcomes if outcome.kind]
    labelled = [outcome for outcome in stated if outcome.is_labelled and outcome.powers]
    if labelled:
        agreeing = [each for each in stated if set(each.powers) in (set(), set(labelled[0].powers))]
        if any(each not in agreeing and not each.is_labelled for each in stated):
            found.remark("A sentence gives another result than the labelled one, which was used.")
        stated = [each for each in stated if each.is_labelled or each in agreeing]
    result = settle_result([*stated, *positions.marks()], positions.living(), found)
    if isinstance(result, str):
        return result
    is_agreed = any(outcome.is_agreed or outcome.vote for outcome in outcomes)
    objection = positions.objection_to(result, is_agreed=is_agreed)
    if objection:
        found.remark(f"The result is not clear. {objection}")
        return gap(" ".join([result.kind, *result.powers]))
    return result


def _keep_statements(statements: list[Statement], positions: Positions, found: FoundEntry) -> None:
    if not any(statement.is_signed for statement in statements):
        return
    names = positions.names()
    powers = positions.powers or list(names)
    for statement in statements:
        author = "GM" if statement.power == "GM" else which_power(statement.power, powers)
        author = author or names.get(statement.power)
        if author and statement.text and author not in found.statements:
            found.statements[author] = statement.text
            use(statement.lines)
            if statement.is_open_ended:
                message = f"{author}'s statement was taken to end here. Check that it does."
                found.remark(message, statement.lines[-1].number)


def _check_unread(lines: list[Line], positions: Positions, found: FoundEntry, known: Known) -> None:
    """Some lines would alter the ratings, so it is not enough to list them as unused."""
    unread = [line for line in lines if line.text and not line.used]
    numbers = dict.fromkeys(number for line in unread for number in NUMBER.findall(line.text))
    if numbers and not found.number:
        found.number = gap(" or ".join(numbers))
    names = {parts(name)[1] for name in positions.names()}
    for line in unread:
        named = [word for word in names.intersection(fold(line.text).split()) if len(word) > 2]
        is_a_footnote = LEAVING.match(line.text.lstrip(" *†+(["))
        if is_a_footnote or (named and LEAVING.search(line.text)):
            message = f"Line {line.number} may tell of a change of players. Add it by hand."
            # A change that is a gap already is not asked about twice.
            is_asked = any(_names_all(line, p.players) for p in found.listed_positions)
            (found.remark if is_asked and len(named) == 1 else found.doubt)(message, line.number)
        elif leading_power(line.text, known) and len(cut(line.text).cells) > 2:
            found.doubt(f"Line {line.number} may be a row of this chart.", line.number)


def _names_all(line: Line, players: str) -> bool:
    surnames = {parts(stint.name or "")[1] for stint in sure_stints(players)}
    return GAP in players and len(surnames) > 1 and surnames <= set(fold(line.text).split())
