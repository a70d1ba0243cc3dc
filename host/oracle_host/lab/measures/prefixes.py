"""Counting along many sequences at once.

Every measure takes `symbols[sequence, position]` and a rising list of `lengths`, and gives
`values[sequence, length]`: the measure of each sequence cut to each length. One pass over one set
of random sequences thus yields the percentiles for every length in a file.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

Symbols = NDArray[np.uint8]
Integers = NDArray[np.int64]
Values = NDArray[np.float64]


def ratio(top: ArrayLike, bottom: ArrayLike, otherwise: float = np.nan) -> Values:
    """top / bottom, wherever the bottom is positive."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise, dtype=float)
    np.divide(top, bottom, out=result, where=np.greater(bottom, 0))
    return result


def total(amounts: NDArray[np.generic], lengths: Integers) -> Values:
    """The sum of each sequence's first `lengths` amounts."""
    sums = np.zeros((len(amounts), amounts.shape[1] + 1))
    np.cumsum(amounts, axis=1, out=sums[:, 1:])
    return sums[:, np.maximum(lengths, 0)]


def running_counts(codes: NDArray[np.integer], kinds: int, lengths: Integers) -> Iterator[Values]:
    """For each length, `counts[code, sequence]` so far. One array is reused for all of them."""
    sequences = len(codes)
    counts = np.zeros((kinds, sequences))
    owner = np.arange(sequences)[:, None]
    start = 0
    for stop in np.maximum(lengths, 0):
        cells = np.multiply(codes[:, start:stop], sequences, dtype=np.intp)
        cells += owner
        np.add.at(counts.reshape(-1), cells.reshape(-1), 1.0)
        start = stop
        yield counts


def block_codes(symbols: Symbols, alphabet_size: int, size: int) -> NDArray[np.integer]:
    """Each overlapping block of `size` symbols as one number, in a small type for quick sorting."""
    blocks = max(symbols.shape[1] - size + 1, 0)
    codes = np.zeros((len(symbols), blocks), np.min_scalar_type(alphabet_size**size))
    for offset in range(size):
        codes *= alphabet_size
        codes += symbols[:, offset : offset + blocks]
    return codes


def place_in_stretch(starts: NDArray[np.bool_]) -> Integers:
    """1 wherever a stretch starts, then 2, 3 and so on."""
    position = np.arange(starts.shape[1])
    return position + 1 - np.maximum.accumulate(position * starts, axis=1)


def use_number(codes: NDArray[np.integer]) -> Integers:
    """1 at a code's first use in its sequence, 2 at its second, and so on."""
    order = np.argsort(codes, axis=1, kind="stable")
    ordered = np.take_along_axis(codes, order, axis=1)
    first_use = ordered != np.roll(ordered, 1, axis=1)
    numbers = np.empty_like(order)
    np.put_along_axis(numbers, order, place_in_stretch(first_use), axis=1)
    return numbers


def by_length(columns: Iterable[Values]) -> Values:
    return np.stack(list(columns), axis=-1)
