"""The report's charts that need axes, each as inline SVG of a phone's width."""

# matplotlib.dates has no annotations.
# mypy: allow-untyped-calls

import io
import re
import zlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Concatenate, ParamSpec

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from oracle_host.curator import formats
from oracle_host.curator.batch import Floats
from oracle_host.curator.dates import Period
from oracle_host.curator.figures.accuracy import Accuracy, Wins
from oracle_host.curator.figures.habits import Habits
from oracle_host.curator.figures.tally import LONGEST_RUN
from oracle_host.curator.figures.timeline import Growth
from oracle_host.curator.figures.visits import Calendar
from oracle_host.exhibit import plot_style

MACHINE, PLAYER, COIN = plot_style.AMBER, plot_style.BLUE, plot_style.GREY
MUTED, PALE = plot_style.DARK_GREY, plot_style.PAPER

_WIDTH_INCHES = 4.0
_FONT_SIZE = 9
_BLOCK_PRESSES = 10

_P = ParamSpec("_P")


def _chart(inches: float) -> Callable[[Callable[Concatenate[Axes, _P], None]], Callable[_P, str]]:
    """Turns a function that draws on axes into one that returns a chart of this height."""

    def decorate(draw: Callable[Concatenate[Axes, _P], None]) -> Callable[_P, str]:
        @wraps(draw)
        def as_svg(*args: _P.args, **kwargs: _P.kwargs) -> str:
            with plot_style.styled_figure(_WIDTH_INCHES, inches, _FONT_SIZE) as figure:
                axes = figure.subplots()
                axes.spines["left"].set_visible(False)
                axes.tick_params(left=False)
                axes.grid(axis="y")
                draw(axes, *args, **kwargs)
                svg = io.StringIO()
                figure.savefig(svg, format="svg", transparent=True)
            return _inline(svg.getvalue())

        return as_svg

    return decorate


def _inline(svg: str) -> str:
    """To share a page: no prologue or fixed size, the page's font and colours, its own ids."""
    view_box = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = svg.partition("</defs>")[2]
    prefix = f"c{zlib.crc32(body.encode()):x}-"
    body = re.sub(r'<g id="[^"]*"', "<g", body).replace("xlink:href", "href")
    body = re.sub(r"font-family: [^;\"]*;? ?", "", body)
    body = re.sub(r'(id="|href="#|url\(#)', rf"\1{prefix}", body)
    body = body.replace(PLAYER, "var(--player)").replace(MACHINE, "var(--machine)")
    return f'<svg {view_box} aria-hidden="true">' + re.sub(r"\n\s*", " ", body)


COUNTS = FuncFormatter(lambda value, _: formats.short_count(value))


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)


def _count_axis(axes: Axes) -> None:
    axes.yaxis.set(major_locator=_whole_numbers(), major_formatter=COUNTS)


def _percent_axis(axes: Axes) -> None:
    hundredths = MaxNLocator(6, steps=[1, 2, 5, 10])
    axes.yaxis.set(major_locator=hundredths, major_formatter=PercentFormatter(1, 0))


def _date_axis(axes: Axes) -> None:
    locator = dates.AutoDateLocator(minticks=3, maxticks=7)
    formats = ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%H:%M:%S"]
    firsts = ["%Y", "%Y", "%d %b", "%d %b", "%H:%M", "%H:%M:%S"]
    formatter = dates.ConciseDateFormatter(
        locator, formats=formats, zero_formats=firsts, show_offset=False
    )
    axes.xaxis.set(major_locator=locator, major_formatter=formatter)


def _legend_above(axes: Axes) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, columnspacing=1.2, borderpad=0)


@_chart(2.5)
def growth(axes: Axes, score: Growth, period: Period) -> None:
    def place(unix_time: float) -> float:
        return float(dates.date2num(period.local(unix_time).replace(tzinfo=None)))

    steps = list(map(place, score.steps)) if score.dated else score.steps.tolist()
    for points, colour, name in (
        (score.machine, MACHINE, "Machine"),
        (score.player, PLAYER, "Player"),
    ):
        axes.plot(steps, points, color=colour, label=name)
    axes.set_ylim(bottom=0)
    _count_axis(axes)
    if score.dated:
        _date_axis(axes)
        if period.bounded and (shown := period.cut_to(score.steps[0], score.steps[-1])):
            ends = place(shown.start), place(shown.stop)
            axes.axvspan(*ends, color=PALE, zorder=0, label="This report")
    else:
        axes.set_xlabel("Games played")
        axes.xaxis.set(major_locator=_whole_numbers(), major_formatter=COUNTS)
    _legend_above(axes)


