"""games.csv and presses.csv, written as the archive is read."""

import csv
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count, repeat
from pathlib import Path

from oracle_host.archive.database import check_soundness
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.dates import Period
from oracle_host.curator.flags import Flags, flag
from oracle_host.curator.reasons import Reasons
from oracle_host.curator.selection import (
    Progress,
    Source,
    Table,
    read_batches,
    undated_left_out,
    within,
)
from oracle_host.errors import BadInputError
from oracle_host.files.spreadsheet import as_text, open_csv

GAMES_FILE = "games.csv"
PRESSES_FILE = "presses.csv"
GAME_COLUMNS = (
    *("table", "game", "started", "seconds", "ending", "machine", "crowd"),
    *("presses", "guesses", "player_points", "machine_points", "virtual", "bench"),
    *Flags._fields,
)
PRESS_COLUMNS = ("table", "game", "number", "press", "guess", "decided_by")

Rows = Iterable[Sequence[object]]


@dataclass
class Exported:
    games: int = 0
    presses: int = 0
    virtual_games: int = 0
    undated_left_out: int = 0
    unexplained_games: int = 0  # played under a crowd table that the archive never saw
    bench_games: int = 0


def export(
    archive: sqlite3.Connection,
    tables: list[Table],
    period: Period,
    folder: Path,
    games_only: bool,
    progress: Progress,
) -> Exported:
    """Older files are replaced only once the new ones are both complete."""
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder} is a file. Name a folder for the CSV files.")
    check_soundness(archive)
    folder.mkdir(parents=True, exist_ok=True)
    done, reasons = Exported(), Reasons(archive)
    with ExitStack() as files:
        write_games = files.enter_context(_writing(folder / GAMES_FILE, GAME_COLUMNS))
        if not games_only:
            write_presses = files.enter_context(_writing(folder / PRESSES_FILE, PRESS_COLUMNS))
        for source, logged in read_batches(archive, tables, progress):
            batch = within(period, logged)
            write_games(_game_rows(source, batch, period))
            done.games += len(batch)
            done.presses += int(batch.lengths.sum())
            done.virtual_games += len(batch) if source.table.pull.virtual else 0
            done.bench_games += len(batch) if source.bench else 0
            done.undated_left_out += undated_left_out(period, logged)
            if not games_only:
                for game in batch.games:
                    write_presses(_press_rows(game, reasons))
                    done.unexplained_games += not reasons.known_for(game)
    return done


@contextmanager
def _writing(path: Path, columns: Sequence[str]) -> Iterator[Callable[[Rows], None]]:
    with open_csv(path, ascii_only=True) as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        yield writer.writerows


def _game_rows(source: Source, batch: Batch, period: Period) -> Rows:
    for game, *flags in zip(batch.games, *flag(batch), strict=True):
        facts = (source.table.pull.virtual, source.bench, *flags)
        yield (
            as_text(game.table_id),
            game.number,
            None if game.started is None else period.local(game.started).isoformat(),
            game.seconds,
            game.ending,
            game.machine,
            game.crowd or None,
            game.presses,
            game.guesses,
            game.player_points,
            game.machine_points,
            # The one spelling that Excel, R and pandas all read as true and false.
            *("TRUE" if fact else "FALSE" for fact in facts),
        )


def _press_rows(game: Game, reasons: Reasons) -> Rows:
    deciders = [decider for decider, _ in reasons.of(game)] or repeat("")
    table, number = repeat(as_text(game.table_id)), repeat(game.number)
    return zip(table, number, count(1), game.presses, game.guesses, deciders, strict=False)
