"""What people have decided about the facts: which games go together, and which are bench games.

A decision changes no game and no score, so any of them can be undone.
"""

import sqlite3
import time
from dataclasses import dataclass, replace

from oracle_host.archive.points import add_up
from oracle_host.archive.stints import Stint, read_stints

OPEN = "open"  # the table's games before `game` of `stint` are bench games
CONTINUES = "continues"  # the table carries on from `other_table`; `stint` was then the newest
MOVE = "move"  # the games of `stint` were really played at `other_table`
APART = "apart"  # the table is an exhibit of its own, as of `stint`

ZEROED = "the score was set to zero"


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

    @property
    def text(self) -> str:
        if self.kind == OPEN:
            return f"Games before number {self.game:,} of table {self.table_id} are bench games"
        if self.kind == CONTINUES:
            return f"Table {self.table_id} continues table {self.other_table}"
        if self.kind == MOVE:
            return f"Stint {self.stint} was played at table {self.other_table}, not {self.table_id}"
        return f"Table {self.table_id} is an exhibit of its own"


def read_decisions(archive: sqlite3.Connection) -> list[Decision]:
    """Oldest first, with those that were undone."""
    rows = archive.execute("SELECT * FROM decisions ORDER BY id")
    return [replace(Decision(*row), undone=bool(row[-1])) for row in rows]


def standing(archive: sqlite3.Connection) -> list[Decision]:
    return [decision for decision in read_decisions(archive) if not decision.undone]


def record(
    archive: sqlite3.Connection,
    kind: str,
    table: str,
    stint: int,
    reason: str,
    game: int | None = None,
    other_table: str | None = None,
) -> Decision:
    row = (int(time.time()), kind, table, stint, game, other_table, reason)
    archive.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)", row)
    return read_decisions(archive)[-1]


def set_undone(archive: sqlite3.Connection, decision: int) -> None:
    archive.execute("UPDATE decisions SET undone = TRUE WHERE id = ?", (decision,))


def follow_restore(archive: sqlite3.Connection, restore: Stint) -> None:
    """Zeroing a score opens the table, and giving the points back undoes that.

    The rule reads only the log, so that every archive which pulls the table decides alike.
    """
    if not restore.start.score:
        if restore.start.next_game > 1:
            record(archive, OPEN, restore.table_id, restore.id, ZEROED, restore.start.next_game)
        return
    earlier = {s.id: s for s in read_stints(archive, restore.table_id) if s.id < restore.id}
    given_back = False
    for zeroing in standing(archive):
        if zeroing.reason == ZEROED and zeroing.stint in earlier:
            taken = earlier[zeroing.stint].replaced
            since = add_up(s.scored for s in earlier.values() if s.id >= zeroing.stint)
            given_back |= bool(taken) and restore.start.score in (taken, taken + since)
            if given_back:
                set_undone(archive, zeroing.id)
