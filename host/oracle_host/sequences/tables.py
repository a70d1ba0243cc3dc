"""Finds the sequences in a file: under a header with any delimiter, or one a line."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from oracle_host.files.text import MOST_BYTES
from oracle_host.sequences.rows import PAIRS, Entry, RowError, letters_of

_HEADER_WITHIN_LINES = 50
_SEQUENCE_COLUMNS = ("sequence", "presses")
_DELIMITERS = ",;\t| "
_NUMBERED = re.compile(r"\d{1,4}[,;\t] ?\d{10,}")


def find_entries(text: str) -> Iterator[Entry]:
    lines = io.StringIO(text, newline=None).readlines()
    csv.field_size_limit(MOST_BYTES)
    header = _find_header(lines)
    if header is None:
        return _plain_entries(lines, 0)
    at, delimiter, names = header
    if sum(map(bool, names)) == 1 and names[0]:
        return _plain_entries(lines, at + 1)
    return _table_entries(lines, at, delimiter, names)


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(_reader([line], delimiter))]


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _numbered_records(
    lines: list[str], delimiter: str, start: int
) -> Iterator[tuple[int, list[str]]]:
    # A quote that is never closed swallows every later row, and this last line with them.
    for number, record in enumerate(_reader([*lines, "\0"], delimiter), start):
        if record == ["\0"]:
            return
        if record and record[-1].endswith("\0"):
            raise RowError(number, "opens a quote that never closes. Remove or close it.")
        yield number, [cell.strip() for cell in record]


def _is_remark(cells: list[str]) -> bool:
    """Nothing, Markdown's rules and fences, or a comment. A participant may be called #1."""
    return not "".join(cells).strip("-:") or cells[0].startswith(("# ", "```"))


def _column_names(cells: list[str]) -> list[str]:
    return [cell.strip("\ufeff#'\" ").lower() for cell in cells]


def _sequence_column(names: list[str]) -> int | None:
    return next((names.index(name) for name in _SEQUENCE_COLUMNS if name in names), None)


def _find_header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """Its line, delimiter and names. A title can say "presses" too, so the last of a run wins."""
    found = None
    for at, line in enumerate(islice(lines, _HEADER_WITHIN_LINES)):
        for delimiter in _DELIMITERS:
            names = _column_names(_cells(line, delimiter))
            if _sequence_column(names) is not None:
                found = at, delimiter, names
                break
        if found and found[0] < at and _has_sequence(line, *found[1:]):
            break
    return found


def _has_sequence(line: str, delimiter: str, names: list[str]) -> bool:
    cells = dict(enumerate(_cells(line, delimiter)))
    letters = letters_of(cells.get(_sequence_column(names) or 0, ""))
    return letters.isdigit() or any(letters and not letters.strip(pair) for pair in PAIRS)


def _plain_entries(lines: list[str], start: int) -> Iterator[Entry]:
    for number, line in enumerate(lines[start:], start=start + 1):
        text = line.strip()
        if _NUMBERED.fullmatch(text):
            raise RowError(number, "has two columns. Add the header: participant,sequence")
        if letters_of(text) and not text.startswith(("#", "```")):
            yield Entry(number, text, {})


def _table_entries(lines: list[str], at: int, delimiter: str, names: list[str]) -> Iterator[Entry]:
    column = _sequence_column(names) or 0
    if names.count(names[column]) > 1:
        raise RowError(at + 1, f"two columns are called {names[column]}. Rename one.")
    width = max(index for index, name in enumerate(names) if name) + 1
    for number, cells in _numbered_records(lines[at + 1 :], delimiter, at + 2):
        if _is_remark(cells) or _column_names(cells) == names:
            continue
        cells += [""] * (width - len(cells))
        text, surplus = cells[column], [cell for cell in cells[width:] if cell]
        if surplus:
            # An unquoted sequence in the last column spills its symbols over the next cells.
            if column < width - 1 or (delimiter != " " and len(max(text, *surplus, key=len)) > 1):
                raise RowError(number, "has more cells than the header. Quote its sequence.")
            text = " ".join([text, *surplus])
        others = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        del others[names[column]]
        if letters_of(text):
            yield Entry(number, text, others)
        elif "game" not in others:  # a game can end unplayed
            raise RowError(number, "has no sequence. Fill it in, or delete the row.")
