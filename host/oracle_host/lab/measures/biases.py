"""Percentiles put into words. A bias describes sequences, and diagnoses nobody."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from oracle_host.lab.measures.percentiles import LONGEST
from oracle_host.lab.measures.results import Results

TAIL_PER_CENT = 1
SHORTEST = 10
_LOW, _HIGH = -1, 1
_NORMAL = NormalDist()
_THRESHOLD = _NORMAL.inv_cdf(1 - TAIL_PER_CENT / 100) - 1e-9


class Bias(NamedTuple):
    key: str
    measure: str
    tail: int
    phrase: str
    digits_only: bool = False  # with two symbols, these would only restate the repeats


BIASES = (
    Bias("too_even", "redundancy", _LOW, "uses the symbols too evenly"),
    Bias("favourites", "redundancy", _HIGH, "favours some symbols"),
    Bias("too_few_repeats", "alternation", _HIGH, "has too few repeats"),
    Bias("too_many_repeats", "alternation", _LOW, "has too many repeats"),
    Bias("cycling", "repetition_gap", _HIGH, "cycles through the symbols", digits_only=True),
    Bias("counting", "adjacency", _HIGH, "counts up or down", digits_only=True),
    Bias("patterns", "block_entropy_4", _LOW, "reuses the same short patterns"),
)


def find_biases(results: Results, rows: Sequence[int]) -> list[Bias] | None:
    """In one sequence, or in a person's several together. None if their lengths cannot tell."""
    judged = [
        results.percentiles[row].tolist()
        for row in rows
        if SHORTEST <= results.lengths[row] <= LONGEST
    ]
    if not judged:
        return None
    return [
        bias
        for bias in BIASES
        if (results.alphabet_size > 2 or not bias.digits_only)
        and bias.tail * _combined([row[results.columns[bias.measure]] for row in judged])
        >= _THRESHOLD
    ]


def _combined(percentiles: list[float]) -> float:
    """Stouffer's z, so that a mild lean in every row adds up."""
    shares = [min(max(p / 100, 0.0005), 0.9995) for p in percentiles if not math.isnan(p)]
    return sum(map(_NORMAL.inv_cdf, shares)) / math.sqrt(len(shares) or 1)


def sentence(biases: list[Bias] | None) -> str:
    if biases is None:
        return f"Biases are judged only from {SHORTEST} to {LONGEST:,} symbols."
    if not biases:
        return "No bias stands out from chance at this length."
    *others, last = (bias.phrase for bias in biases)
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"Compared with chance, it {listed}."
