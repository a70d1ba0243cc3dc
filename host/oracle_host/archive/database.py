"""Opens the archive. A file that is not a sound archive is refused, and left as it is."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from oracle_host.archive import analysis
from oracle_host.archive.conversion import watcher
from oracle_host.archive.crowds import crowds
from oracle_host.archive.schema import APPLICATION_ID, FORMAT_VERSION, create_tables
from oracle_host.archive.upgrade import upgrade
from oracle_host.errors import BadInputError, OracleError

BUSY_SECONDS = 60.0  # several times the longest that any command holds a large archive

Progress = Callable[[int, int], None]


def unreported(*_: object) -> None:
    pass


@contextmanager
def open_archive(path: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    """An older archive is upgraded, and an untouched copy is kept beside it."""
    if path.is_dir():
        raise BadInputError(f"{path} is a folder. Name a file, such as {path / 'archive.sqlite'}.")
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise BadInputError(f"There is no archive at {path}. Run `oracle pull` first.")
    try:
        with ExitStack() as stack:
            archive = stack.enter_context(closing(sqlite3.connect(path, timeout=BUSY_SECONDS)))
            version = _version(archive, path)
            writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
            if version == 0 and not create:
                raise BadInputError(f"{path} is empty. Run `oracle pull` first.")
            if version == 0:
                with writing(archive):
                    create_tables(archive)
            elif version < FORMAT_VERSION:
                check_soundness(archive)
                if writable:
                    _upgrade_in_place(archive, path)
                else:
                    archive = stack.enter_context(closing(_upgraded_copy(archive)))
            if writable:
                analysis.bring_up_to_date(archive, crowds(archive))
            yield archive
    except sqlite3.DatabaseError as error:
        raise _explained(path, error) from None


@contextmanager
def writing(archive: sqlite3.Connection) -> Iterator[None]:
    """One transaction, which keeps other writers out from its first read onwards."""
    with archive:
        archive.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def rolled_back(archive: sqlite3.Connection) -> Iterator[None]:
    """A transaction that is never kept, to see what a change would lead to."""
    with writing(archive):
        yield
        archive.rollback()


def check_soundness(archive: sqlite3.Connection) -> None:
    """Reads the whole file. SQLite's quicker check would miss a damaged index."""
    (verdict,) = archive.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's own check")


@contextmanager
def checked_meanwhile(archive: sqlite3.Connection) -> Iterator[None]:
    """Checks the file on another core while the block reads it. Use no result until it ends."""
    file = archive.execute("PRAGMA database_list").fetchone()[2]
    if not file:  # an upgraded copy, whose original has been checked
        yield
        return

    def check() -> None:
        with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as second:
            check_soundness(second)

    with ThreadPoolExecutor(1) as pool:
        checking = pool.submit(check)
        try:
            yield
        finally:
            checking.result()  # damage is the cause of whatever else went wrong


def check_writable(archive: sqlite3.Connection) -> None:
    """Makes a real write that changes nothing."""
    with writing(archive):
        archive.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _version(archive: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    (application,) = archive.execute("PRAGMA application_id").fetchone()
    (version,) = archive.execute("PRAGMA user_version").fetchone()
    if application == APPLICATION_ID:
        if version > FORMAT_VERSION:
            raise BadInputError(f"{path} was written by a later release. Update this tool.")
        return int(version)
    if application or archive.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise BadInputError(
            f"{path} is another program's database, not an archive from `oracle pull`."
        )
    return 0


def _upgrade_in_place(archive: sqlite3.Connection, path: Path) -> None:
    with writing(archive):
        if (version := _version(archive, path)) == FORMAT_VERSION:
            return  # another command got there first
        names = (f"{path.name}.v{version}-backup{f'-{n}' if n > 1 else ''}" for n in count(1))
        backup = next(name for name in map(path.with_name, names) if not name.exists())
        draft = backup.with_name(f"{backup.name}.part")
        try:
            with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(draft)) as copy:
                old.backup(copy)
            upgrade(archive)
            draft.replace(backup)
        finally:
            draft.unlink(missing_ok=True)
    watcher.get().on_backup(backup)


def _upgraded_copy(archive: sqlite3.Connection) -> sqlite3.Connection:
    """Lets an older archive be read from a place that cannot be written."""
    copy = sqlite3.connect("")
    archive.backup(copy)
    with writing(copy):
        upgrade(copy)
    analysis.bring_up_to_date(copy, crowds(copy))
    copy.execute("PRAGMA query_only = ON")
    return copy


def _explained(path: Path, error: sqlite3.DatabaseError) -> OracleError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return OracleError(f"{path} is in use. Close the program that has it open.")
    if name == "SQLITE_FULL":
        return OracleError(f"The disk that holds {path} is full. Free some space, and try again.")
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")):
        return OracleError(f"{path}: {error}. Check its permissions and the disk's free space.")
    return BadInputError(
        f"{path} is damaged or is not an archive ({error}). It was left as it is: "
        "put back a backup, or pull into a new archive."
    )
