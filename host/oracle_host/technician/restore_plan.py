"""Works out which table a restore is about, and the score that it should show."""

import sqlite3
from dataclasses import dataclass

from oracle.store.checkpoint import Checkpoint
from oracle_host.archive import table_id
from oracle_host.archive.database import rolled_back
from oracle_host.archive.decisions import undo_made_by
from oracle_host.archive.ledger import read_ledger
from oracle_host.archive.points import Points, add_up
from oracle_host.archive.pulls import last_pull
from oracle_host.archive.stints import RESTORE
from oracle_host.archive.tables import ArchivedTable, labels, named_table, read_tables, table_with
from oracle_host.errors import BadInputError, OracleError
from oracle_host.link.requests import Status

# Who played the games that a Pico has of its own.
VISITORS, BENCH = "visitors", "bench"


@dataclass(frozen=True)
class Plan:
    seen: Status
    totals: Checkpoint  # its id is the table's
    joins: ArchivedTable | None = None  # unless the Pico serves that table already
    leaves: ArchivedTable | None = None
    own_games: str | None = None
    going_back: bool = False  # to the table that it left by mistake
    adopts: ArchivedTable | None = None  # its own games, which it left behind when it joined

    @property
    def score(self) -> Points:
        return Points(self.totals.player_points, self.totals.machine_points)


def served_by(archive: sqlite3.Connection, status: Status) -> ArchivedTable | None:
    """None if the Pico has not been pulled, or another has replaced it."""
    last = last_pull(archive, status.pico, status.table)
    table = table_with(archive, last.stint) if last else None
    return table if last and table and table.current.stint.id == last.stint else None


def left_behind(archive: sqlite3.Connection, status: Status) -> ArchivedTable | None:
    """What the Pico played before it first joined a table, unless those were test games."""
    own = (t for t in read_tables(archive) if t.id == status.pico and t.became == status.table)
    return next((t for t in own if _public_points(t) and not t.service[0].stint.took_over), None)


def only_possible_table(
    archive: sqlite3.Connection, status: Status, name: str, may_be_new: bool
) -> str:
    """For a restore that names no table. It refuses wherever it would have to guess."""
    home = served_by(archive, status)
    needs_it = home and (home.logged_as != status.table or read_ledger(archive, home).owed)
    if home and needs_it and not status.totals.score_lost:
        return home.id
    others = [
        table
        for table in read_tables(archive)
        if table.in_use and table.virtual == status.virtual and not table.pull.score_lost
        if status.table not in table.table_ids
    ]
    alike = [table for table in others if not name or table.name == name]
    if len(alike) == 1 and may_be_new:
        return alike[0].id
    if not others:
        raise BadInputError(
            "There is nothing to restore: the archive has no other table, and shows no points lost "
            "by this one. Name the old archive with --archive, or give --player and --machine."
        )
    if may_be_new:
        raise BadInputError(f"Say which table this is, with --table: {labels(others)}.")
    raise BadInputError(
        "Nothing was changed: this Pico has a score of its own, and has lost nothing. If it "
        f"replaces the Pico of {labels(others)}, name that table with --table, and add "
        "`--own-games visitors` to keep this one's games or `--own-games bench` if they were tests."
    )


def plan(
    archive: sqlite3.Connection,
    status: Status,
    name: str | None,
    score: Points | None,
    own_games: str | None,
) -> Plan:
    """The score is the one given, or else what the archive says is due."""
    home, totals = served_by(archive, status), status.totals.copy()
    serves = home.logged_as if home else status.table  # damaged flash can make a Pico forget
    totals.table, totals.score_lost = table_id.stored(serves), False
    table, due, going_back = _find(archive, home, name) if name else (home, Points(), False)
    joins = table if table and not (home and home.id == table.id) else None
    leaves = home if joins else None
    adopts = left_behind(archive, status) if own_games == VISITORS and not joins else None
    if home and adopts:
        due = _due(archive, home) + _public_points(adopts)
    if table and name and table.pull.score_lost and score is None:
        raise OracleError(f"The archive has no score for {name}. Give --player and --machine.")
    if joins:
        _check_can_join(status, joins)
        totals = Checkpoint(table_id.stored(joins.id))
        totals.left_presses, totals.right_presses = (
            joins.pull.left_presses,
            joins.pull.right_presses,
        )
    elif score is None and due.total <= status.score.total and serves == status.table:
        raise OracleError(f"There is nothing to restore: table {status.table} has lost nothing.")
    if leaves and own_games == BENCH and leaves.service[0].stint.took_over and not going_back:
        raise BadInputError(
            f"`--own-games bench` would also leave out the games that table {leaves.id} had "
            "before this Pico took over. Run the command without it."
        )
    if leaves and (going_back or own_games == VISITORS):
        due += _public_points(leaves)
    due = due if score is None else score
    totals.player_points, totals.machine_points = max(0, due.player), max(0, due.machine)
    if table:
        reached = (p.stint.end.next_game for p in table.parts if p.stint.table_id == table.id)
        totals.next_game = max(totals.next_game, *reached, table.pull.next_game)
    return Plan(status, totals, joins, leaves, own_games, going_back, adopts)


def _find(
    archive: sqlite3.Connection, home: ArchivedTable | None, name: str
) -> tuple[ArchivedTable, Points, bool]:
    """The table, the score that it should have, and whether the Pico came from there."""
    arrival = home.service[0].stint if home else None
    if arrival and arrival.cause == RESTORE and arrival.took_over:
        with rolled_back(archive):
            undo_made_by(archive, arrival)
            table = named_table(archive, name)
            if (table.became, table.current.stint.end.score) == (
                arrival.table_id,
                arrival.replaced,
            ):
                return table, _due(archive, table), True
    is_new = home and not (arrival and arrival.took_over) and not read_ledger(archive, home).owed
    table = named_table(archive, name, besides=home.id if home and is_new else "")
    return table, _due(archive, table), False


def _public_points(table: ArchivedTable) -> Points:
    return add_up(part.stint.scored for part in table.service if not part.before_opening)


def _due(archive: sqlite3.Connection, table: ArchivedTable) -> Points:
    ledger = read_ledger(archive, table)
    return ledger.shown + ledger.owed


def _check_can_join(status: Status, table: ArchivedTable) -> None:
    if table.virtual != status.virtual:
        raise BadInputError("A virtual table and a real one cannot take each other's history.")
    if not (status.can_continue or table.id == status.pico):
        raise OracleError("This Pico's firmware is too old for that. Run `oracle install` first.")
