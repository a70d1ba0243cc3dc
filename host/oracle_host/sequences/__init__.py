"""The one reader of sequence files: tables, plain text, stdin and pulled archives."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.files.text import read_start, read_text, source_name
from oracle_host.sequences.rows import (
    DIGITS,
    PRESSES,
    Alphabet,
    Row,
    RowError,
    likely_alphabet,
    parse_alphabet,
    to_row,
    value_table,
)
from oracle_host.sequences.tables import find_entries

__all__ = [
    "DIGITS",
    "PRESSES",
    "Alphabet",
    "Row",
    "Sequences",
    "archive_rows",
    "is_archive",
    "parse_alphabet",
    "read_sequences",
]

_SQLITE_MAGIC = b"SQLite format 3\0"


@dataclass(frozen=True)
class Sequences:
    alphabet: Alphabet
    rows: list[Row]
    from_archive: bool = False


def read_sequences(source: str | Path, alphabet: Alphabet | None = None) -> Sequences:
    """Without an alphabet, a file of two symbols is presses and any other is digits 0-9."""
    from_archive = is_archive(source)
    if from_archive:
        if alphabet not in (None, PRESSES):
            raise BadInputError(f"{source} is an archive of presses. Leave out --alphabet.")
        alphabet, rows = PRESSES, list(archive_rows(Path(source)))
    else:
        try:
            entries = list(find_entries(read_text(source)))
            alphabet = alphabet or likely_alphabet(entries)
            rows = [to_row(entry, alphabet) for entry in entries]
        except RowError as error:
            raise BadInputError(f"{source_name(source)}, {error}") from None
    if not rows:
        cure = "Pull some games first" if from_archive else "Give one a row, such as LRRLRLLR"
        raise BadInputError(f"{source_name(source)} holds no sequences. {cure}.")
    return Sequences(alphabet, rows, from_archive)


def is_archive(source: str | Path) -> bool:
    if str(source) == "-" or not Path(source).is_file():  # peeking into a pipe would drain it
        return False
    return read_start(source, len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def archive_rows(path: Path) -> Iterator[Row]:
    """A row a game, one at a time, because an archive has no size limit."""
    from oracle_host.archive.sequences import played_sequences

    for number, (label, presses) in enumerate(played_sequences(path), start=1):
        if presses.strip(PRESSES.symbols):
            raise BadInputError(f"{path}: game {label} is not all L and R. Put back a backup.")
        if presses:
            yield Row(number, label, presses.encode().translate(value_table(PRESSES.symbols)))
