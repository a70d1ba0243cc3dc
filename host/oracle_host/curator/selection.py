"""Which of the archive's games a command reads."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from oracle_host.archive.tables import ArchivedTable, named_table, read_tables
from oracle_host.curator.batch import Batch, Ints
from oracle_host.curator.games import Game

Progress = Callable[[int, int], None]

BATCH_GAMES = 1000
_IN_STRETCH = "FROM games WHERE table_id = ? AND stint = ? AND number >= ? AND number < ?"


@dataclass(frozen=True)
class Stretch:
    """Games that one Pico played in a row: all of them test games, or none."""

    table_id: str  # as they were logged
    pico: str
    stint: int
    numbers: range
    test: bool
    first_turn: int = 0  # how many games the table had played since opening

    def turns(self, numbers: Ints) -> Ints:
        return numbers - self.numbers.start + self.first_turn

    def count(self, archive: sqlite3.Connection) -> int:
        keys = self.table_id, self.stint, self.numbers.start, self.numbers.stop
        return int(archive.execute(f"SELECT count(*) {_IN_STRETCH}", keys).fetchone()[0])


@dataclass(frozen=True)
class Table:
    """A table as it stood when a command began, so that a later pull changes nothing."""

    id: str
    name: str
    virtual: bool
    pulled: int | None  # the time of its last pull; None if no pull's date could be believed
    retired: bool  # its Pico now serves another table
    stretches: tuple[Stretch, ...]  # in the order of play
    words: bytes  # its Pico's words file; empty for English

    @property
    def games(self) -> int:
        """Played since opening, whether or not they were pulled."""
        return sum(len(stretch.numbers) for stretch in self.stretches if not stretch.test)


def find_tables(archive: sqlite3.Connection, name: str | None) -> list[Table]:
    """The table that --table names, or all of them."""
    return [
        Table(
            table.id,
            table.name,
            table.virtual,
            table.pull.trusted_time,
            bool(table.became),
            tuple(_stretches(table)),
            table.pull.words,
        )
        for table in (read_tables(archive) if name is None else [named_table(archive, name)])
    ]


def _stretches(table: ArchivedTable) -> Iterator[Stretch]:
    turn = 0
    for part in table.parts:
        stint, opening = part.stint, part.first_public_game
        source = stint.table_id, stint.pico, stint.id
        yield Stretch(*source, range(stint.start.next_game, opening), test=True)
        yield Stretch(*source, range(opening, stint.end.next_game), test=False, first_turn=turn)
        turn += stint.end.next_game - opening


def read_batches(
    archive: sqlite3.Connection, tables: list[Table], progress: Progress
) -> Iterator[tuple[Table, Stretch, Batch]]:
    """Every game of these tables, in order. The archive is free for a pull between batches."""
    stretches = [(table, stretch) for table in tables for stretch in table.stretches]
    done, total = 0, sum(len(stretch.numbers) for _, stretch in stretches)
    query = f"SELECT {', '.join(Game._fields)} {_IN_STRETCH} ORDER BY number LIMIT ?"
    for table, stretch in stretches:
        first, stop = stretch.numbers.start, stretch.numbers.stop
        while rows := archive.execute(
            query, (stretch.table_id, stretch.stint, first, stop, BATCH_GAMES)
        ).fetchall():
            batch = Batch.of(rows)
            yield table, stretch, batch
            first, done = int(batch.numbers[-1]) + 1, done + len(batch)
            progress(done, total)
