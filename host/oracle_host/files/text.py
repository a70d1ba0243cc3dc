"""Reads a text file, or stdin, however it was saved."""

import re
import sys
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from oracle_host.errors import BadInputError

MOST_MEGABYTES = 64
MOST_BYTES = MOST_MEGABYTES * 1_000_000
_SQLITE_MAGIC = b"SQLite format 3\0"
ZIP_MAGIC = b"PK\3\4"
_WORKBOOK_MAGIC = (ZIP_MAGIC, b"\xd0\xcf\x11\xe0")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def read_text(source: str | Path) -> str:
    """A file, or stdin for "-", in any Unicode encoding or Windows-1252."""
    return decode(read_bytes(source), source_name(source))


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # here, so that --help does not wait for it

    if data.startswith(_WORKBOOK_MAGIC):
        raise BadInputError(f"{name} is a workbook or a zip file. Save the sheet as CSV.")
    # The usual threshold expects prose, and rejects a short list of accented names.
    text = from_bytes(data, cp_isolation=[*_ENCODINGS, "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise BadInputError(f"{name} is not text. Save it as CSV or plain text.")
    return re.sub("\r(?!\n)", "\n", str(text))  # an old Mac's line ends, which TOML forbids


def is_archive(source: str | Path) -> bool:
    if str(source) == "-" or not Path(source).is_file():  # peeking into a pipe would drain it
        return False
    return read_start(source, len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def source_name(source: str | Path) -> str:
    return "stdin" if str(source) == "-" else str(source)


def read_start(source: str | Path, size: int) -> bytes:
    if str(source) == "-":
        return _piped(sys.stdin.buffer)[:size]
    try:
        with Path(source).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInputError(
            f"{source}: {error.strerror}. Give a file's path, or - to read from a pipe."
        ) from None


@lru_cache(1)
def _piped(stdin: BinaryIO) -> bytes:
    """Kept, so that advice about a refused input can be tried on it first."""
    return stdin.read(MOST_BYTES + 1)


def read_bytes(source: str | Path) -> bytes:
    data = read_start(source, MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInputError(
            f"{source_name(source)} is over the limit of {MOST_MEGABYTES} MB. Split it."
        )
    return data
