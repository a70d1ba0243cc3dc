"""Reads a TOML file that a person has edited, as entries with dotted names."""

import difflib
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.files.text import decode, read_start

MOST_KILOBYTES = 200


def read_entries(path: Path) -> dict[str, object]:
    data = read_start(path, MOST_KILOBYTES * 1000 + 1)
    if len(data) > MOST_KILOBYTES * 1000:
        raise BadInputError(f"{path} is over the limit of {MOST_KILOBYTES} kB. Is it the file?")
    try:
        return parse_entries(decode(data, str(path)))
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            f'{path}: {error}. Write each entry once, as name = "words", and each [heading] once.'
        ) from None


def parse_entries(text: str) -> dict[str, object]:
    return dict(_flattened(tomllib.loads(text), ""))


def unknown_entries(entries: Iterable[str], known: Collection[str]) -> Iterator[str]:
    """A complaint for each."""
    for entry in entries:
        if entry not in known:
            close = difflib.get_close_matches(entry, known, n=1)
            advice = f"Did you mean {close[0]}?" if close else "Remove it."
            yield f"There is no entry called {entry!r}. {advice}"


def _flattened(table: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
