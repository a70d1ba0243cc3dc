"""The small network that reads presses: before each one, will the person switch sides?

Twenty presses hold too little for the transformer to find by itself. What gives a person away is
their own habits, so this network is handed running tallies like the notebook's and learns how far
to trust each. Nothing that it sees tells Left from Right.
"""

from dataclasses import dataclass
from types import ModuleType
from typing import ClassVar

import numpy as np

from oracle_host.lab.networks.network import (
    Dropout,
    Floats,
    Inputs,
    Reading,
    Symbols,
    Weights,
    dense,
    gelu,
    new_dense,
    no_dropout,
)
from oracle_host.sequences import Alphabet

_RECENT = 8  # presses seen directly
_CONTEXTS = 6  # tallies after the last 0 to 5 switches or stays
_MEMORIES = (0.7, 0.9, 0.98)  # how slowly each running mean forgets
_CUES = 2 * _RECENT + 2 * _CONTEXTS + 2 * len(_MEMORIES) + 1


@dataclass(frozen=True)
class Forecaster:
    window: ClassVar[int] = 100
    width: int

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        return {
            **new_dense(rng, "first", _CUES, self.width),
            **new_dense(rng, "second", self.width, self.width),
            **new_dense(rng, "forecast", self.width, 1),
            **new_dense(rng, "verdict", self.width, 1),
        }

    def encode(self, windows: Symbols, alphabet: Alphabet) -> Inputs:
        sides = 2 * windows.astype(np.float32) - 1
        switches = -sides[:, 1:] * sides[:, :-1]
        return {"cues": _cues(sides[:, :-1], switches), "switches": switches}

    def forward(
        self, xp: ModuleType, weights: Weights, inputs: Inputs, drop: Dropout = no_dropout
    ) -> Reading:
        hidden = gelu(xp, dense(weights, "first", inputs["cues"]))
        hidden = drop(gelu(xp, dense(weights, "second", hidden)))
        towards_truth = dense(weights, "forecast", hidden)[..., 0] * inputs["switches"]
        foreseen = 0.69314718 - xp.logaddexp(0, -towards_truth)
        evidence = xp.concatenate([xp.zeros_like(foreseen[:, :1]), foreseen], axis=1)
        impression = dense(weights, "verdict", hidden.sum(1) / self.window)[:, 0]
        return Reading(impression + evidence.sum(-1), evidence)


def _cues(sides: Floats, switches: Floats) -> Floats:
    """[window, place, cue]: what is known once a place's press is made, and the next is not."""
    places = np.arange(sides.shape[1], dtype=np.float32)
    cues = [np.broadcast_to(np.sqrt(places / 100), sides.shape)]
    for lag in range(1, _RECENT + 1):
        agrees = sides * _delayed(sides, lag)
        rhythm = agrees.cumsum(axis=1) / (places + 10)
        cues += [agrees, 3 * rhythm * sides * _delayed(sides, lag - 1)]
    for memory in _MEMORIES:
        fading = np.triu(memory ** np.abs(places - places[:, None])) * (1 - memory**2) ** 0.5
        cues += [sides * (sides @ fading) / 2, _delayed(switches, 1) @ fading / 2]
    return np.concatenate([np.stack(cues, axis=-1), _tallies(switches)], axis=-1)


def _tallies(switches: Floats) -> Floats:
    """For each length of context: how it has leant so far, and how often it has come up."""
    count, length = switches.shape
    sizes = 2 ** np.arange(_CONTEXTS)
    starts = np.arange(count)[:, None] * 2 * sizes[-1] + sizes
    lean, seen = np.zeros((2, count * 2 * sizes[-1]), np.float32)
    tallies = np.zeros((length, 2, count, _CONTEXTS), np.float32)
    history = np.zeros((count, 1), np.int64)
    for place in range(length):
        known = min(place + 1, _CONTEXTS)
        entries = (starts + history % sizes)[:, :known]
        tallies[place, :, :, :known] = lean[entries], seen[entries]
        lean[entries] += switches[:, place, None]
        seen[entries] += 1
        history = (2 * history + (switches[:, place, None] > 0)) % sizes[-1]
    leans, uses = tallies.transpose(1, 2, 0, 3)
    return np.concatenate([3 * leans / (uses + 4), uses / (uses + 4)], axis=-1)


def _delayed(values: Floats, places: int) -> Floats:
    return np.pad(values, ((0, 0), (places, 0)))[:, : values.shape[1]]
