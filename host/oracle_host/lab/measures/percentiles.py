"""Where a value stands among seeded random sequences of the same length and alphabet."""

from collections.abc import Iterator

import numpy as np

from oracle_host.lab.measures.catalogue import Measure
from oracle_host.lab.measures.prefixes import Integers, Symbols, Values

SEED = 1953
RANDOM_SEQUENCES_UP_TO = {1_000: 1_000, 10_000: 200}  # length: how many
LONGEST = max(RANDOM_SEQUENCES_UP_TO)
FEWEST_DEFINED = 20

# Slow measures are taken at every length that a game can have, then at round lengths.
_ANCHORS = np.r_[1:200, 200:400:10, 400:1000:50, 1000:3000:100, 3000 : LONGEST + 1 : 500]


def why_no_percentile(length: int) -> str:
    if length > LONGEST:
        return f"no percentile above {LONGEST:,} symbols"
    return "no percentile: too few random sequences of this length have a value"


def percentiles(
    measure: Measure, values: Values, rows_by_length: dict[int, Integers], alphabet_size: int
) -> Values:
    """The share of random sequences below each value, ties counting half, from 0 to 100."""
    result = np.full(len(values), np.nan)
    lengths = [n for n, rows in rows_by_length.items() if not np.isnan(values[rows]).all()]
    for length, chance in _by_chance(measure, sorted(lengths), alphabet_size):
        if len(chance) >= FEWEST_DEFINED:
            rows = rows_by_length[length]
            below = chance.searchsorted(values[rows], "left")
            up_to = chance.searchsorted(values[rows], "right")
            result[rows] = 50 * (below + up_to) / len(chance)
    return np.where(np.isnan(values), np.nan, result)


def random_sequences(count: int, length: int, alphabet_size: int) -> Symbols:
    """Drawn a position at a time, so that longer sequences start with the shorter ones.

    NumPy promises that a raw stream never changes, which it does not for `Generator.integers`.
    """
    draws = np.random.PCG64(SEED).random_raw((length, count)) % alphabet_size
    return np.ascontiguousarray(draws.T, dtype=np.uint8)


def _by_chance(
    measure: Measure, lengths: list[int], alphabet_size: int
) -> Iterator[tuple[int, Values]]:
    """For each length, the sorted values of those random sequences that have one."""
    shorter = 0
    for longest, count in RANDOM_SEQUENCES_UP_TO.items():
        wanted = np.array([length for length in lengths if shorter < length <= longest])
        shorter = longest
        if len(wanted):
            take = _interpolated if measure.slow else _exact
            columns = take(measure, count, wanted, alphabet_size).T
            for length, chance in zip(wanted.tolist(), columns, strict=True):
                yield length, chance[~np.isnan(chance)]


def _exact(measure: Measure, count: int, lengths: Integers, alphabet_size: int) -> Values:
    symbols = random_sequences(count, lengths[-1], alphabet_size)
    return np.sort(measure.take(symbols, alphabet_size, lengths), axis=0)


def _interpolated(measure: Measure, count: int, lengths: Integers, alphabet_size: int) -> Values:
    below = _ANCHORS[_ANCHORS.searchsorted(lengths, "right") - 1]
    above = _ANCHORS[_ANCHORS.searchsorted(lengths, "left")]
    anchors = np.union1d(below, above)
    quantiles = _exact(measure, count, anchors, alphabet_size)
    return np.array([np.interp(lengths, anchors, quantile) for quantile in quantiles])
