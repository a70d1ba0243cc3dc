"""Puts a long table's rows in the order in which they were played, or doubts that they are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TypeAlias

from oracle_host.sequences import names as usual
from oracle_host.sequences.columns import DIVIDE_ROWS, SHORT, Table
from oracle_host.sequences.options import ReadingError

Record: TypeAlias = tuple[int, Sequence[str]]

NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")
# An ISO date, a time of day, or a label such as trial_12. The date 01/02/2027 is ambiguous.
_SORTABLE = re.compile(r"[0-9]{4}[-/][0-9]+[-/][-0-9T :.+Z]+|[0-9]+:[0-9:.]+|[^0-9]+[0-9]+")


@lru_cache(10_000)
def position(cell: str) -> tuple[float, ...]:
    """Empty if the cell cannot be sorted."""
    if NUMBER.fullmatch(cell):
        return (float(cell.replace(",", ".")),)
    parts = re.findall(r"[0-9]+(?:\.[0-9]+)?", cell) if _SORTABLE.fullmatch(cell) else ()
    return tuple(map(float, parts))


def sorted_rows(table: Table, records: list[Record]) -> Table:
    """One sequence's rows, in the file's order unless --order names another."""
    if given := table.layout.get("order"):
        at = table.find(given)
        records.sort(key=lambda record: position(record[1][at]))
        if not position(cell := records[0][1][at]):
            problem = f"row {records[0][0]}: cannot be sorted by {cell[:24]!r}"
            raise ReadingError(problem, "Sort by a column of numbers or ISO dates")
    numbers, rows = zip(*records, strict=True)
    return replace(table, rows=rows, numbers=numbers)


def order_columns(table: Table, sequences: list[Table], response: int) -> list[int]:
    """Those named as trials; failing that, as times; failing that, the least orderly count."""
    if given := table.layout.get("order"):
        return [table.find(given)]
    longest = max(sequences, key=lambda one: len(one.rows), default=table)
    others = {*range(len(table.names))} - {response, *table.called(usual.BLOCK), *table.chosen()}
    places = {at: [*map(position, longest.column(at))] for at in sorted(others)}
    counts = [at for at in places if _is_count(places[at])]
    counts = sorted(counts, key=lambda at: _restarts(places[at]))[-1:]
    for columns in table.called(usual.ORDER), table.called(usual.TIME), counts:
        if found := [at for at in columns if len({*map(position, longest.column(at))}) > 1]:
            return found
    return []


def _is_count(places: list[tuple[float, ...]]) -> bool:
    """Each once, and either always falling, or whole numbers with few left out."""
    whole = {one[0] for one in places if len(one) == 1 and one[0] % 1 == 0}
    is_dense = len(whole) == len(places) > 4 and max(whole) - min(whole) < 2 * len(whole)
    return is_dense or SHORT <= _restarts(places) == len(places) - 1


def check_order(
    table: Table, sequences: list[Table], response: int, orders: list[int]
) -> list[str]:
    """Gives the names of the blocks that the sequences run across."""
    blocks = sorted({*table.called(usual.BLOCK), *table.chosen()})
    may_tie = {*orders} <= {
        *table.chosen(),
        *table.called(usual.TIME) * (not table.layout.get("order")),
    }
    for one in sequences if orders else ():
        counts = sorted(map(_ranks, map(one.column, orders)), key=_restarts)
        if len({*zip(*counts, strict=True)}) < len(one.rows) and not table.layout.get("order"):
            counts = sorted(map(_ranks, map(one.column, blocks)), key=_restarts) + counts
        for at, (earlier, later) in enumerate(pairwise(zip(*counts, strict=True))):
            if earlier > later or (earlier == later and not may_tie):
                name = " and ".join(map(table.label, orders))
                fault = "have the same" if earlier == later else "are out of order by"
                is_named = orders[0] in table.called(usual.ORDER, usual.TIME)
                raise ReadingError(
                    f"rows {one.numbers[at]} and {one.numbers[at + 1]} {fault} {name}",
                    f"If they are one person's, in one block, use --order COLUMN. {DIVIDE_ROWS}",
                    order=name if is_named and orders[1:] == [] and name[-2:] != "id" else "",
                )
    # With no such column, all that shows a sorted table is that no response ever returns.
    runs = [[press for press, _ in groupby(one.column(response))] for one in sequences]
    is_sorted = all(len({*one}) == len(one) for one in runs) and any(one[1:] for one in runs)
    if is_sorted and not orders and table.names[1:] and len(table.rows) > 2 * SHORT:
        cure = "Name a column that records their order with --order COLUMN"
        raise ReadingError("the rows seem to be sorted by response", cure)
    return [table.label(at) for at in blocks if any(one.varies(at) for one in sequences)]


def _restarts(ranks: list[tuple[float, ...]]) -> int:
    return sum(earlier > later for earlier, later in pairwise(ranks))


def _ranks(cells: list[str]) -> list[tuple[float, ...]]:
    """Blocks that have names count in the order of their first rows."""
    first = {cell: at for at, cell in enumerate(dict.fromkeys(cells))}
    return [*map(position, cells)] if all(map(position, first)) else [(first[c],) for c in cells]
