"""Sets a Pico's score, and tells it which table it continues."""

import sqlite3
from dataclasses import dataclass, replace

from oracle_host.archive import decisions
from oracle_host.archive.database import Progress, check_soundness, check_writable, writing
from oracle_host.archive.decide import continues, review
from oracle_host.archive.decisions import Decision
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import last_pull
from oracle_host.archive.questions import Question
from oracle_host.archive.stints import Stint, save_stint
from oracle_host.archive.tables import read_tables
from oracle_host.errors import BadInputError, OracleError
from oracle_host.link import requests
from oracle_host.link.connection import BusyError, Connection, RefusedError
from oracle_host.link.requests import Status
from oracle_host.technician import restore_plan
from oracle_host.technician.health import Problem, lacking_setup
from oracle_host.technician.pull import pull
from oracle_host.technician.restore_plan import BENCH, VISITORS, Plan
from oracle_host.technician.settings import copy_settings_from

MOST_POINTS = 999_999_999


@dataclass(frozen=True)
class Restored:
    table: str
    player_points: int
    machine_points: int
    decisions: list[Decision]  # made or undone by this restore
    questions: list[Question]
    problems: list[Problem]  # what the Pico still lacks


def propose(
    link: Connection,
    archive: sqlite3.Connection,
    table: str | None,
    score: Points | None,
    own_games: str | None,
    progress: Progress,
) -> Plan:
    """Pulls first, so that no game is lost and the archive knows of any loss. Changes no table."""
    seen = requests.status(link)
    if not seen.installed:
        raise OracleError("The table is not saving. Run `oracle install` first.")
    if seen.in_play:
        raise BusyError
    own_games = own_games or (VISITORS if seen.totals.score_lost else None)
    last = last_pull(archive, seen.pico, seen.table)
    # A Pico that is new to the archive stays out of it, unless the restore can go ahead.
    if known := seen.table != seen.pico or bool(last and (last.next_game > 1 or last.score)):
        seen = pull(link, archive, progress).status
        _check_not_replaced(archive, seen, table)
    adopts = own_games == VISITORS and restore_plan.left_behind(archive, seen)
    if table is None and score is None and not adopts:
        may_be_new = seen.totals.score_lost or seen.blank or bool(own_games and not known)
        name = requests.settings(link).get("NAME", "")
        table = restore_plan.only_possible_table(archive, seen, name, may_be_new)
    if not (known or seen.blank):
        seen = pull(link, archive, progress).status
    _check_not_replaced(archive, seen, table)
    return restore_plan.plan(archive, seen, table, score, own_games)


def restore(
    link: Connection,
    archive: sqlite3.Connection,
    plan: Plan,
    progress: Progress,
    just_installed: bool = False,
) -> Restored:
    """Pulls afterwards, which is how the archive learns of it."""
    check_soundness(archive)
    check_writable(archive)
    before = decisions.read_decisions(archive)
    if plan.adopts:
        continues(archive, plan.seen.table, plan.adopts.id)
    try:
        requests.restore(link, plan.seen.next_to_end, plan.totals)
    except (BusyError, RefusedError):
        raise
    except OracleError as error:
        raise OracleError(f"{error} The score may have been set: run `oracle status`.") from None
    try:
        if plan.joins and not just_installed:
            copy_settings_from(link, plan.joins.pull)
        after = pull(link, archive, progress, just_installed=just_installed)
        if plan.joins:
            with writing(archive):
                _record_takeover(archive, plan, replace(after.stint, took_over=True))
    except (OracleError, sqlite3.Error) as error:
        raise OracleError(
            f"The table now shows {plan.score}, but the archive has not recorded it "
            f"({str(error).rstrip('.')}). Do not restore again: run `oracle pull`."
        ) from None
    found = review(archive)
    changed = [decision for decision in found.decisions if decision not in before]
    score, problems = plan.score, list(lacking_setup(after.pull))
    return Restored(
        after.status.table, score.player, score.machine, changed, found.questions, problems
    )


def after_install(
    link: Connection, archive: sqlite3.Connection, table: str | None, progress: Progress
) -> Restored | None:
    """Records the Pico's setup as its table's. A blank Pico continues `table`, if one is named."""
    seen = requests.status(link)
    if table and seen.blank:
        plan = restore_plan.plan(archive, seen, table, None, None)
        return restore(link, archive, plan, progress, just_installed=True)
    pull(link, archive, progress, just_installed=True)
    return None


def _check_not_replaced(archive: sqlite3.Connection, seen: Status, named: str | None) -> None:
    archived = any(seen.table in table.table_ids for table in read_tables(archive))
    if archived and not (named or restore_plan.served_by(archive, seen)):
        raise BadInputError(
            f"Another Pico has replaced this one in table {seen.table}. To put this one into "
            "service, name a table with --table."
        )


def _record_takeover(archive: sqlite3.Connection, plan: Plan, stint: Stint) -> None:
    """The log does not show that a Pico has come back to its table, nor who played its games."""
    save_stint(archive, stint)
    if not plan.leaves:
        return
    left, table, own = plan.leaves.id, stint.table_id, [p.stint for p in plan.leaves.service]
    if plan.going_back:
        decisions.undo_made_by(archive, own[0])
    if not any(each.games for each in own) and len(own) == 1:
        return
    if plan.going_back or (plan.own_games == VISITORS and own[0].took_over):
        for each in own:
            decisions.record(archive, decisions.MOVE, left, each.id, None, table, stint)
    elif plan.own_games == VISITORS:
        decisions.record(archive, decisions.CONTINUES, table, stint.id, None, left, stint)
    elif plan.own_games == BENCH:
        last = own[-1]
        decisions.record(archive, decisions.OPEN, left, last.id, last.end.next_game, None, stint)
