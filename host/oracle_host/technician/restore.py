"""Puts a score on a table, and with it the history of the Pico that this one replaces."""

import sqlite3
from dataclasses import dataclass, field
from enum import StrEnum

from oracle.store.checkpoint import Checkpoint
from oracle_host.archive import decisions, history, stints
from oracle_host.archive.database import check_soundness, check_writable, supposing, writing
from oracle_host.archive.decisions import Decision
from oracle_host.archive.exhibits import Exhibit, exhibit_of, read_exhibits
from oracle_host.archive.ledger import BY_HAND, read_ledger, read_ledgers
from oracle_host.archive.points import Points
from oracle_host.archive.questions import Question, open_questions
from oracle_host.archive.stints import Stint
from oracle_host.errors import BadInputError, OracleError
from oracle_host.link import requests, table_id
from oracle_host.link.connection import BusyError, Connection, RefusedError
from oracle_host.link.download import Progress
from oracle_host.link.requests import Status
from oracle_host.technician.pull import pull
from oracle_host.technician.settings import copy_settings_from

MOST_POINTS = 999_999_999


class OwnGames(StrEnum):
    """Who played the games that a replacement Pico has of its own."""

    VISITORS = "visitors"
    BENCH = "bench"


@dataclass(frozen=True)
class Proposal:
    """A restore that has not been made yet."""

    seen: Status
    totals: Checkpoint
    own_games: OwnGames | None = None
    drops_points: bool = False  # that the Pico scored under its present id
    labels: dict[str, str] = field(default_factory=dict)  # the archive's tables, by id

    @property
    def changes_id(self) -> bool:
        return self.totals.table != self.seen.totals.table


@dataclass(frozen=True)
class Restored:
    table: str
    player_points: int
    machine_points: int
    decisions: list[Decision]  # made or undone by this restore
    questions: list[Question]


def score_text(totals: Checkpoint) -> str:
    return str(_score(totals))


def propose(
    link: Connection,
    archive: sqlite3.Connection,
    table: str | None,
    score: tuple[int, int] | None,
    own_games: OwnGames | None,
    progress: Progress,
) -> Proposal:
    """Pulls first, so that the archive knows what the table has lost. Changes no table."""
    seen = requests.status(link)
    _check_ready(seen)
    if seen.totals.next_game > 1:
        seen = pull(link, archive, progress).status
    if seen.totals.score_lost and own_games is None:
        own_games = OwnGames.VISITORS  # it is the same table, with a damaged flash
    with supposing(archive):
        if table:
            _undo_succession(archive, seen, history.named_table(archive, table))
        totals = plan(archive, seen, table, score, own_games)
        new_id = table_id.spelled(totals.table)
        going_back = _stint_under_wrong_id(archive, seen, new_id)
    changes_id = new_id != seen.table
    if own_games == OwnGames.BENCH and changes_id and not going_back and _takeover(archive, seen):
        raise BadInputError(
            f"`--own-games bench` would also leave out the games that table {seen.table} had "
            "before this Pico took its id. Run the command without it."
        )
    kept = score or own_games or going_back
    return Proposal(
        seen,
        totals,
        own_games,
        bool(_score(seen.totals)) and not kept,
        {pull.table_id: pull.label for pull in history.last_pulls(archive).values()},
    )


def plan(
    archive: sqlite3.Connection,
    status: Status,
    table: str | None,
    score: tuple[int, int] | None,
    own_games: OwnGames | None = None,
) -> Checkpoint:
    """The totals to put on the table: the score given, or else what the archive says is due."""
    _check_ready(status)
    totals = status.totals.copy()
    if table or score is None:
        source = _find_source(archive, status, table)
        due = _correct_score(archive, source)
        if source.id != status.table:
            totals = Checkpoint(table_id.stored(source.id))
            totals.left_presses = source.pull.left_presses
            totals.right_presses = source.pull.right_presses
            if misplaced := _stint_under_wrong_id(archive, status, source.id):
                due += misplaced.scored
            elif own_games == OwnGames.VISITORS and status.table not in source.table_ids:
                due += _points_from_play(archive, status)
        elif score is None and due.total <= _score(totals).total:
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


def restore(
    link: Connection, archive: sqlite3.Connection, proposal: Proposal, progress: Progress
) -> Restored:
    before = decisions.read_decisions(archive)
    after = carry_out(link, archive, proposal.seen, proposal.totals, progress, proposal.own_games)
    return Restored(
        after.table,
        proposal.totals.player_points,
        proposal.totals.machine_points,
        [decision for decision in decisions.read_decisions(archive) if decision not in before],
        open_questions(archive, read_ledgers(archive)),
    )


