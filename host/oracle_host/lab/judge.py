"""Human or generator? Verdicts on sequences, with NumPy alone."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from oracle_host.errors import BadInputError
from oracle_host.lab import weights_file
from oracle_host.lab.model import SHORTEST, Model, kind_of
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.sequences import PRESSES, Alphabet

__all__ = ["SHORTEST", "human_share", "judge", "model_for"]

_SYMBOLS_A_REPORT = 100_000


def model_for(alphabet: Alphabet, weights: Path | None = None) -> Model:
    kind = kind_of(alphabet)
    model = weights_file.load(kind, weights) if weights else _shipped(kind)
    if alphabet.name not in model.calibrations:
        raise BadInputError(
            f"These weights know {' and '.join(model.calibrations)}, not {alphabet.name}. "
            "Change --alphabet, or make others with oracle lab train and pass --weights."
        )
    return model


@cache
def _shipped(kind: str) -> Model:
    return weights_file.load(kind)


def judge(
    model: Model,
    sequences: Sequence[bytes],
    alphabet: Alphabet,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Floats:
    """The probability of a person for each sequence, or NaN for one that is too short."""
    by_length = defaultdict(list)
    for at, sequence in enumerate(sequences):
        if len(sequence) >= SHORTEST:
            by_length[len(sequence)].append(at)
    p_human = np.full(len(sequences), np.nan)
    done = 0
    for length, alike in by_length.items():
        at_once = max(1, _SYMBOLS_A_REPORT // length)
        for start in range(0, len(alike), at_once):
            part = alike[start : start + at_once]
            symbols = np.frombuffer(b"".join(sequences[at] for at in part), np.uint8)
            p_human[part] = model.p_human(symbols.reshape(-1, length), alphabet)
            done += len(part)
            advance(done, len(sequences))
    return p_human


def human_share(games: Symbols) -> float:
    """The share of `games[game, press]`, in 0s and 1s, that the shipped weights call human."""
    if not len(games) or games.shape[1] < SHORTEST:
        raise ValueError(f"needs at least one game, of at least {SHORTEST} presses")
    return float((model_for(PRESSES).p_human(games, PRESSES) > 0.5).mean())
