"""The list of measures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from oracle_host.lab.measures import compressibility, evenness, phi, recurrence, steps
from oracle_host.lab.measures.prefixes import Integers, Symbols, Values

SYMBOLS_AT_ONCE = 30_000  # keeps the working arrays in the processor's cache
DECIMALS = 10  # equal values must tie, in whatever order their terms were summed


@dataclass(frozen=True)
class Measure:
    key: str
    compute: Callable[[Symbols, int, Integers], Values] | None  # None: unavailable
    order: int | None = None
    shortest: int = 1
    undefined_when: str = ""
    slow: bool = False  # each further length costs nearly as much as the first

    @property
    def name(self) -> str:
        return f"{self.key}_{self.order}" if self.order else self.key

    def why_undefined(self, length: int) -> str:
        if self.compute and length < self.shortest:
            return f"needs {self.shortest} or more symbols"
        return self.undefined_when

    def take(self, symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
        """`values[sequence, length]`, NaN where undefined. The lengths must rise."""
        values = np.full((len(symbols), len(lengths)), np.nan)
        enough = lengths >= self.shortest
        if self.compute and enough.any():
            at_once = max(SYMBOLS_AT_ONCE // max(symbols.shape[1], 100), len(lengths))
            for start in range(0, len(symbols), at_once):
                part = slice(start, start + at_once)
                values[part, enough] = self.compute(symbols[part], alphabet_size, lengths[enough])
        rounded: Values = values.round(DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
        return rounded


MEASURES: Sequence[Measure] = (
    Measure("alternation", steps.alternation, shortest=2),
    Measure("redundancy", evenness.redundancy),
    Measure("coupon", recurrence.coupon, undefined_when="some symbol is never used"),
    Measure("repetition_gap", recurrence.repetition_gap, undefined_when="no symbol is used twice"),
    Measure("turning_points", steps.turning_points, shortest=3),
    Measure("adjacency", steps.adjacency, shortest=2),
    Measure("runs", steps.runs, shortest=2),
    Measure("evans_rng", evenness.evans_rng, undefined_when="no symbol is used twice"),
    *(
        Measure("block_entropy", partial(evenness.block_entropy, size=k), order=k, shortest=k)
        for k in range(1, 7)
    ),
    *(
        Measure("phi", partial(phi.phi, order=k), order=k, shortest=k, slow=True)
        for k in range(2, 8)
    ),
    Measure("lz76", compressibility.lz76),
    Measure("compression", compressibility.compression, slow=True),
)
