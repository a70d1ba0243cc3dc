"""One pass over the archive that gathers everything the report says."""

import sqlite3
from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import date

from oracle_host.archive import stints
from oracle_host.archive.database import checked_meanwhile
from oracle_host.archive.ledger import read_ledgers
from oracle_host.archive.points import Points
from oracle_host.archive.questions import Question, combined_score, open_questions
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
from oracle_host.curator.figures.tells import Tells, find_tells
from oracle_host.curator.figures.visits import Visits, find_visits
from oracle_host.curator.flags import Flags, flag
from oracle_host.curator.reasons import Reasons
from oracle_host.curator.selection import Progress, Source, Table, undated_left_out, within
from oracle_host.curator.skim import fetch_games, skim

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
    tells: Tells | None = None


@dataclass
class TableShare:
    """One table's part of the games that the report covers."""

    games: int = 0
    presses: int = 0
    hits: int = 0


@dataclass
class Report:
    period: Period
    exclude_flagged: bool
    books: list[Books]
    left_out: LeftOut = field(default_factory=LeftOut)
    flagged: Counter[str] = field(default_factory=Counter)  # by flag, and "any"
    growth: Growth | None = None
    findings: Findings | None = None  # None without games
    questions: list[Question] = field(default_factory=list)
    shares: dict[str, TableShare] = field(default_factory=dict)  # by table

    @property
    def score(self) -> Points:
        """Of the tables in service together; or of the one table, if its Pico has moved on."""
        ledgers = [books.ledger for books in self.books if books.ledger]
        return ledgers[0].shown if len(ledgers) == 1 else combined_score(ledgers, self.questions)

    @property
    def last_pulled(self) -> int | None:
        """None if no pull was made with a date that could be believed."""
        return max(filter(None, (b.table.pull.trusted_time for b in self.books)), default=None)

    @property
    def days_covered(self) -> tuple[date | None, date | None]:
        """The dates asked for, cut to the first dated game and the last pull. None if unknown."""
        period, calendar = self.period, self.findings and self.findings.visits.calendar
        first = calendar.first_day if calendar else None
        if first and period.start is not None and self.growth and self.growth.dated:
            first = min(first, period.local(max(period.start, self.growth.steps[0])).date())
        ends = filter(None, (self.last_pulled, period.stop and period.stop - 1))
        last = min((period.local(end).date() for end in ends), default=None)
        return first, max(last or calendar.last_day, calendar.last_day) if calendar else last

    @property
    def names(self) -> dict[str, str]:
        return {b.table.id: b.table.pull.name for b in self.books if b.table.pull.name}

    @property
    def virtual(self) -> bool:
        return any(books.table.pull.virtual for books in self.books)

    @property
    def player_points(self) -> int:
        return self.score.player

    @property
    def machine_points(self) -> int:
        return self.score.machine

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
    with checked_meanwhile(archive):
        return _compile(archive, tables, period, exclude_flagged, progress)


def _compile(
    archive: sqlite3.Connection,
    tables: list[Table],
    period: Period,
    exclude_flagged: bool,
    progress: Progress,
) -> Report:
    current = [t for t in tables if t.exhibit.public_games or not t.retired] or tables
    reported = [table for table in current if not table.pull.virtual] or current
    ledgers = {ledger.exhibit.id: ledger for ledger in read_ledgers(archive)}
    books = [find_books(archive, table, ledgers.get(table.id)) for table in reported]
    report = Report(period, exclude_flagged, books, shares={t.id: TableShare() for t in reported})
    report.questions = [
        question
        for question in open_questions(archive, list(ledgers.values()))
        if {question.table, question.other_table} & report.shares.keys()
    ]
    for table in tables:
        if table not in reported:
            games = sum(stints.logged(archive, part.stint)[0] for part in table.parts)
            report.left_out.virtual += games if table in current else 0
            report.left_out.bench += 0 if table in current else games
    growth, tallier, sampler = GrowthRecorder(), Tallier(), Sampler()

    def digest(source: Source, logged: Batch) -> None:
        if source.bench:
            report.left_out.bench += len(logged)
            return
        growth.add(source.table.id, logged)
        batch = _sift(logged, report)
        share = report.shares[source.table.id]
        share.games += len(batch)
        share.presses += int(batch.lengths.sum())
        share.hits += int(batch.machine_points.sum())
        tallier.add(batch)
        sampler.add(batch)

    skim(archive, reported, digest, _part(progress, 0, _READING))
    report.growth = growth.total()
    if sample := fetch_games(archive, sampler.total()):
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
        "names": report.names,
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
        "tells": asdict(found.tells) if found and found.tells else None,
        "sampled_games": found.sampled if found else 0,
        "missed_games": report.overwritten,
        "stuck_episodes": sum(each.times for books in report.books for each in books.episodes),
        "flagged": {name: report.flagged[name] for name in (*Flags._fields, "any")},
        "left_out": vars(report.left_out),
        "by_table": [
            asdict(books.balance) | asdict(report.shares[books.table.id]) for books in report.books
        ],
        "questions": list(map(asdict, report.questions)),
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
        tells=find_tells(sample),
    )


def _part(progress: Progress, start: int, stop: int) -> Progress:
    return lambda done, total: progress(start + (stop - start) * done // total, 100)
