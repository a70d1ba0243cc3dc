"""The report's charts that need axes, a function each."""

# matplotlib.dates has no annotations.
# mypy: allow-untyped-calls

from datetime import timedelta

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes

from oracle_host.curator.batch import Floats
from oracle_host.curator.chart_style import (
    COIN,
    COUNTS,
    MACHINE,
    MUTED,
    PALE,
    PLAYER,
    chart,
    count_axis,
    date_axis,
    legend_above,
    percent_axis,
    whole_numbers,
)
from oracle_host.curator.dates import Period
from oracle_host.curator.figures.accuracy import Accuracy, Wins
from oracle_host.curator.figures.habits import Habits
from oracle_host.curator.figures.tally import LONGEST_RUN
from oracle_host.curator.figures.timeline import Growth
from oracle_host.curator.figures.visits import Calendar

_BLOCK_PRESSES = 10


@chart(2.5)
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
    count_axis(axes)
    if score.dated:
        date_axis(axes)
        if period.bounded and (shown := period.cut_to(score.steps[0], score.steps[-1])):
            ends = place(shown.start), place(shown.stop)
            axes.axvspan(*ends, color=PALE, zorder=0, label="This report")
    else:
        axes.set_xlabel("Games played")
        axes.xaxis.set(major_locator=whole_numbers(), major_formatter=COUNTS)
    legend_above(axes)


@chart(1.9)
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
        date_axis(axes)
    count_axis(axes)


@chart(2.3)
def stays(axes: Axes, seconds: Floats) -> None:
    usual = float(np.quantile(seconds, 0.99))
    step = next((step for step in (2, 5, 10, 20, 30, 60) if usual <= 30 * step), 120)
    edges = np.arange(0, max(usual, 10 * step) + 2 * step, step)
    games, _ = np.histogram(np.minimum(seconds, edges[-1]), edges)
    axes.bar(edges[:-1] + step / 2, games, step * 0.85, color=PLAYER)
    axes.set_xlim(0, edges[-1])
    axes.set_xlabel("Seconds from first press to last")
    count_axis(axes)


@chart(2.5)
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
    axes.xaxis.set_major_locator(whole_numbers())
    percent_axis(axes)
    legend_above(axes)


@chart(2.5)
def scores(axes: Axes, wins: Wins) -> None:
    points = np.arange(wins.length + 1)
    colours = np.array([PLAYER, COIN, MACHINE])[np.sign(2 * points - wins.length) + 1]
    seen = wins.scores > 0
    axes.bar(points[seen], wins.scores[seen], 0.85, color=colours[seen])
    by_luck = wins.coin_scores * wins.scores.sum()
    axes.plot(points, by_luck, "--", color=MUTED, linewidth=1.2, label="If players tossed coins")
    axes.set(xlim=(-1, wins.length + 1), xlabel=f"The machine's points, out of {wins.length}")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(whole_numbers())
    count_axis(axes)
    legend_above(axes)


@chart(2.5)
def runs(axes: Axes, habits: Habits) -> None:
    lengths = np.arange(1, LONGEST_RUN + 1)
    axes.bar(lengths - 0.2, habits.runs / habits.runs.sum(), 0.38, color=PLAYER, label="Players")
    by_luck = habits.coin_runs / habits.coin_runs.sum()
    axes.bar(lengths + 0.2, by_luck, 0.38, color=COIN, label="A coin")
    axes.set_xticks(lengths, [*map(str, lengths[:-1]), f"{LONGEST_RUN}+"])
    axes.set_xlabel("Presses of one button in a row")
    percent_axis(axes)
    axes.legend(loc="upper right")
