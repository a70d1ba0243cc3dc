"""What needs a technician's attention, each as a cause and a cure."""

import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from oracle.store import page, records
from oracle_host.archive.ledger import read_ledger
from oracle_host.archive.notes import SWITCHES, count_faults
from oracle_host.archive.pulls import Pull, last_pull, read_pulls
from oracle_host.archive.tables import table_with
from oracle_host.link.requests import Status
from oracle_host.technician.dates import DAY, Reading

WARN_BELOW_GAMES = 3000  # ten days at 300 a day
SILENT_AFTER_PRESSES = 500
IDLE_AFTER_DAYS = 14
CLOCK_MISSED_FOR_DAYS = 90


@dataclass(frozen=True)
class Problem:
    code: str
    message: str


@dataclass(frozen=True)
class Health:
    unpulled_games: int
    overwritten_games: int  # of the unpulled
    games_until_overwrite: int  # at least
    problems: list[Problem]


def examine(
    status: Status, settings: Mapping[str, str], archive: sqlite3.Connection | None
) -> Health:
    last = last_pull(archive, status.pico, status.table) if archive else None
    first_here = 1 if status.pico == status.table else status.oldest_game or status.next_to_end
    first_unpulled = last.next_to_end if last else first_here
    oldest = status.oldest_game or first_unpulled
    # To be safe, count each slot as half full, which is the least that a finished page holds.
    a_slot = page.CAPACITY // 2 // records.game_size(int(settings["GAME_LENGTH"]))
    until_overwrite = max(0, (status.spare_slots - 2) * a_slot + max(0, first_unpulled - oldest))
    overwritten = max(0, oldest - first_unpulled)
    problems = [
        *_storage(status),
        *_log(status, overwritten, until_overwrite),
        *_switches(status),
        *_set_up(status),
        *(lacking_setup(last) if last else ()),
        *_faults(status, archive, last),
        *(_against_history(status, archive, last) if archive and last else ()),
    ]
    unpulled = max(0, status.next_to_end - first_unpulled)
    return Health(unpulled, overwritten, until_overwrite, problems)


def lacking_setup(pull: Pull) -> Iterator[Problem]:
    if pull.lacking:
        names = {"words": "languages", "crowd": "crowd table"}
        lacking = ", ".join(names.get(key, key) for key in pull.lacking.split())
        message = f"This Pico lacks some of what the table had before it: {lacking}."
        yield Problem("setup_incomplete", message + " Run `oracle install`, which puts it back.")


def _storage(status: Status) -> Iterator[Problem]:
    replace = "Pull now, then replace the Pico."
    if not status.installed:
        yield Problem("not_installed", "The table is not saving. Run `oracle install`.")
    elif status.journal_worn or status.log_failing:
        part = (
            "games are not being logged"
            if status.log_failing
            else "a power cut loses the game in play"
        )
        yield Problem("flash_worn", f"The flash is worn out: {part}. {replace}")
    elif status.damaged_slots:
        yield Problem(
            "slots_damaged",
            f"Log slots are damaged ({status.damaged_slots}). Pull now. They are rewritten as "
            "games are played; if this stays, replace the Pico.",
        )
    if status.totals.score_lost:
        yield Problem("score_lost", "The stored score could not be read. Run `oracle restore`.")


def _log(status: Status, overwritten: int, until_overwrite: int) -> Iterator[Problem]:
    if overwritten:
        message = f"The log has overwritten {overwritten:,} of its games before they were pulled."
        yield Problem("games_overwritten", message + " Pull more often.")
    elif status.installed and until_overwrite < WARN_BELOW_GAMES:
        message = f"The log may overwrite unpulled games after {until_overwrite:,} more games."
        yield Problem("log_nearly_full", message + " Run `oracle pull`.")


