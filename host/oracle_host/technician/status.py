"""A table's score, settings and health, as `oracle status` gives them."""

import sqlite3
from dataclasses import dataclass

from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.technician.health import Problem, examine


@dataclass(frozen=True)
class Fault:
    before_game: int
    text: str


@dataclass(frozen=True)
class TableStatus:
    table: str
    pico: str
    name: str | None
    virtual: bool
    player_points: int | None  # None if the score could not be read
    machine_points: int | None
    games: int
    in_play: bool
    left_presses: int
    right_presses: int
    firmware: str
    circuitpython: str
    uptime_seconds: int
    free_heap: int | None
    clock: str
    settings: dict[str, str]
    bad_settings: list[str]
    last_fault: Fault | None
    restarted_by: str | None
    healthy: bool
    unpulled_games: int
    overwritten_games: int
    games_until_overwrite: int
    problems: list[Problem]


def table_status(link: Connection, archive: sqlite3.Connection | None) -> TableStatus:
    now, settings = requests.status(link), requests.settings(link)
    health, totals, fault = examine(now, settings, archive), now.totals, now.fault
    return TableStatus(
        table=now.table,
        pico=now.pico,
        name=settings.get("NAME") or None,
        virtual=now.virtual,
        player_points=None if totals.score_lost else totals.player_points,
        machine_points=None if totals.score_lost else totals.machine_points,
        games=now.next_to_end - 1,
        in_play=bool(now.in_play),
        left_presses=totals.left_presses,
        right_presses=totals.right_presses,
        firmware=now.firmware,
        circuitpython=now.circuitpython,
        uptime_seconds=now.uptime,
        free_heap=None if now.virtual else now.free_heap,
        clock=now.clock,
        settings=dict(sorted(settings.items())),
        bad_settings=now.bad_settings,
        last_fault=Fault(fault.number, fault.data.decode(errors="replace")) if fault else None,
        restarted_by=now.restarted_by or None,
        healthy=not health.problems,
        **vars(health),
    )
