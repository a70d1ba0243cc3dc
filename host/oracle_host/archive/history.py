"""Small questions about a table id's past: its pulls, its faults and its crowd tables."""

import sqlite3
from dataclasses import astuple, dataclass

from oracle.machines.crowd import SHIPPED, crowd_id
from oracle_host.archive import stints
from oracle_host.archive.exhibits import exhibit_of, read_exhibits
from oracle_host.archive.exhibits import named_table as named_table
from oracle_host.archive.pulls import PULL_COLUMNS
from oracle_host.archive.pulls import Pull as Pull
from oracle_host.archive.pulls import last_pulls as last_pulls


def furthest_pull(archive: sqlite3.Connection, table: str) -> Pull | None:
    """The last pull with a readable score, unless the table has gone backwards since another."""
    row = archive.execute(
        f"SELECT {PULL_COLUMNS} FROM pulls WHERE table_id = ? AND NOT score_lost"
        " ORDER BY next_to_end DESC, id DESC",
        (table,),
    ).fetchone()
    return Pull(*row) if row else None


def idle_since(archive: sqlite3.Connection, last: Pull) -> int:
    """The time of the first pull that found as many games as this one did."""
    query = (
        "SELECT coalesce(min(at), ?) FROM pulls"
        " WHERE table_id = ? AND next_to_end = ? AND at = trusted_time"
    )
    return int(archive.execute(query, (last.at, last.table_id, last.next_to_end)).fetchone()[0])


def had_clock(archive: sqlite3.Connection, table: str, since: float) -> bool:
    query = "SELECT 1 FROM pulls WHERE table_id = ? AND at >= ? AND clock != 'absent'"
    return archive.execute(query, (table, since)).fetchone() is not None


def count_clashes(archive: sqlite3.Connection, table: str) -> int:
    """Games that have the same number as an earlier one."""
    query = "SELECT count(*) FROM games WHERE table_id = ? AND repeat > 0"
    return int(archive.execute(query, (table,)).fetchone()[0])


def has_fault(archive: sqlite3.Connection, table: str, before_game: int) -> bool:
    query = "SELECT 1 FROM notes WHERE table_id = ? AND before_game = ? AND kind = 'fault'"
    return archive.execute(query, (table, before_game)).fetchone() is not None


def count_games(archive: sqlite3.Connection, table: str, first: int, stop: int) -> int:
    query = "SELECT count(*) FROM games WHERE table_id = ? AND number >= ? AND number < ?"
    return int(archive.execute(query, (table, first, stop)).fetchone()[0])


def crowds(archive: sqlite3.Connection) -> dict[int, bytes]:
    """Every crowd table that a logged game may name, by id."""
    return {crowd_id(SHIPPED): SHIPPED} | dict(archive.execute("SELECT id, data FROM crowds"))


def keep_crowd(archive: sqlite3.Connection, crowd: bytes) -> None:
    archive.execute("INSERT OR IGNORE INTO crowds VALUES (?, ?)", (crowd_id(crowd), crowd))


# The rest is release 1.0.0's view of stints and exhibits, kept for programs that use it.


@dataclass(frozen=True)
class Restore:
    before_game: int
    player_points: int
    machine_points: int
    replaced: tuple[int, int] = (0, 0)  # Player's and Machine's points just before

    @property
    def added(self) -> tuple[int, int]:
        return self.player_points - self.replaced[0], self.machine_points - self.replaced[1]


def restores(archive: sqlite3.Connection, table: str) -> list[Restore]:
    """Oldest first."""
    return [
        Restore(s.start.next_game, s.start.score.player, s.start.score.machine, astuple(s.replaced))
        for s in stints.read_stints(archive, table)
        if s.cause == stints.RESTORE
    ]


def opening_game(archive: sqlite3.Connection, table: str) -> int:
    """The number after the last bench game's."""
    exhibit = exhibit_of(archive, table)
    parts = [part for part in exhibit.parts if part.table_id == table] if exhibit else []
    with_bench_games = (p for p in parts if p.before_opening or p.opening_game)
    return max((part.first_public_game for part in with_bench_games), default=1)


def retired_tables(archive: sqlite3.Connection) -> set[str]:
    """The ids that replacement Picos had before they were restored."""
    parts = (part for exhibit in read_exhibits(archive) for part in exhibit.parts)
    last = {part.table_id: part.stint for part in parts if not part.overtaken}
    return {table for table, stint in last.items() if stint.became}
