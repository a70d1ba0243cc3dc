"""The one rule for writing over a file: replace only what this tool wrote, or else refuse.

Each file written leaves a receipt, its checksum, in the data folder. That tells an untouched
file from one that someone has edited since. A file with no receipt, such as one written on another
computer, is known by a `mark`: a pattern that only this tool's files of that kind contain.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.files.atomic import replacing
from oracle_host.files.places import receipts_folder

_MARK_WITHIN_BYTES = 16_000_000


def check_output(
    path: Path, mark: bytes | None = None, inputs: Iterable[str | Path] = (), told_to: bool = False
) -> None:
    """Call it for every file before the work, so that a refusal leaves nothing half done."""
    if not path.parent.is_dir():
        raise BadInputError(f"There is no folder {path.parent}. Create it, or choose another.")
    if not path.exists():
        return
    if not path.is_file():
        raise BadInputError(f"{path} is a folder or a device, not a file. Choose another name.")
    if any(Path(name).is_file() and path.samefile(name) for name in inputs):
        raise BadInputError(f"{path} is what this command reads. Choose another name.")
    if path.stat().st_size and not told_to and (objection := _objection(path, mark)):
        raise BadInputError(
            f"{path} {objection}, so nothing was written. Move it away, or write somewhere else."
        )


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which replaces a file that has passed `check_output`."""
    with replacing(path) as draft:
        yield draft
        # The receipt comes first and older ones stay, so an interruption leaves a known file.
        with suppress(OSError):  # a read-only data folder should not cost the output
            receipts_folder().mkdir(parents=True, exist_ok=True)
            with _receipts(path).open("a", encoding="ascii") as receipts:
                print(_checksum(draft), file=receipts)


def write_files(folder: Path, files: Mapping[str, bytes], mark: bytes | None = None) -> list[str]:
    """Writes none unless all may be written. A name may include subfolders."""
    paths = {folder / name: contents for name, contents in files.items()}
    for path, contents in paths.items():
        check_folder(path.parent)
        if path.exists() and not (path.is_file() and path.read_bytes() == contents):
            check_output(path, mark)
    for path, contents in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with writing(path) as draft:
            draft.write_bytes(contents)
    return [str(path) for path in paths]


def check_folder(folder: Path) -> None:
    """The folder need not exist yet."""
    for place in folder, *folder.parents:
        if place.exists() and not place.is_dir():
            raise BadInputError(f"{place} is a file. Name a folder to write in.")


def _objection(path: Path, mark: bytes | None) -> str | None:
    if _receipts(path).is_file():
        untouched = _checksum(path) in _receipts(path).read_text(encoding="ascii")
        return None if untouched else "has been changed since oracle wrote it"
    with path.open("rb") as file:
        marked = mark and re.search(mark, file.read(_MARK_WITHIN_BYTES))
    return None if marked else "is already there, and is not a file that this command wrote"


def _receipts(path: Path) -> Path:
    return receipts_folder() / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
