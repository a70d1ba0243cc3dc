"""The report's charts, a function each."""

# matplotlib.dates has no annotations.
# mypy: allow-untyped-calls

from collections.abc import Sequence
from datetime import timedelta

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from oracle.machines.notebook import LONGEST
from oracle_host.curator import formats, machine_words
from oracle_host.curator.batch import Floats
from oracle_host.curator.chart_style import (
    COIN,
    COUNTS,
    INK,
    LEFT,
    MACHINE,
    MUTED,
    PALE,
    PLAYER,
    RIGHT,
    RULE,
    bare,
    chart,
    colour_key,
    count_axis,
    date_axis,
    hundredths,
    legend_above,
    percent_axis,
    whole_numbers,
)
from oracle_host.curator.dates import Period
from oracle_host.curator.figures.accuracy import Accuracy, Wins
from oracle_host.curator.figures.example_game import ExampleGame
from oracle_host.curator.figures.habits import Context, Habits
from oracle_host.curator.figures.shares import Share
from oracle_host.curator.figures.tally import LONGEST_RUN
from oracle_host.curator.figures.timeline import Growth
from oracle_host.curator.figures.visits import Calendar

STRIP_PRESSES = 50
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
        start = steps[0] if period.start is None else max(steps[0], place(period.start))
        stop = steps[-1] if period.stop is None else min(steps[-1], place(period.stop))
        if period.bounded and start < stop:
            axes.axvspan(start, stop, color=PALE, zorder=0, label="This report")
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
    if len(starts) <= 7:
        days = [calendar.first_day + timedelta(int(start)) for start in starts]
        axes.set_xticks(first + starts, [f"{day.day} {day:%b}" for day in days])
    else:
        date_axis(axes)
    count_axis(axes)


@chart(2.3)
def hourly(axes: Axes, calendar: Calendar) -> None:
    open_hours = np.flatnonzero(calendar.hourly.any(axis=0))
    first, stop = min(open_hours[0], 9), max(open_hours[-1] + 1, 18)
    games, most = calendar.hourly[:, first:stop], calendar.hourly.max()
    shades = LinearSegmentedColormap.from_list("games", [(PLAYER, 0.05), (PLAYER, 1)])
    mesh = axes.pcolormesh(
        np.arange(first, stop + 1), np.arange(8), games, cmap=shades, vmin=0, vmax=most
    )
    mesh.set(edgecolor="white", linewidth=1.2)
    axes.set_yticks(np.arange(7) + 0.5, ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])
    hours = range(first, stop + 1, 2 if stop - first <= 12 else 4)
    axes.set_xticks(hours, [f"{hour:02}:00" for hour in hours])
    axes.invert_yaxis()
    bare(axes)
    colour_key(axes, shades, 0, most, {0: "0", most: formats.count(most)})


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


@chart(2.3)
def still_playing(axes: Axes, accuracy: Accuracy) -> None:
    shares, edges = accuracy.reached / accuracy.reached[0], np.arange(len(accuracy.reached) + 1)
    axes.stairs(shares, edges, fill=True, color=PLAYER, alpha=0.13)
    axes.stairs(shares, edges, baseline=None, color=PLAYER, linewidth=2)
    axes.set(xlim=(0, edges[-1]), ylim=(0, 1.04), xlabel="Press number")
    axes.xaxis.set_major_locator(whole_numbers())
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))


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


@chart(1.9)
def machines(axes: Axes, shares: dict[str, Share], played: Sequence[str]) -> None:
    ranked = sorted(shares.items(), key=lambda item: item[1].value)
    clear = {"color": "white", "pad": 0}
    for row, (name, share) in enumerate(ranked):
        if share.interval:
            axes.plot(share.interval, (row, row), color=MACHINE, alpha=0.45, linewidth=3)
        fill = MACHINE if name in played else "white"
        axes.plot(share.value, row, "o", color=MACHINE, mfc=fill, mew=1.6, markersize=7)
        axes.text(share.value, row + 0.28, formats.percent(share.value), ha="center", bbox=clear)
    axes.axvline(0.5, color=COIN, linestyle="--", linewidth=1.2)
    axes.set_yticks(range(len(ranked)), [machine_words.MACHINES[name] for name, _ in ranked])
    axes.set_ylim(-0.5, len(ranked) - 0.2)
    axes.margins(x=0.14)
    axes.xaxis.set(major_locator=hundredths(), major_formatter=PercentFormatter(1, 0))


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


