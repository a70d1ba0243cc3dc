"""A pull: everything new on the table goes into the archive in one transaction, or nothing does."""

import json
import sqlite3
from dataclasses import dataclass
from itertools import pairwise

from oracle.store.records import GameRecord, Note
from oracle_host.archive import history, intake
from oracle_host.archive.database import check_soundness
from oracle_host.link import requests
from oracle_host.link.connection import Connection, RefusedError
from oracle_host.link.download import Progress, download
from oracle_host.link.requests import Status


@dataclass(frozen=True)
class PullResult:
    status: Status
    pull: history.Pull
    new_games: int
    missed: list[range]  # game numbers that were overwritten or damaged since the last pull
    clock_refused: bool

    @property
    def missed_games(self) -> int:
        return sum(map(len, self.missed))


def pull(link: Connection, archive: sqlite3.Connection, progress: Progress) -> PullResult:
    check_soundness(archive)
    pulled_up_to = {table: last.next_to_end for table, last in history.last_pulls(archive).items()}

    def wanted(table: str, first: int, stop: int) -> bool:
        may_have_news = stop >= pulled_up_to.get(table, 1)
        return may_have_news or history.count_games(archive, table, first, stop) < stop - first

    copy = download(link, wanted, progress)
    status = copy.status
    row = _pull_row(status, requests.settings(link), requests.crowd(link))
    new_games = 0
    with archive:
        for entry in copy.entries:
            if isinstance(entry, Note):
                intake.add_note(archive, status.table, entry)
            else:
                new_games += intake.add_game(archive, status.table, entry, _started(entry, status))
        if status.fault:
            intake.add_note(archive, status.table, status.fault)
        intake.add_pull(archive, row)
    missed = _gaps(archive, status.table, pulled_up_to.get(status.table, 1), status.next_to_end)
    try:
        requests.set_clock(link)
    except RefusedError:
        return PullResult(status, row, new_games, missed, clock_refused=True)
    return PullResult(status, row, new_games, missed, clock_refused=False)


def _started(game: GameRecord, status: Status) -> int | None:
    if game.dated:
        return game.start
    if game.start and game.number >= status.first_game_of_boot:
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
    )


def _gaps(archive: sqlite3.Connection, table: str, first: int, stop: int) -> list[range]:
    rows = archive.execute(
        "SELECT number FROM games WHERE table_id = ? AND number >= ? AND number < ? ORDER BY 1",
        (table, first, stop),
    )
    numbers = [first - 1, *(number for (number,) in rows), stop]
    return [range(a + 1, b) for a, b in pairwise(numbers) if b > a + 1]
