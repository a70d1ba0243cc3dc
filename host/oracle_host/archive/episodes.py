"""The times that a switch was stuck, chattering or noisy."""

import json
import sqlite3
import struct
from dataclasses import asdict, dataclass

from oracle.store.records import STUCK_DATA, Note

SWITCHES = ("left", "right", "service")


@dataclass(frozen=True)
class Episode:
    switch: str
    times: int  # several if logged together, to spare the flash; 0 for the rest of a long one
    seconds: int  # in all
    stamp: int  # when it was logged: Unix time if dated, else seconds since power-on
    dated: bool


def add_episode(archive: sqlite3.Connection, table: str, note: Note) -> None:
    switch, times, seconds, stamp, dated = struct.unpack(STUCK_DATA, note.data)
    detail = json.dumps(asdict(Episode(SWITCHES[switch], times, seconds, stamp, bool(dated))))
    archive.execute(
        "INSERT OR IGNORE INTO notes (table_id, before_game, kind, detail)"
        " VALUES (?, ?, 'stuck', ?)",
        (table, note.number, detail),
    )


def read_episodes(archive: sqlite3.Connection, table: str, first_game: int) -> list[Episode]:
    rows = archive.execute(
        "SELECT detail FROM notes WHERE table_id = ? AND kind = 'stuck' AND before_game >= ?"
        " ORDER BY id",
        (table, first_game),
    )
    return [Episode(**json.loads(detail)) for (detail,) in rows]