@chart(5.6)
def contexts(axes: Axes, seen: list[Context]) -> None:
    """A tree: each column adds one earlier press to the contexts on its left."""
    shades = LinearSegmentedColormap.from_list("lean", [LEFT, "#faf9f6", RIGHT])
    leans = [abs(c.right_share - 0.5) for c in seen if c.right_share is not None]
    reach = max(0.1, np.ceil(20 * max(leans, default=0)) / 20)
    edges = np.cumsum([0, 0.62, 0.66, 0.72, 1.12, 1.26, 1.4])
    for context in seen:
        length, share = len(context.presses), context.right_share
        height = 0.5**length
        top = sum(0.5**back for back, p in enumerate(reversed(context.presses), 1) if p == "R")
        shade = 0.5 if share is None else 0.5 + (share - 0.5) / (2 * reach)
        left, width = edges[length], edges[length + 1] - edges[length]
        fill = PALE if share is None else shades(shade)
        axes.add_patch(Rectangle((left, top), width, height, fc=fill, ec="white", linewidth=1))
        label = [context.presses or "Any", *([] if share is None else [formats.percent(share, 0)])]
        axes.text(
            left + width / 2,
            top + height / 2,
            ("\n" if length < 3 else " ").join(label),
            fontsize=7.5,
            ha="center",
            va="center_baseline" if length >= 3 else "center",
        )
    axes.set(xlim=(0, edges[-1]), ylim=(1, 0), yticks=[])
    axes.set_xticks((edges[:-1] + edges[1:]) / 2, map(str, range(LONGEST + 1)))
    axes.xaxis.set(ticks_position="top", label_position="top", label_text="Presses looked back")
    bare(axes)
    low, high = 0.5 - reach, 0.5 + reach
    labels = {low: f"{low:.0%}\nleans Left", 0.5: "50%\na coin", high: f"{high:.0%}\nleans Right"}
    colour_key(axes, shades, low, high, labels, "bottom")


@chart(2.35)
def strip(axes: Axes, told: ExampleGame, first: int) -> None:
    """Up to STRIP_PRESSES moves: the press above, and below it how far the guess fell."""
    floors = ["crowd", "coin"] if told.game.machine == "veteran" else ["coin"]
    bands = [*machine_words.band_names(told), *(machine_words.DECIDERS[name] for name in floors)]
    sides = {"L": -2.7, "R": -1.7}
    moves = dict(enumerate(told.moves[first : first + STRIP_PRESSES], first + 1))
    presses = [sides[move.press] for move in moves.values()]
    axes.plot(list(moves), presses, "s-", color=INK, markersize=3, mew=0, linewidth=0.4)
    depths = {
        number: move.band if move.band >= 0 else told.bands + floors.index(move.decided_by)
        for number, move in moves.items()
    }
    axes.vlines(list(depths), -0.7, list(depths.values()), color=RULE, linewidth=1)
    for hit, marker, colour in (True, "o", MACHINE), (False, "x", PLAYER):
        numbers = [number for number, move in moves.items() if move.hit == hit]
        fell_to = [depths[number] for number in numbers]
        axes.plot(numbers, fell_to, marker, color=colour, markersize=3.6, mew=1.1, zorder=3)
    axes.set_yticks([*sides.values(), *range(len(bands))], ["Left", "Right", *bands], fontsize=8)
    width = min(STRIP_PRESSES, max(len(told.moves), _BLOCK_PRESSES))
    axes.set(xlim=(first, first + width + 1), ylim=(len(bands) - 0.4, -3.3))
    axes.set_xticks([first + 1, *range(first + 10, first + width + 1, 10)])
    axes.grid(False)
