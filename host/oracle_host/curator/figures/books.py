"""Whether each table's score and logs agree."""

import sqlite3
from dataclasses import dataclass

from oracle_host.archive import history
from oracle_host.archive.reconcile import Reconciliation, reconcile
from oracle_host.curator.selection import Table


@dataclass(frozen=True)
class Books:
    table: Table
    balance: Reconciliation
    overwritten: int  # since opening; or damaged, before they were pulled
    faults: int


def find_books(archive: sqlite3.Connection, table: Table) -> Books:
    first, stop = table.opening_game, table.pull.next_to_end
    overwritten = max(0, stop - first) - history.count_games(archive, table.id, first, stop)
    (faults,) = archive.execute(
        "SELECT count(*) FROM notes WHERE table_id = ? AND kind = 'fault' AND before_game >= ?",
        (table.id, first),
    ).fetchone()
    return Books(table, reconcile(archive, table.pull), overwritten, faults)
