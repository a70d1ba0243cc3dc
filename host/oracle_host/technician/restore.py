"""Puts a score on a table, and with it the history of the Pico that this one replaces."""

import sqlite3

from oracle.store.checkpoint import Checkpoint
from oracle_host.archive import history, intake
from oracle_host.archive.history import Pull
from oracle_host.errors import BadInputError, OracleError
from oracle_host.link import requests, table_id
from oracle_host.link.connection import BusyError, Connection
from oracle_host.link.download import Progress
from oracle_host.link.requests import Status
from oracle_host.technician.pull import pull


def score_text(totals: Checkpoint) -> str:
    return f"Player {totals.player_points:,}, Machine {totals.machine_points:,}"


def plan(
    archive: sqlite3.Connection, status: Status, table: str | None, score: tuple[int, int] | None
) -> Checkpoint:
    """The totals to put on the table: the score given, or the archive's, or a mixture."""
    if not status.installed:
        raise OracleError("The table is not saving. Run `oracle install` first.")
    if status.in_play:
        raise BusyError
    totals = status.totals.copy()
    if table or score is None:
        source = _find_source(archive, status, table)
        if source.table_id != status.table:
            totals = Checkpoint(table_id.stored(source.table_id))
        elif score is None and totals.next_game >= source.next_game:
            raise OracleError(f"This is {status.table} already, and it has lost nothing.")
        totals.player_points, totals.machine_points = source.player_points, source.machine_points
        totals.left_presses, totals.right_presses = source.left_presses, source.right_presses
    if score:
        totals.player_points, totals.machine_points = score
    if furthest := history.furthest_pull(archive, table_id.spelled(totals.table)):
        totals.next_game = max(totals.next_game, furthest.next_game)
    totals.score_lost = False
    return totals


def carry_out(
    link: Connection, archive: sqlite3.Connection, seen: Status, new: Checkpoint, progress: Progress
) -> Status:
    """Pulls before, so that no game is lost, and after, so that the archive has the restore."""
    if seen.totals.next_game > 1:
        pull(link, archive, progress)
    requests.restore(link, seen.totals.next_game, new)
    before = history.last_pulls(archive).get(seen.table)
    if before and new.table != seen.totals.table:
        with archive:
            intake.add_succession(archive, before, table_id.spelled(new.table))
    return pull(link, archive, progress).status


def _find_source(archive: sqlite3.Connection, status: Status, named: str | None) -> Pull:
    """The last good pull of the table that this Pico should be."""
    own = history.furthest_pull(archive, status.table)
    if named:
        table = history.named_table(archive, named)
    elif own and status.totals.next_game < own.next_game:
        table = status.table
    else:
        retired = history.retired_tables(archive)
        pulls = {t: last for t, last in history.last_pulls(archive).items() if t not in retired}
        table = _only_other_table(pulls, status)
    source = history.furthest_pull(archive, table)
    if source is None:
        raise OracleError(f"The archive has no score for {table}. Give --player and --machine.")
    if source.virtual != status.virtual:
        raise BadInputError("A virtual table and a real one cannot take each other's history.")
    return source


def _only_other_table(pulls: dict[str, Pull], status: Status) -> str:
    others = [
        last
        for table, last in pulls.items()
        if table != status.table
        and last.virtual == status.virtual
        and (last.player_points or last.machine_points)
        and not last.score_lost
    ]
    if not others:
        raise BadInputError(
            "The archive holds no other table's score to restore. "
            "Name the old --archive, or give --player and --machine."
        )
    if len(others) > 1:
        listing = ", ".join(
            f"{p.table_id} ({p.player_points:,}:{p.machine_points:,})" for p in others
        )
        raise BadInputError(f"The archive holds several tables: {listing}. Choose with --table.")
    (other,) = others
    if status.table in pulls and other.next_game <= status.totals.next_game:
        raise BadInputError(
            f"This table has a longer history than {other.table_id}, the archive's other one. "
            "To replace it all the same, name that with --table."
        )
    return other.table_id
