"""How soon symbols come round again."""

import numpy as np

from oracle_host.lab.measures.prefixes import (
    Integers,
    Symbols,
    Values,
    by_length,
    ratio,
    running_counts,
)


def coupon(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    result = np.empty((len(symbols), len(lengths)))
    for row, sequence in enumerate(symbols):
        ends = np.array([0, *_ends_of_full_sets(sequence.tobytes(), alphabet_size)])
        sets = ends.searchsorted(lengths, side="right") - 1
        result[row] = ratio(ends[sets], sets)
    return result


def _ends_of_full_sets(sequence: bytes, alphabet_size: int) -> list[int]:
    ends, seen = [], set()
    for position, symbol in enumerate(sequence, start=1):
        seen.add(symbol)
        if len(seen) == alphabet_size:
            ends.append(position)
            seen.clear()
    return ends


def repetition_gap(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    order = np.argsort(symbols, axis=1, kind="stable")
    ordered = np.take_along_axis(symbols, order, axis=1)
    gaps = np.zeros_like(order)  # 0 stands for a first use
    np.put_along_axis(gaps, order[:, 1:], np.diff(order) * (np.diff(ordered) == 0), axis=1)
    histograms = running_counts(gaps, gaps.max(initial=1) + 1, lengths)
    return by_length(_median_gap(counts[1:]) for counts in histograms)


def _median_gap(counts: Values) -> Values:
    up_to = counts.cumsum(axis=0)
    half = up_to[-1] / 2
    lower, upper = (up_to < half).sum(axis=0), (up_to <= half).sum(axis=0)
    return np.where(half > 0, 1 + (lower + upper) / 2, np.nan)
