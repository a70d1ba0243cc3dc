"""Puts a table's games and notes into the archive, each once."""

import json
import sqlite3
import struct
from dataclasses import astuple

from oracle.machines import NAMES
from oracle.store import records
from oracle.store.records import GameRecord, Note
from oracle_host.archive.history import PULL_COLUMNS, Pull
from oracle_host.errors import OracleError

_PRESS_LETTERS = bytes.maketrans(b"\0\1\2\3", b"LRLR")
_GUESS_LETTERS = bytes.maketrans(b"\0\1\2\3", b"LLRR")


def add_game(
    archive: sqlite3.Connection, table: str, game: GameRecord, started: int | None
) -> bool:
    """Whether it was new. A different game under a number already taken is kept as a note."""
    if game.machine >= len(NAMES):
        raise OracleError("The table has a machine that this release lacks. Update this tool.")
    presses = game.moves.translate(_PRESS_LETTERS).decode()
    guesses = game.moves.translate(_GUESS_LETTERS).decode()
    known = archive.execute(
        "SELECT presses, guesses FROM games WHERE table_id = ? AND number = ?", (table, game.number)
    ).fetchone()
    if known:
        if known != (presses, guesses):
            detail = {"started": started, "presses": presses, "guesses": guesses}
            _keep_note(archive, table, game.number, "clash", json.dumps(detail))
        return False
    hits = game.moves.count(records.LEFT_HIT) + game.moves.count(records.RIGHT_HIT)
    seconds = None if game.ending == records.INTERRUPTED else game.tenths / 10
    course = (started, seconds, records.ENDINGS[game.ending], NAMES[game.machine], game.crowd)
    archive.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (table, game.number, *course, presses, guesses, len(presses) - hits, hits),
    )
    return True


def add_note(archive: sqlite3.Connection, table: str, note: Note) -> None:
    if note.kind == records.RESTORE:
        points = struct.unpack(records.RESTORE_DATA, note.data)
        detail = json.dumps({"from": points[:2], "to": points[2:]})
        _keep_note(archive, table, note.number, "restore", detail)
    elif note.kind == records.FAULT:
        _keep_note(archive, table, note.number, "fault", note.data.decode(errors="replace"))


def add_pull(archive: sqlite3.Connection, pull: Pull) -> None:
    row = astuple(pull)
    archive.execute(f"INSERT INTO pulls ({PULL_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)


def add_succession(archive: sqlite3.Connection, retired: Pull, successor: str) -> None:
    archive.execute("DELETE FROM notes WHERE table_id = ? AND kind = 'retired'", (successor,))
    detail = json.dumps({"became": successor})
    _keep_note(archive, retired.table_id, retired.next_game, "retired", detail)


def _keep_note(archive: sqlite3.Connection, table: str, game: int, kind: str, detail: str) -> None:
    # Replacing renews the id, which keeps notes between the same two games in the log's order.
    archive.execute(
        "INSERT OR REPLACE INTO notes (table_id, before_game, kind, detail) VALUES (?, ?, ?, ?)",
        (table, game, kind, detail),
    )
