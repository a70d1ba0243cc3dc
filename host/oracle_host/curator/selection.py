"""Which of the archive's games a command reads."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from oracle_host.archive import analysis, history
from oracle_host.archive.exhibits import Exhibit, read_exhibits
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

    @property
    def games(self) -> int:
        """Played since opening, whether or not they were pulled."""
        return sum(len(stretch.numbers) for stretch in self.stretches if not stretch.test)


def find_tables(archive: sqlite3.Connection, name: str | None) -> list[Table]:
    """The table that --table names, or all of them."""
    named = None if name is None else history.named_table(archive, name)
    return [
        Table(
            table.id,
            table.pull.name,
            bool(table.pull.virtual),
            table.pull.trusted_time,
            bool(table.became),
            tuple(_stretches(table)),
        )
        for table in read_exhibits(archive)
        if named is None or named in table.table_ids
    ]


def _stretches(table: Exhibit) -> Iterator[Stretch]:
    turn = 0
    for part in table.parts:
        stint, opening = part.stint, part.first_public_game
        source = stint.table_id, stint.table_id, stint.id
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
        while rows := _rows(
            archive, query, (stretch.table_id, stretch.stint, first, stop, BATCH_GAMES)
        ):
            batch = Batch.of(rows)
            yield table, stretch, batch
            first, done = int(batch.numbers[-1]) + 1, done + len(batch)
            progress(done, total)


def _rows(archive: sqlite3.Connection, query: str, keys: tuple[object, ...]) -> list[Any]:
    """Until the archive's schema stores the analysis."""
    if archive.execute("SELECT 1 FROM pragma_table_info('games') WHERE name = 'rule'").fetchone():
        return archive.execute(query, keys).fetchall()
    crowds = history.crowds(archive)
    rows = archive.execute(query.replace(", ".join(Game._fields[12:]), "0"), keys).fetchall()
    found = (analysis.analyse(row[5], row[6], row[7], row[8], crowds) for row in rows)
    return [(*row[:12], *each[1:7], each[0]) for row, each in zip(rows, found, strict=True)]
