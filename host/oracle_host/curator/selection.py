"""Which of the archive's games a command reads."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from oracle_host.archive import history
from oracle_host.archive.history import Pull
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.dates import Period

Progress = Callable[[int, int], None]

BATCH_GAMES = 1000
_COLUMNS = ", ".join(Game._fields)


@dataclass(frozen=True)
class Table:
    pull: Pull  # the latest
    opening_game: int  # earlier ones were played on the bench
    last_game: int  # so that a pull made meanwhile does not show in half of the figures
    retired: bool  # its Pico has since taken another table's place

    @property
    def id(self) -> str:
        return self.pull.table_id


def find_tables(archive: sqlite3.Connection, start_of_id: str | None) -> list[Table]:
    """The table that --table names, or all of them."""
    pulls = history.last_pulls(archive)
    wanted = sorted(pulls) if start_of_id is None else [history.named_table(archive, start_of_id)]
    retired = history.retired_tables(archive)
    query = "SELECT coalesce(max(number), 0) FROM games WHERE table_id = ?"
    return [
        Table(
            pulls[table],
            history.opening_game(archive, table),
            archive.execute(query, (table,)).fetchone()[0],
            table in retired,
        )
        for table in wanted
    ]


def read_games(
    archive: sqlite3.Connection, tables: list[Table], progress: Progress
) -> Iterator[tuple[Table, Batch]]:
    """Every game of these tables, in order. The archive is free for a pull between batches."""
    total = sum(history.count_games(archive, t.id, 0, t.last_game + 1) for t in tables)
    query = (
        f"SELECT {_COLUMNS} FROM games WHERE table_id = ? AND number > ? AND number <= ?"
        " ORDER BY number LIMIT ?"
    )
    done = 0
    for table in tables:
        after = -1
        while rows := archive.execute(
            query, (table.id, after, table.last_game, BATCH_GAMES)
        ).fetchall():
            games = list(map(Game._make, rows))
            yield table, Batch.of(games)
            after = games[-1].number
            done += len(games)
            progress(done, total)


def within(period: Period, batch: Batch) -> Batch:
    """An undated game is in no bounded period."""
    if period.start is not None:
        batch = batch.only(batch.started >= period.start)
    if period.stop is not None:
        batch = batch.only(batch.started < period.stop)
    return batch


def undated_left_out(period: Period, batch: Batch) -> int:
    return int(np.isnan(batch.started).sum()) if period.bounded else 0
