"""Upgrades an archive of version 1, which had no stints.

It kept one game for each table id and number. Restores and retirements were notes, and so was a
game that came under a number already taken (a clash). The stints are rebuilt from those notes.
"""

import json
import sqlite3
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import eq
from typing import Any

from oracle.machines.crowd import crowd_id
from oracle_host.archive import decisions, games, stints
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import Pull, save_pull
from oracle_host.archive.schema import create_tables
from oracle_host.archive.stints import FIRST_POWER_ON, Moment, Stint

_Notes = list[tuple[int, dict[str, Any]]]  # the game that each comes before, and its JSON
_BEYOND = 1 << 32  # any game's number
_GAME_COLUMNS = (
    "table_id, number, started, seconds, ending, machine, crowd, presses, guesses,"
    " player_points, machine_points, stint, repeat"
)


@dataclass
class _Beginning:
    cause: str
    start: Moment  # a jump's score is worked out later
    first_row: int  # it owns the rows of version 1's `games` from this number to the next's
    replaced: Points = field(default_factory=Points)
    clashes: _Notes = field(default_factory=list)
    first_pull: int = 0


def rebuild(archive: sqlite3.Connection) -> None:
    archive.execute("ALTER TABLE games RENAME TO old_games")
    archive.execute("ALTER TABLE pulls RENAME TO old_pulls")
    create_tables(archive)
    pulls = [Pull(*row[1:]) for row in archive.execute("SELECT * FROM old_pulls ORDER BY id")]
    tables = dict.fromkeys(pull.table_id for pull in pulls)
    stint_of_pull = {
        table: iter(_upgrade_table(archive, table, [p for p in pulls if p.table_id == table]))
        for table in tables
    }
    for pull in pulls:
        stint = next(stint_of_pull[pull.table_id])
        save_pull(archive, replace(pull, stint=stint, trusted_time=pull.at, pico=pull.table_id))
    archive.execute("DELETE FROM notes WHERE kind IN ('restore', 'retired', 'clash')")
    archive.execute("DROP TABLE old_games")
    archive.execute("DROP TABLE old_pulls")


def _upgrade_table(archive: sqlite3.Connection, table: str, pulls: list[Pull]) -> list[int]:
    """Returns the stint of each pull."""
    beginnings = _beginnings(archive, table, pulls)
    owners = [_owner(beginnings, at, pull) for at, pull in enumerate(pulls)]
    made: list[Stint] = []
    for at, begun in enumerate(beginnings):
        following = beginnings[at + 1] if at + 1 < len(beginnings) else None
        own_pulls = [pull for pull, owner in zip(pulls, owners, strict=True) if owner == at]
        stint = stints.begin_stint(archive, table, begun.cause, begun.start)
        stint.replaced = begun.replaced
        archive.execute(
            f"INSERT INTO games ({_GAME_COLUMNS}) SELECT *, ?, 0 FROM old_games"
            " WHERE table_id = ? AND number >= ? AND number < ? ORDER BY number",
            (stint.id, table, begun.first_row, following.first_row if following else _BEYOND),
        )
        for number, clash in begun.clashes:
            _add_clash(archive, stint, number, clash, (own_pulls or pulls)[0])
        _find_ends(archive, stint, made[-1] if made else None, following, own_pulls)
        if stint.cause == stints.RESTORE:
            decisions.follow_restore(archive, stint)
        made.append(stint)
    stints.advance(archive, made[owners[-1]], made[owners[-1]].end)
    _keep_retirement(archive, made[owners[-1]], pulls[-1])
    return [made[owner].id for owner in owners]


def _notes(archive: sqlite3.Connection, table: str, kind: str) -> _Notes:
    query = "SELECT before_game, detail FROM notes WHERE table_id = ? AND kind = ? ORDER BY id"
    return [(game, json.loads(detail)) for game, detail in archive.execute(query, (table, kind))]


def _beginnings(archive: sqlite3.Connection, table: str, pulls: list[Pull]) -> list[_Beginning]:
    restores = [
        _Beginning(stints.RESTORE, Moment(game, Points(*note["to"])), game, Points(*note["from"]))
        for game, note in _notes(archive, table, "restore")
    ]
    rollbacks = _rollbacks(_notes(archive, table, "clash"), pulls)
    for rollback in rollbacks:
        if causes := [r for r in restores if r.start.next_game == rollback.start.next_game]:
            cause = causes[-1]  # a restore from an old copy of the archive
            restores.remove(cause)
            rollback.cause, rollback.start, rollback.replaced = (
                cause.cause,
                cause.start,
                cause.replaced,
            )
    found = sorted([*rollbacks, *restores], key=lambda each: each.first_row)
    return [_Beginning(stints.NEW, FIRST_POWER_ON, 0), *found]


