"""What people have decided about the facts: which games go together, and which are test games.

A decision changes no game and no score, so any of them can be undone.
"""

import sqlite3
import time
from dataclasses import dataclass, replace

from oracle_host.archive.points import add_up
from oracle_host.archive.stints import Stint, read_stints

OPEN = "open"  # the table's games before `game` of `stint` are test games
CONTINUES = "continues"  # the table carries on from `other_table`; `stint` was then the newest
MOVE = "move"  # the games of `stint` were really played at `other_table`
APART = "apart"  # the table continues no other, as of `stint`


@dataclass(frozen=True)
class Decision:
    """A row of `decisions`."""

    id: int
    at: int
    kind: str
    table_id: str
    stint: int
    game: int | None
    other_table: str | None
    reason: str
    undone: bool
    made_by: int | None  # the stint whose restore made it

    @property
    def text(self) -> str:
        if self.kind == OPEN:
            return f"Games before number {self.game:,} of table {self.table_id} are test games"
        if self.kind == CONTINUES:
            return f"Table {self.table_id} continues table {self.other_table}"
        if self.kind == MOVE:
            return f"Stint {self.stint} was played at table {self.other_table}, not {self.table_id}"
        return f"Table {self.table_id} is a table of its own"


def read_decisions(archive: sqlite3.Connection) -> list[Decision]:
    """Oldest first, with those that were undone."""
    rows = archive.execute("SELECT * FROM decisions ORDER BY id")
    return [replace(Decision(*row), undone=bool(row[-2])) for row in rows]


def standing(archive: sqlite3.Connection) -> list[Decision]:
    return [decision for decision in read_decisions(archive) if not decision.undone]


def record(
    archive: sqlite3.Connection,
    kind: str,
    table: str,
    stint: int,
    game: int | None = None,
    other_table: str | None = None,
    restore: Stint | None = None,
) -> Decision:
    """`restore` is the one that calls for it, if it is not made by hand."""
    reason, made_by = "decided by hand", restore and restore.id
    if restore:
        took_over = f"a Pico was restored as table {restore.table_id}"
        reason = took_over if restore.took_over else "the score was set to zero"
    row = (int(time.time()), kind, table, stint, game, other_table, reason, made_by)
    archive.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, ?)", row)
    return read_decisions(archive)[-1]


def undo_made_by(archive: sqlite3.Connection, restore: Stint) -> None:
    archive.execute("UPDATE decisions SET undone = TRUE WHERE made_by = ?", (restore.id,))


def follow_restore(archive: sqlite3.Connection, restore: Stint) -> None:
    """Zeroing a score opens the table, and giving the points back undoes that.

    The rule reads only the log, so that every archive which pulls the table decides alike.
    """
    if restore.zeroes:
        if restore.start.next_game > 1 and not restore.took_over:
            record(
                archive, OPEN, restore.table_id, restore.id, restore.start.next_game, None, restore
            )
        return
    earlier = [
        s for s in read_stints(archive) if s.table_id == restore.table_id and s.id < restore.id
    ]
    given_back = False
    for at, stint in enumerate(earlier):
        if stint.zeroes and not stint.took_over:
            taken, since = stint.replaced, add_up(later.scored for later in earlier[at:])
            given_back |= bool(taken) and restore.start.score in (taken, taken + since)
            if given_back:
                undo_made_by(archive, stint)
