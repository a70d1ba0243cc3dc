"""A recurrent network that reads a window of bare symbols in both directions."""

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
    new_dense,
    no_dropout,
    random_matrix,
)
from oracle_host.lab.networks.traits import DIGITS
from oracle_host.lab.networks.transformer import Transformer
from oracle_host.sequences import Alphabet


@dataclass(frozen=True)
class BidirectionalGru:
    window: ClassVar[int] = 20
    width: int = 24

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        def each_way(rows: int) -> Floats:
            both = random_matrix(rng, 2 * rows, 3 * self.width, self.width**-0.5)
            return both.reshape(2, rows, -1)

        weights = {"in": each_way(2 * DIGITS), "around": each_way(self.width)}
        return weights | new_dense(rng, "verdict", 2 * self.width, 1)

    def encode(self, windows: Symbols, alphabet: Alphabet) -> Inputs:
        bare = Transformer(1, 1, forecasts=False).encode(windows, alphabet)
        allowed = np.broadcast_to(bare["allowed"][:, None], bare["chosen"].shape)
        return {"digits": np.concatenate([bare["chosen"], allowed], axis=-1)}

    def forward(
        self, xp: ModuleType, weights: Weights, inputs: Inputs, drop: Dropout = no_dropout
    ) -> Reading:
        digits = inputs["digits"].swapaxes(0, 1)
        both_ways = xp.stack([digits, digits[::-1]], axis=1)
        state = total = xp.zeros((2, digits.shape[1], self.width), np.float32)
        for arriving in xp.unstack(both_ways @ weights["in"]):
            fed, recalled = (xp.split(x, 3, axis=-1) for x in (arriving, state @ weights["around"]))
            reset, update = ((1 + xp.tanh((fed[i] + recalled[i]) / 2)) / 2 for i in (0, 1))
            state = update * state + (1 - update) * xp.tanh(fed[2] + reset * recalled[2])
            total = total + state
        pooled = drop(xp.concatenate(xp.unstack(total), axis=-1) / self.window**0.5)
        logit = dense(weights, "verdict", pooled)[:, 0]
        return Reading(logit, xp.zeros((len(logit), self.window)))
