"""Finds a file's sequences: each in one cell, across one row, or down a long table's rows."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from oracle_host.sequences import games, kinds, order
from oracle_host.sequences.columns import DIVIDE_ROWS, NAME_RESPONSES, SHORT, Table
from oracle_host.sequences.header import Records, counts_up, split_table
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import Layout, Limits, ReadingError
from oracle_host.sequences.symbols import Entry, groups_of, is_sequence, response_in, whole_sequence

_SAMPLE = 500  # rows, from which the layout is decided
_MOST_SEQUENCES = 250_000  # in a long table, which is held until its last row is read
_SHORTEST = 3  # a shorter answer among long ones may be to another question
_LONG_CELL = re.compile(r"\w{6}\"?[,;\t][\" ]*\w|\w\"?[,;\t][\" ]*\w{6}")


def entries_in(
    lines: Iterator[str], layout: Layout, spellings: tuple[str, ...], limits: Limits, notes: Notes
) -> Iterator[Entry]:
    names, records = split_table(lines, layout, spellings)
    if layout.get("unsigned") and (given := layout.get("participant") or "").lower() not in names:
        layout = layout | {"participant": given * given.isdigit()} if names != [""] else {}
    whole, records = _sampled(Table(names, [], layout, spellings), records)
    try:
        table, records = _sampled(whole, filter(whole.where(), records))
        if not whole.rows:
            return
        if not table.rows:
            raise ReadingError("--where keeps no row")
        if games.is_export(table):
            yield from games.exported(table, records, notes)
        elif len(responses := table.responses()) == 1 and table.holds_single_responses(*responses):
            yield from _down_rows(table, records, responses[0], limits, notes)
        else:
            yield from _one_a_row(table, records, responses, notes)
    except ReadingError as error:
        error.columns = error.columns or (list(whole.shown()) if names != [""] else [])
        raise


def _sampled(table: Table, records: Records) -> tuple[Table, Records]:
    first = list(islice(records, _SAMPLE))
    return replace(table, rows=[cells for _, cells in first]), chain(first, records)


def _one_a_row(
    table: Table, records: Records, responses: list[int], notes: Notes
) -> Iterator[Entry]:
    if len(table.names) == 1 or not any(table.names):
        _check_for_columns(table, responses)
    kept = _kept(table, "a sequence", responses, table.participant(responses, False), notes)
    is_cipher, rows = bool(table.layout.get("ignore_spacing")) and not table.names[1:], []
    sizes: set[int] = set()
    for number, cells in records:
        answers = [response_in(cells[at][:100], table.spellings) for at in responses]
        if not any(answers):
            notes.skipped.append((number, notes.person))
            continue
        if "" in answers and any(answers[answers.index("") :]):
            notes.remarks.append("The responses around a gap were joined.")
        spelled: Sequence[str] = [*filter(None, answers)]
        if len(responses) == 1:
            text = cells[responses[0]]
            is_number = text in notes.long_numbers
            spelled = whole_sequence(number, text, table.spellings, is_cipher, is_number)
        rows.append(cells)
        sizes.add(len(spelled))
        yield Entry(number, spelled, {name: cells[at] for name, at in kept.items()})
    is_uneven = min(sizes, default=0) < _SHORTEST and max(sizes, default=0) >= SHORT
    kinds.check_named_kinds(replace(table, rows=rows), responses[0], is_uneven)


def _down_rows(
    table: Table, records: Records, response: int, limits: Limits, notes: Notes
) -> Iterator[Entry]:
    by = [*map(table.find, table.layout.get("by") or ())]
    person = table.participant([response], True)
    keys = by if person is None else [person, *by]
    found: dict[tuple[str, ...], list[order.Record]] = defaultdict(list)
    symbols = 0
    for number, cells in records:
        if not response_in(cells[response][:100], table.spellings):
            notes.skipped.append((number, notes.person))
            continue
        if "" in (key := tuple(cells[at] for at in keys)):
            raise ReadingError(f"row {number}: has no {table.label(keys[key.index('')])}", "Add it")
        found[key].append((number, tuple(map(sys.intern, cells))))  # rows share a few strings
        if not limits.latest and len(found[key]) <= (limits.first or len(found[key])):
            limits.check(len(found), symbols := symbols + 1, len(found[key]))
        if len(found) > _MOST_SEQUENCES:
            raise ReadingError(f"it is over the limit of {_MOST_SEQUENCES:,} sequences", "Split it")
    if len(found) > 2 and 2 * sum(len(one) == 1 for one in found.values()) > len(found):
        raise ReadingError("most people would have only one response", DIVIDE_ROWS)
    sequences = [order.sorted_rows(table, one) for one in found.values()]
    table = replace(table, rows=[row for one in sequences for row in one.rows])
    table.participant([response], True)  # a rival may show only below the first rows
    orders = order.order_columns(table, sequences, response)
    kinds.check_kinds(table, sequences, response, orders, person is not None or notes.is_one_person)
    for block in order.check_order(table, sequences, response, orders):
        notes.remarks.append(f"Rows were joined across {block}. --by COLUMN parts them.")
    kept = _kept(table, "a response", [response], person, notes)
    for one in sequences:
        columns = {"participant": notes.person} if by else {}
        columns |= {name: one.rows[0][at] for name, at in kept.items() if not one.varies(at)}
        spelled = [response_in(cell[:100], table.spellings) for cell in one.column(response)]
        yield Entry(min(one.numbers), spelled, columns, one.numbers)


def _kept(
    table: Table, unit: str, responses: list[int], person: int | None, notes: Notes
) -> dict[str, int]:
    """Notes the layout, and gives the columns that go with each sequence."""
    who = "with no participant column" if person is None else f"by {table.label(person)}"
    place = f"row, in column{'s' * (len(responses) > 1)} {table.span(responses)}, {who}"
    notes.layouts.append(f"{unit} a {place if table.names[1:] else 'line'}")
    kept = {name: at for at, name in enumerate(table.names) if name and at not in responses}
    return kept if person is None else kept | {"participant": person}


def _check_for_columns(table: Table, responses: list[int]) -> None:
    """With no header, ids, a column for each person or a row of names can pass for responses."""
    lines = [",".join(row[at] for at in responses)[:1000] for row in table.rows]
    split, spellings = [groups_of(line) for line in lines], table.spellings
    if len(lines) > 1 and len(split[0]) > 4 and counts_up(split[0]):
        raise ReadingError("its first row only counts up", "If that is a header, delete it")
    width = len(split[-1])  # with more lines than this, each could be a trial
    alike = sum(len(one) == width and len("".join(one)) < max(width + 1, SHORT) for one in split)
    if len(table.names) == 1 and (
        any(_are_ids([cells[end] if cells[1:] else "" for cells in split]) for end in (0, -1))
        or (len(lines) > width > 1 and 2 * alike > len(lines) and "[" not in lines[0])
        or (not spellings and any(map(_LONG_CELL.search, lines)))
        or (width > 1 and any("." in cell[1:-1] for cell in split[-1]))
        or is_sequence(" ".join(split[0][1:]), spellings) > is_sequence(split[0][0], spellings)
    ):
        cure = f"If a column is a person, transpose the table. {NAME_RESPONSES}"
        error = ReadingError("it could be a sequence a line, or a table with no header", cure)
        rows = [re.split("[,;\t]" if re.search("[,;\t]", one) else " +", one) for one in lines[:4]]
        error.columns = list(replace(table, names=[""] * min(map(len, rows)), rows=rows).shown())
        raise error


def _are_ids(cells: list[str]) -> bool:
    is_rising = len(cells) > 4 and cells == sorted({*filter(str.isdigit, cells)})
    return is_rising or (counts_up(cells) and "2" in cells)
