"""How each symbol follows the one before."""

import numpy as np
from numpy.typing import NDArray

from oracle_host.lab.measures.prefixes import (
    Integers,
    Symbols,
    Values,
    place_in_stretch,
    ratio,
    total,
)


def alternation(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    return ratio(total(_steps(symbols) != 0, lengths), lengths - 1)


def adjacency(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    return 100 * ratio(total(np.abs(_steps(symbols)) == 1, lengths), lengths)


def adjacency_rgcalc(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    """RgCalc also counts the step from the last symbol back to the first."""
    closing = np.abs(symbols[:, lengths - 1].astype(np.int16) - symbols[:, :1]) == 1
    return adjacency(symbols, alphabet_size, lengths) + 100 * ratio(closing, lengths)


def turning_points(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    direction = np.sign(_steps(symbols))
    # Along a plateau, the direction of the step that led onto it still holds.
    last_move = np.arange(symbols.shape[1]) + 1 - place_in_stretch(direction != 0)
    heading = np.take_along_axis(direction, last_move, axis=1)
    turns = heading[:, 1:] * heading[:, :-1] < 0
    return 100 * ratio(total(turns, lengths - 1), 2 * (lengths - 2) / 3)


def runs(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    starts = _steps(symbols) <= 0
    stretches = total(starts, lengths)
    squares = total(2 * place_in_stretch(starts) - 1, lengths)  # 1 + 3 + 5 + ... is a square
    return ratio(squares, stretches) - ratio(lengths, stretches) ** 2


def _steps(symbols: Symbols) -> NDArray[np.int16]:
    """Each symbol less the one before, and 0 for the first."""
    return np.diff(symbols.astype(np.int16), prepend=symbols[:, :1]).astype(np.int16)