@_chart(1.9)
def daily(axes: Axes, calendar: Calendar, days_a_bar: int) -> None:
    starts = np.arange(max(1, round(len(calendar.daily) / days_a_bar))) * days_a_bar
    widths = np.diff(starts, append=len(calendar.daily))
    means = np.add.reduceat(calendar.daily, starts) / widths
    first = float(dates.date2num(calendar.first_day))
    axes.bar(first + starts + (widths - 1) / 2, means, widths * 0.82, color=PLAYER)
    if days_a_bar == 1:
        marked = starts[:: 1 if len(starts) <= 7 else 7 * (len(starts) // 43 + 1)]
        days = [calendar.first_day + timedelta(int(start)) for start in marked]
        axes.set_xticks(first + marked, [f"{day.day} {day:%b}" for day in days])
    else:
        _date_axis(axes)
    _count_axis(axes)


@_chart(2.3)
def stays(axes: Axes, seconds: Floats) -> None:
    usual = float(np.quantile(seconds, 0.99))
    step = next((step for step in (2, 5, 10, 20, 30, 60) if usual <= 30 * step), 120)
    edges = np.arange(0, max(usual, 10 * step) + 2 * step, step)
    games, _ = np.histogram(np.minimum(seconds, edges[-1]), edges)
    axes.bar(edges[:-1] + step / 2, games, step * 0.85, color=PLAYER)
    axes.set_xlim(0, edges[-1])
    axes.set_xlabel("Seconds from first press to last")
    _count_axis(axes)


@_chart(2.5)
def by_press(axes: Axes, accuracy: Accuracy) -> None:
    # Presses that hardly any game reached would show only noise.
    common = np.count_nonzero(accuracy.reached * 50 >= accuracy.reached[0])
    hits, reached = accuracy.hits[:common], accuracy.reached[:common]
    starts = np.arange(0, common, _BLOCK_PRESSES)
    middles = starts + (np.diff(starts, append=common) + 1) / 2
    blocks = np.add.reduceat(hits, starts) / np.add.reduceat(reached, starts)
    axes.plot(middles, blocks, "o-", color=MACHINE, markersize=4, label="Ten presses", zorder=3)
    if reached[0] >= 100:
        each = (np.arange(1, common + 1), hits / reached)
        axes.plot(*each, ".", color=MACHINE, alpha=0.35, mew=0, label="One press")
    axes.axhline(0.5, color=COIN, linestyle="--", linewidth=1.2, label="Chance")
    low, high = axes.get_ylim()
    axes.set(xlim=(0, common + 1), ylim=(min(low, 0.45), max(high, 0.65)), xlabel="Press number")
    axes.xaxis.set_major_locator(_whole_numbers())
    _percent_axis(axes)
    _legend_above(axes)


@_chart(2.5)
def scores(axes: Axes, wins: Wins) -> None:
    points = np.arange(wins.length + 1)
    colours = np.array([PLAYER, COIN, MACHINE])[np.sign(2 * points - wins.length) + 1]
    seen = wins.scores > 0
    axes.bar(points[seen], wins.scores[seen], 0.85, color=colours[seen])
    by_luck = wins.coin_scores * wins.scores.sum()
    axes.plot(points, by_luck, "--", color=MUTED, linewidth=1.2, label="If players tossed coins")
    axes.set(xlim=(-1, wins.length + 1), xlabel=f"The machine's points, out of {wins.length}")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(_whole_numbers())
    _count_axis(axes)
    _legend_above(axes)


@_chart(2.5)
def runs(axes: Axes, habits: Habits) -> None:
    lengths = np.arange(1, LONGEST_RUN + 1)
    axes.bar(lengths - 0.2, habits.runs / habits.runs.sum(), 0.38, color=PLAYER, label="Players")
    by_luck = habits.coin_runs / habits.coin_runs.sum()
    axes.bar(lengths + 0.2, by_luck, 0.38, color=COIN, label="A coin")
    axes.set_xticks(lengths, [*map(str, lengths[:-1]), f"{LONGEST_RUN}+"])
    axes.set_xlabel("Presses of one button in a row")
    _percent_axis(axes)
    axes.legend(loc="upper right")
