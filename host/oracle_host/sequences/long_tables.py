"""Gathers a table with a response on each row into a sequence for each person."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby, pairwise

from oracle_host.sequences import names as usual
from oracle_host.sequences.columns import Columns, LayoutError
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import Limits
from oracle_host.sequences.rows import Entry, RowError, response_in

_MOST_SEQUENCES = 250_000  # all are held until the last row is read
_SHORTEST_BLOCK = 8  # a column that changes less often than this may divide the rows into people
_MOST_SUSPECTS = 3  # such columns, to warn about
_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")
# An ISO date, a time of day, or a label such as trial_12. The date 01/02/2027 is ambiguous.
_SORTABLE = re.compile(r"[0-9]{4}[-/][0-9]+[-/][-0-9T :.+Z]+|[0-9]+:[0-9:.]+|[^0-9]+[0-9]+")

Position = tuple[float, ...]


@dataclass(slots=True)
class _Gathered:
    """One sequence so far."""

    cells: list[str]  # of its latest row
    changes: Counter[int] = field(default_factory=Counter)  # by column
    responses: list[str] = field(default_factory=list)
    rows: "array[int]" = field(default_factory=partial(array, "I"))
    positions: list[Position] = field(default_factory=list)

    @property
    def restarts(self) -> bool:
        """Whether its trials come round again. A few may simply have had two responses."""
        distinct = len(set(self.positions))
        stretches = sum(1 for _ in groupby(self.positions))
        return stretches > distinct or 2 * distinct <= len(self.positions) > 0


def long_entries(
    records: Iterable[tuple[int, list[str]]],
    table: Columns,
    response: int,
    limits: Limits,
    notes: Notes,
) -> Iterator[Entry]:
    participant = table.participant([response])
    by = [table.find(name) for name in table.layout.get("by") or ()]
    keys = by if participant is None else [participant, *by]
    given_order = table.layout.get("order")
    orders = usual.columns_called(usual.ORDER, table.names)
    order = table.find(given_order) if given_order else next(iter(orders), None)
    found = _gather(records, table, response, keys, order, limits, notes)
    if len(found) > 2 and 2 * sum(len(one.responses) == 1 for one in found) > len(found):
        raise table.unsettled(
            f"with a response a row, most values of {table.label(keys[-1])} have only one",
            ["--participant COLUMN, to say whose each row is"],
        )
    _check_joins(found, table, participant, notes)
    for one in found:
        places: Iterable[int] = range(len(one.responses))
        if given_order:
            places = _sorted_places(one, table)
        elif order is not None and (one.restarts or any(a > b for a, b in pairwise(one.positions))):
            label = table.label(order)
            notes.warn(
                f"Warning: {label} starts again within a sequence. Rows were read in the file's "
                "order; add --by COLUMN to keep blocks apart."
                if one.restarts
                else f"Warning: {label} is out of order. Rows were read in the file's order; "
                f"add --order {label} to sort them."
            )
        columns = {
            name: one.cells[at]
            for at, name in enumerate(table.names)
            if name and at not in (response, order) and not one.changes[at]
        }
        if participant is not None:
            columns["participant"] = one.cells[participant]
        elif by:
            columns["participant"] = notes.person
        responses = [one.responses[place] for place in places]
        yield Entry(one.rows[0], "", columns, responses, [one.rows[place] for place in places])


def _gather(
    records: Iterable[tuple[int, list[str]]],
    table: Columns,
    response: int,
    keys: list[int],
    order: int | None,
    limits: Limits,
    notes: Notes,
) -> list[_Gathered]:
    # Cached, so that millions of rows share a few strings and tuples.
    read = lru_cache(1000)(partial(response_in, alphabet=table.alphabet))
    position_of = lru_cache(10_000)(_position)
    watched = [at for at in range(len(table.names)) if at not in (response, order, *keys)]
    found: dict[tuple[str, ...], _Gathered] = {}
    symbols = 0
    for number, cells in records:
        if not (symbol := read(cells[response])):
            notes.skip(number)
            continue
        key = tuple(cells[at] for at in keys)
        if key not in found:
            if "" in key:
                raise RowError(number, f"has no {table.label(keys[key.index('')])}. Fill it in.")
            if len(found) == _MOST_SEQUENCES:
                raise LayoutError(f"it is over the limit of {len(found):,} sequences. Split it.")
            found[key] = _Gathered(cells)
        one = found[key]
        for at in watched:
            if cells[at] != one.cells[at]:
                one.changes[at] += 1
        one.cells = cells
        one.responses.append(symbol)
        one.rows.append(number)
        if order is not None:
            if position := position_of(cells[order]):
                one.positions.append(position)
            elif table.layout.get("order"):
                problem = f"cannot be sorted by {cells[order][:24]!r}"
                raise RowError(number, f"{problem}. Give --order a column of numbers or ISO dates.")
        if not limits.latest and len(one.responses) <= (limits.first or len(one.responses)):
            symbols += 1
            limits.check(len(found), symbols, len(one.responses))
    return list(found.values())


def _position(cell: str) -> Position:
    if _NUMBER.fullmatch(cell):
        return (float(cell.replace(",", ".")),)
    if _SORTABLE.fullmatch(cell):
        return tuple(map(float, re.findall(r"[0-9]+(?:\.[0-9]+)?", cell)))
    return ()


def _sorted_places(one: _Gathered, table: Columns) -> list[int]:
    places = sorted(range(len(one.positions)), key=one.positions.__getitem__)
    for earlier, later in pairwise(places):
        if one.positions[earlier] == one.positions[later]:
            rows = f"rows {one.rows[earlier]} and {one.rows[later]}"
            raise table.unsettled(
                f"{rows} have the same place in one sequence",
                ["--participant COLUMN", "--by COLUMN, to tell them apart"],
            )
    return places


def _check_joins(
    found: list[_Gathered],
    table: Columns,
    participant: int | None,
    notes: Notes,
) -> None:
    """Two people must never be joined into one sequence, and two blocks never unnoticed."""
    dividers = {
        at
        for one in found
        for at, changes in one.changes.items()
        if changes * _SHORTEST_BLOCK <= len(one.responses)
    }
    blocks = dividers & set(usual.columns_called(usual.BLOCK, table.names))
    suspects = [table.label(at) for at in sorted(dividers - blocks)]
    if participant is None and not notes.is_one_person:
        repeats = any(one.restarts for one in found)
        if (repeats and (suspects or not blocks)) or (
            suspects and not table.layout.get("response")
        ):
            options = [f"--participant {label}" for label in suspects or ["COLUMN"]]
            options += [] if repeats else ["--response COLUMN, if it is all one person"]
            raise table.unsettled("the rows seem to come from several people", options)
    for label in suspects[:_MOST_SUSPECTS]:
        notes.warn(
            f"Read as one person. If {label} names people, add --participant {label}."
            if participant is None
            else f"Rows were joined across {label}. If it tells people or blocks apart, add "
            f"--by {label}."
        )
    for label in map(table.label, sorted(blocks)):
        notes.warn(f"Rows were joined across {label}. Add --by {label} to keep them apart.")
