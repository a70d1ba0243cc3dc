"""games.csv and presses.csv, written as the archive is read."""

import csv
import io
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from oracle.store.records import MOST_MOVES
from oracle_host.archive import history
from oracle_host.archive.database import check_soundness
from oracle_host.curator.batch import Batch, Ints
from oracle_host.curator.dates import Period
from oracle_host.curator.deciders import DECIDERS, UNKNOWN, find_deciders
from oracle_host.curator.flags import Flags, flag
from oracle_host.curator.selection import (
    Progress,
    Source,
    Table,
    read_batches,
    undated_left_out,
    within,
)
from oracle_host.errors import OracleError
from oracle_host.files.atomic import remove_drafts
from oracle_host.files.destination import check_folder, check_output
from oracle_host.files.spreadsheet import as_text, open_csv
from oracle_host.machines.tells import tell_of

GAMES_FILE = "games.csv"
PRESSES_FILE = "presses.csv"
GAME_COLUMNS = (
    *("table", "game", "started", "seconds", "ending", "machine", "crowd"),
    *("presses", "guesses", "player_points", "machine_points", "virtual", "bench"),
    *Flags._fields,
    *("exhibit", "stint", "tell_after", "tell_then", "tell_times", "tell_of", "name"),
)
PRESS_COLUMNS = ("table", "game", "number", "press", "guess", "decided_by")
_MARKS = {
    GAMES_FILE: rb"\A\W*table,game,started,seconds,ending,machine,crowd,presses,guesses,",
    PRESSES_FILE: rb"\Atable,game,number,press,guess,decided_by\r\n",
}

Rows = Iterable[Sequence[object]]


@dataclass
class Exported:
    games: int = 0
    presses: int = 0
    virtual_games: int = 0
    undated_left_out: int = 0
    unexplained_games: int = 0  # played under a crowd table that the archive never saw
    bench_games: int = 0
    files: list[str] = field(default_factory=list)


def export(
    archive: sqlite3.Connection,
    tables: list[Table],
    period: Period,
    folder: Path,
    games_only: bool,
    progress: Progress,
) -> Exported:
    """Older files are replaced only once the new ones are both complete."""
    check_folder(folder)
    check_soundness(archive)
    folder.mkdir(parents=True, exist_ok=True)
    done, crowds = Exported(), history.crowds(archive)
    for name in (GAMES_FILE, PRESSES_FILE)[: 2 - games_only]:
        check_output(folder / name, _MARKS[name])
        done.files.append(str(folder / name))
    ascii_only = all(table.pull.name.isascii() for table in tables)
    with _only_export_into(folder), ExitStack() as files:
        games_file = csv.writer(files.enter_context(open_csv(folder / GAMES_FILE, ascii_only)))
        games_file.writerow(GAME_COLUMNS)
        if not games_only:
            presses_file = files.enter_context(open_csv(folder / PRESSES_FILE, ascii_only=True))
            csv.writer(presses_file).writerow(PRESS_COLUMNS)
        for source, logged in read_batches(archive, tables, progress):
            batch = within(period, logged)
            games_file.writerows(_game_rows(source, batch, period))
            done.games += len(batch)
            done.presses += int(batch.lengths.sum())
            done.virtual_games += len(batch) if source.table.pull.virtual else 0
            done.bench_games += len(batch) if source.bench else 0
            done.undated_left_out += undated_left_out(period, logged)
            if not games_only:
                deciders = find_deciders(batch, crowds)
                presses_file.writelines(_press_lines(batch, deciders))
                done.unexplained_games += int((deciders[:, 0] == UNKNOWN).sum())
    return done


@contextmanager
def _only_export_into(folder: Path) -> Iterator[None]:
    """Else the folder could end up with one export's games and another's presses."""
    lock_file = folder / ".export.lock"
    try:
        lock = FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        raise OracleError(
            f"Another export is writing to {folder}. Wait for it, or name another folder."
        ) from None
    try:
        with lock:
            for name in GAMES_FILE, PRESSES_FILE:
                remove_drafts(folder / name)
            yield
    finally:
        with suppress(PermissionError):  # on Windows, if the next export has it already
            lock_file.unlink(missing_ok=True)


def _game_rows(source: Source, batch: Batch, period: Period) -> Rows:
    name = as_text(source.table.pull.name)
    for game, *flags in zip(batch.games, *flag(batch), strict=True):
        facts, tell = (source.table.pull.virtual, source.bench, *flags), tell_of(game.presses)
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
            as_text(source.table.id),
            source.stint,
            *((tell.after, tell.then, tell.times, tell.of) if tell else [None] * 4),
            name,
        )


def _press_lines(batch: Batch, deciders: Ints) -> Iterator[str]:
    """A game at a time. `csv.writer` would take minutes over a million games' presses."""
    rights = (batch.sides > 0).astype(np.int64)
    ends = _line_ends()[np.arange(rights.shape[1]), rights, rights ^ ~batch.hits, deciders]
    for game, of_game in zip(batch.games, ends.tolist(), strict=True):
        start = f"{_cell(game.table_id)},{game.number},"
        yield start + start.join(of_game[: len(game.presses)])


@cache
def _line_ends() -> NDArray[np.object_]:
    """The last four cells of a line, by [press number, press, guess, decider]."""
    cells = product(range(1, MOST_MOVES + 1), "LR", "LR", DECIDERS)
    ends = [",".join(map(str, line)) + csv.excel.lineterminator for line in cells]
    return np.array(ends, object).reshape(MOST_MOVES, 2, 2, len(DECIDERS))


@cache
def _cell(text: str) -> str:
    line = io.StringIO()
    csv.writer(line).writerow([as_text(text)])
    return line.getvalue().removesuffix(csv.excel.lineterminator)
