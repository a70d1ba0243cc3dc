"""Which rows are whose. The person, not the row, is the unit of every summary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oracle_host.errors import BadInputError
from oracle_host.lab.measures.catalogue import DECIMALS
from oracle_host.lab.measures.prefixes import Values, ratio
from oracle_host.sequences import Row


class Person(NamedTuple):
    """One participant's rows within one group."""

    participant: str | None
    group: str | None
    rows: list[int]


def gather(rows: Sequence[Row], groups: Sequence[str | None], each_row: bool) -> list[Person]:
    """In order of first appearance. A row that names nobody is a person of its own."""
    people: dict[object, Person] = {}
    for at, (row, group) in enumerate(zip(rows, groups, strict=True)):
        key = at if each_row or row.participant is None else (row.participant, group)
        people.setdefault(key, Person(row.participant, group, [])).rows.append(at)
    return list(people.values())


def means(table: Values, people: Sequence[Person]) -> Values:
    """Each person's mean of `table[row, measure]`, over the rows where it is defined."""
    rows = table[[row for person in people for row in person.rows]]
    starts = np.cumsum([0, *(len(person.rows) for person in people[:-1])])
    defined = np.add.reduceat(~np.isnan(rows), starts, dtype=np.int32)
    return ratio(np.add.reduceat(np.nan_to_num(rows, copy=False), starts), defined).round(DECIMALS)


def groups_in_column(rows: Sequence[Row], column: str) -> list[str]:
    name = column.strip().lower()
    if name not in rows[0].columns:
        others = ", ".join(rows[0].columns)
        cure = f"Choose from: {others}" if others else "Add one, or give a second file to --against"
        cure += f". If it changes within a person's responses, add --by {name}"
        raise BadInputError(f"There is no column {column!r} to compare by. {cure}.")
    for row in rows:
        if not row.columns.get(name):
            raise BadInputError(
                f"Row {row.number} has no {name}, or several. Fill it in, or add --by {name}."
            )
    groups = [row.columns[name] for row in rows]
    distinct = list(dict.fromkeys(groups))
    if len(distinct) != 2:
        shown = ", ".join(map(repr, distinct[:5])) + (", ..." if len(distinct) > 5 else "")
        raise BadInputError(
            f"A comparison needs two groups, and {name} has {len(distinct)}: {shown}. "
            "Use a column with two values."
        )
    return groups
