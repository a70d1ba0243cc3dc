"""Which of the archive's games a command reads."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from oracle_host.archive import history
from oracle_host.archive.exhibits import Exhibit, Part, read_exhibits
from oracle_host.archive.games import REPEAT_STEP, UNIQUE_NUMBER
from oracle_host.archive.pulls import Pull
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.dates import Period

Progress = Callable[[int, int], None]

BATCH_GAMES = 1000
GAME_COLUMNS = ", ".join(UNIQUE_NUMBER if name == "number" else name for name in Game._fields)


@dataclass(frozen=True)
class Table:
    """An exhibit as it stood when a command began, so that a later pull changes nothing."""

    pull: Pull  # the latest
    opening_game: int  # the number after the last bench game's
    last_game: int
    retired: bool  # its Pico has since taken another table's place
    parts: tuple[Part, ...] = ()

    @property
    def id(self) -> str:
        return self.pull.table_id

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(list(self.parts), self.pull)


@dataclass(frozen=True)
class Source:
    """Where all the games of a batch come from."""

    table: Table
    stint: int
    bench: bool


def find_tables(archive: sqlite3.Connection, start_of_id: str | None) -> list[Table]:
    """The table that --table names, or all of them."""
    named = None if start_of_id is None else history.named_table(archive, start_of_id)
    return [
        Table(
            exhibit.pull,
            history.opening_game(archive, exhibit.id),
            exhibit.current.stint.end.next_game - 1,
            bool(exhibit.became),
            tuple(exhibit.parts),
        )
        for exhibit in read_exhibits(archive)
        if named is None or named in exhibit.table_ids
    ]


def stretches(tables: list[Table]) -> Iterator[tuple[Source, str, range]]:
    """Each stint's bench games and then its others: the id they were logged under, and numbers."""
    for table in tables:
        for part in table.parts:
            stint, opening = part.stint, part.first_public_game
            bench, public = (
                range(stint.start.next_game, opening),
                range(opening, stint.end.next_game),
            )
            yield Source(table, stint.id, bench=True), stint.table_id, bench
            yield Source(table, stint.id, bench=False), stint.table_id, public


def read_batches(
    archive: sqlite3.Connection, tables: list[Table], progress: Progress
) -> Iterator[tuple[Source, Batch]]:
    """Every game of these tables, in order. The archive is free for a pull between batches."""
    done, total = 0, sum(part.stint.games for table in tables for part in table.parts)
    query = (
        f"SELECT {GAME_COLUMNS} FROM games WHERE table_id = ? AND stint = ?"
        " AND number >= ? AND number < ? ORDER BY games.number LIMIT ?"
    )
    for source, table_id, numbers in stretches(tables):
        first = numbers.start
        while rows := archive.execute(
            query, (table_id, source.stint, first, numbers.stop, BATCH_GAMES)
        ).fetchall():
            games = list(map(Game._make, rows))
            yield source, Batch.of(games)
            first = games[-1].number % REPEAT_STEP + 1
            done += len(games)
            progress(done, total)


def read_games(
    archive: sqlite3.Connection, tables: list[Table], progress: Progress
) -> Iterator[tuple[Table, Batch]]:
    return ((source.table, batch) for source, batch in read_batches(archive, tables, progress))


def within(period: Period, batch: Batch) -> Batch:
    """An undated game is in no bounded period."""
    if period.start is not None:
        batch = batch.only(batch.started >= period.start)
    if period.stop is not None:
        batch = batch.only(batch.started < period.stop)
    return batch


def undated_left_out(period: Period, batch: Batch) -> int:
    return int(np.isnan(batch.started).sum()) if period.bounded else 0
