"""Checks the archive: every guess against its machine's rule, and every score against its games."""

import sqlite3
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from operator import eq
from pathlib import Path
from typing import Any

from oracle_host.archive.analysis import damage_in
from oracle_host.archive.crowds import crowds
from oracle_host.archive.database import Progress, check_soundness, open_archive, unreported
from oracle_host.archive.ledger import Ledger, read_ledgers
from oracle_host.archive.questions import Question, open_questions
from oracle_host.archive.reconcile import Reconciliation, reconciliation
from oracle_host.files.places import archive_file
from oracle_host.machines import replay

MOST_LISTED = 20
_GAMES_AT_ONCE = 1000


@dataclass(frozen=True)
class Mismatch:
    table: str
    game: int
    cause: str


@dataclass
class Verdict:
    games: int = 0
    mismatches: int = 0
    unchecked: int = 0  # played under a crowd table that the archive never saw
    clashes: int = 0  # games that have the same number as an earlier one
    first_mismatches: list[Mismatch] = field(default_factory=list)
    tables: list[Reconciliation] = field(default_factory=list)
    ledgers: list[Ledger] = field(default_factory=list)  # one for each of `tables`
    questions: list[Question] = field(default_factory=list)

    @property
    def reconciled(self) -> bool:
        return all(table.explained for table in self.tables)

    @property
    def sound(self) -> bool:
        return not self.mismatches and self.reconciled


def verify(archive: str | Path | None = None, progress: Progress = unreported) -> Verdict:
    """Replays every game, and accounts for every point."""
    with open_archive(archive_file(archive)) as opened:
        check_soundness(opened)
        verdict = _replay(opened, progress)
        with opened:
            opened.execute("BEGIN")  # so that no pull comes between a score and its games
            verdict.ledgers = read_ledgers(opened)
            verdict.questions = open_questions(opened, verdict.ledgers)
    verdict.tables = list(map(reconciliation, verdict.ledgers))
    return verdict


def _replay(archive: sqlite3.Connection, progress: Progress) -> Verdict:
    known_crowds = crowds(archive)
    machine_for = cache(lambda name, crowd: replay.machine_for(name, crowd, known_crowds))
    verdict = Verdict()
    (total,) = archive.execute("SELECT count(*) FROM games").fetchone()
    for _, table, number, repeat, name, crowd, presses, guesses, *points in _games(archive):
        progress(verdict.games, total)
        verdict.games += 1
        verdict.clashes += bool(repeat)
        cause = damage_in(name, presses, guesses) or _miscount(presses, guesses, points)
        if not cause:
            machine = machine_for(name, crowd)
            if machine is None:
                verdict.unchecked += 1
            elif turn := replay.first_impossible_guess(machine, presses, guesses):
                cause = f"guess {turn} is not one that {name} could have made"
        if cause:
            verdict.mismatches += 1
            if len(verdict.first_mismatches) < MOST_LISTED:
                verdict.first_mismatches.append(Mismatch(table, number, cause))
    return verdict


def _games(archive: sqlite3.Connection) -> Iterator[Any]:
    """A few at a time, so that the archive is free for a pull while they are replayed."""
    query = (
        "SELECT rowid, table_id, number, repeat, machine, crowd, presses, guesses,"
        " player_points, machine_points FROM games WHERE rowid > ? ORDER BY rowid LIMIT ?"
    )
    last = 0
    while rows := archive.execute(query, (last, _GAMES_AT_ONCE)).fetchall():
        yield from rows
        last = rows[-1][0]


def summary(verdict: Verdict) -> dict[str, object]:
    """For --json."""
    tables = [
        asdict(table)
        | {"exact": table.exact, "explained": table.explained}
        | {"ledger": list(map(asdict, ledger.entries))}
        for table, ledger in zip(verdict.tables, verdict.ledgers, strict=True)
    ]
    facts = asdict(replace(verdict, ledgers=[]))
    del facts["ledgers"]
    return facts | {"tables": tables, "reconciled": verdict.reconciled}


def _miscount(presses: str, guesses: str, points: list[int]) -> str | None:
    hits = sum(map(eq, presses, guesses))
    return None if points == [len(presses) - hits, hits] else "its points do not match its presses"
