"""What a table showed at each pull."""

import json
import sqlite3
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
    pico: str | None = None
    words: bytes = b""
    lacking: str = ""
    boot: int | None = None
    first_game_of_boot: int | None = None
    powered_on: int | None = None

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


_COLUMNS = ", ".join(field.name for field in fields(Pull))


def save_pull(archive: sqlite3.Connection, pull: Pull) -> None:
    """Language files are large, and only the latest are ever wanted."""
    row = astuple(pull)
    archive.execute("UPDATE pulls SET words = x'' WHERE stint = ? AND words != x''", (pull.stint,))
    archive.execute(f"INSERT INTO pulls ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)


def read_pulls(archive: sqlite3.Connection, where: str, *values: object) -> list[Pull]:
    """The most recent last."""
    query = f"SELECT {_COLUMNS} FROM pulls WHERE {where} ORDER BY id"
    return [Pull(*row) for row in archive.execute(query, values)]


LAST_OF_A_PICO = "id = (SELECT max(id) FROM pulls WHERE pico = ? AND table_id = ?)"


def last_pull(archive: sqlite3.Connection, pico: str, table: str) -> Pull | None:
    """Of this Pico, while it served this table."""
    return next(iter(read_pulls(archive, LAST_OF_A_PICO, pico, table)), None)
