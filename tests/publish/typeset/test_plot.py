import re
from decimal import Decimal
from itertools import pairwise
from xml.etree import ElementTree

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.desks import POWERS, finish
from zinepress.issues.edition.blocks import Curve, Plot
from zinepress.publish.typeset.plot import centres_plot, line_plot, years_plot


def panels(first_year, **rows):
    curves = tuple(Curve(power, tuple(row)) for power, row in rows.items())
    return list(ElementTree.fromstring(centres_plot(Plot(first_year, curves))))


def bold_line(svg):
    figures = svg.find("path[@stroke-width='2']").get("d")[1:].split()
    return list(zip(map(float, figures[::2]), map(float, figures[1::2]), strict=True))


def read_off(svg, heights):
    """What a reader would make of some heights, from the figures up the side."""
    marks = [t for t in svg.findall("text[@text-anchor='end']") if not t.get("font-weight")]
    (low, bottom), (high, top) = (
        (float(t.text), float(t.get("y")) - 3) for t in (marks[0], marks[-1])
    )
    return [low + (high - low) * (bottom - y) / (bottom - top) for y in heights]


def foot(svg):
    return {float(t.get("x")): t.text for t in svg.findall("text[@text-anchor='middle']")}


def test_each_power_has_a_panel_that_reads_true():
    austria, italy = panels(1901, Austria=[5, 10, 18, 17], Italy=[4, 0, 0, 0])
    assert [t.text for t in austria.findall("text[@font-weight]")] == ["Austria", "17"]
    assert read_off(austria, [y for _, y in bold_line(austria)]) == pytest.approx(
        [5, 10, 18, 17], abs=0.2
    )
    assert read_off(italy, [y for _, y in bold_line(italy)]) == pytest.approx([4, 0], abs=0.2)
    assert foot(austria)[bold_line(austria)[0][0]] == "1901"
    assert italy.get("aria-label") == "Italy's centres: 4 in 1901, 0 in 1902"


def test_a_plot_has_no_colour_of_its_own():
    [svg] = panels(1901, Austria=[5, 6])
    paints = {part.get(paint) for part in svg.iter() for paint in ("fill", "stroke")}
    assert paints == {None, "none", "currentColor"}


def test_a_long_name_is_cut_to_its_panel_and_stays_text():
    name = "<b>Barbary & other States of the coast"
    [svg] = panels(1901, **{name: [3]})
    assert svg.find("text[@font-weight]").text == "<b>Barbary & o…"
    assert svg.get("aria-label").startswith(name)


def test_no_centres_make_no_plot():
    assert centres_plot(Plot(1901, (Curve("Austria", ()),))) == ""


@given(
    st.integers(1, 3000),
    st.lists(st.lists(st.integers(0, 500), min_size=1, max_size=60), min_size=1, max_size=3),
)
def test_any_chart_stays_in_its_frame_with_its_years_apart(first_year, rows):
    for svg in panels(first_year, **{f"P{n}": row for n, row in enumerate(rows)}):
        width, height = float(svg.get("width")), float(svg.get("height"))
        assert all(0 < x < width and 0 < y < height for x, y in bold_line(svg))
        years = foot(svg)
        assert years and all(b - a > 6 * len(years[a]) for a, b in pairwise(years))


@pytest.mark.parametrize(
    "figures", ["0.00", "1.80", "0.02 0.03", "0.40 5.20 3.15", "1000 1043 987", "-20 35", "-3 -3"]
)
def test_a_line_of_ratings_reads_true(figures):
    ratings = list(map(Decimal, figures.split()))
    svg = ElementTree.fromstring(line_plot("Ratings", ["1989"] * len(ratings), ratings))
    room = float(max(ratings) - min(ratings) or 2) / 100
    assert read_off(svg, [y for _, y in bold_line(svg)]) == pytest.approx(
        list(map(float, ratings)), abs=room
    )
    assert list(foot(svg).values()) == ["1989"]


def test_bars_leave_a_gap_for_a_year_with_nothing():
    svg = ElementTree.fromstring(years_plot("Starts", {1986: 10, 1987: 4, 1989: 46}))
    bars = re.findall(r"M([\d.]+) \d+V(\d+)", svg.find("path[@class='ink']").get("d"))
    xs, tops = ([float(figure) for figure in side] for side in zip(*bars, strict=True))
    assert read_off(svg, tops) == pytest.approx([10, 4, 46], abs=0.3)
    assert xs[2] - xs[1] == pytest.approx(2 * (xs[1] - xs[0]), abs=0.3)


def test_the_plot_is_an_option_in_print(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.issue(2, {"finishes": [finish("1989Brd10")], "plot": True})
    assert "warning" not in desk.run("build", "--only", "pdf").output
    for number, times in ((1, 2), (2, 3)):
        with pdfplumber.open(desk.root / f"out/print/zed-{number}.pdf") as pdf:
            [page] = pdf.pages
            assert [page.extract_text().count(power) for power in POWERS[1:]] == [times] * 6
            assert all(
                "Plex" in letter["fontname"] and letter["x1"] < page.width for letter in page.chars
            )
