"""The state folder: one file that is the table's flash, followed by a label that describes it."""

import json
import mmap
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from oracle import settings
from oracle_host.errors import BadInputError, OracleError
from oracle_host.files.atomic import replacing
from oracle_host.virtual import flash

FLASH_FILE = "flash.bin"
LOCK_FILE = "lock"
FORMAT = "oracle-virtual-table"
VERSION = 1
LABEL_SIZE = 256
CHOICES = ("MACHINE", "LAYOUT")  # the settings that the page can change, and that are remembered


class State:
    """The flash is mapped onto the file, so a point is with the system before it is shown."""

    def __init__(self, file: BinaryIO, cells: mmap.mmap, choices: dict[str, str]) -> None:
        self._file = file
        self.flash = flash.Flash(cells)
        self.choices = choices

    def remember(self, choices: dict[str, str]) -> None:
        self.choices = choices
        self._file.seek(flash.SIZE)
        self._file.write(_label(choices))
        self._file.flush()


@contextmanager
def open_state(folder: Path) -> Iterator[State]:
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder} is a file. Give --state a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / FLASH_FILE
    with _lock(folder):
        if not path.exists():
            _create(path)
        with path.open("r+b") as file:
            choices = _read_label(file, path)
            with mmap.mmap(file.fileno(), flash.SIZE) as cells:
                try:
                    yield State(file, cells, choices)
                finally:
                    cells.flush()


def _lock(folder: Path) -> AbstractContextManager[object]:
    """The system lets go when the process ends, however it ends."""
    try:
        return FileLock(folder / LOCK_FILE).acquire(blocking=False)
    except Timeout:
        raise OracleError(
            f"Another `oracle play` is using {folder}. Stop it, or give --state another folder."
        ) from None


def _create(path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(bytes(flash.Flash().cells) + _label({}))


def _label(choices: dict[str, str]) -> bytes:
    label = {"format": FORMAT, "version": VERSION, "choices": choices}
    return json.dumps(label).encode().ljust(LABEL_SIZE)


def _read_label(file: BinaryIO, path: Path) -> dict[str, str]:
    size = path.stat().st_size
    file.seek(max(0, size - LABEL_SIZE))
    try:
        label = json.loads(file.read())
        if label["format"] == FORMAT and label["version"] != VERSION:
            raise BadInputError(
                f"{path} is a virtual table of version {label['version']!r}, and this program "
                f"reads version {VERSION}. Update oracle, or give --state another folder."
            )
        if label["format"] == FORMAT and size == flash.SIZE + LABEL_SIZE:
            given = label["choices"]
            return {key: settings.parse(key, str(given[key])) for key in CHOICES if key in given}
    except (ValueError, KeyError, TypeError):
        pass
    raise BadInputError(
        f"{path} is damaged, or is not a virtual table's. It was left as it is. "
        "Move it away to start a new table, or give --state another folder."
    )
