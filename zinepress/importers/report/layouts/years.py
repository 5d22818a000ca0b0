"""The run of years over a chart, with the heads of its other columns."""

import re

from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.report.charts import MOST_ROWS, Chart, text_lines
from zinepress.importers.report.figures import follows, is_head_words, years_in
from zinepress.importers.report.labels import leading_power
from zinepress.importers.report.wording import is_prose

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
