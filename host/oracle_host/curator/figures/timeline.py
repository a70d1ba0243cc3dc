"""When each table's games were played: the dates covered, the period before, the score's growth.

Like the lifetime score, it takes in every game since opening, whatever dates were asked for.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from oracle_host.archive.tables import ArchivedTable
from oracle_host.curator.batch import Batch, Floats, Ints, Mask
from oracle_host.curator.dates import Period
from oracle_host.curator.selection import games_since_opening

_MOST_STEPS = 400
_RECENT_DAYS = (28, 7)  # whole weeks, so that both sides of a comparison have the same weekdays
_MOST_UNPLACED = 0.01  # of the games compared


class Timeline:
    def __init__(self, table: ArchivedTable) -> None:
        self.table = table
        self._batches = [np.empty((5, 0))]

    def add(self, batch: Batch, turns: Ints, counted: Mask) -> None:
        """`turns` count the table's games since opening, from 0, overwritten ones included."""
        hits = batch.machine_points
        self._batches.append(np.stack([batch.started, turns, counted, batch.lengths - hits, hits]))

    @cached_property
    def columns(self) -> Floats:
        """Once every batch is in: starts, turns, counted or not, and the two sides' points."""
        return np.hstack(self._batches)

    def known(self, period: Period) -> Period | None:
        """From the day of its first dated game to its last pull: what the archive can speak for."""
        dated = self.columns[0][~np.isnan(self.columns[0])]
        if not len(dated):
            return None
        stop = (self.table.pull.trusted_time or 0) + 1
        if stop <= dated.max():  # one of the clocks was wrong
            stop = period.midnight(dated.max(), days_later=1)
        return Period(period.zone, period.midnight(dated.min()), stop)

    def games_in(self, period: Period) -> int:
        started, _, counted = self.columns[:3]
        return int(counted[period.holds(started)].sum())

    def unplaced_in(self, start: float, stop: float) -> int:
        """Games that were overwritten or have no date, and may have been played in between."""
        started, turns = self.columns[:2, ~np.isnan(self.columns[0])]
        missing = np.diff(turns, prepend=-1, append=games_since_opening(self.table)) - 1
        after, before = np.append(-np.inf, started), np.append(started, np.inf)
        return int(missing[(after < stop) & (before > start)].sum())


@dataclass
class Comparison:
    """Games in the last so many days that the report covers, and in as many days before."""

    days: int
    whole_period: bool  # those days are all of the report's
    games: int = 0
    games_before: int = 0
    cut_short: bool = False  # by a last pull, so the earlier days count up to the same point
    open_before: bool = True  # no table's first game came after the earlier days began
    unplaced: int = 0  # games that may belong to either

    @property
    def change(self) -> float | None:
        """None unless like is compared with like."""
        complete = self.unplaced <= _MOST_UNPLACED * (self.games + self.games_before)
        fair = self.open_before and complete and self.games_before
        return self.games / self.games_before - 1 if fair else None


def compare(timelines: list[Timeline], period: Period) -> Comparison | None:
    """Each table counts up to its own last pull, and up to the same point of the days before."""
    known = {timeline: span for timeline in timelines if (span := timeline.known(period))}
    latest = _latest_days(list(known.values()), period) if known else None
    if latest is None:
        return None
    found = Comparison(latest.days, whole_period=latest.start == period.start)
    found.unplaced = sum(games_since_opening(each.table) for each in timelines if each not in known)
    earliest, end = latest.earlier(latest.days).start, period.midnight(latest.stop - 1, 1)
    for timeline, span in known.items():
        found.cut_short |= earliest < min(span.stop, latest.stop) < end
        found.open_before &= not earliest < span.start < latest.stop
        if now := latest.cut_to(latest.start, span.stop):
            found.games += timeline.games_in(now)
            found.games_before += timeline.games_in(now.earlier(latest.days))
            found.unplaced += timeline.unplaced_in(earliest, now.stop)
    return found


def _latest_days(known: list[Period], period: Period) -> Period | None:
    """A report from the very first game has no period before it, so its last weeks stand in."""
    opened = min(span.start for span in known)
    whole = period.cut_to(opened, max(span.stop for span in known))
    if whole is None or whole.start > opened:
        return whole
    days = next((days for days in _RECENT_DAYS if whole.days >= 2 * days), None)
    return replace(whole, start=period.midnight(whole.stop - 1, 1 - days)) if days else None


@dataclass(frozen=True)
class Growth:
    dated: bool
    steps: Floats  # Unix times if dated, else games played
    player: Floats  # the points so far, at each step
    machine: Floats


def find_growth(timeline: Timeline) -> Growth | None:
    """By date if most games have one. An undated game is placed between those around it."""
    started = timeline.columns[0]
    if len(started) < 2:
        return None
    order, known = np.arange(len(started)), np.flatnonzero(~np.isnan(started))
    dated = 2 * len(known) > len(started)
    steps = np.interp(order, known, started[known]) if dated else order + 1.0
    order = np.argsort(steps, kind="stable")
    shown = np.unique(np.linspace(0, len(order) - 1, _MOST_STEPS).round().astype(int))
    player, machine = timeline.columns[3:, order].cumsum(axis=1)[:, shown]
    return Growth(dated, steps[order][shown], player, machine)
