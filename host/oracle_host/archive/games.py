"""The rows of `games`. A game is known by all that the log says of it, not by its number alone."""

import sqlite3
from collections.abc import Mapping

from oracle.machines import NAMES
from oracle.store import records
from oracle.store.records import GameRecord
from oracle_host.archive.analysis import analyse
from oracle_host.archive.points import Points
from oracle_host.archive.stints import Stint
from oracle_host.errors import OracleError

_PRESS_LETTERS = bytes.maketrans(b"\0\1\2\3", b"LRLR")
_GUESS_LETTERS = bytes.maketrans(b"\0\1\2\3", b"LLRR")


def points_of(game: GameRecord) -> Points:
    hits = records.hits(game.moves)
    return Points(len(game.moves) - hits, hits)


def stint_holding(archive: sqlite3.Connection, pico: str, game: GameRecord) -> int | None:
    """None if the game is not in the archive. What version 1 did not keep matches anything."""
    row = archive.execute(
        "SELECT stint FROM stints CROSS JOIN games USING (table_id)"
        " WHERE pico = ? AND stint = id AND number = ? AND presses = ? AND guesses = ?"
        " AND coalesce(stamp = ?, TRUE) AND coalesce(seconds = ?, TRUE)",
        (pico, game.number, *_letters(game), game.start, _seconds(game)),
    ).fetchone()
    return int(row[0]) if row else None


def stints_using(archive: sqlite3.Connection, table: str, number: int) -> list[int]:
    """In the order of their `repeat`."""
    query = "SELECT stint FROM games WHERE table_id = ? AND number = ? ORDER BY repeat"
    return [stint for (stint,) in archive.execute(query, (table, number))]


def insert_game(
    archive: sqlite3.Connection, stint: Stint, game: GameRecord, crowds: Mapping[int, bytes]
) -> int:
    """Returns how many earlier games of the table had its number."""
    if game.machine >= len(NAMES):
        raise OracleError("The table has a machine that this release lacks. Update this tool.")
    points, repeat = points_of(game), len(stints_using(archive, stint.table_id, game.number))
    played = NAMES[game.machine], game.crowd, *_letters(game)
    row = (
        *(stint.table_id, game.number, game.start if game.dated else None, _seconds(game)),
        *(records.ENDINGS[game.ending], *played, points.player, points.machine),
        *(stint.id, repeat, game.start, *analyse(*played, crowds)),
    )
    archive.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
    return repeat


def _letters(game: GameRecord) -> tuple[str, str]:
    moves = game.moves
    return moves.translate(_PRESS_LETTERS).decode(), moves.translate(_GUESS_LETTERS).decode()


def _seconds(game: GameRecord) -> float | None:
    return None if game.ending == records.INTERRUPTED else game.tenths / 10
