"""Whether each table's score and logs agree."""

import sqlite3
from dataclasses import dataclass

from oracle_host.archive.episodes import Episode, read_episodes
from oracle_host.archive.ledger import OVERWRITTEN, Ledger, read_ledger
from oracle_host.archive.questions import loss_is_in_doubt
from oracle_host.archive.reconcile import Reconciliation, reconciliation
from oracle_host.curator.selection import Table


@dataclass(frozen=True)
class Books:
    table: Table
    balance: Reconciliation
    overwritten: int  # since opening; or damaged, before they were pulled
    faults: int
    ledger: Ledger | None = None
    episodes: tuple[Episode, ...] = ()  # of stuck switches, since opening

    @property
    def loss_in_doubt(self) -> bool:
        return bool(self.ledger and loss_is_in_doubt(self.ledger))


def find_books(archive: sqlite3.Connection, table: Table, ledger: Ledger | None = None) -> Books:
    ledger = ledger or read_ledger(archive, table.exhibit)
    public = [part for part in table.parts if not part.before_opening]
    query = "SELECT count(*) FROM notes WHERE table_id = ? AND kind = 'fault' AND before_game >= ?"
    firsts = {part.stint.table_id: part.first_public_game for part in reversed(public)}
    faults = sum(archive.execute(query, first).fetchone()[0] for first in firsts.items())
    episodes = tuple(each for first in firsts.items() for each in read_episodes(archive, *first))
    return Books(table, reconciliation(ledger), ledger.games(OVERWRITTEN), faults, ledger, episodes)
