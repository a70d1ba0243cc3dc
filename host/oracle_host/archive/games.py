"""The rows of `games`. A game is known by all that the log says of it, not by its number alone."""

import sqlite3

from oracle.machines import NAMES
from oracle.store import records
from oracle.store.records import GameRecord
from oracle_host.archive.points import Points
from oracle_host.errors import OracleError

# Outside the archive a game goes by one number, which no other game of its table id has.
REPEAT_STEP = 1_000_000_000
UNIQUE_NUMBER = f"number + repeat * {REPEAT_STEP}"  # as SQL

_PRESS_LETTERS = bytes.maketrans(b"\0\1\2\3", b"LRLR")
_GUESS_LETTERS = bytes.maketrans(b"\0\1\2\3", b"LLRR")


def points_of(game: GameRecord) -> Points:
    hits = game.moves.count(records.LEFT_HIT) + game.moves.count(records.RIGHT_HIT)
    return Points(len(game.moves) - hits, hits)


def stint_holding(archive: sqlite3.Connection, table: str, game: GameRecord) -> int | None:
    """None if the game is not in the archive. What version 1 did not keep matches anything."""
    row = archive.execute(
        "SELECT stint FROM games WHERE table_id = ? AND number = ? AND presses = ? AND guesses = ?"
        " AND coalesce(stamp = ?, TRUE) AND coalesce(seconds = ?, TRUE)",
        (table, game.number, *_letters(game), game.start, _seconds(game)),
    ).fetchone()
    return int(row[0]) if row else None


def stints_using(archive: sqlite3.Connection, table: str, number: int) -> list[int]:
    query = "SELECT stint FROM games WHERE table_id = ? AND number = ?"
    return [stint for (stint,) in archive.execute(query, (table, number))]


def insert_game(
    archive: sqlite3.Connection, table: str, stint: int, game: GameRecord, started: int | None
) -> None:
    if game.machine >= len(NAMES):
        raise OracleError("The table has a machine that this release lacks. Update this tool.")
    points, repeat = points_of(game), len(stints_using(archive, table, game.number))
    archive.execute(
        f"INSERT INTO games VALUES ({', '.join('?' * 14)})",
        (
            *(table, game.number, started, _seconds(game)),
            *(records.ENDINGS[game.ending], NAMES[game.machine], game.crowd),
            *(*_letters(game), points.player, points.machine, stint, repeat, game.start),
        ),
    )


def date_games(
    archive: sqlite3.Connection, table: str, stint: int, first_game: int, powered_on: int
) -> None:
    """Dates the games that a table without a clock has stamped since it was last switched on."""
    archive.execute(
        "UPDATE games SET started = ? + stamp"
        " WHERE table_id = ? AND number >= ? AND stint = ? AND started IS NULL AND stamp > 0",
        (powered_on, table, first_game, stint),
    )


def _letters(game: GameRecord) -> tuple[str, str]:
    moves = game.moves
    return moves.translate(_PRESS_LETTERS).decode(), moves.translate(_GUESS_LETTERS).decode()


def _seconds(game: GameRecord) -> float | None:
    return None if game.ending == records.INTERRUPTED else game.tenths / 10
