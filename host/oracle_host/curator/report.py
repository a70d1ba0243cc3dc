"""One pass over the archive that gathers everything the report says."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from oracle_host.archive.crowds import crowds
from oracle_host.archive.database import Progress
from oracle_host.archive.tables import ArchivedTable
from oracle_host.curator.batch import Batch
from oracle_host.curator.dates import Period
from oracle_host.curator.figures.accounts import Accounts, find_accounts
from oracle_host.curator.figures.accuracy import Accuracy, find_accuracy
from oracle_host.curator.figures.example_game import ExampleGame, replay_typical
from oracle_host.curator.figures.habits import Habits, find_habits
from oracle_host.curator.figures.sample import Decider, count_deciders, draw_sample, try_machines
from oracle_host.curator.figures.shares import Share
from oracle_host.curator.figures.tally import Tally
from oracle_host.curator.figures.timeline import Comparison, Timeline, compare
from oracle_host.curator.figures.verdicts import Verdicts, find_verdicts
from oracle_host.curator.figures.visits import Visits, find_visits
from oracle_host.curator.flags import Flags, flag
from oracle_host.curator.games import Game
from oracle_host.curator.selection import (
    Stretch,
    games_since_opening,
    read_batches,
    stretches_of,
    whole_games,
)


@dataclass
class LeftOut:
    """Games in the archive but not in the report, each under the first reason that applies."""

    virtual: int = 0
    bench: int = 0  # test games
    undated: int = 0
    outside_dates: int = 0
    flagged: int = 0

    @property
    def total(self) -> int:
        return sum(vars(self).values())


@dataclass(frozen=True)
class Findings:
    games: int
    presses: int
    visits: Visits
    verdicts: Verdicts | None
    accuracy: Accuracy
    habits: Habits
    sampled: int  # the games behind the figures below
    deciders: list[Decider]  # of the most played machine
    machines: dict[str, Share]
    example: ExampleGame | None


@dataclass
class TableShare:
    """One table's part of the games that the report covers."""

    games: int = 0
    presses: int = 0
    hits: int = 0


@dataclass
class Report:
    period: Period  # as it was asked for
    exclude_flagged: bool
    tables: list[ArchivedTable]
    accounts: Accounts
    timelines: dict[str, Timeline]  # by table
    shares: dict[str, TableShare]
    left_out: LeftOut = field(default_factory=LeftOut)
    flagged: Counter[str] = field(default_factory=Counter)  # by flag, and "any"
    comparison: Comparison | None = None
    findings: Findings | None = None  # None without games

    @property
    def virtual(self) -> bool:
        return any(table.virtual for table in self.tables)

    def covered(self, table: ArchivedTable) -> Period | None:
        """The dates asked for, as far as the archive can speak for this table."""
        known = self.timelines[table.id].known(self.period)
        return known and self.period.cut_to(known.start, known.stop)


def compile_report(
    archive: sqlite3.Connection,
    tables: list[ArchivedTable],
    period: Period,
    exclude_flagged: bool,
    progress: Progress,
) -> Report:
    """Virtual tables are reported only when there is no real one among `tables`."""
    current = [
        table for table in tables if games_since_opening(table) or not table.became
    ] or tables
    reported = [table for table in current if not table.virtual] or current
    timelines = {table.id: Timeline(table) for table in reported}
    shares = {table.id: TableShare() for table in reported}
    accounts = find_accounts(archive, reported)
    report = Report(period, exclude_flagged, reported, accounts, timelines, shares)
    for table in tables:
        if table not in reported:
            games = sum(stretch.count(archive) for stretch in stretches_of(table))
            report.left_out.virtual += games if table in current else 0
            report.left_out.bench += 0 if table in current else games
    tally = Tally()
    for stretch, logged in read_batches(archive, reported, progress):
        if stretch.test:
            report.left_out.bench += len(logged)
        elif batch := _sift(stretch, logged, report):
            share = shares[stretch.table.id]
            share.games += len(batch)
            share.presses += int(batch.lengths.sum())
            share.hits += int(batch.machine_points.sum())
            tally.add(batch)
    report.comparison = compare(list(timelines.values()), period)
    if sample := whole_games(archive, draw_sample(tally.games["rowid"])):
        report.findings = _find(tally, sample, period, crowds(archive))
    return report


def _sift(stretch: Stretch, public: Batch, report: Report) -> Batch:
    """The games that the report covers. The others are counted."""
    flags, inside = flag(public), report.period.holds(public.started)
    counted = ~(flags.any & report.exclude_flagged)
    report.timelines[stretch.table.id].add(public, stretch.turns(public.numbers), counted)
    undated = np.isnan(public.started)
    report.left_out.undated += int((~inside & undated).sum())
    report.left_out.outside_dates += int((~inside & ~undated).sum())
    report.left_out.flagged += int((inside & ~counted).sum())
    for name in (*Flags._fields, "any"):
        report.flagged[name] += int((inside & getattr(flags, name)).sum())
    return public.only(inside & counted)


def _find(tally: Tally, sample: list[Game], period: Period, crowds: dict[int, bytes]) -> Findings:
    accuracy = find_accuracy(tally)
    usual = accuracy.machines[0]
    explained = [game for game in sample if game.machine == usual.name and game.deciders]
    return Findings(
        games=len(tally.games),
        presses=int(tally.games["presses"].sum()),
        visits=find_visits(tally.games, period),
        verdicts=find_verdicts(tally.games),
        accuracy=accuracy,
        habits=find_habits(tally),
        sampled=len(sample),
        deciders=count_deciders(explained),
        machines=try_machines(sample),
        example=replay_typical(explained, usual.accuracy, crowds) if explained else None,
    )
