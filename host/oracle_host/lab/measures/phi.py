"""The phi index: does a symbol return after a given lag more often than shorter blocks imply?"""

import numpy as np

from oracle_host.lab.measures.prefixes import (
    Integers,
    Symbols,
    Values,
    block_codes,
    by_length,
    ratio,
    running_counts,
    total,
)


def phi(symbols: Symbols, alphabet_size: int, lengths: Integers, order: int) -> Values:
    """Each sequence is read once for each symbol, as is/is-not bits, in blocks of `order`."""
    observed = _observed_ends(symbols, alphabet_size, lengths, order)
    expected = _expected_ends(symbols, alphabet_size, lengths, order)
    size = 100 * np.sqrt(_chi_squared(observed, expected) / (alphabet_size * lengths))
    return np.where(observed[1] > expected[1] + 1e-9, -size, size)


def _observed_ends(symbols: Symbols, alphabet_size: int, lengths: Integers, order: int) -> Values:
    """Blocks with [equal, unequal] ends. Two different symbols differ in two of the readings."""
    lag = order - 1
    unequal = 2 * total(symbols[:, lag:] != symbols[:, :-lag], lengths - lag)
    return np.array([alphabet_size * (lengths - lag) - unequal, unequal])


def _expected_ends(symbols: Symbols, alphabet_size: int, lengths: Integers, order: int) -> Values:
    is_symbol = symbols[:, None, :] == np.arange(alphabet_size, dtype=np.uint8)[:, None]
    bits = is_symbol.reshape(-1, symbols.shape[1]).view(np.uint8)
    parts, middles = (
        running_counts(block_codes(bits, 2, size), 2**size, lengths - max(size - 1, 0))
        for size in (order - 1, order - 2)
    )
    by_reading = by_length(map(_implied_by, parts, middles))
    by_sequence: Values = by_reading.reshape(2, len(symbols), alphabet_size, -1).sum(axis=2)
    return by_sequence


def _implied_by(parts: Values, middles: Values) -> Values:
    """count(first part) x count(last part) / count(middle), totalled by [equal, unequal] ends."""
    first = parts.reshape(2, len(middles), -1)
    last = parts.reshape(len(middles), 2, -1)
    ends = np.einsum("fms,mls->fls", first / np.maximum(middles, 1), last)
    return np.array([ends[0, 0] + ends[1, 1], ends[0, 1] + ends[1, 0]])


def _chi_squared(observed: Values, expected: Values) -> Values:
    """Of the 2 x 2 table with these rows: the published values treat both rows as samples."""
    (a, b), (c, d) = observed, expected
    margins = (a + b) * (c + d) * (a + c) * (b + d)
    return ratio((a + b + c + d) * (a * d - b * c) ** 2, margins, otherwise=0)
