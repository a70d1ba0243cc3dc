"""Whose games a Pico holds, and what the archive records when it takes another table's id."""

import sqlite3
from enum import StrEnum

from oracle.store.checkpoint import Checkpoint
from oracle_host.archive import decisions, history, stints
from oracle_host.archive.exhibits import Exhibit, exhibit_of
from oracle_host.archive.ledger import read_ledger
from oracle_host.archive.points import Points
from oracle_host.archive.stints import Stint
from oracle_host.link import table_id
from oracle_host.link.requests import Status


class OwnGames(StrEnum):
    """Who played the games that a replacement Pico has of its own."""

    VISITORS = "visitors"
    BENCH = "bench"


def score_of(totals: Checkpoint) -> Points:
    return Points(totals.player_points, totals.machine_points)


def correct_score(archive: sqlite3.Connection, exhibit: Exhibit) -> Points:
    ledger = read_ledger(archive, exhibit)
    return ledger.shown + ledger.owed


def stint_under_wrong_id(archive: sqlite3.Connection, status: Status, table: str) -> Stint | None:
    """The Pico's present stint, if it began with a restore that took it away from `table`."""
    own, home = _own_stint(archive, status), exhibit_of(archive, table)
    left_home = own and home and home.became == status.table
    return own if own and home and left_home and own.replaced == home.pull.score else None


def takeover_stint(archive: sqlite3.Connection, status: Status) -> Stint | None:
    """The Pico's present stint, if the earlier games of its id were played on another Pico."""
    own, exhibit = _own_stint(archive, status), exhibit_of(archive, status.table)
    return own if exhibit and exhibit.just_taken_over and exhibit.current.stint == own else None


def undo_succession(archive: sqlite3.Connection, status: Status, table: str) -> None:
    """If the Pico is going back to `table`, undoes what was decided because it left."""
    own = _own_stint(archive, status)
    left = [
        stint.id
        for stint in stints.read_stints(archive, table)
        if own and (stint.became, stint.end.score) == (status.table, own.replaced)
    ]
    for each in decisions.standing(archive) if left else ():
        joined = (each.kind, each.table_id, each.other_table)
        if joined == (decisions.CONTINUES, status.table, table) or (
            each.stint in left
            and (each.other_table == status.table or each.reason == _reason(status.table))
        ):
            decisions.set_undone(archive, each.id)


def record_succession(
    archive: sqlite3.Connection, seen: Status, new: Checkpoint, own_games: OwnGames | None
) -> None:
    own, new_id = _own_stint(archive, seen), table_id.spelled(new.table)
    if own is None:
        return
    undo_succession(archive, seen, new_id)
    reason = _reason(new_id)
    corrects_takeover = own_games == OwnGames.VISITORS and takeover_stint(archive, seen)
    if corrects_takeover or stint_under_wrong_id(archive, seen, new_id):
        decisions.record(archive, decisions.MOVE, seen.table, own.id, reason, other_table=new_id)
    elif own_games == OwnGames.BENCH:
        decisions.record(archive, decisions.OPEN, seen.table, own.id, reason, own.end.next_game)
    elif own_games == OwnGames.VISITORS or _keeps_own_points(archive, seen, new):
        newest = stints.read_stints(archive)[-1].id
        reason = "its Pico was restored with its own points kept"
        decisions.record(archive, decisions.CONTINUES, new_id, newest, reason, None, seen.table)
    stints.retire(archive, own.id, new_id)


def _own_stint(archive: sqlite3.Connection, status: Status) -> Stint | None:
    """None if this Pico has not been pulled as it now stands."""
    last = history.last_pulls(archive).get(status.table)
    if last is None or (last.next_game, last.score) != (
        status.totals.next_game,
        score_of(status.totals),
    ):
        return None
    return next(s for s in stints.read_stints(archive, status.table) if s.id == last.stint)


def _reason(new_id: str) -> str:
    return f"its Pico was restored as table {new_id}"


def _keeps_own_points(archive: sqlite3.Connection, seen: Status, new: Checkpoint) -> bool:
    source, own = exhibit_of(archive, table_id.spelled(new.table)), score_of(seen.totals)
    return bool(own and source and score_of(new) == correct_score(archive, source) + own)
