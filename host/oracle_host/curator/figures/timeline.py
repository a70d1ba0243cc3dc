"""When each table's games were played: the dates covered, the period before, the score's growth.

Like the lifetime score, it takes in every game since opening, whatever dates were asked for.
"""

from dataclasses import dataclass, replace

import numpy as np

from oracle_host.curator.batch import Batch, Floats, Ints, Mask
from oracle_host.curator.dates import Period
from oracle_host.curator.selection import Table

_MOST_STEPS = 400
_RECENT_DAYS = (28, 7)  # whole weeks, so that both sides of a comparison have the same weekdays
_MOST_UNPLACED = 0.01  # of the games compared


class Timeline:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._batches = [np.empty((5, 0))]

    def add(self, batch: Batch, turns: Ints, counted: Mask) -> None:
        """`turns` count the table's games since opening, from 0, overwritten ones included."""
        hits = batch.machine_points
        self._batches.append(np.stack([batch.started, turns, counted, batch.lengths - hits, hits]))

    @property
    def _columns(self) -> Floats:
        if len(self._batches) > 1:
            self._batches = [np.hstack(self._batches)]
        return self._batches[0]

    @property
    def started(self) -> Floats:
        return np.asarray(self._columns[0])

    @property
    def points(self) -> Floats:
        return self._columns[3:]

    def known(self, period: Period) -> Period:
        """From the day of its first dated game to its last pull: what the archive can speak for."""
        dated = self.started[~np.isnan(self.started)]
        stop = self.table.pulled and self.table.pulled + 1
        if not len(dated):
            return Period(period.zone, None, stop)
        if not stop or stop <= dated.max():  # one of the clocks was wrong
            stop = period.midnight(dated.max(), days_later=1)
        return Period(period.zone, period.midnight(dated.min()), stop)

    def games_in(self, period: Period) -> int:
        return int(self._columns[2][period.holds(self.started)].sum())

    def unplaced_in(self, period: Period) -> int:
        """Games that were overwritten or have no date, and may have been played in the period."""
        started, turns = self._columns[:2, ~np.isnan(self.started)]
        missing = np.diff(turns, prepend=-1, append=self.table.games) - 1
        after, before = np.append(-np.inf, started), np.append(started, np.inf)
        return int(missing[(after < period.stop) & (before > period.start)].sum())


@dataclass(frozen=True)
class Comparison:
    """Games in the last so many days that the report covers, and in as many days before."""

    days: int
    games: int
    games_before: int
    whole_period: bool  # those days are all of the report's
    open_before: bool  # every table was already being played when the earlier days began
    unplaced: int  # games that may belong to either

    @property
    def change(self) -> float | None:
        """None unless like is compared with like."""
        complete = self.unplaced <= _MOST_UNPLACED * (self.games + self.games_before)
        fair = self.open_before and complete and self.games_before
        return self.games / self.games_before - 1 if fair else None


def compare(timelines: list[Timeline], period: Period) -> Comparison | None:
    """Each table counts up to its own last pull, and up to the same point of the days before."""
    known = {each: span for each in timelines if (span := each.known(period)).start is not None}
    if not known:
        return None
    opened = min(span.start or 0 for span in known.values())
    whole = period.cut_to(Period(None, None, max(span.stop or 0 for span in known.values())))
    if whole is None:
        return None
    if period.start is None:
        days_open = replace(whole, start=opened).days
        recent = next((days for days in _RECENT_DAYS if days_open >= 2 * days), None)
        if recent is None:
            return None
        whole = replace(whole, start=period.midnight((whole.stop or 0) - 1, 1 - recent))
    games = games_before = unplaced = 0
    open_before = True
    for timeline, span in known.items():
        if now := whole.cut_to(replace(span, start=None)):
            before = now.earlier(whole.days)
            games += timeline.games_in(now)
            games_before += timeline.games_in(before)
            unplaced += timeline.unplaced_in(replace(now, start=before.start))
            if timeline.games_in(replace(now, start=None)):
                open_before &= (span.start or 0) <= (before.start or 0)
    return Comparison(
        whole.days, games, games_before, period.start is not None, open_before, unplaced
    )


@dataclass(frozen=True)
class Growth:
    dated: bool
    steps: Floats  # Unix times if dated, else games played
    player: Floats  # the points so far, at each step
    machine: Floats


def find_growth(timeline: Timeline) -> Growth | None:
    """By date if most games have one. An undated game is placed between those around it."""
    started = timeline.started
    if len(started) < 2:
        return None
    order, known = np.arange(len(started)), np.flatnonzero(~np.isnan(started))
    dated = 2 * len(known) > len(started)
    steps = np.interp(order, known, started[known]) if dated else order + 1.0
    order = np.argsort(steps, kind="stable")
    shown = np.unique(np.linspace(0, len(order) - 1, _MOST_STEPS).round().astype(int))
    player, machine = timeline.points[:, order].cumsum(axis=1)[:, shown]
    return Growth(dated, steps[order][shown], player, machine)
