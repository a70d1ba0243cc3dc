"""What every network offers, and the layers that they share."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oracle_host.sequences import Alphabet

Array: TypeAlias = Any  # NumPy's or JAX's: they share operators, but no type
Weights: TypeAlias = dict[str, Array]
Inputs: TypeAlias = dict[str, Array]
Symbols: TypeAlias = NDArray[np.integer[Any]]  # each from 0 to the alphabet's size - 1
Floats: TypeAlias = NDArray[np.floating[Any]]
Dropout: TypeAlias = Callable[[Array], Array]


class Reading(NamedTuple):
    """What a network makes of a batch of windows."""

    logit: Array  # [window]: above zero leans human
    evidence: Array  # [window, place]: log of how much better than chance it foresaw the symbol
    attention: tuple[Array, ...] = ()  # a layer each: [window, head, reader, read]
    states: Array = None  # [window, place, width], as a transformer's last layer reads them


def no_dropout(values: Array) -> Array:
    return values


class Network(Protocol):
    @property
    def window(self) -> int:
        """The most symbols that it reads at once."""

    def initial_weights(self, rng: np.random.Generator) -> Weights: ...

    def encode(self, windows: Symbols, alphabet: Alphabet) -> Inputs:
        """The part that has nothing to learn, and so always runs on NumPy."""

    def forward(
        self, xp: ModuleType, weights: Weights, inputs: Inputs, drop: Dropout = no_dropout
    ) -> Reading: ...


def random_matrix(rng: np.random.Generator, rows: int, columns: int, spread: float) -> Floats:
    return rng.normal(0, spread, (rows, columns)).astype(np.float32)


def new_dense(rng: np.random.Generator, name: str, inputs: int, outputs: int) -> Weights:
    return {
        f"{name}.matrix": random_matrix(rng, inputs, outputs, 0.5 * inputs**-0.5),
        f"{name}.bias": np.zeros(outputs, np.float32),
    }


def dense(weights: Weights, name: str, values: Array) -> Array:
    # One tall product is several times faster in NumPy than a stack of small ones.
    flat = values.reshape(-1, values.shape[-1]) @ weights[f"{name}.matrix"]
    return (flat + weights[f"{name}.bias"]).reshape(*values.shape[:-1], -1)


def new_norm(name: str, width: int) -> Weights:
    return {f"{name}.gain": np.ones(width, np.float32), f"{name}.bias": np.zeros(width, np.float32)}


def norm(weights: Weights, name: str, values: Array) -> Array:
    centred = values - values.mean(-1, keepdims=True)
    variance = (centred * centred).mean(-1, keepdims=True)
    return centred * (variance + 1e-5) ** -0.5 * weights[f"{name}.gain"] + weights[f"{name}.bias"]


def gelu(xp: ModuleType, values: Array) -> Array:
    """The usual tanh approximation, because NumPy has no error function."""
    return 0.5 * values * (1 + xp.tanh(values * (0.79788456 + 0.03567741 * values * values)))


def softmax(xp: ModuleType, scores: Array) -> Array:
    raised = xp.exp(scores - scores.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)
