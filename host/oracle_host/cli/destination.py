"""What an option such as -o may write over."""

from collections.abc import Sequence
from pathlib import Path

from oracle_host.errors import BadInputError


def check_destination(path: Path, suffixes: Sequence[str]) -> None:
    """Only a file of the same kind may be replaced, and never an archive, whatever its name.

    Called before the work, so that a slip does not cost the wait either.
    """
    from oracle_host.sequences import is_archive

    if path.is_dir():
        raise BadInputError(f"{path} is a folder. Name a {suffixes[0]} file in it.")
    if is_archive(path):
        raise BadInputError(f"{path} is a database. Choose another name.")
    holds_something = path.exists() and not (path.is_file() and path.stat().st_size == 0)
    if holds_something and path.suffix.lower() not in suffixes:
        raise BadInputError(f"{path} exists and is not a {suffixes[0]} file. Choose another name.")
