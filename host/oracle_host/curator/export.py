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
from oracle_host.archive.analysis import DECIDERS
from oracle_host.archive.database import Progress
from oracle_host.archive.tables import ArchivedTable
from oracle_host.curator.batch import Batch
from oracle_host.curator.dates import Period
from oracle_host.curator.flags import Flags, flag
from oracle_host.curator.games import Game
from oracle_host.curator.selection import Stretch, read_batches, whole_games
from oracle_host.errors import OracleError
from oracle_host.files.atomic import remove_drafts
from oracle_host.files.destination import check_folder, check_output
from oracle_host.files.spreadsheet import as_text, open_csv

GAMES_FILE = "games.csv"
PRESSES_FILE = "presses.csv"
GAME_COLUMNS = (
    *("table", "game", "started", "seconds", "ending", "machine", "crowd"),
    *("presses", "guesses", "player_points", "machine_points", "virtual", "bench"),
    *Flags._fields,
    *("exhibit", "stint", "tell_after", "tell_then", "tell_times", "tell_of", "name"),
    *("verdict", "one_in", "repeat", "pico"),
)
PRESS_COLUMNS = (
    *("table", "game", "number", "press", "guess", "decided_by"),
    *("virtual", "bench", "repeat"),
)
_FEWEST_COLUMNS = 6
_TRUTH = ("FALSE", "TRUE")  # the one spelling that Excel, R and pandas all read as false and true
_DECIDED_BY = ("", *DECIDERS.values())
_DECIDER_PLACES = bytes("".join(DECIDERS).find(chr(byte)) + 1 for byte in range(256))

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


def check_outputs(folder: Path, games_only: bool) -> None:
    check_folder(folder)
    for path in _paths(folder, games_only):
        if path.exists():
            check_output(path, _mark(GAME_COLUMNS if path.name == GAMES_FILE else PRESS_COLUMNS))


def _mark(columns: Sequence[str]) -> bytes:
    """Our headings, less any that were added since. A column of the curator's makes it theirs."""
    headings = (",".join(columns[:kept]) for kept in range(_FEWEST_COLUMNS, len(columns) + 1))
    return rf"\A\W*({'|'.join(headings)})\r\n".encode()


def export(
    archive: sqlite3.Connection,
    tables: list[ArchivedTable],
    period: Period,
    folder: Path,
    games_only: bool,
    progress: Progress,
) -> Exported:
    """Older files are replaced only once the new ones are both complete."""
    folder.mkdir(parents=True, exist_ok=True)
    done = Exported(files=list(map(str, _paths(folder, games_only))))
    ascii_only = all(table.name.isascii() for table in tables)
    with _only_export_into(folder), ExitStack() as files:
        games_file = files.enter_context(open_csv(folder / GAMES_FILE, ascii_only))
        csv.writer(games_file).writerow(GAME_COLUMNS)
        if not games_only:
            presses_file = files.enter_context(open_csv(folder / PRESSES_FILE, ascii_only=True))
            csv.writer(presses_file).writerow(PRESS_COLUMNS)
        for stretch, logged in read_batches(archive, tables, progress):
            inside = period.holds(logged.started)
            batch = logged.only(inside)
            games = whole_games(archive, batch.rowids)
            csv.writer(games_file).writerows(_game_rows(stretch, batch, games, period))
            done.games += len(batch)
            done.presses += int(batch.lengths.sum())
            done.virtual_games += len(batch) if stretch.table.virtual else 0
            done.bench_games += len(batch) if stretch.test else 0
            done.undated_left_out += int(np.isnan(logged.started[~inside]).sum())
            if not games_only:
                presses_file.writelines(_press_lines(stretch, batch, games))
                done.unexplained_games += sum(game.deciders is None for game in games)
        games_file.flush()  # so that a full disk is met before either file is replaced
    return done


def _paths(folder: Path, games_only: bool) -> list[Path]:
    return [folder / GAMES_FILE] if games_only else [folder / GAMES_FILE, folder / PRESSES_FILE]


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


def _game_rows(stretch: Stretch, batch: Batch, games: list[Game], period: Period) -> Rows:
    table, stint = stretch.table, stretch.stint
    logged_as, counted_as, name = map(as_text, (stint.table_id, table.id, table.name))
    marks, pico = (_TRUTH[table.virtual], _TRUTH[stretch.test]), as_text(stint.pico)
    flags = np.array(_TRUTH)[np.array(flag(batch), int).T].tolist()
    for game, raised in zip(games, flags, strict=True):
        started = None if game.started is None else period.local(game.started).isoformat()
        yield (
            *(logged_as, game.number, started, game.seconds, game.ending),
            *(game.machine, game.crowd or None, game.presses, game.guesses),
            *(game.player_points, game.machine_points, *marks, *raised, counted_as, stint.id),
            *(game.tell_after, game.tell_then, game.tell_times, game.tell_of, name),
            *(game.verdict, game.one_in, game.repeat, pico),
        )


def _press_lines(stretch: Stretch, batch: Batch, games: list[Game]) -> Iterator[str]:
    """A game at a time. `csv.writer` would take minutes over a million games' presses."""
    rights, width = (batch.sides > 0).astype(np.int64), batch.sides.shape[1]
    letters = "".join(str(game.deciders or "").ljust(width)[:width] for game in games)
    places = letters.encode("ascii", "replace").translate(_DECIDER_PLACES)
    deciders = np.frombuffer(places, np.uint8).reshape(-1, width)
    middles = _middles()[np.arange(width), rights, rights ^ ~batch.hits, deciders]
    marks = f"{_TRUTH[stretch.table.virtual]},{_TRUTH[stretch.test]}"
    for game, of_game in zip(games, middles.tolist(), strict=True):
        start = f"{_cell(game.table_id)},{game.number},"
        end = f",{marks},{game.repeat}{csv.excel.lineterminator}"
        yield start + (end + start).join(of_game[: len(game.presses)]) + end


@cache
def _middles() -> NDArray[np.object_]:
    """The four cells that differ within a game, by [press number, press, guess, decider]."""
    cells = product(range(1, MOST_MOVES + 1), "LR", "LR", _DECIDED_BY)
    joined = [",".join(map(str, line)) for line in cells]
    return np.array(joined, object).reshape(MOST_MOVES, 2, 2, len(_DECIDED_BY))


@cache
def _cell(text: str) -> str:
    line = io.StringIO()
    csv.writer(line).writerow([as_text(text)])
    return line.getvalue().removesuffix(csv.excel.lineterminator)
