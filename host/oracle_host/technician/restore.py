"""Puts a score on a table, and with it the history of the Pico that this one replaces."""

import sqlite3
from dataclasses import dataclass, field

from oracle.store.checkpoint import Checkpoint
from oracle_host.archive import decisions, history
from oracle_host.archive.database import check_soundness, check_writable, supposing, writing
from oracle_host.archive.decisions import Decision
from oracle_host.archive.ledger import read_ledgers
from oracle_host.archive.questions import Question, open_questions
from oracle_host.errors import BadInputError, OracleError
from oracle_host.link import requests, table_id
from oracle_host.link.connection import BusyError, Connection, RefusedError
from oracle_host.link.download import Progress
from oracle_host.link.requests import Status
from oracle_host.technician.pull import pull
from oracle_host.technician.restore_plan import check_ready, plan
from oracle_host.technician.settings import copy_settings_from
from oracle_host.technician.succession import (
    OwnGames,
    record_succession,
    score_of,
    stint_under_wrong_id,
    takeover_stint,
    undo_succession,
)

MOST_POINTS = 999_999_999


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
    return str(score_of(totals))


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
    check_ready(seen)
    if seen.totals.next_game > 1:
        seen = pull(link, archive, progress).status
    if seen.totals.score_lost and own_games is None:
        own_games = OwnGames.VISITORS  # it is the same table, with a damaged flash
    with supposing(archive):
        if table:
            undo_succession(archive, seen, history.named_table(archive, table))
        totals = plan(archive, seen, table, score, own_games)
        new_id = table_id.spelled(totals.table)
        going_back = stint_under_wrong_id(archive, seen, new_id)
    changes_id = new_id != seen.table
    if (
        own_games == OwnGames.BENCH
        and changes_id
        and not going_back
        and takeover_stint(archive, seen)
    ):
        raise BadInputError(
            f"`--own-games bench` would also leave out the games that table {seen.table} had "
            "before this Pico took its id. Run the command without it."
        )
    kept = score or own_games or going_back
    return Proposal(
        seen,
        totals,
        own_games,
        bool(score_of(seen.totals)) and not kept,
        {pull.table_id: pull.label for pull in history.last_pulls(archive).values()},
    )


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
                record_succession(archive, seen, new, own_games)
            if replaced := history.last_pulls(archive).get(new_id):
                copy_settings_from(link, replaced)
        return pull(link, archive, progress).status
    except (OracleError, sqlite3.Error) as error:
        raise OracleError(
            f"Table {new_id} now shows {score_text(new)}, but the archive has not recorded it "
            f"({str(error).rstrip('.')}). Do not restore again: run `oracle pull`."
        ) from None