def _rollbacks(clashes: _Notes, pulls: list[Pull]) -> list[_Beginning]:
    """The times when the game numbers went back, as a pull saw or as clashes show."""
    rollbacks = [
        _Beginning(stints.JUMP, Moment(now.next_to_end, Points()), last.next_to_end, first_pull=at)
        for at, (last, now) in enumerate(pairwise(pulls), 1)
        if now.next_to_end < last.next_to_end
    ]
    runs: list[_Notes] = []
    for clash in sorted(clashes, key=lambda clash: clash[0]):
        run = next((run for run in runs if run[-1][0] == clash[0] - 1), None)
        if run:
            run.append(clash)
        else:
            runs.append([clash])
    for run in runs:
        first, stop = run[0][0], run[-1][0] + 1
        seen = (
            f
            for f in rollbacks
            if not f.clashes and first <= f.start.next_game <= stop <= f.first_row
        )
        rollback = next(seen, None)
        if rollback is None:
            reached = (at for at, pull in enumerate(pulls) if pull.next_to_end >= stop)
            rollbacks.append(rollback := _Beginning(stints.JUMP, FIRST_POWER_ON, stop))
            rollback.first_pull = min(next(reached, len(pulls)) + 1, len(pulls) - 1)
        rollback.start, rollback.clashes = Moment(first, Points()), run
    return rollbacks


def _owner(beginnings: list[_Beginning], at: int, pull: Pull) -> int:
    """Which stint a pull found the table in."""
    now = pull.moment
    begun = {
        place: each.cause == stints.JUMP or each.start.could_lead_to(now)
        for place, each in enumerate(beginnings)
        if each.first_pull <= at and each.start.next_game <= now.next_game
    }
    return max(begun, key=lambda place: (begun[place], place), default=0)


def _find_ends(
    archive: sqlite3.Connection,
    stint: Stint,
    previous: Stint | None,
    following: _Beginning | None,
    pulls: list[Pull],
) -> None:
    """From the last score known of the stint, and from its games beyond that."""
    query = "SELECT coalesce(max(number), 0) + 1 FROM games WHERE table_id = ? AND stint = ?"
    (stop,) = archive.execute(query, (stint.table_id, stint.id)).fetchone()
    known = max((p.moment for p in reversed(pulls)), key=lambda m: m.next_game, default=None)
    if stint.cause == stints.JUMP:
        if known:
            score = known.score - stints.logged(archive, replace(stint, end=known))[1]
        else:
            assert previous
            score = previous.end.score - stints.logged(archive, previous, stint.start.next_game)[1]
        stint.start = Moment(stint.start.next_game, score)
    known = known or stint.start
    stint.end = Moment(max(stop, known.next_game), Points())
    beyond = stints.logged(archive, stint, known.next_game)[1]
    end = Moment(stint.end.next_game, known.score + beyond)
    if following and following.cause == stints.RESTORE:
        replaced = Moment(following.start.next_game, following.replaced)
        if known.could_lead_to(replaced) and end.next_game <= replaced.next_game:
            end = replaced
    stints.advance(archive, stint, end)


def _add_clash(
    archive: sqlite3.Connection, stint: Stint, number: int, clash: dict[str, Any], pull: Pull
) -> None:
    """Its machine and its ending were not kept, so they come from the table's settings."""
    settings, presses, guesses = json.loads(pull.settings), clash["presses"], clash["guesses"]
    machine, hits = settings.get("MACHINE", "notebook"), sum(map(eq, presses, guesses))
    finished = len(presses) >= int(settings.get("GAME_LENGTH", 100))
    archive.execute(
        f"INSERT INTO games ({_GAME_COLUMNS}) VALUES (?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(stint.table_id, number, clash["started"], "finished" if finished else "abandoned"),
            *(machine, crowd_id(pull.crowd) if machine == "veteran" else 0, presses, guesses),
            *(len(presses) - hits, hits, stint.id),
            max(1, len(games.stints_using(archive, stint.table_id, number))),
        ),
    )


def _keep_retirement(archive: sqlite3.Connection, last: Stint, pull: Pull) -> None:
    """Version 1 made test games of a retired id's. That stays, unless it was plainly a slip."""
    for game, note in _notes(archive, last.table_id, "retired")[-1:]:
        played_on = pull.next_game > game
        only_borrowed = last.cause == stints.RESTORE and bool(last.start.score) and not last.games
        if not (played_on or only_borrowed):
            stints.save_stint(archive, replace(last, became=note["became"]))
            decisions.record(archive, decisions.OPEN, last.table_id, last.id, game)
