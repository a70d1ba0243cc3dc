"""A trained network with its calibrations: from sequences to the probability of a person."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from oracle_host.errors import BadInputError
from oracle_host.lab.calibration import Calibration
from oracle_host.lab.networks.gru import BidirectionalGru
from oracle_host.lab.networks.network import Floats, Network, Reading, Symbols, Weights
from oracle_host.lab.networks.published import Published
from oracle_host.sequences import PRESSES, Alphabet

MODELS = ("default", "published", "gru")
SHORTEST = 20
_SYMBOLS_AT_ONCE = 2560  # few enough for the working arrays to stay in the processor's cache


def kind_of(alphabet: Alphabet, model: str = MODELS[0]) -> str:
    """What the weights are called, such as `digits` or `digits-published`."""
    if model not in MODELS:
        raise BadInputError(f"No model is called {model!r}. Choose from {', '.join(MODELS)}.")
    symbols = "presses" if alphabet == PRESSES else "digits"
    return symbols if model == MODELS[0] else f"{symbols}-{model}"


@dataclass(frozen=True)
class Model:
    network: Network
    weights: Weights
    calibrations: dict[str, Calibration] = field(default_factory=dict)  # by alphabet
    provenance: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return {Published: "published", BidirectionalGru: "gru"}.get(type(self.network), MODELS[0])

    def calibration(self, alphabet: Alphabet) -> Calibration:
        return self.calibrations[alphabet.unspelled().name]

    def p_human(self, sequences: Symbols, alphabet: Alphabet) -> Floats:
        """For [sequence, place], given even odds of a person and a generator beforehand."""
        scores = self.scores(sequences, alphabet)
        return self.calibration(alphabet).p_human(scores, sequences.shape[1])

    def scores(self, sequences: Symbols, alphabet: Alphabet) -> Floats:
        """The mean logit of each sequence's windows, which overlap by at least half."""
        count, length = sequences.shape
        window = min(length, self.network.window)
        places = window_places(length, window, hop=window // 2)
        logits = self.logits(sequences[:, places].reshape(-1, window), alphabet)
        return np.asarray(logits.reshape(count, len(places)).mean(axis=1))

    def logits(self, windows: Symbols, alphabet: Alphabet) -> Floats:
        return np.concatenate([reading.logit for reading in self.read(windows, alphabet)])

    def read(self, windows: Symbols, alphabet: Alphabet) -> Iterator[Reading]:
        """A batch at a time."""
        at_once = _SYMBOLS_AT_ONCE // windows.shape[1]
        for start in range(0, len(windows), at_once):
            inputs = self.network.encode(windows[start : start + at_once], alphabet)
            yield self.network.forward(np, self.weights, inputs)


def window_places(length: int, window: int, hop: int) -> Symbols:
    """[window, place]: evenly spread from one end to the other, at most a hop apart."""
    hops = math.ceil((length - window) / hop)
    starts = np.linspace(0, length - window, hops + 1).round()
    return np.asarray(starts[:, None] + np.arange(window), int)
