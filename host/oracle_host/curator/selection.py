"""Which of the archive's games a command reads.

A command reads its tables once, at its start, so that a pull meanwhile changes nothing.
"""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from oracle_host.archive.database import Progress
from oracle_host.archive.stints import Stint
from oracle_host.archive.tables import ArchivedTable, named_table, read_tables
from oracle_host.curator.batch import COLUMNS, DAMAGE, Batch, Ints
from oracle_host.curator.games import Game
from oracle_host.errors import BadInputError

BATCH_GAMES = 1000
_COUNTS = attrgetter(
    "crowd", "player_points", "machine_points", "repeat", "one_in", "tell_times", "tell_of"
)
_IN_STRETCH = "FROM games WHERE table_id = ? AND stint = ? AND number >= ? AND number < ?"


@dataclass(frozen=True)
class Stretch:
    """Games that one Pico played in a row: all of them test games, or none."""

    table: ArchivedTable
    stint: Stint
    numbers: range
    test: bool
    first_turn: int = 0  # how many games the table had played since opening

    def turns(self, numbers: Ints) -> Ints:
        return numbers - self.numbers.start + self.first_turn

    def count(self, archive: sqlite3.Connection) -> int:
        keys = self.stint.table_id, self.stint.id, self.numbers.start, self.numbers.stop
        return int(archive.execute(f"SELECT count(*) {_IN_STRETCH}", keys).fetchone()[0])


def find_tables(archive: sqlite3.Connection, name: str | None) -> list[ArchivedTable]:
    """The table that --table names, or all of them."""
    return read_tables(archive) if name is None else [named_table(archive, name)]


def stretches_of(table: ArchivedTable) -> Iterator[Stretch]:
    """In the order of play."""
    turn = 0
    for part in table.parts:
        stint, opening = part.stint, part.first_public_game
        yield Stretch(table, stint, range(stint.start.next_game, opening), test=True)
        yield Stretch(table, stint, range(opening, stint.end.next_game), False, first_turn=turn)
        turn += stint.end.next_game - opening


def games_since_opening(table: ArchivedTable) -> int:
    """Whether or not they were pulled."""
    return sum(len(stretch.numbers) for stretch in stretches_of(table) if not stretch.test)


def read_batches(
    archive: sqlite3.Connection, tables: list[ArchivedTable], progress: Progress
) -> Iterator[tuple[Stretch, Batch]]:
    """Every game of these tables, in order. The archive is free for a pull between batches."""
    stretches = [stretch for table in tables for stretch in stretches_of(table)]
    done, total = 0, sum(len(stretch.numbers) for stretch in stretches)
    query = f"SELECT {COLUMNS} {_IN_STRETCH} ORDER BY number LIMIT {BATCH_GAMES}"
    for stretch in stretches:
        stint, first, stop = stretch.stint, stretch.numbers.start, stretch.numbers.stop
        while rows := archive.execute(query, (stint.table_id, stint.id, first, stop)).fetchall():
            try:
                batch = Batch.unpack(rows)
            except DAMAGE:
                raise _damaged(stint.table_id, next(filter(_impossible, rows))[1]) from None
            yield stretch, batch
            first, done = int(batch.numbers[-1]) + 1, done + len(batch)
            progress(done, total)


def whole_games(archive: sqlite3.Connection, rowids: Ints) -> list[Game]:
    """With every field, in the order given."""
    fields = ", ".join(Game._fields)
    query = f"SELECT {fields} FROM json_each(?) AS ids CROSS JOIN games ON games.rowid = ids.value"
    games = list(map(Game._make, archive.execute(query, [json.dumps(rowids.tolist())])))
    for game in games:
        # SQLite lets any column hold anything, and text would reach a spreadsheet as a formula.
        kinds = set(map(type, _COUNTS(game)))
        if kinds - {int, type(None)} or game.verdict not in (None, "coin", "human"):
            raise _damaged(game.table_id, game.number)
    return games


def _impossible(row: tuple[Any, ...]) -> bool:
    try:
        return not Batch.unpack([row])
    except DAMAGE:
        return True


def _damaged(table_id: str, number: int) -> BadInputError:
    return BadInputError(
        f"Game {number} of table {table_id} is damaged in the archive. "
        "Put back a backup, or pull into a new --archive."
    )
