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
_COLUMNS = ", ".join(UNIQUE_NUMBER if name == "number" else name for name in Game._fields)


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


def read_batches(
    archive: sqlite3.Connection, tables: list[Table], progress: Progress
) -> Iterator[tuple[Source, Batch]]:
    """Every game of these tables, in order. The archive is free for a pull between batches."""
    done, total = 0, sum(part.stint.games for table in tables for part in table.parts)
    query = (
        f"SELECT {_COLUMNS} FROM games WHERE table_id = ? AND stint = ?"
        " AND number >= ? AND number < ? ORDER BY games.number LIMIT ?"
    )
    for table, part in ((each, part) for each in tables for part in each.parts):
        stint, opening = part.stint, part.first_public_game
        for bench, first, stop in (True, 0, opening), (False, opening, stint.end.next_game):
            while rows := archive.execute(
                query, (stint.table_id, stint.id, first, stop, BATCH_GAMES)
            ).fetchall():
                games = list(map(Game._make, rows))
                yield Source(table, stint.id, bench), Batch.of(games)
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
