"""One pass over the archive that gathers everything the report says."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from oracle_host.archive import history
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.dates import Period
from oracle_host.curator.figures.accuracy import Accuracy, find_accuracy
from oracle_host.curator.figures.books import Books, find_books
from oracle_host.curator.figures.growth import Growth, GrowthRecorder
from oracle_host.curator.figures.habits import Habits, find_habits
from oracle_host.curator.figures.humanness import Humanness, find_humanness
from oracle_host.curator.figures.retelling import Retelling, retell_typical
from oracle_host.curator.figures.sample import Decider, Sampler, find_deciders, try_machines
from oracle_host.curator.figures.shares import Share
from oracle_host.curator.figures.tally import Tallier, Tally
from oracle_host.curator.figures.visits import Visits, find_visits
from oracle_host.curator.flags import Flags, flag
from oracle_host.curator.reasons import Reasons
from oracle_host.curator.selection import Progress, Table, read_games, undated_left_out, within

_READING = 70  # per cent of the progress bar; the rest is the sample's replay


@dataclass
class LeftOut:
    """Games in the archive but not in the report, each under the first reason that applies."""

    virtual: int = 0
    bench: int = 0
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
    accuracy: Accuracy
    habits: Habits
    sampled: int  # the games behind the figures below
    deciders: list[Decider]  # of the most played machine
    machines: dict[str, Share]
    humanness: Humanness | None
    retelling: Retelling | None


@dataclass
class Report:
    period: Period
    exclude_flagged: bool
    books: list[Books]
    left_out: LeftOut = field(default_factory=LeftOut)
    flagged: Counter[str] = field(default_factory=Counter)  # by flag, and "any"
    growth: Growth | None = None
    findings: Findings | None = None  # None without games

    @property
    def virtual(self) -> bool:
        return any(books.table.pull.virtual for books in self.books)

    @property
    def player_points(self) -> int:
        return sum(books.balance.player_points for books in self.books)

    @property
    def machine_points(self) -> int:
        return sum(books.balance.machine_points for books in self.books)

    @property
    def overwritten(self) -> int:
        return sum(books.overwritten for books in self.books)


def compile_report(
    archive: sqlite3.Connection,
    tables: list[Table],
    period: Period,
    exclude_flagged: bool,
    progress: Progress,
) -> Report:
    """Virtual tables are reported only when there is no real one among `tables`."""
    current = [table for table in tables if not table.retired] or tables
    reported = [table for table in current if not table.pull.virtual] or current
    report = Report(period, exclude_flagged, [find_books(archive, table) for table in reported])
    for table in tables:
        games = history.count_games(archive, table.id, 0, table.last_game + 1)
        if table not in current:
            report.left_out.bench += games
        elif table not in reported:
            report.left_out.virtual += games
    growth, tallier, sampler = GrowthRecorder(), Tallier(), Sampler()
    for table, logged in read_games(archive, reported, _part(progress, 0, _READING)):
        public = logged.only(np.array([g.number >= table.opening_game for g in logged.games]))
        report.left_out.bench += len(logged) - len(public)
        growth.add(table.id, public)
        batch = _sift(public, report)
        tallier.add(batch)
        sampler.add(batch)
    report.growth = growth.total()
    if sample := sampler.total():
        replaying = _part(progress, _READING, 100)
        report.findings = _find(tallier.total(), sample, period, Reasons(archive), replaying)
    return report


def summary(report: Report) -> dict[str, object]:
    """The headline figures, for --json."""
    found = report.findings
    wins = found and found.accuracy.wins
    alternation = found and found.habits.alternation
    humanness = found and found.humanness
    return {
        "tables": [books.table.id for books in report.books],
        "virtual": report.virtual,
        "player_points": report.player_points,
        "machine_points": report.machine_points,
        "reconciled": all(books.balance.explained for books in report.books),
        "games": found.games if found else 0,
        "presses": found.presses if found else 0,
        "accuracy": found and found.accuracy.overall.value,
        "accuracy_interval": found and found.accuracy.overall.interval,
        "machine_won": wins and wins.machine / wins.games,
        "alternation": alternation and alternation.value,
        "called_human": humanness and humanness.share,
        "coin_called_human": humanness and humanness.coin_share,
        "sampled_games": found.sampled if found else 0,
        "missed_games": report.overwritten,
        "flagged": {name: report.flagged[name] for name in (*Flags._fields, "any")},
        "left_out": vars(report.left_out),
    }


def _sift(public: Batch, report: Report) -> Batch:
    """The games that the report covers. The others are counted."""
    chosen = within(report.period, public)
    undated = undated_left_out(report.period, public)
    report.left_out.undated += undated
    report.left_out.outside_dates += len(public) - len(chosen) - undated
    flags = flag(chosen)
    for name, raised in {**flags._asdict(), "any": flags.any}.items():
        report.flagged[name] += int(raised.sum())
    if not report.exclude_flagged:
        return chosen
    report.left_out.flagged += int(flags.any.sum())
    return chosen.only(~flags.any)


def _find(
    tally: Tally, sample: list[Game], period: Period, reasons: Reasons, progress: Progress
) -> Findings:
    accuracy = find_accuracy(tally)
    usual = accuracy.machines[0]
    usual_games = [game for game in sample if game.machine == usual.name]
    return Findings(
        games=len(tally.games),
        presses=int(tally.games["presses"].sum()),
        visits=find_visits(tally.games, period),
        accuracy=accuracy,
        habits=find_habits(tally),
        sampled=len(sample),
        deciders=find_deciders(usual_games, reasons),
        machines=try_machines(sample, progress),
        humanness=find_humanness(sample),
        retelling=retell_typical(usual_games, usual.accuracy, reasons),
    )


def _part(progress: Progress, start: int, stop: int) -> Progress:
    return lambda done, total: progress(start + (stop - start) * done // total, 100)
