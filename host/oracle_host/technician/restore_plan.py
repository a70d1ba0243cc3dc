"""Works out the id and the score that a restore should put on a table."""

import sqlite3

from oracle.store.checkpoint import Checkpoint
from oracle_host.archive import history
from oracle_host.archive.exhibits import Exhibit, exhibit_of, read_exhibits
from oracle_host.archive.ledger import BY_HAND, read_ledger
from oracle_host.archive.points import Points
from oracle_host.errors import BadInputError, OracleError
from oracle_host.link import table_id
from oracle_host.link.connection import BusyError
from oracle_host.link.requests import Status
from oracle_host.technician.succession import (
    OwnGames,
    correct_score,
    score_of,
    stint_under_wrong_id,
    takeover_stint,
)


def plan(
    archive: sqlite3.Connection,
    status: Status,
    table: str | None,
    score: tuple[int, int] | None,
    own_games: OwnGames | None = None,
) -> Checkpoint:
    """The totals to put on the table: the score given, or else what the archive says is due."""
    check_ready(status)
    totals = status.totals.copy()
    if table or score is None:
        source = _find_source(archive, status, table)
        due = correct_score(archive, source)
        if source.id != status.table:
            totals = Checkpoint(table_id.stored(source.id))
            totals.left_presses = source.pull.left_presses
            totals.right_presses = source.pull.right_presses
            if misplaced := stint_under_wrong_id(archive, status, source.id):
                due += misplaced.scored
            elif own_games == OwnGames.VISITORS and status.table not in source.table_ids:
                due += _points_from_play(archive, status)
        elif score is None and due.total <= score_of(totals).total:
            raise OracleError(
                f"There is nothing to restore: this is table {status.table} already, "
                "and it has lost nothing."
            )
        totals.player_points, totals.machine_points = max(0, due.player), max(0, due.machine)
    if score:
        totals.player_points, totals.machine_points = score
    if furthest := history.furthest_pull(archive, table_id.spelled(totals.table)):
        totals.next_game = max(totals.next_game, furthest.next_game)
    totals.score_lost = False
    return totals


def check_ready(status: Status) -> None:
    if not status.installed:
        raise OracleError("The table is not saving. Run `oracle install` first.")
    if status.in_play:
        raise BusyError


def _points_from_play(archive: sqlite3.Connection, status: Status) -> Points:
    """The Pico's score without points set by hand, which may be a copy of the other table's."""
    if takeover := takeover_stint(archive, status):
        return takeover.scored
    own = exhibit_of(archive, status.table)
    given = read_ledger(archive, own).total(BY_HAND) if own else Points()
    return score_of(status.totals) - given if given.total > 0 else score_of(status.totals)


def _find_source(archive: sqlite3.Connection, status: Status, named: str | None) -> Exhibit:
    """The exhibit whose score this Pico should show."""
    own = exhibit_of(archive, status.table)
    if named:
        source = exhibit_of(archive, history.named_table(archive, named))
    elif (
        own
        and not own.pull.score_lost
        and correct_score(archive, own).total > score_of(status.totals).total
    ):
        source = own
    else:
        source = _only_other_table(read_exhibits(archive), status)
    if source is None or source.pull.score_lost:
        raise OracleError(f"The archive has no score for {named}. Give --player and --machine.")
    if source.pull.virtual != status.virtual:
        raise BadInputError("A virtual table and a real one cannot take each other's history.")
    return source


def _only_other_table(exhibits: list[Exhibit], status: Status) -> Exhibit:
    others = [
        each
        for each in exhibits
        if status.table not in each.table_ids and not each.became
        if each.pull.virtual == status.virtual and each.pull.score and not each.pull.score_lost
    ]
    if not others:
        raise BadInputError(
            "There is nothing to restore: the archive has no other table's score, and shows no "
            "points lost by this one. Name the old archive with --archive, or give the score with "
            "--player and --machine."
        )
    if len(others) > 1:
        listing = "; ".join(f"{each.pull.label} with {each.pull.score}" for each in others)
        raise BadInputError(f"The archive holds several tables: {listing}. Choose with --table.")
    return others[0]
