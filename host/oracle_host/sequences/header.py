"""Splits a file's lines into the names of its columns and its numbered rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import TypeAlias

from oracle_host.files.text import MOST_BYTES
from oracle_host.sequences import names as usual
from oracle_host.sequences.options import Layout, ReadingError
from oracle_host.sequences.symbols import MISSING, groups_of, is_sequence

Records: TypeAlias = Iterator[tuple[int, list[str]]]

_HEADER_WITHIN, _HEAD = 50, 100  # lines
_LONGEST_LINE = 100_000
_MOST_IN_TITLE = 5  # cells, in rows that look like the table's own
_R_ROW_NAME = re.compile(r'"[^"]+"([ \t,;])')
_NUMBER = re.compile(r"[-+]?[0-9][-+0-9.,:/ eE]*")


def split_table(
    lines: Iterator[str], layout: Layout, spellings: tuple[str, ...]
) -> tuple[list[str], Records]:
    """With no header the names are empty, and a line is one cell unless an option needs columns."""
    head = _with_row_names(list(islice(lines, _HEAD)))
    tables = {one: _first_rows(head, one) for one in "\t;|, " if one in "".join(head) + "\t"}
    given = [layout.get("participant"), layout.get("response"), layout.get("columns")]
    wanted = {part.strip().lower() for one in given if one for part in (one, *one.split(":"))}
    if found := [one for item in tables.items() for one in _headers(*item, wanted, spellings)]:
        _, start, delimiter, names = max(found, key=itemgetter(0))  # the first, among equals
    else:
        delimiter = max(tables, key=lambda one: _is_split(tables[one]))
        needs_columns = any(given) or any(map(layout.get, ("order", "by", "where")))
        widest = max(map(len, tables[delimiter]), default=1)
        start, names = 0, [""] * (widest if needs_columns and not layout.get("unsigned") else 1)
    if len(names) == 1:
        return names, _whole_lines(chain(head, lines), start, names)
    # A quote that is never closed swallows every later row, and this last line with them.
    return names, _rows_below(_records(chain(head, lines, "\0"), delimiter), start, names)


def _headers(
    delimiter: str, rows: dict[tuple[str, ...], int], wanted: set[str], spellings: tuple[str, ...]
) -> Iterator[tuple[tuple[int, ...], int, str, list[str]]]:
    """Rows that could be names, ranked. None lies below responses, which would be lost."""
    valued = [any(_is_value(cell, spellings) for cell in cells) for cells in rows]
    last_seen = {cell.lower(): at for at, cells in enumerate(rows) if valued[at] for cell in cells}
    above: Counter[int] = Counter()  # cells in rows that hold values, by the row's width
    for at, (cells, number) in enumerate(islice(rows.items(), _HEADER_WITHIN)):
        names, below = usual.column_names(cells), [*rows][at + 1 :]
        while names and not names[-1]:
            names.pop()
        numbers = [*filter(_NUMBER.fullmatch, names)]
        words = [name for name in names if name and not _NUMBER.fullmatch(name)]
        width, recurring = len(words + numbers), sum(last_seen.get(one, 0) > at for one in words)
        responses = len(usual.called(usual.RESPONSE, words)) + len(wanted & {*words})
        responses += bool(usual.series([one for one in words if not _is_value(one, spellings)]))
        known = responses + len(usual.called(usual.PARTICIPANT, words)) + ("id" in words)
        fits = len(names) > 1 and 2 * [*map(len, below)].count(len(cells)) >= len(below)
        is_comment = cells[0].startswith("#") and (delimiter == " " or not fits)
        is_placed = above[width] <= _MOST_IN_TITLE and (len(names) == 1 or _is_split(below))
        if (is_placed and not is_comment) and (
            (known and 2 * recurring < len(words) > len(numbers))
            or (counts_up(numbers) and (known or not cells[0] or "11" in numbers))
            or (names and not valued[at] and not recurring and any(valued[at:]))
        ):
            # Spaces rank low, because they also divide the words of a title.
            rank = fits, responses > 0 or len(numbers) > 4, delimiter != " ", known, len(names) > 1
            yield (*rank, any(valued[at:][1:2])), number, delimiter, names
        above[width] += width * valued[at]
        whole = [one for one in (*cells, " ".join(cells)) if is_sequence(one, spellings)]
        if any(len(one) > (len("2027 03 01") if one[0].isdigit() else 3) for one in whole):
            return


def _is_value(cell: str, spellings: tuple[str, ...]) -> bool:
    is_typed = is_sequence(cell, spellings, 0.75)  # one slip does not turn a row into a header
    return is_typed or cell.upper() in MISSING or bool(_NUMBER.fullmatch(cell))


def counts_up(cells: Sequence[str]) -> bool:
    return bool(cells) and any(
        all(cell == str(count) for count, cell in enumerate(cells, first)) for first in (0, 1)
    )


def _is_split(rows: Collection[tuple[str, ...]]) -> bool:
    return 2 * sum(len(cells) > 1 for cells in rows) >= len(rows)


def _with_row_names(lines: list[str]) -> list[str]:
    """R's write.table names the rows, and gives that column no cell in the header."""
    start = _R_ROW_NAME.match(lines[1]) if len(lines) > 1 and lines[0].startswith('"') else None
    widths = [len(cells) for _, cells in _records(lines[:2], start[1])] if start else []
    if start and widths[1:] == [widths[0] + 1]:
        return [f'"rowname"{start[1]}{lines[0]}', *lines[1:]]
    return lines


def _first_rows(head: list[str], delimiter: str) -> dict[tuple[str, ...], int]:
    """Each different row, and where it first stands."""
    rows: dict[tuple[str, ...], int] = {}
    for number, cells in _records((line[:_LONGEST_LINE] for line in head), delimiter):
        if not _is_furniture(cells):
            rows.setdefault(tuple(cells), number)
    return rows


def _records(lines: Iterable[str], delimiter: str) -> Records:
    csv.field_size_limit(MOST_BYTES)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return enumerate(([*map(str.strip, record)] for record in reader), start=1)


def _is_furniture(cells: list[str]) -> bool:
    """Nothing, Markdown's rules and fences, or the two rows that Qualtrics adds to its header."""
    if not "".join(cells).strip("-:"):
        return True
    return cells[0].startswith(("```", '{"ImportId"')) or cells[:2] == ["Start Date", "End Date"]


def _rows_below(records: Records, start: int, names: list[str]) -> Records:
    width, first_name = len(names), next(filter(None, names), "\0")
    for number, cells in islice(records, start, None):
        if cells and cells[-1].endswith("\0"):
            if cells == ["\0"]:
                return
            raise ReadingError(f"row {number}: opens a quote that never closes", "Close it")
        if first_name in "".join(cells).lower() and usual.column_names(cells[:width]) == names:
            continue  # the header again, where files were joined
        if _is_furniture(cells) or cells[0].startswith("# "):
            continue
        if any(cells[width:]):
            cure = "Name every column, or put the sequence in quotes"
            raise ReadingError(f"row {number}: has more cells than the header", cure)
        yield number, cells + [""] * (width - len(cells))


def _whole_lines(lines: Iterable[str], start: int, names: list[str]) -> Records:
    for number, line in islice(enumerate(lines, start=1), start, None):
        text = line.strip().strip(",;")
        is_remark = text.startswith(("#", "```")) or usual.column_names([text[:100]]) == names
        if groups_of(text[:1000]) and not is_remark:
            yield number, [text]
