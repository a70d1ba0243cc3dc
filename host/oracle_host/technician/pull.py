"""A pull: everything new on the table goes into the archive in one transaction, or nothing does."""

import json
import sqlite3
from dataclasses import dataclass, replace
from itertools import pairwise

from oracle_host.archive import filing
from oracle_host.archive.crowds import keep_crowd
from oracle_host.archive.database import Progress, check_soundness, writing
from oracle_host.archive.decisions import Decision, read_decisions
from oracle_host.archive.notes import add_note
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import Pull, last_pull, save_pull
from oracle_host.archive.setups import Setup, inherit
from oracle_host.archive.stints import Moment, Stint
from oracle_host.archive.tables import table_with
from oracle_host.link import requests
from oracle_host.link.connection import BusyError, Connection
from oracle_host.link.download import read_log
from oracle_host.link.requests import Status
from oracle_host.technician import dates


@dataclass(frozen=True)
class PullResult:
    status: Status
    pull: Pull
    stint: Stint
    is_first: bool  # of this Pico, as this table, into this archive
    new_games: int
    missed: list[range]  # game numbers that were overwritten or damaged since the last pull
    repeats: int  # games that came under the number of another
    date_is_sound: bool  # if not, no game was dated by it and the table's clock was left alone
    redated: int  # games that a wrong clock had dated
    decisions: list[Decision]  # made or undone by the log's restores

    @property
    def setup(self) -> Setup:
        return Setup.at(self.pull)


def pull(
    link: Connection,
    archive: sqlite3.Connection,
    progress: Progress,
    trust_date: bool = False,
    just_installed: bool = False,
) -> PullResult:
    """`trust_date` believes the computer's date even if the table and the archive do not.

    With `just_installed`, the Pico's setup is as it is meant to be, whatever the table had before.
    """
    check_soundness(archive)
    log = read_log(link, lambda _, fingerprint: filing.is_filed(archive, fingerprint), progress)
    status, crowd = log.status, requests.crowd(link)
    row = _pull_row(link, status, crowd)
    with writing(archive):
        last, decided = last_pull(archive, status.pico, status.table), read_decisions(archive)
        keep_crowd(archive, crowd)
        filer = filing.Filer(archive, status.pico)
        for page in log.pages:
            totals = page.head.totals
            end = Moment(totals.next_game, Points(totals.player_points, totals.machine_points))
            filer.add_page(page.head.number, page.fingerprint, page.entries, end)
        stint = filer.finish(log.journal, row.moment)
        if status.fault:
            add_note(archive, stint.table_id, status.fault)
        table = table_with(archive, stint.id)
        if table and table.current.stint.id == stint.id and not just_installed:
            row = inherit(row, table.pull)

        by_its_clock = (game.start for game in reversed(filer.new_games) if game.dated)
        before = last or (table.pull if table else None)
        reading, redated = dates.read_time(status, before, next(by_its_clock, None)), 0
        date_is_sound = reading.allows(row.at) or (trust_date and dates.is_a_date(row.at))
        if date_is_sound and not reading.allows(row.at):
            stints = [part.stint for part in table.parts] if table else [stint]
            redated = dates.correct_dates(archive, stints, status, reading)
            if status.time is not None:
                _move_clock(link, status)
        now = row.at if date_is_sound else reading.time
        if now and (date_is_sound or reading.drift):
            dates.date_games(archive, stint, status.first_game_of_boot, now - status.uptime)
            row = replace(row, powered_on=now - status.uptime)
        row = replace(row, stint=stint.id, trusted_time=now)
        save_pull(archive, row)
    # Firmware before 2.0 does not say what its running clock reads, so the move could be far.
    if date_is_sound and (trust_date or status.time or status.clock != "set"):
        requests.set_clock(link)
    first = 1 if status.pico == status.table else stint.start.next_game
    return PullResult(
        status,
        row,
        stint,
        last is None,
        len(filer.new_games),
        _gaps(archive, stint.table_id, last.next_to_end if last else first, row),
        filer.repeats,
        date_is_sound,
        redated,
        [decision for decision in read_decisions(archive) if decision not in decided],
    )


def _move_clock(link: Connection, pulled: Status) -> None:
    """With the corrections or not at all. A game still on the table would keep its wrong date."""
    if requests.status(link).totals.next_game != pulled.next_to_end:
        raise BusyError
    requests.set_clock(link)


def _pull_row(link: Connection, status: Status, crowd: bytes) -> Pull:
    totals = status.totals
    in_play_player, in_play_machine = status.in_play or (0, 0)
    return Pull(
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
        settings=json.dumps(requests.settings(link), sort_keys=True),
        crowd=crowd if status.fitted_crowd else b"",
        clock=status.clock,
        pico=status.pico,
        words=requests.words(link),
        boot=status.boot,
        first_game_of_boot=status.first_game_of_boot,
    )


def _gaps(archive: sqlite3.Connection, table: str, first: int, pull: Pull) -> list[range]:
    rows = archive.execute(
        "SELECT number FROM games WHERE table_id = ? AND number >= ? AND number < ? ORDER BY 1",
        (table, first, pull.next_to_end),
    )
    numbers = [first - 1, *(number for (number,) in rows), pull.next_to_end]
    return [range(a + 1, b) for a, b in pairwise(numbers) if b > a + 1]
