"""The two-layer pre-norm transformer that reads a window of digits.

After Aiden Manos, "Can we really be random?" (2025), with two additions. Each digit is embedded
with its traits. And each place also forecasts the next digit: a generator cannot be forecast, so
a digit foreseen better than chance is evidence of a person, and adds to the class token's logit.
With `forecasts` off it has neither addition, and is the published model.
"""

from dataclasses import dataclass
from types import ModuleType
from typing import ClassVar

import numpy as np

from oracle_host.lab.networks.network import (
    Array,
    Dropout,
    Inputs,
    Reading,
    Symbols,
    Weights,
    dense,
    gelu,
    new_dense,
    new_norm,
    no_dropout,
    norm,
    random_matrix,
    softmax,
)
from oracle_host.lab.networks.traits import DIGITS, TRAIT_VALUES, traits
from oracle_host.sequences import PRESSES, Alphabet, parse_alphabet

LAYERS = 2
_NEVER = np.float32(-1e9)


@dataclass(frozen=True)
class Transformer:
    window: ClassVar[int] = 20
    width: int
    heads: int
    forecasts: bool = True

    def __post_init__(self) -> None:
        if self.heads < 1 or self.width % self.heads:
            raise ValueError(f"a width of {self.width} cannot be shared by {self.heads} heads")

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        width = self.width
        weights = {
            "class_token": random_matrix(rng, DIGITS, width, 0.05),
            "traits": random_matrix(rng, TRAIT_VALUES if self.forecasts else DIGITS, width, 0.1),
            "places": random_matrix(rng, 1 + self.window, width, 0.1),
            **new_norm("top", width),
            **new_dense(rng, "verdict", width, 1),
        }
        for layer in range(LAYERS):
            weights |= new_norm(f"{layer}.attention_norm", width)
            weights |= new_dense(rng, f"{layer}.query_key_value", width, 3 * width)
            weights |= new_dense(rng, f"{layer}.merge", width, width)
            weights |= new_norm(f"{layer}.feed_norm", width)
            weights |= new_dense(rng, f"{layer}.widen", width, 4 * width)
            weights |= new_dense(rng, f"{layer}.narrow", 4 * width, width)
        if self.forecasts:
            weights |= new_dense(rng, "forecast", width, TRAIT_VALUES)
        return weights

    def encode(self, windows: Symbols, alphabet: Alphabet) -> Inputs:
        if alphabet == PRESSES:
            alphabet = parse_alphabet("0-1")
        allowed = np.array([str(digit) in alphabet.symbols for digit in range(DIGITS)], np.float32)
        digits = windows + int(alphabet.symbols[0])
        chosen = np.eye(DIGITS, dtype=np.float32)[digits]
        inputs = {"allowed": np.tile(allowed, (len(windows), 1)), "chosen": chosen}
        if not self.forecasts:
            return inputs | {"traits": chosen}
        candidates = traits(digits)
        own = np.take_along_axis(candidates, digits[None, ..., None], axis=3)[..., 0]
        own_traits = np.zeros((*digits.shape, TRAIT_VALUES), np.float32)
        np.put_along_axis(own_traits, np.moveaxis(own, 0, -1), 1, axis=2)
        return inputs | {"traits": own_traits, "candidates": np.moveaxis(candidates, 0, 2)[:, 1:]}

    def forward(
        self, xp: ModuleType, weights: Weights, inputs: Inputs, drop: Dropout = no_dropout
    ) -> Reading:
        # The class token differs by alphabet: without zeros, 1-9 would look very human as 0-9.
        class_token = (inputs["allowed"] @ weights["class_token"])[:, None]
        stream = xp.concatenate([class_token, inputs["traits"] @ weights["traits"]], axis=1)
        stream = drop(stream + weights["places"])
        attention = []
        for layer in range(LAYERS):
            states = norm(weights, f"{layer}.attention_norm", stream)
            if layer == LAYERS - 1 and not self.forecasts:
                stream = stream[:, :1]  # only the class token is read, which halves the work
            gathered, shares = self._attend(xp, weights, layer, states, readers=stream.shape[1])
            attention.append(shares)
            stream = stream + drop(gathered)
            wide = dense(weights, f"{layer}.widen", norm(weights, f"{layer}.feed_norm", stream))
            stream = stream + drop(dense(weights, f"{layer}.narrow", gelu(xp, wide)))
        top = norm(weights, "top", stream)
        evidence = self._evidence(xp, weights, inputs, top + class_token)
        logit = dense(weights, "verdict", top[:, 0])[:, 0] + evidence.sum(-1)
        return Reading(logit, evidence, tuple(attention), states[:, 1:])

    def without_head(self, weights: Weights, layer: int, head: int) -> Weights:
        """The same weights, but nothing that this head gathers gets any further."""
        name = f"{layer}.merge.matrix"
        owner = np.arange(self.width) // (self.width // self.heads)
        return weights | {name: weights[name] * (owner != head)[:, None]}

    def _attend(
        self, xp: ModuleType, weights: Weights, layer: int, states: Array, readers: int
    ) -> tuple[Array, Array]:
        """What the first `readers` tokens gather, and every token's attention."""
        count, tokens, width = states.shape
        mixed = dense(weights, f"{layer}.query_key_value", states)
        query, key, value = mixed.reshape(count, tokens, 3, self.heads, -1).transpose(2, 0, 3, 1, 4)

        def shares_of(first: int) -> Array:
            scores = query[:, :, :first] @ key.swapaxes(-1, -2) * (width // self.heads) ** -0.5
            return softmax(xp, scores + self._blinkers(tokens)[:first])

        shares = shares_of(tokens)
        used = shares if readers == tokens else shares_of(readers)  # JAX then skips the rest
        gathered = (used @ value).swapaxes(1, 2).reshape(count, readers, width)
        return dense(weights, f"{layer}.merge", gathered), shares

    def _blinkers(self, tokens: int) -> Array:
        """A digit that forecasts may see neither later digits nor the class token, which does."""
        hidden = np.zeros((tokens, tokens), np.float32)
        if self.forecasts:
            hidden[1:] = np.triu(np.full((tokens, tokens), _NEVER), k=1)[1:]
            hidden[1:, 0] = _NEVER
        return hidden

    def _evidence(self, xp: ModuleType, weights: Weights, inputs: Inputs, top: Array) -> Array:
        nothing = xp.zeros_like(inputs["chosen"][..., 0])
        if not self.forecasts:
            return nothing
        # A candidate's appeal is the sum of its traits' appeals, as seen from the place before.
        appeal = dense(weights, "forecast", top[:, 1:-1])
        candidates, allowed = inputs["candidates"], inputs["allowed"][:, None]
        picked = xp.take_along_axis(appeal, candidates.reshape(*appeal.shape[:2], -1), axis=2)
        chances = softmax(xp, picked.reshape(candidates.shape).sum(2) + _NEVER * (1 - allowed))
        foreseen = (chances * inputs["chosen"][:, 1:]).sum(-1)
        return xp.concatenate([nothing[:, :1], xp.log(foreseen * allowed.sum(-1) + 1e-6)], axis=1)
