"""Every measure and its percentile, for sequences of any mix of lengths."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oracle_host.lab.measures.catalogue import MEASURES, Measure
from oracle_host.lab.measures.complexity import complexity_measure
from oracle_host.lab.measures.percentiles import percentiles, why_no_percentile
from oracle_host.lab.measures.prefixes import Integers, Values
from oracle_host.lab.measures.steps import adjacency_rgcalc
from oracle_host.sequences import Limits, Row

MOST_SYMBOLS = 100_000  # in one sequence: the cost of lz76 grows with its square
MOST_SEQUENCES = 250_000
LIMITS = Limits(MOST_SEQUENCES, length=MOST_SYMBOLS, cure="Split it, or pass --latest or --first.")
_RGCALC = Measure("adjacency_rgcalc", adjacency_rgcalc, shortest=2)


@dataclass(frozen=True)
class Results:
    """`values` and `percentiles` are indexed [sequence, measure], and NaN where undefined."""

    alphabet_size: int
    measures: Sequence[Measure]
    lengths: Integers
    values: Values
    percentiles: Values

    @cached_property
    def columns(self) -> dict[str, int]:
        return {measure.name: column for column, measure in enumerate(self.measures)}

    def reasons(self, row: int) -> dict[Measure, str]:
        """Why a sequence lacks a value, or has a value without a percentile."""
        length, reasons = int(self.lengths[row]), {}
        for column in np.isnan(self.percentiles[row]).nonzero()[0]:
            measure = self.measures[column]
            undefined = np.isnan(self.values[row, column])
            reasons[measure] = (measure.why_undefined if undefined else why_no_percentile)(length)
        return reasons


def measure_rows(
    rows: Sequence[Row],
    alphabet_size: int,
    large_tables: bool = False,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Results:
    LIMITS.keep(rows, lambda row: len(row.symbols))
    measures = [*MEASURES, complexity_measure(alphabet_size, large_tables), _RGCALC]
    lengths = np.array([len(row.symbols) for row in rows])
    rows_by_length = {n: np.flatnonzero(lengths == n) for n in np.unique(lengths).tolist()}
    batches = {
        length: np.frombuffer(b"".join(rows[at].symbols for at in places.tolist()), np.uint8)
        for length, places in rows_by_length.items()
    }
    values, ranks = np.empty((2, len(rows), len(measures)))
    for column, measure in enumerate(measures):
        advance(column, len(measures))
        for length, places in rows_by_length.items():
            batch = batches[length].reshape(-1, length)
            values[places, column] = measure.take(batch, alphabet_size, np.array([length]))[:, 0]
        ranks[:, column] = percentiles(measure, values[:, column], rows_by_length, alphabet_size)
    return Results(alphabet_size, measures, lengths, values, ranks)
