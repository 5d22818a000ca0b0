"""Plots as inline SVG, drawn in the colour of the text round them.

WeasyPrint applies no style sheet inside an SVG, so all that matters is set in attributes.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from html import escape
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from zinepress.issues.edition.blocks import Curve, Plot

_FONT_SIZE = 11
"""On paper that is just over 8 pt, the least that a booklet may have."""
_LETTER_WIDTH = 7
"""The width of a letter of that size, rounded up."""
_FOOT_HEIGHT = 17
_MOST_STEPS = 5
_BOLD = 'class="ink" stroke-width="2"'
_THIN = 'stroke-width="0.8"'
_FAINT = 'stroke-width="0.6" stroke-opacity="0.3"'


class Size(NamedTuple):
    width: int
    height: int
    head: int
    """The room above the grid."""


# Four panels go across a page, three across a booklet's and two across a telephone.
_PANEL = Size(146, 116, 23)
_WHOLE = Size(328, 180, 10)


class Frame:
    def __init__(self, size: Size, labels: Sequence[str], low: float, high: float) -> None:
        self.size = size
        marks = _round_figures(low, high)
        self.left = _LETTER_WIDTH * max(len(f"{mark:g}") for mark in marks) + 5
        self.right, self.floor = size.width - 10, size.height - _FOOT_HEIGHT
        self.slot = (self.right - self.left) / max(len(labels), 1)
        self.xs = [f"{self.left + self.slot * (n + 0.5):.1f}" for n in range(len(labels))]
        self._unit = (self.floor - size.head) / (marks[-1] - marks[0])
        self._zero = self.floor + marks[0] * self._unit
        width, height = size[:2]
        self._opening = (
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'fill="currentColor" font-family="IBM Plex Mono, monospace" font-size="{_FONT_SIZE}" '
            f'stroke-linejoin="round">{self._rules(marks)}{self._foot(labels)}'
        )

    def y(self, value: float) -> int:
        return round(self._zero - value * self._unit)

    def points(self, values: Iterable[float]) -> list[str]:
        return [f"{x} {self.y(value)}" for x, value in zip(self.xs, values, strict=False)]

    def svg(self, description: str, drawing: str) -> str:
        return f'<svg role="img" aria-label="{escape(description)}" {self._opening}{drawing}</svg>'

    def _rules(self, marks: Sequence[float]) -> str:
        floor_rule, *rules = (f"M{self.left} {self.y(mark)}H{self.right}" for mark in marks)
        figures = (_text(self.left - 4, self.y(mark) + 3, f"{mark:g}", "end") for mark in marks)
        return _stroke("".join(rules), _FAINT) + _stroke(floor_rule, _THIN) + "".join(figures)

    def _foot(self, labels: Sequence[str]) -> str:
        """Returns as many labels as have room, and none twice running."""
        texts, ticks, taken, last = [], [], 0.0, ""
        for x, label in zip(self.xs, labels, strict=True):
            half = _LETTER_WIDTH * len(label) / 2
            if label != last and taken <= float(x) - half <= self.size.width - 2 * half:
                texts.append(_text(x, self.floor + 13, label, "middle"))
                ticks.append(f"M{x} {self.floor}v3")
                taken = float(x) + half + 2 * _LETTER_WIDTH
            last = label
        return _stroke("".join(ticks), _THIN) + "".join(texts)


# Most games share their years and their scale with many others.
_frame = lru_cache(maxsize=1024)(Frame)


def _round_figures(low: float, high: float) -> list[float]:
    """Returns even steps of 1, 2 or 5 times a power of ten that take in both figures."""
    high = high if high > low else low + 1
    finest = 0 if isinstance(high, int) else -2
    steps = (lead * 10.0**power for power in count(finest) for lead in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= _MOST_STEPS)
    return [round(n * step, 2) for n in range(floor(low / step), ceil(high / step) + 1)]


def _text(x: float | str, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _stroke(path: str, attributes: str) -> str:
    return path and f'<path d="{path}" fill="none" stroke="currentColor" {attributes}/>'


def _dot(point: str) -> str:
    x, y = point.split()
    return f'<circle class="ink" cx="{x}" cy="{y}" r="2.6"/>'


def centres_plot(plot: Plot) -> str:
    """Returns a panel for each power, all to one scale, with the other powers faint behind it.

    Twelve lines in one frame cannot be told apart without colour, and hardly with it.
    """
    curves = [curve for curve in plot.curves if curve.centres]
    if not curves:
        return ""
    years = range(plot.first_year, plot.first_year + max(len(c.centres) for c in curves))
    frame = _frame(_PANEL, tuple(map(str, years)), 0, max(max(c.centres) for c in curves))
    lines = [frame.points(_while_alive(curve.centres)) for curve in curves]
    all_lines = _stroke("".join(f"M{' '.join(line)}" for line in lines), _FAINT)
    panels = [
        _panel(frame, years, all_lines, curve, line)
        for curve, line in zip(curves, lines, strict=True)
    ]
    return f'<div class="panels" style="text-align: left">{"".join(panels)}</div>'


def _while_alive(centres: tuple[int, ...]) -> tuple[int, ...]:
    while centres[-2:] == (0, 0):
        centres = centres[:-1]
    return centres


def _panel(frame: Frame, years: range, all_lines: str, curve: Curve, line: list[str]) -> str:
    power, first, last = curve.power, curve.centres[0], curve.centres[-1]
    room = (frame.right - frame.left) // _LETTER_WIDTH - len(f" {last}")
    name = power if len(power) <= room else f"{power[: room - 1]}…"
    path, end = " ".join(line), frame.xs[len(line) - 1]
    drawing = (
        f'{all_lines}<path class="ink" d="M{path}L{end} {frame.floor}H{frame.xs[0]}z" '
        f'fill-opacity="0.12"/>{_stroke(f"M{path}", _BOLD)}{_dot(line[-1])}'
        f'<text x="{frame.left}" y="16" font-weight="bold">{escape(name)}</text>'
        f'<text x="{frame.right}" y="16" font-weight="bold" text-anchor="end">{last}</text>'
    )
    description = f"{power}'s centres: {first} in {years[0]}, {last} in {years[len(line) - 1]}"
    return frame.svg(description, drawing)


def line_plot(description: str, labels: Sequence[str], figures: Sequence[Decimal]) -> str:
    """Returns a line through the figures. Its scale starts at zero, unless that flattens it."""
    values = list(map(float, figures))
    low, high = min(values), max(values)
    bottom = low if high > low > 0.6 * high else min(low, 0)
    frame = Frame(_WHOLE, labels, bottom, max(high, 0.0))
    line = frame.points(values)
    dots = "".join(map(_dot, line if frame.slot > 7 else line[-1:]))
    return frame.svg(description, _stroke(f"M{' '.join(line)}", _BOLD) + dots)


def years_plot(description: str, counts: Mapping[int, int]) -> str:
    years = range(min(counts), max(counts) + 1)
    frame = Frame(_WHOLE, list(map(str, years)), 0, max(counts.values()))
    width = min(0.72 * frame.slot, 36)
    bars = (
        f"M{float(x) - width / 2:.1f} {frame.floor}V{min(frame.y(counts[year]), frame.floor - 1)}"
        f"h{width:.1f}V{frame.floor}z"
        for x, year in zip(frame.xs, years, strict=True)
        if counts.get(year)
    )
    return frame.svg(description, f'<path class="ink" d="{"".join(bars)}"/>')
