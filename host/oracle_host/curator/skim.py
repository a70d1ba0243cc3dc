"""The report's fast way through a million games: SQLite joins up each column of a batch.

No Python object is made for a game, so a skimmed batch has row ids in place of its `games`.
"""

import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np

from oracle.machines import NAMES
from oracle.store.records import ENDINGS
from oracle_host.curator import selection
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.selection import GAME_COLUMNS, Progress, Source, Table, stretches

_UNKNOWN = -1 << 40


def _joined_places(column: str, names: Sequence[str]) -> str:
    cases = " ".join(f"WHEN '{name}' THEN '{place}'" for place, name in enumerate(names))
    return f"group_concat(CASE {column} {cases} ELSE 'damaged' END)"


_QUERY = f"""
SELECT group_concat(rowid),
    group_concat(ifnull(started, {_UNKNOWN})),
    group_concat(ifnull(CAST(round(seconds * 10) AS INTEGER), {_UNKNOWN})),
    {_joined_places("ending", ENDINGS)},
    {_joined_places("machine", NAMES)},
    CAST(group_concat(presses) AS BLOB),
    CAST(group_concat(guesses) AS BLOB)
FROM games WHERE table_id = ? AND stint = ? AND number >= ? AND number < ?
"""


def skim(
    archive: sqlite3.Connection,
    tables: list[Table],
    digest: Callable[[Source, Batch], None],
    progress: Progress,
) -> None:
    """Gives `digest` every game in order, on a second core, while the next batch is being read."""
    done, total = 0, sum(part.stint.games for table in tables for part in table.parts)
    size = selection.BATCH_GAMES * 2
    working: Future[None] | None = None
    try:
        with ThreadPoolExecutor(1) as worker:
            for source, table_id, numbers in stretches(tables):
                for first in numbers[::size]:
                    stop = min(first + size, numbers.stop)
                    keys = (table_id, source.stint, first, stop)
                    columns = archive.execute(_QUERY, keys).fetchone()
                    batch = _batch(columns) if columns[0] else None
                    if working:
                        working.result()
                    working = worker.submit(digest, source, batch) if batch else None
                    done += stop - first
                    progress(done, total)
            if working:
                working.result()
    except ValueError:
        for _ in selection.read_batches(archive, tables, progress):
            pass  # the slow way names the game that is damaged
        raise


def fetch_games(archive: sqlite3.Connection, row_ids: Sequence[object]) -> list[Game]:
    query = f"SELECT {GAME_COLUMNS} FROM games WHERE rowid = ?"
    return [Game._make(archive.execute(query, (row,)).fetchone()) for row in row_ids]


def _batch(columns: Sequence[Any]) -> Batch:
    row_ids, started, tenths, endings, machines = np.loadtxt(
        columns[:5], np.int64, delimiter=",", comments=None, ndmin=2
    )
    times = np.where(np.array([started, tenths]) == _UNKNOWN, np.nan, [started, tenths / 10])
    presses, guesses = (text.split(b",") for text in columns[5:])
    return Batch.from_columns(row_ids.astype(object), times, endings, machines, presses, guesses)