def _switches(status: Status) -> Iterator[Problem]:
    for name, stuck in zip(SWITCHES, status.stuck, strict=True):
        if stuck:
            message = f"The {name} button is stuck or chattering, and is being ignored."
            yield Problem(f"{name}_stuck", message + " Free it or replace its switch.")
    for name, noisy in zip(SWITCHES, status.noisy, strict=True):
        if noisy:
            message = f"The {name} button's wire is picking up glitches. Its presses still count."
            yield Problem(f"{name}_noisy", message + " Check its plug, and its lead for damage.")
    streak = status.totals.streak
    if abs(streak) >= SILENT_AFTER_PRESSES:
        silent = "left" if streak > 0 else "right"
        message = f"None of the last {abs(streak):,} presses came from the {silent} button."
        yield Problem(f"{silent}_silent", message + " Try it, and check its plug and switch.")


def _set_up(status: Status) -> Iterator[Problem]:
    if status.bad_settings:
        message = f"Bad settings fell back to their defaults: {', '.join(status.bad_settings)}."
        yield Problem("bad_settings", message + " Correct them with `oracle install --settings`.")
    if status.clock == "unset":
        message = "The clock is not set, so games are undated. `oracle pull` sets it;"
        yield Problem("clock_unset", message + " if this recurs, replace its battery.")
    elif status.clock == "failed":
        yield Problem("clock_failed", "The clock has stopped answering. Check its plug.")


def _faults(
    status: Status, archive: sqlite3.Connection | None, last: Pull | None
) -> Iterator[Problem]:
    """A fault needs attention until a pull has followed it."""
    text, noted = "", status.fault
    if status.restarted_by and not (last and last.at + 2 >= status.heard_at - status.uptime):
        text = status.restarted_by
    elif noted and not (archive and _is_noted(archive, status.table, noted.number)):
        text = noted.data.decode(errors="replace")
    if text:
        advice = "A pull records it. If it recurs, install again, then replace the Pico."
        yield Problem("fault", f"The table had a fault ({text}). {advice}")


def _is_noted(archive: sqlite3.Connection, table: str, before_game: int) -> bool:
    return count_faults(archive, table, before_game) > count_faults(archive, table, before_game + 1)


def _against_history(status: Status, archive: sqlite3.Connection, last: Pull) -> Iterator[Problem]:
    table = table_with(archive, last.stint)
    if table is None or table.current.stint.pico != status.pico:
        message = f"Another Pico has replaced this one in table {status.table}. If this one should"
        yield Problem(
            "replaced", f"{message} serve it, run `oracle restore --table {status.table}`."
        )
        return
    if table.logged_as != status.table:
        message = f"Damaged flash has made this Pico forget that it serves table {table.label}."
        yield Problem("table_forgotten", message + " Run `oracle restore`.")
    ledger = read_ledger(archive, table)
    idle = "pico = ? AND next_to_end = ? AND at = trusted_time"
    idle_since = [*read_pulls(archive, idle, status.pico, last.next_to_end), last][0].at
    now = status.heard_at if Reading(last.trusted_time).allows(status.heard_at) else idle_since
    idle_days, owed = int(now - idle_since) // DAY, 0 if table.became else ledger.owed.total
    if status.next_to_end < last.next_to_end:
        message = "The table is behind where it was at the last pull, so it has lost points."
        yield Problem("score_behind", message + " Run `oracle restore`.")
    elif owed and ledger.doubtful:
        message = f"The table is short of {owed:,} points, which another Pico with its id"
        yield Problem("score_behind", message + " scored. Answer `oracle decide list` first.")
    elif owed:
        message = f"The table has lost {owed:,} points. `oracle restore` gives them back,"
        yield Problem("score_behind", message + " and keeps those played since.")
    elif status.totals.next_game == last.next_game and idle_days >= IDLE_AFTER_DAYS:
        yield Problem("no_games", f"Nobody has played for {idle_days} days. Try both buttons.")
    had_clock = "table_id = ? AND at >= ? AND clock != 'absent'"
    lately = status.heard_at - CLOCK_MISSED_FOR_DAYS * DAY
    if status.clock == "absent" and read_pulls(archive, had_clock, status.table, lately):
        yield Problem("clock_failed", "The clock that this table had is gone. Check its plug.")
