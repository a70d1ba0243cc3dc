"""What a table showed at each pull."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields

from oracle_host.archive.points import Points
from oracle_host.archive.stints import Moment


@dataclass(frozen=True)
class Pull:
    """A row of `pulls`."""

    table_id: str
    virtual: bool
    at: int
    firmware: str
    player_points: int
    machine_points: int
    in_play_player: int
    in_play_machine: int
    score_lost: bool
    next_to_end: int
    left_presses: int
    right_presses: int
    settings: str
    crowd: bytes
    clock: str = "absent"
    stint: int = 0
    trusted_time: int | None = None

    @property
    def name(self) -> str:
        return str(json.loads(self.settings).get("NAME", ""))

    @property
    def label(self) -> str:
        return f"{self.table_id} ({self.name})" if self.name else self.table_id

    @property
    def next_game(self) -> int:
        return self.next_to_end + bool(self.in_play)

    @property
    def score(self) -> Points:
        return Points(self.player_points, self.machine_points)

    @property
    def in_play(self) -> Points:
        return Points(self.in_play_player, self.in_play_machine)

    @property
    def moment(self) -> Moment:
        """The table just after its last whole game."""
        return Moment(self.next_to_end, self.score - self.in_play)


PULL_COLUMNS = ", ".join(field.name for field in fields(Pull))


def save_pull(archive: sqlite3.Connection, pull: Pull) -> None:
    row = astuple(pull)
    archive.execute(f"INSERT INTO pulls ({PULL_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)


def update_settings(archive: sqlite3.Connection, table: str, settings: Mapping[str, str]) -> None:
    """A table's last pull holds its settings as they were last known."""
    archive.execute(
        "UPDATE pulls SET settings = ? WHERE id = (SELECT max(id) FROM pulls WHERE table_id = ?)",
        (json.dumps(settings, sort_keys=True), table),
    )


def last_pulls(archive: sqlite3.Connection) -> dict[str, Pull]:
    """By table id, the most recent last."""
    return {pull.table_id: pull for pull in _last_of_each(archive, "table_id")}


def last_pull_of_each_stint(archive: sqlite3.Connection) -> list[Pull]:
    """The most recent last."""
    return _last_of_each(archive, "stint")


def _last_of_each(archive: sqlite3.Connection, column: str) -> list[Pull]:
    rows = archive.execute(
        f"SELECT {PULL_COLUMNS} FROM pulls"
        f" WHERE id IN (SELECT max(id) FROM pulls GROUP BY {column}) ORDER BY id"
    )
    return [Pull(*row) for row in rows]
