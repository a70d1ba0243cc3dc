"""A pull: everything new on the table goes into the archive in one transaction, or nothing does."""

import json
import sqlite3
import time
from dataclasses import dataclass
from itertools import pairwise

from oracle.clock import FIRST_YEAR
from oracle.store.records import GameRecord, Note
from oracle_host.archive import history, intake
from oracle_host.archive.database import check_soundness
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.link.download import Progress, download
from oracle_host.link.requests import Status

_CLOCKS_DISAGREE_SECONDS = 3600


@dataclass(frozen=True)
class PullResult:
    status: Status
    pull: history.Pull
    new_games: int
    missed: list[range]  # game numbers that were overwritten or damaged since the last pull
    clashes: int  # games that came under the number of another
    date_is_sound: bool  # if not, no game was dated by it and the table's clock was left alone

    @property
    def missed_games(self) -> int:
        return sum(map(len, self.missed))


def pull(link: Connection, archive: sqlite3.Connection, progress: Progress) -> PullResult:
    check_soundness(archive)
    earlier = history.last_pulls(archive)
    pulled_up_to = {table: last.next_to_end for table, last in earlier.items()}

    def wanted(table: str, first: int, stop: int) -> bool:
        may_have_news = stop >= pulled_up_to.get(table, 1)
        return may_have_news or history.count_games(archive, table, first, stop) < stop - first

    copy = download(link, wanted, progress)
    status, crowd = copy.status, requests.crowd(link)
    row = _pull_row(status, requests.settings(link), crowd if status.fitted_crowd else b"")
    date_is_sound = _could_be_now(status.heard_at, earlier.get(status.table))
    new_games, clashes = 0, history.count_clashes(archive, status.table)
    with archive:
        for entry in copy.entries:
            if isinstance(entry, Note):
                intake.add_note(archive, status.table, entry)
            else:
                started = _started(entry, status, date_is_sound)
                new_games += intake.add_game(archive, status.table, entry, started)
        if status.fault:
            intake.add_note(archive, status.table, status.fault)
        intake.add_pull(archive, row)
        history.keep_crowd(archive, crowd)
    if date_is_sound:
        requests.set_clock(link)
    clashes = history.count_clashes(archive, status.table) - clashes
    missed = _gaps(archive, status.table, pulled_up_to.get(status.table, 1), status.next_to_end)
    return PullResult(status, row, new_games, missed, clashes, date_is_sound)


def _could_be_now(computers_time: float, last: history.Pull | None) -> bool:
    went_back = last is not None and computers_time < last.at - _CLOCKS_DISAGREE_SECONDS
    return FIRST_YEAR <= time.gmtime(computers_time).tm_year < 2100 and not went_back


def _started(game: GameRecord, status: Status, date_is_sound: bool) -> int | None:
    if game.dated:
        return game.start
    if date_is_sound and game.start and game.number >= status.first_game_of_boot:
        return int(status.heard_at) - status.uptime + game.start
    return None


def _pull_row(status: Status, settings: dict[str, str], crowd: bytes) -> history.Pull:
    totals = status.totals
    in_play_player, in_play_machine = status.in_play or (0, 0)
    return history.Pull(
        table_id=status.table,
        virtual=status.virtual,
        at=int(status.heard_at),
        firmware=status.firmware,
        player_points=totals.player_points,
        machine_points=totals.machine_points,
        in_play_player=in_play_player,
        in_play_machine=in_play_machine,
        score_lost=totals.score_lost,
        next_to_end=status.next_to_end,
        left_presses=totals.left_presses,
        right_presses=totals.right_presses,
        settings=json.dumps(settings, sort_keys=True),
        crowd=crowd,
        clock=status.clock,
    )


def _gaps(archive: sqlite3.Connection, table: str, first: int, stop: int) -> list[range]:
    rows = archive.execute(
        "SELECT number FROM games WHERE table_id = ? AND number >= ? AND number < ? ORDER BY 1",
        (table, first, stop),
    )
    numbers = [first - 1, *(number for (number,) in rows), stop]
    return [range(a + 1, b) for a, b in pairwise(numbers) if b > a + 1]
