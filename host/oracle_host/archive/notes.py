"""What happened between games: faults, and switches that were stuck, chattering or noisy."""

import json
import sqlite3
import struct
from dataclasses import asdict, dataclass

from oracle.store.records import FAULT, STUCK_DATA, Note

SWITCHES = ("left", "right", "service")


@dataclass(frozen=True)
class Episode:
    switch: str
    times: int  # several if logged together, to spare the flash; 0 for the rest of a long one
    seconds: int  # in all
    stamp: int  # when it was logged: Unix time if dated, else seconds since power-on
    dated: bool


def add_note(archive: sqlite3.Connection, table: str, note: Note) -> None:
    """A fault or a stuck switch."""
    if note.kind == FAULT:
        row = "fault", note.data.decode(errors="replace")
    else:
        switch, times, seconds, stamp, dated = struct.unpack(STUCK_DATA, note.data)
        episode = Episode(SWITCHES[switch], times, seconds, stamp, bool(dated))
        row = "stuck", json.dumps(asdict(episode))
    archive.execute(
        "INSERT OR IGNORE INTO notes VALUES (NULL, ?, ?, ?, ?)", (table, note.number, *row)
    )


def read_episodes(archive: sqlite3.Connection, table: str, first_game: int) -> list[Episode]:
    return [Episode(**json.loads(each)) for each in _details(archive, table, "stuck", first_game)]


def count_faults(archive: sqlite3.Connection, table: str, first_game: int) -> int:
    return len(_details(archive, table, "fault", first_game))


def _details(archive: sqlite3.Connection, table: str, kind: str, first_game: int) -> list[str]:
    query = (
        "SELECT detail FROM notes WHERE table_id = ? AND kind = ? AND before_game >= ? ORDER BY id"
    )
    return [detail for (detail,) in archive.execute(query, (table, kind, first_game))]
