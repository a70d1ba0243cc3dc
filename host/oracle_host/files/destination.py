"""The one rule for writing over a file.

A command replaces an earlier file of the kind that it writes, without asking, and only with a
complete new one. It never replaces anything else.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.files.text import is_archive


def check_destination(
    path: Path,
    suffixes: Sequence[str],
    inputs: Iterable[str | Path] = (),
    is_ours: Callable[[Path], bool] | None = None,
) -> None:
    """Called before the work, so that a wrong name is refused at once.

    `is_ours` reads the file to tell its kind, where a suffix such as .csv says too little.
    """
    if not path.parent.is_dir():
        raise BadInputError(f"There is no folder {path.parent}. Create it, or choose another.")
    if path.is_dir():
        raise BadInputError(f"{path} is a folder. Name a {suffixes[0]} file in it.")
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        if is_archive(path):
            raise BadInputError(f"{path} is a database. Choose another name.")
        if any(Path(name).is_file() and path.samefile(name) for name in inputs):
            raise BadInputError(f"{path} is what this command reads. Choose another name.")
        if not (path.is_file() and (is_ours or _named(suffixes))(path)):
            raise BadInputError(
                f"{path} exists and is not a {suffixes[0]} file of the kind that this command "
                "writes. Choose another name."
            )


def _named(suffixes: Sequence[str]) -> Callable[[Path], bool]:
    return lambda path: path.suffix.lower() in suffixes
