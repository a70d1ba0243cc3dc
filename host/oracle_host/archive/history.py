"""What the archive knows of each table: its last pull, its notes and its crowd tables."""

import json
import sqlite3
from dataclasses import dataclass, fields

from oracle.machines.crowd import SHIPPED, crowd_id
from oracle_host.errors import BadInputError


@dataclass(frozen=True)
class Pull:
    """A row of `pulls`."""

    table_id: str
    virtual: bool
    at: int
    firmware: str
    player_points: int
    machine_points: int
    in_play_player: int
    in_play_machine: int
    score_lost: bool
    next_to_end: int
    left_presses: int
    right_presses: int
    settings: str
    crowd: bytes
    clock: str = "absent"

    @property
    def next_game(self) -> int:
        return self.next_to_end + bool(self.in_play_player + self.in_play_machine)


PULL_COLUMNS = ", ".join(field.name for field in fields(Pull))


@dataclass(frozen=True)
class Restore:
    before_game: int
    player_points: int
    machine_points: int
    replaced: tuple[int, int] = (0, 0)  # Player's and Machine's points just before

    @property
    def added(self) -> tuple[int, int]:
        return self.player_points - self.replaced[0], self.machine_points - self.replaced[1]


def last_pulls(archive: sqlite3.Connection) -> dict[str, Pull]:
    """By table."""
    rows = archive.execute(
        f"SELECT {PULL_COLUMNS} FROM pulls"
        " WHERE id IN (SELECT max(id) FROM pulls GROUP BY table_id) ORDER BY id"
    )
    return {row[0]: Pull(*row) for row in rows}


def furthest_pull(archive: sqlite3.Connection, table: str) -> Pull | None:
    """The last pull with a readable score, unless the table has gone backwards since another."""
    row = archive.execute(
        f"SELECT {PULL_COLUMNS} FROM pulls WHERE table_id = ? AND NOT score_lost"
        " ORDER BY next_to_end DESC, id DESC",
        (table,),
    ).fetchone()
    return Pull(*row) if row else None


def named_table(archive: sqlite3.Connection, start_of_id: str) -> str:
    tables = list(last_pulls(archive))
    matches = [table for table in tables if table.startswith(start_of_id.lower())]
    if len(matches) != 1:
        known = ", ".join(tables) or "none"
        raise BadInputError(f"--table {start_of_id} must name one of the archive's: {known}.")
    return matches[0]


def restores(archive: sqlite3.Connection, table: str) -> list[Restore]:
    """Oldest first."""
    rows = archive.execute(
        "SELECT before_game, detail FROM notes WHERE table_id = ? AND kind = 'restore'"
        " ORDER BY before_game, id",
        (table,),
    )
    found = []
    for game, detail in rows:
        scores = json.loads(detail)
        player, machine = scores["to"]
        found.append(Restore(game, player, machine, tuple(scores["from"])))
    return found


def opening_game(archive: sqlite3.Connection, table: str) -> int:
    """Games were on the bench until the score was last zeroed, or the Pico took another's place."""
    if table in retired_tables(archive):
        return last_pulls(archive)[table].next_game
    zeroings = _standing_zeroings(restores(archive, table))
    return zeroings[-1].before_game if zeroings else 1


def _standing_zeroings(in_order: list[Restore]) -> list[Restore]:
    """A zeroing was a slip if a later restore gave back exactly the points that it took."""
    zeroings: list[Restore] = []
    for restore in in_order:
        taken = [zeroing.replaced for zeroing in zeroings]
        if not (restore.player_points or restore.machine_points):
            zeroings.append(restore)
        elif any(restore.added) and restore.added in taken:
            del zeroings[taken.index(restore.added) :]
    return zeroings


def retired_tables(archive: sqlite3.Connection) -> set[str]:
    """The ids that replacement Picos had before they were restored."""
    return {row[0] for row in archive.execute("SELECT table_id FROM notes WHERE kind = 'retired'")}


def idle_since(archive: sqlite3.Connection, last: Pull) -> int:
    """The time of the first pull that found as many games as this one did."""
    query = "SELECT min(at) FROM pulls WHERE table_id = ? AND next_to_end = ?"
    return int(archive.execute(query, (last.table_id, last.next_to_end)).fetchone()[0])


def had_clock(archive: sqlite3.Connection, table: str, since: float) -> bool:
    query = "SELECT 1 FROM pulls WHERE table_id = ? AND at >= ? AND clock != 'absent'"
    return archive.execute(query, (table, since)).fetchone() is not None


def count_clashes(archive: sqlite3.Connection, table: str) -> int:
    query = "SELECT count(*) FROM notes WHERE table_id = ? AND kind = 'clash'"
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
