"""Whether to believe the computer's date, and dating the games once it is believed."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from oracle.clock import FIRST_YEAR
from oracle_host.archive.pulls import Pull, read_pulls
from oracle_host.archive.stints import Stint
from oracle_host.link.requests import Status

DAY = 86_400
MOST_DRIFT = 900  # a clock chip drifts by a minute a year, and a wrong time zone is further out
MOST_VIRTUAL_DRIFT = 30 * DAY  # its uptime stops while the computer sleeps, and races in a script
MOST_BEHIND = 3600
MOST_AHEAD = 330 * DAY  # just short of a year, because a wrong year is the usual slip
LONG_CLOSURE = 4 * DAY


@dataclass(frozen=True)
class Reading:
    """What the table knows of the time."""

    time: int | None
    drift: int | None = None  # the most that is harmless. None if `time` is only the last known

    def allows(self, now: float) -> bool:
        ahead = 0 if self.time is None else now - self.time
        within = abs(ahead) <= self.drift if self.drift else -MOST_BEHIND <= ahead <= MOST_AHEAD
        return is_a_date(now) and within


def is_a_date(unix_time: float) -> bool:
    """One that a table's clock can hold."""
    return FIRST_YEAR <= time.gmtime(unix_time).tm_year < 2100


def read_time(status: Status, last: Pull | None, newest_game: int | None = None) -> Reading:
    """From its clock chip; or from its uptime, if it has not restarted since the last pull."""
    if status.time is not None:
        return Reading(status.time, MOST_DRIFT)
    if last and last.powered_on and last.boot == status.boot:
        drift = MOST_VIRTUAL_DRIFT if status.virtual else MOST_DRIFT
        return Reading(last.powered_on + status.uptime, drift)
    return Reading(newest_game or (last.trusted_time if last else None))


def date_games(archive: sqlite3.Connection, stint: Stint, first_game: int, powered_on: int) -> None:
    """Those that a table without a clock has stamped since it was last switched on."""
    archive.execute(
        "UPDATE games SET started = ? + stamp"
        " WHERE table_id = ? AND number >= ? AND stint = ? AND started IS NULL AND stamp > 0",
        (powered_on, stint.table_id, first_game, stint.id),
    )


def correct_dates(
    archive: sqlite3.Connection, stints: list[Stint], status: Status, wrong: Reading
) -> int:
    """Moves the games that a wrong clock has dated, and returns how many.

    If that clock has stopped, its error is unknown, and games dated in the future lose their dates.
    """
    assert wrong.time
    now, ids = int(status.heard_at), [stint.id for stint in stints]
    error, of_the_table = now - wrong.time, f"stint IN ({', '.join(map(str, ids))})"
    began = None  # the pull that set this clock going
    if status.time is not None:
        # Pulls without a `boot` set even a running clock, and a small move leaves no jump to find.
        setting = f"{of_the_table} AND (clock != 'set' OR ? AND boot IS NULL AND at = trusted_time)"
        began = [None, *read_pulls(archive, setting, abs(error) <= LONG_CLOSURE)][-1]
    elif wrong.drift:
        began = read_pulls(archive, f"{of_the_table} AND boot = ?", status.boot)[0]
    games: list[tuple[int, int]] = []
    for stint in stints[ids.index(began.stint) if began else 0 :]:
        first = (
            began and began.stint == stint.id and (began.first_game_of_boot or began.next_to_end)
        )
        games += archive.execute(
            "SELECT rowid, started FROM games WHERE table_id = ? AND stint = ? AND number >= ?"
            " AND started IS NOT NULL ORDER BY number",
            (stint.table_id, stint.id, first or 0),
        )
    right = _before_the_jump([*(started for _, started in games), wrong.time], error)
    changes: Sequence[tuple[int | None, int]]
    if wrong.drift:
        changes = [(started + error, row) for row, started in games[right:]]
        if not right:
            since = f"{of_the_table} AND trusted_time >= ?"
            update = f"UPDATE pulls SET trusted_time = trusted_time + ? WHERE {since}"
            archive.execute(update, (error, (began and began.trusted_time) or 0))
    else:
        future = [(None, row) for row, started in games[right:] if started > now + MOST_BEHIND]
        changes = future if right or len(future) == len(games) else []
    archive.executemany("UPDATE games SET started = ? WHERE rowid = ?", changes)
    archive.execute(
        f"UPDATE pulls SET trusted_time = min(trusted_time, {now}) WHERE {of_the_table}"
    )
    return len(changes)


def _before_the_jump(times: list[int], error: int) -> int:
    """A clock that was right until someone moved it leaves a jump: this many times precede it."""
    steps = list(enumerate((later - earlier for earlier, later in pairwise(times)), 1))
    if error > 0:
        return max((at for at, step in steps if step < -MOST_DRIFT), default=0)
    least = -error - MOST_DRIFT
    return max((at for at, step in steps if step >= least > LONG_CLOSURE), default=0)