def carry_out(
    link: Connection,
    archive: sqlite3.Connection,
    seen: Status,
    new: Checkpoint,
    progress: Progress,
    own_games: OwnGames | None = None,
) -> Status:
    """Pulls before, so that no game is lost, and after, so that the archive has the restore."""
    check_soundness(archive)
    check_writable(archive)
    if seen.totals.next_game > 1:
        pull(link, archive, progress)
    try:
        requests.restore(link, seen.totals.next_game, new)
    except (BusyError, RefusedError):
        raise
    except OracleError as error:
        raise OracleError(f"{error} The score may have been set: run `oracle status`.") from None
    new_id = table_id.spelled(new.table)
    try:
        if new_id != seen.table:
            with writing(archive):
                _record_succession(archive, seen, new, own_games)
            if replaced := history.last_pulls(archive).get(new_id):
                copy_settings_from(link, replaced)
        return pull(link, archive, progress).status
    except (OracleError, sqlite3.Error) as error:
        raise OracleError(
            f"Table {new_id} now shows {score_text(new)}, but the archive has not recorded it "
            f"({str(error).rstrip('.')}). Do not restore again: run `oracle pull`."
        ) from None


def _score(totals: Checkpoint) -> Points:
    return Points(totals.player_points, totals.machine_points)


def _check_ready(status: Status) -> None:
    if not status.installed:
        raise OracleError("The table is not saving. Run `oracle install` first.")
    if status.in_play:
        raise BusyError


def _correct_score(archive: sqlite3.Connection, exhibit: Exhibit) -> Points:
    ledger = read_ledger(archive, exhibit)
    return ledger.shown + ledger.owed


def _points_from_play(archive: sqlite3.Connection, status: Status) -> Points:
    """The Pico's score without points set by hand, which may be a copy of the other table's."""
    if takeover := _takeover(archive, status):
        return takeover.scored
    own = exhibit_of(archive, status.table)
    given = read_ledger(archive, own).total(BY_HAND) if own else Points()
    return _score(status.totals) - given if given.total > 0 else _score(status.totals)


def _own_stint(archive: sqlite3.Connection, status: Status) -> Stint | None:
    """None if this Pico has not been pulled as it now stands."""
    last = history.last_pulls(archive).get(status.table)
    if last is None or (last.next_game, last.score) != (
        status.totals.next_game,
        _score(status.totals),
    ):
        return None
    return next(s for s in stints.read_stints(archive, status.table) if s.id == last.stint)


def _stint_under_wrong_id(archive: sqlite3.Connection, status: Status, table: str) -> Stint | None:
    """The Pico's present stint, if it began with a restore that took it away from `table`."""
    own, home = _own_stint(archive, status), exhibit_of(archive, table)
    left_home = own and home and home.became == status.table
    return own if own and home and left_home and own.replaced == home.pull.score else None


def _takeover(archive: sqlite3.Connection, status: Status) -> Stint | None:
    """The Pico's present stint, if the earlier games of its id were played on another Pico."""
    own, exhibit = _own_stint(archive, status), exhibit_of(archive, status.table)
    return own if exhibit and exhibit.just_taken_over and exhibit.current.stint == own else None


def _undo_succession(archive: sqlite3.Connection, status: Status, table: str) -> None:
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


def _reason(new_id: str) -> str:
    return f"its Pico was restored as table {new_id}"


def _record_succession(
    archive: sqlite3.Connection, seen: Status, new: Checkpoint, own_games: OwnGames | None
) -> None:
    own, new_id = _own_stint(archive, seen), table_id.spelled(new.table)
    if own is None:
        return
    _undo_succession(archive, seen, new_id)
    reason = _reason(new_id)
    corrects_takeover = own_games == OwnGames.VISITORS and _takeover(archive, seen)
    if corrects_takeover or _stint_under_wrong_id(archive, seen, new_id):
        decisions.record(archive, decisions.MOVE, seen.table, own.id, reason, other_table=new_id)
    elif own_games == OwnGames.BENCH:
        decisions.record(archive, decisions.OPEN, seen.table, own.id, reason, own.end.next_game)
    elif own_games == OwnGames.VISITORS or _keeps_own_points(archive, seen, new):
        newest = stints.read_stints(archive)[-1].id
        reason = "its Pico was restored with its own points kept"
        decisions.record(archive, decisions.CONTINUES, new_id, newest, reason, None, seen.table)
    stints.retire(archive, own.id, new_id)


def _keeps_own_points(archive: sqlite3.Connection, seen: Status, new: Checkpoint) -> bool:
    source, own = exhibit_of(archive, table_id.spelled(new.table)), _score(seen.totals)
    return bool(own and source and _score(new) == _correct_score(archive, source) + own)


def _find_source(archive: sqlite3.Connection, status: Status, named: str | None) -> Exhibit:
    """The exhibit whose score this Pico should show."""
    own = exhibit_of(archive, status.table)
    if named:
        source = exhibit_of(archive, history.named_table(archive, named))
    elif (
        own
        and not own.pull.score_lost
        and _correct_score(archive, own).total > _score(status.totals).total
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
