"""Finds a table's header and delimiter, from the first lines of a file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from oracle_host.files.text import MOST_BYTES
from oracle_host.sequences import names as usual
from oracle_host.sequences.alphabets import Alphabet
from oracle_host.sequences.options import Layout
from oracle_host.sequences.rows import RowError, is_sequence, letters_of, response_in

_WITHIN_LINES = 50
_LINES_BELOW = 200  # searched for symbols under a likely header
_LONGEST_LINE = 100_000
_DELIMITERS = ",;\t| "
_COUNTS_TO_ELEVEN = re.compile(r"\b8\W+9\W+10\W+11\b")
_R_ROW_NAME = re.compile(r'"[0-9]+"([ \t,;])')


class Header(NamedTuple):
    line: int  # from 1; for a table that has none, the line before its first row
    delimiter: str
    names: list[str]  # empty strings in a table that has none


def find_header(lines: list[str], layout: Layout, alphabet: Alphabet | None) -> Header | None:
    """None if the file is plain text, with a sequence or a response on each line."""
    head = [line[:_LONGEST_LINE] for line in lines[: _WITHIN_LINES + _LINES_BELOW]]
    if header := _by_count(head) or _by_names(head, layout, alphabet):
        return header
    content = [
        (number, line)
        for number, line in enumerate(head[:_WITHIN_LINES], start=1)
        if letters_of(line) and not is_remark([line.strip()])
    ]
    has_columns = any(map(layout.get, ("participant", "response", "order", "columns", "by")))
    if not content or (not has_columns and is_sequence(content[0][1], alphabet)):
        return None
    header = _by_shape(content, alphabet)
    return header if has_columns or any(header.names[1:]) else None


def with_row_names(lines: list[str]) -> list[str]:
    """R's write.table numbers the rows, and gives that column no cell in the header."""
    start = _R_ROW_NAME.match(lines[1]) if len(lines) > 1 and lines[0].startswith('"') else None
    if start and len(_cells(lines[1], start[1])) == len(_cells(lines[0], start[1])) + 1:
        return [f'"rowname"{start[1]}{lines[0]}', *lines[1:]]
    return lines


def _by_count(head: list[str]) -> Header | None:
    """A first line such as `id,1,2,3`, or pandas' `,0,1,2`, which could pass for a sequence."""
    for delimiter in ",;\t" if len(head) > 1 else ():
        first, *rest = names = usual.column_names(_cells(head[0], delimiter)) or [""]
        is_named = first == "id" or usual.is_called(usual.PARTICIPANT, first)
        is_index = not first and not head[1].startswith(delimiter)
        if (is_named or is_index) and counts_up(rest):
            return Header(1, delimiter, names)
    return None


def counts_up(cells: Sequence[str]) -> bool:
    return bool(cells) and any(
        all(cell == str(count) for count, cell in enumerate(cells, first)) for first in (0, 1)
    )


def _by_names(head: list[str], layout: Layout, alphabet: Alphabet | None) -> Header | None:
    """The line that names a column of responses, and has the most symbols below that name.

    A title can say "presses" too, so the later line wins a tie.
    """
    given = usual.column_names([layout.get("response") or ""])
    given += usual.column_names((layout.get("columns") or "").split(":"))
    wanted = {name for name in given if name and not name.isdigit()}

    @cache
    def cells(at: int, delimiter: str) -> list[str]:
        return _cells(head[at], delimiter)

    @cache
    def has_symbols(at: int, delimiter: str, column: int, width: int | None) -> bool:
        row = cells(at, delimiter)
        fits = column < len(row) and not (width and any(row[width:]))
        return fits and is_sequence(response_in(row[column][:200], alphabet), alphabet)

    found = []
    for at, line in enumerate(head[:_WITHIN_LINES]):
        if is_sequence(line, alphabet) and not _COUNTS_TO_ELEVEN.search(line):
            continue
        # Spaces in a line of many cells are those of its sentences.
        for delimiter in _DELIMITERS.strip() if line.count(",") > 2 else _DELIMITERS:
            names = usual.column_names(cells(at, delimiter))
            sure = usual.columns_called(usual.SEQUENCE, names)
            sure += [column for column, name in enumerate(names) if name in wanted]
            likely = usual.columns_called(usual.RESPONSE, names)
            for stem, series in usual.numbered_series(names).items():
                likely += series[:1] if stem or _COUNTS_TO_ELEVEN.search(line) else []
            if sure or (likely and not (delimiter == " " and line.startswith("#"))):
                width = None if sure else len(names)
                below = sum(
                    any(has_symbols(row, delimiter, column, width) for column in sure + likely)
                    for row in range(at + 1, len(head))
                )
                is_plain = sure or (at == 0 and not any(names[1:]))
                if below or (is_plain and not line.startswith("# ")):
                    rank = below, at, -_DELIMITERS.index(delimiter)
                    found.append((rank, Header(at + 1, delimiter, names)))
    return max(found)[1] if found else None


def _by_shape(content: list[tuple[int, str]], alphabet: Alphabet | None) -> Header:
    """The first line that is about as wide as the rest, by the delimiter that fits most lines."""

    def agreement(delimiter: str) -> tuple[bool, bool, int]:
        widths = Counter(len(_cells(line, delimiter)) for _, line in content)
        width, lines = max(widths.items(), key=lambda pair: pair[::-1])
        fits_first = len(_cells(content[0][1], delimiter)) == width
        return (delimiter != " ", fits_first, lines) if width > 1 else (False, False, 0)

    delimiter = max("\t;|, ", key=agreement)
    rows = [(number, _cells(line, delimiter)) for number, line in content]
    filled = [1 + sum(map(bool, cells[1:])) for _, cells in rows]  # R leaves the first name empty
    typical = sorted(filled)[len(filled) // 2]
    number, cells = next(row for row, n in zip(rows, filled, strict=True) if 2 * n > typical)
    symbols = [cell for cell in cells if is_sequence(cell, alphabet)]
    is_data = 2 * len(symbols) > len(cells) or any(len(one) > 3 or one.isdigit() for one in symbols)
    if is_data:
        return Header(number - 1, delimiter, [""] * max(len(cells) for _, cells in rows))
    return Header(number, delimiter, usual.column_names(cells))


def is_remark(cells: list[str]) -> bool:
    """Nothing, Markdown's rules and fences, or a comment. A participant may be called #1."""
    return not "".join(cells).strip("-:") or cells[0].startswith(("# ", "```"))


def records(lines: Iterable[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of the lines below a header, each at least as wide as the header."""
    width, first_name = len(header.names), next(filter(None, header.names), "\0")
    # A quote that is never closed swallows every later row, and this last line with them.
    reader = _reader(chain(lines, "\0"), header.delimiter)
    for number, record in enumerate(reader, header.line + 1):
        if record == ["\0"]:
            return
        if record and record[-1].endswith("\0"):
            raise RowError(number, "opens a quote that never closes. Remove or close it.")
        cells = [cell.strip() for cell in record]
        repeats = first_name in "".join(cells).lower() and usual.column_names(cells) == header.names
        if not repeats and not is_remark(cells):
            yield number, cells + [""] * (width - len(cells))


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(_reader([line], delimiter))]


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(MOST_BYTES)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
