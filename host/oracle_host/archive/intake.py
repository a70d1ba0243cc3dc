"""Release 1.0.0's way to add single rows, kept for programs that use it. Pulls use filing.py."""

import sqlite3
from dataclasses import replace

from oracle.store import records
from oracle.store.records import GameRecord, Note
from oracle_host.archive import filing, games, stints
from oracle_host.archive.decisions import follow_restore
from oracle_host.archive.pulls import Pull, last_pulls, save_pull
from oracle_host.archive.stints import Moment, Stint


def add_game(
    archive: sqlite3.Connection, table: str, game: GameRecord, started: int | None
) -> bool:
    """Whether it was new."""
    if games.stint_holding(archive, table, game):
        return False
    stint = _latest(archive, table)
    if stint.id in games.stints_using(archive, table, game.number):
        score = stint.end.score - stints.logged(archive, stint, game.number)[1]
        stint = stints.begin_stint(archive, table, stints.JUMP, Moment(game.number, score))
    games.insert_game(archive, table, stint.id, game, started)
    next_game = max(stint.end.next_game, game.number + 1)
    stints.advance(archive, stint, Moment(next_game, stint.end.score + games.points_of(game)))
    return True


def add_note(archive: sqlite3.Connection, table: str, note: Note) -> None:
    if note.kind == records.FAULT:
        filing.add_fault(archive, table, note)
    elif note.kind == records.RESTORE:
        old, new = filing.scores_of(note)
        start = Moment(note.number, new)
        if all((s.start, s.replaced) != (start, old) for s in stints.read_stints(archive, table)):
            follow_restore(archive, stints.begin_stint(archive, table, stints.RESTORE, start, old))


def add_pull(archive: sqlite3.Connection, pull: Pull) -> None:
    stint, now = _latest(archive, pull.table_id), pull.moment
    if now.next_game < stint.end.next_game:
        stint = stints.begin_stint(archive, pull.table_id, stints.JUMP, now)
    stints.advance(archive, stint, now)
    save_pull(archive, replace(pull, stint=stint.id, trusted_time=pull.at))


def add_succession(archive: sqlite3.Connection, retired: Pull, successor: str) -> None:
    stints.retire(archive, last_pulls(archive)[retired.table_id].stint, successor)


def _latest(archive: sqlite3.Connection, table: str) -> Stint:
    known = stints.read_stints(archive, table)
    if not known:
        return stints.begin_stint(archive, table, stints.NEW, stints.FIRST_POWER_ON)
    return max(known, key=lambda stint: stint.seen)
