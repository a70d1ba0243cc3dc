"""A pull: everything new on the table goes into the archive in one transaction, or nothing does."""

import json
import sqlite3
from dataclasses import dataclass, field, replace
from itertools import pairwise

from oracle_host.archive import filing, games, history
from oracle_host.archive.database import check_soundness, writing
from oracle_host.archive.decisions import Decision, read_decisions
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import save_pull
from oracle_host.archive.stints import Moment
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.link.download import Progress, read_log
from oracle_host.link.requests import Status
from oracle_host.technician import clock


@dataclass(frozen=True)
class PullResult:
    status: Status
    pull: history.Pull
    new_games: int
    missed: list[range]  # game numbers that were overwritten or damaged since the last pull
    clashes: int  # games that came under the number of another
    date_is_sound: bool  # if not, no game was dated by it and the table's clock was left alone
    decisions: list[Decision] = field(default_factory=list)  # made or undone by the log's restores

    @property
    def missed_games(self) -> int:
        return sum(map(len, self.missed))


def pull(
    link: Connection, archive: sqlite3.Connection, progress: Progress, trust_date: bool = False
) -> PullResult:
    """`trust_date` believes the computer's date even if the table and the archive do not."""
    check_soundness(archive)
    log = read_log(link, lambda _, fingerprint: filing.is_filed(archive, fingerprint), progress)
    status, table, crowd = log.status, log.status.table, requests.crowd(link)
    row = _pull_row(status, requests.settings(link), crowd if status.fitted_crowd else b"")
    with writing(archive):
        last, decided = history.last_pulls(archive).get(table), read_decisions(archive)
        clashes = history.count_clashes(archive, table)
        filer = filing.Filer(archive, table)
        for page in log.pages:
            totals = page.head.totals
            end = Moment(totals.next_game, Points(totals.player_points, totals.machine_points))
            filer.add_page(page.head.number, page.fingerprint, page.entries, end)
        stint = filer.finish(log.journal, row.moment)
        if status.fault:
            filing.add_fault(archive, table, status.fault)

        by_its_clock = (game.start for game in reversed(filer.new_games) if game.dated)
        last_known = next(by_its_clock, last.trusted_time if last else None)
        date_is_sound = clock.could_be_now(row.at, None if trust_date else last_known)
        if date_is_sound:
            powered_on = row.at - status.uptime
            games.date_games(archive, table, stint.id, status.first_game_of_boot, powered_on)
        row = replace(row, stint=stint.id, trusted_time=row.at if date_is_sound else last_known)
        save_pull(archive, row)
        history.keep_crowd(archive, crowd)
    if date_is_sound:
        requests.set_clock(link)
    return PullResult(
        status,
        row,
        len(filer.new_games),
        _gaps(archive, table, last.next_to_end if last else 1, status.next_to_end),
        history.count_clashes(archive, table) - clashes,
        date_is_sound,
        [decision for decision in read_decisions(archive) if decision not in decided],
    )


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
