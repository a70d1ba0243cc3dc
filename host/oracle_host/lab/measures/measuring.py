"""Measuring people, as the command and `api` offer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

from oracle_host.errors import BadInputError
from oracle_host.lab.measures import comparison
from oracle_host.lab.measures.people import gather, groups_in_column
from oracle_host.lab.measures.records import json_row
from oracle_host.lab.measures.results import LIMITS, Results, measure_rows
from oracle_host.sequences import People, Row, as_sequences

ONE_WAY_TO_COMPARE = "--compare and --against each name the groups. Give only one."


@dataclass(frozen=True)
class MeasuredRow:
    """docs/measures.md defines each measure. None is undefined, and `reasons` says why."""

    row: int
    participant: str | None
    group: str | None
    length: int
    alternation: float | None
    redundancy: float | None
    coupon: float | None
    repetition_gap: float | None
    turning_points: float | None
    adjacency: float | None
    runs: float | None
    evans_rng: float | None
    block_entropy: dict[str, float | None]
    phi: dict[str, float | None]
    lz76: float | None
    compression: float | None
    algorithmic_complexity: float | None
    adjacency_rgcalc: float | None
    percentiles: dict[str, Any]
    reasons: dict[str, Any]
    biases: list[str]
    summary: str


@dataclass(frozen=True, repr=False)
class MeasuredRows(Sequence[MeasuredRow]):
    """Each row is made when it is asked for: all at once, they could fill the memory."""

    results: Results
    sequences: list[Row]
    groups: Sequence[str | None]

    def __len__(self) -> int:
        return len(self.sequences)

    @overload
    def __getitem__(self, at: int) -> MeasuredRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[MeasuredRow]: ...
    def __getitem__(self, at: int | slice) -> MeasuredRow | list[MeasuredRow]:
        if isinstance(at, slice):
            return [self[place] for place in range(len(self))[at]]
        return MeasuredRow(**json_row(self.results, at, self.sequences[at], self.groups[at]))


@dataclass(frozen=True)
class MeasureResult:
    alphabet: str
    comparison: comparison.Comparison | None
    rows: MeasuredRows


def measure_people(
    people: People,
    alphabet: str | None = None,
    first: int | None = None,
    latest: int | None = None,
    compare: str | None = None,
    against: People | None = None,
    complexity: bool = False,
    group_names: tuple[str, str] = ("people", "against"),
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> MeasureResult:
    """Every measure of each sequence. `compare` names a column; `against` gives other people."""
    if compare and against is not None:
        raise BadInputError(ONE_WAY_TO_COMPARE)
    limits = replace(LIMITS, first=first, latest=latest)
    sequences = as_sequences(people, alphabet, limits)
    rows = sequences.rows
    groups: Sequence[str | None] = [None] * len(rows)
    if compare:
        groups = groups_in_column(rows, compare)
    elif against is not None:
        others = as_sequences(against, sequences.alphabet, limits).rows
        groups = [group_names[0]] * len(rows) + [group_names[1]] * len(others)
        rows = rows + others
    results = measure_rows(rows, sequences.alphabet.size, complexity, advance)
    compared = None
    if groups[0] is not None:
        everyone = gather(rows, groups, each_row=False)
        compared = comparison.compare(results, everyone, names_are_shared=against is None)
    return MeasureResult(sequences.alphabet.name, compared, MeasuredRows(results, rows, groups))
