"""A scanned text: the whole as a curve, then its lines with the human stretches marked."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from oracle_host.exhibit.plot_style import BLUE, GREY, INK, PALE_BLUE
from oracle_host.lab.pictures.canvas import canvas
from oracle_host.lab.scan import Scan

_LINE = 100
_MOST_LINES = 30
_MOST_POINTS = 2000


def draw(found: Scan, path: Path) -> None:
    lines, caption = _choose_lines(found)
    heights = [1.7, 0.24 * len(lines) + 0.1]
    with canvas(path, found.summary, 12, sum(heights) + 1.5) as figure:
        curve, page = figure.subplots(2, 1, height_ratios=heights)
        _curve(curve, found)
        _page(page, found, lines)
        page.set_title(caption)


def _choose_lines(found: Scan) -> tuple[list[int], str]:
    """Where each line to be shown starts, and what to call them."""
    every = range(0, found.length, _LINE)
    if len(every) <= _MOST_LINES:
        return list(every), "The text. Marked digits are bold on blue."
    spans = (((one.first - 1) // _LINE * _LINE, one.last) for one in found.stretches)
    touched = sorted({at for start, stop in spans for at in range(start, stop, _LINE)})
    if not touched:
        return list(every[:3]), "The start of the text"
    shown = touched[:_MOST_LINES]
    return shown, f"Lines with marked digits: {len(shown)} of {len(touched):,}"


def _curve(axes: Axes, found: Scan) -> None:
    length = found.length
    # Each point is the highest of its digits, so that a short stretch shows in a long text.
    starts = np.unique(np.linspace(0, length - 1, _MOST_POINTS).astype(int))
    peaks = np.maximum.reduceat(found.p_human, starts)
    axes.fill_between(starts + 1, peaks, color=PALE_BLUE)
    axes.plot(starts + 1, peaks, color=BLUE, linewidth=1.2, clip_on=False)
    axes.axhline(0.5, color=GREY, linewidth=0.8, linestyle=":")
    axes.set(xlim=(1, length), ylim=(0, 1), yticks=[0, 0.5, 1], xlabel="Digit")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    doubt = ". The cipher itself is uneven, so treat it with doubt." if found.uneven else ""
    axes.set_title(f"Probability that a person made up each digit{doubt}")


def _page(axes: Axes, found: Scan, lines: list[int]) -> None:
    marked = np.zeros(found.length, bool)
    for start, stop in ((one.first - 1, one.last) for one in found.stretches):
        marked[start:stop] = True
        for row, at in enumerate(lines):
            left, right = max(start, at), min(stop, at + _LINE)
            if left < right:
                corner = (left - at - 0.5, row - 0.45)
                axes.add_patch(Rectangle(corner, right - left, 0.86, color=PALE_BLUE, linewidth=0))
    for row, at in enumerate(lines):
        for column, digit in enumerate(found.text[at : at + _LINE]):
            colour, weight = (INK, "bold") if marked[at + column] else (GREY, "normal")
            letter = axes.text(column, row, digit, color=colour, weight=weight, family="monospace")
            letter.set(ha="center", va="center", in_layout=False)
    axes.set(xlim=(-0.5, _LINE - 0.5), ylim=(len(lines) - 0.5, -0.5), xticks=[])
    axes.set_yticks(range(len(lines)), [f"{at + 1:,}" for at in lines], size=8)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
