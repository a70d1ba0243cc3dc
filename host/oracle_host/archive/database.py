"""Opens the archive. A file that is not a sound archive is refused, and left as it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from oracle_host.errors import BadInputError, OracleError

APPLICATION_ID = 0x4F52434C  # "ORCL"
FORMAT_VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE IF NOT EXISTS games (
    table_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    started INTEGER,                -- Unix time; null if unknown
    seconds REAL,                   -- first press to last; null if interrupted
    ending TEXT NOT NULL,           -- finished, abandoned or interrupted
    machine TEXT NOT NULL,
    crowd INTEGER NOT NULL,         -- crowds.id for the veteran, else 0
    presses TEXT NOT NULL,          -- L and R
    guesses TEXT NOT NULL,
    player_points INTEGER NOT NULL,
    machine_points INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
);
CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    before_game INTEGER NOT NULL,
    kind TEXT NOT NULL,             -- fault, restore, retired or clash
    detail TEXT NOT NULL,           -- a fault's text; JSON for the others
    UNIQUE (table_id, before_game, kind, detail)
);
CREATE TABLE IF NOT EXISTS pulls (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    virtual INTEGER NOT NULL,
    at INTEGER NOT NULL,            -- Unix time
    firmware TEXT NOT NULL,
    player_points INTEGER NOT NULL, -- the lifetime score, with any game then in play
    machine_points INTEGER NOT NULL,
    in_play_player INTEGER NOT NULL,
    in_play_machine INTEGER NOT NULL,
    score_lost INTEGER NOT NULL,
    next_to_end INTEGER NOT NULL,   -- every game before this one was over
    left_presses INTEGER NOT NULL,
    right_presses INTEGER NOT NULL,
    settings TEXT NOT NULL,         -- JSON
    crowd BLOB NOT NULL,            -- empty for the shipped one
    clock TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS crowds (id INTEGER NOT NULL, data BLOB PRIMARY KEY);
COMMIT;
"""


@contextmanager
def open_archive(path: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    if path.is_dir():
        raise BadInputError(f"{path} is a folder. Name a file, such as {path / 'archive.sqlite'}.")
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise BadInputError(f"There is no archive at {path}. Run `oracle pull` first.")
    try:
        with closing(sqlite3.connect(path, timeout=10)) as archive:
            if _is_new(archive, path):
                if not create:
                    raise BadInputError(f"{path} is empty. Run `oracle pull` first.")
                archive.executescript(_SCHEMA)
            yield archive
    except sqlite3.DatabaseError as error:
        raise _explained(path, error) from None


def check_soundness(archive: sqlite3.Connection) -> None:
    """Reads the whole file, so that nothing is added to one that is quietly rotting."""
    (verdict,) = archive.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's own check")


def _is_new(archive: sqlite3.Connection, path: Path) -> bool:
    (application,) = archive.execute("PRAGMA application_id").fetchone()
    (version,) = archive.execute("PRAGMA user_version").fetchone()
    if application == APPLICATION_ID:
        if version > FORMAT_VERSION:
            raise BadInputError(f"{path} was written by a later release. Update this tool.")
        return False
    if application or archive.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise BadInputError(f"{path} is another program's database. Name another --archive.")
    return True


def _explained(path: Path, error: sqlite3.DatabaseError) -> OracleError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return OracleError(f"{path} is in use. Close the program that has it open.")
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
        return OracleError(f"{path}: {error}. Check its permissions and the disk's free space.")
    return BadInputError(
        f"{path} is damaged or is not an archive ({error}). It was left as it is: "
        "put back a backup, or pull into a new --archive."
    )
