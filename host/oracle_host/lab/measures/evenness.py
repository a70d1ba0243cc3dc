"""How evenly symbols, pairs and longer blocks are used."""

import numpy as np
from numpy.typing import NDArray

from oracle_host.lab.measures.prefixes import (
    Integers,
    Symbols,
    Values,
    block_codes,
    ratio,
    running_counts,
    total,
    use_number,
)


def block_entropy(symbols: Symbols, alphabet_size: int, lengths: Integers, size: int) -> Values:
    blocks = lengths - size + 1
    crowding = _sum_n_log_n(block_codes(symbols, alphabet_size, size), blocks)
    return ratio(_n_log_n(blocks) - crowding, blocks)


def redundancy(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    entropy = block_entropy(symbols, alphabet_size, lengths, size=1)
    return 100 * (1 - ratio(entropy, np.log2(alphabet_size)))


def evans_rng(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    pairs = block_codes(symbols, alphabet_size, 2)
    crowding = _sum_n_log_n(pairs, lengths - 1)
    for column, counts in enumerate(running_counts(pairs, alphabet_size**2, lengths - 1)):
        wrapped = symbols[:, lengths[column] - 1].astype(np.intp) * alphabet_size + symbols[:, 0]
        before = counts[wrapped, np.arange(len(symbols))]
        crowding[:, column] += _n_log_n(before + 1) - _n_log_n(before)
    return ratio(crowding, _sum_n_log_n(symbols, lengths))


def _sum_n_log_n(codes: NDArray[np.integer], lengths: Integers) -> Values:
    """The sum of n log2 n over the codes' counts, built from what each further use adds to it."""
    added_by_use = np.diff(_n_log_n(np.arange(codes.shape[1] + 1)), prepend=0)
    return total(added_by_use[use_number(codes)], lengths)


def _n_log_n(n: Integers | Values) -> Values:
    return np.multiply(n, np.log2(np.maximum(n, 1)), dtype=np.float64)
