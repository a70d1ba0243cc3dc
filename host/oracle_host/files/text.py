"""Reads a text file, or stdin, however it was saved."""

import json
import sys
from pathlib import Path

from oracle_host.errors import BadInputError

MOST_MEGABYTES = 64
MOST_BYTES = MOST_MEGABYTES * 1_000_000
_WORKBOOK_MAGIC = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


def read_text(source: str | Path) -> str:
    """A file, or stdin for "-", in any Unicode encoding or else Windows-1252."""
    data = _read_bytes(source)
    name = source_name(source)
    if data.startswith(_WORKBOOK_MAGIC):
        raise BadInputError(f"{name} is a workbook or a zip file. Save the sheet as CSV.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInputError(f"{name} is not text. Save it as CSV or plain text.")
    return text


def source_name(source: str | Path) -> str:
    return "stdin" if str(source) == "-" else str(source)


def read_start(source: str | Path, size: int) -> bytes:
    if str(source) == "-":
        return sys.stdin.buffer.read(size)
    try:
        with Path(source).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInputError(
            f"{source}: {error.strerror}. Give a file's path, or - to read from a pipe."
        ) from None


def _read_bytes(source: str | Path) -> bytes:
    data = read_start(source, MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInputError(
            f"{source_name(source)} is over the limit of {MOST_MEGABYTES} MB. Split it."
        )
    return data
