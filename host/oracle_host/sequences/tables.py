"""Finds the sequences in a file's lines: in a table of any layout, or in plain text."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from oracle_host.sequences import names as usual
from oracle_host.sequences.alphabets import Alphabet
from oracle_host.sequences.columns import Columns, LayoutError, is_one_response
from oracle_host.sequences.header import Header, counts_up, find_header, records, with_row_names
from oracle_host.sequences.long_tables import long_entries
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import NO_LIMITS, Layout, Limits
from oracle_host.sequences.rows import Entry, RowError, letters_of, response_in

Records = Iterable[tuple[int, list[str]]]

_SAMPLE = 500  # rows, from which the layout is decided
_LONG_CELLS = re.compile(r'\w{11}[,;\t]\w{11}|\d{6}"?[,;\t][" ]*\d|\d"?[,;\t][" ]*\d{6}')
_SEPARATOR = re.compile(r"[\s,;]+")
_TRIAL = re.compile(r"([0-9]{1,3}[\s,;]+){1,2}[0-9]")  # an id or a trial's number, then a response
_FEWEST_TRIALS = 10
_MOST_SPLITS = 11  # a longer header of numbers is recognised as one
_FEWEST_NUMBERED = 5  # lines that start 1, 2, 3, 4, 5 do not do so by chance


def lines_of(text: str) -> Iterator[str]:
    # StringIO would hold four bytes for every character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def find_entries(text: str) -> Iterator[Entry]:
    return entries_in(lines_of(text), None, {}, NO_LIMITS, Notes())


def entries_in(
    lines: Iterator[str], alphabet: Alphabet | None, layout: Layout, limits: Limits, notes: Notes
) -> Iterator[Entry]:
    head = with_row_names(list(islice(lines, _SAMPLE)))
    if layout.get("unsigned") and find_header(head, {}, alphabet) is None:
        layout = {}
    header = find_header(head, layout, alphabet)
    below = chain(head[header.line if header else 0 :], lines)
    if header is None or (header.names[0] and not any(header.names[1:])):
        return _plain_entries(below, header, alphabet, layout, limits, notes)
    if any(header.names):
        width = max(at for at, name in enumerate(header.names) if name) + 1
        names = header.names[:width]
    else:
        names = header.names
    if layout.get("unsigned") and (given := layout.get("participant") or "").lower() not in names:
        layout = layout | {"participant": given if given.isdigit() else None}
    sample, rows = _peek(records(below, header))
    table = Columns(names, sample, layout, alphabet)
    responses = table.responses()
    if len(responses) == 1 and table.is_long(responses[0]):
        notes.read_as(
            f"a response a row, in column {table.label(responses[0])}{_who(table, responses)}"
        )
        return long_entries(_within(header, rows), table, responses[0], limits, notes)
    return _row_entries(rows, table, responses, header, notes)


def _peek(rows: Iterator[tuple[int, list[str]]]) -> tuple[list[list[str]], Records]:
    first = list(islice(rows, _SAMPLE))
    return [cells for _, cells in first], chain(first, rows)


def _who(table: Columns, responses: list[int]) -> str:
    participant = table.participant(responses)
    if participant in responses:
        raise table.unsettled(f"{table.label(participant or 0)} cannot be participant and response")
    if participant is None:
        return "" if table.is_export else ", with no participant column"
    return f", by {table.label(participant)}"


def _plain_entries(
    lines: Iterable[str],
    header: Header | None,
    alphabet: Alphabet | None,
    layout: Layout,
    limits: Limits,
    notes: Notes,
) -> Iterator[Entry]:
    """A single column: commas and spaces only separate symbols."""
    names = header.names[:1] if header else [""]
    numbered = enumerate(map(str.strip, lines), start=header.line + 1 if header else 1)
    sample, rows = _peek(
        (number, [line.strip(",;")])
        for number, line in numbered
        if letters_of(line)
        and not line.startswith(("#", "```"))
        and usual.column_names([line[:100]]) != names
    )
    table = Columns(names, sample, layout, alphabet)
    _check_unused_options(table)
    cells = [response_in(line[:100], alphabet) for (line,) in sample]
    is_long = 2 * sum(is_one_response(cell, alphabet) for cell in cells) > sum(map(bool, cells))
    if is_long or (header and table.is_long(0)):
        notes.read_as("a response a line")
        yield from long_entries(rows, table, 0, limits, notes)
        return
    notes.read_as("a sequence a line")
    _check_for_columns([line for (line,) in sample], notes)
    for number, (line,) in rows:
        yield Entry(number, line, {}, ignore_spacing=layout.get("ignore_spacing", False))


def _check_for_columns(lines: list[str], notes: Notes) -> None:
    """A table of digits that has no header can pass for a sequence on each line."""
    split = [_SEPARATOR.split(line, _MOST_SPLITS) for line in lines]
    is_numbered = counts_up([cells[0] if cells[1:] else "" for cells in split])
    ids = [int(cells[0]) for cells in split] if all(map(_TRIAL.fullmatch, lines)) else []
    if len(ids) >= _FEWEST_TRIALS and ids == sorted(ids):
        raise LayoutError(
            f"it seems to hold a response a row, in {len(split[0])} columns with no header. Add "
            f"one, or give positions such as --participant 1 --response {len(split[0])}."
        )
    if is_numbered and len(lines) >= _FEWEST_NUMBERED:
        raise LayoutError(
            "the lines start with running numbers, and have no header. Add one, such as "
            "participant,sequence, or name the responses with --columns FIRST:LAST."
        )
    if is_numbered and len(lines) > 2:
        notes.warn(
            "Warning: the lines start with running numbers, which were read as responses. If they "
            "are ids, name the responses with --columns FIRST:LAST."
        )
    if len(lines) > 1 and len(split[0]) >= _FEWEST_NUMBERED and counts_up(split[0]):
        notes.warn("Warning: the first line only counts up. If it is a header, delete it.")
    if any(map(_LONG_CELLS.search, lines)):
        notes.warn(
            "Warning: the cells of a line were joined. To read one, add --response POSITION."
        )


def _check_unused_options(table: Columns) -> None:
    """A column that is named must exist, even where the layout has no use for it."""
    layout = table.layout
    for name in layout.get("participant"), layout.get("order"), *(layout.get("by") or ()):
        if name:
            table.find(name)
    if layout.get("response") or layout.get("columns"):
        table.responses()


def _within(header: Header, rows: Records) -> Records:
    for number, cells in rows:
        if any(cells[len(header.names) :]):
            raise RowError(number, "has more cells than the header. Name every column.")
        yield number, cells


def _row_entries(
    rows: Records, table: Columns, responses: list[int], header: Header, notes: Notes
) -> Iterator[Entry]:
    """A sequence a row: in one cell, or a response a column."""
    _check_unused_options(table)
    first, last = table.label(responses[0]), table.label(responses[-1])
    is_wide = len(responses) > 1
    where = f"columns {first} to {last}" if is_wide else f"column {first}"
    notes.read_as(f"a sequence a row, in {where}{_who(table, responses)}")
    if table.layout.get("order"):
        notes.warn("--order was not used, because each row holds a whole sequence.")
    participant = table.participant(responses)
    others = {name: at for at, name in enumerate(table.names) if name and at not in responses}
    if participant is not None:
        others["participant"] = participant
    read = lru_cache(1000)(partial(response_in, alphabet=table.alphabet))
    for number, cells in _within(header, rows) if is_wide else rows:
        entry = Entry(number, "", {name: cells[at] for name, at in others.items()})
        if is_wide:
            found = [read(cells[at]) for at in responses]
            entry = replace(entry, responses=list(filter(None, found)))
            if not all(found[: len(entry.responses)]):
                notes.warn("Some sequences have gaps. The responses around a gap were joined.")
        elif read(cells[responses[0]][:100]):
            entry = replace(
                entry, text=_with_spill(number, cells, table, responses[0], header.delimiter)
            )
        elif any(cells[len(table.names) :]):
            raise RowError(number, "has more cells than the header. Quote its sequence.")
        if entry.responses or entry.text:
            yield entry
        else:
            notes.skip(number)


def _with_spill(number: int, cells: list[str], table: Columns, column: int, delimiter: str) -> str:
    """An unquoted sequence in the last column spills its symbols over the next cells."""
    width = len(table.names)
    pieces = [cells[column], *filter(None, cells[width:])]
    if len(pieces) > 1:
        singly = all(is_one_response(piece.upper(), table.alphabet) for piece in pieces)
        if column < width - 1 or (delimiter != " " and not singly):
            raise RowError(number, "has more cells than the header. Quote its sequence.")
    return " ".join(pieces)
