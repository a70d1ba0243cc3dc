"""The classifier's rivals. Each learns from some people and returns a scorer. See classifier.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType

import numpy as np

from oracle_host.lab.measures import measure_batch
from oracle_host.lab.model import Model, kind_of
from oracle_host.lab.networks import network
from oracle_host.lab.networks.network import Dropout, Floats, Inputs, Reading, Symbols, Weights
from oracle_host.lab.networks.traits import DIGITS
from oracle_host.lab.networks.transformer import Transformer
from oracle_host.lab.training.fit import fit
from oracle_host.lab.training.generators import Generators
from oracle_host.lab.training.grading import Scorer
from oracle_host.lab.training.people import Study, split
from oracle_host.lab.training.recipe import Recipe
from oracle_host.lab.training.statistics import auc, logistic_regression
from oracle_host.sequences import PRESSES, Alphabet, parse_alphabet

GENERATED = 3000
WATCHED_SHARE = 8  # one training person in eight is set aside to stop early on


@dataclass(frozen=True)
class Published(Transformer):
    width: int = 16
    heads: int = 2
    forecasts: bool = False

    def encode(self, windows: Symbols, alphabet: Alphabet) -> Inputs:
        return super().encode(windows, parse_alphabet("0-1") if alphabet == PRESSES else alphabet)


@dataclass(frozen=True)
class BidirectionalGru:
    width: int = 24
    window: int = 20

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        def each_way(rows: int) -> Floats:
            both = network.random_matrix(rng, 2 * rows, 3 * self.width, self.width**-0.5)
            return both.reshape(2, rows, -1)

        weights = {"in": each_way(2 * DIGITS), "around": each_way(self.width)}
        return weights | network.new_dense(rng, "verdict", 2 * self.width, 1)

    def encode(self, windows: Symbols, alphabet: Alphabet) -> Inputs:
        bare = Published().encode(windows, alphabet)
        allowed = np.broadcast_to(bare["allowed"][:, None], bare["chosen"].shape)
        return {"digits": np.concatenate([bare["chosen"], allowed], axis=-1)}

    def forward(
        self, xp: ModuleType, weights: Weights, inputs: Inputs, drop: Dropout = network.no_dropout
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
        logit = network.dense(weights, "verdict", pooled)[:, 0]
        return Reading(logit, xp.zeros((len(logit), self.window)))


def published(studies: Sequence[Study], seed: int) -> Scorer:
    return _train(Published(), {"digits": 10_000, "presses": 1500}, studies, seed)


def gru(studies: Sequence[Study], seed: int) -> Scorer:
    return _train(BidirectionalGru(), {"digits": 4000, "presses": 1000}, studies, seed)


def _train(
    rival: network.Network, steps: dict[str, int], studies: Sequence[Study], seed: int
) -> Scorer:
    recipe = Recipe(
        rival,
        steps[kind_of(studies[0].alphabet)],
        learning_rate=0.008,
        weight_decay=0.01,
        dropout=0.05,
        human_windows=32,
        generated_windows=32,
        disguised=0,
        stops_early=True,
    )
    weights, _ = fit(recipe, *split(studies, 0, WATCHED_SHARE, seed), seed)
    return Model(rival, weights).scores


def best_measure(studies: Sequence[Study], seed: int) -> Scorer:
    return _regression(studies, seed, best_only=True)


def all_measures(studies: Sequence[Study], seed: int) -> Scorer:
    return _regression(studies, seed, best_only=False)


def _regression(studies: Sequence[Study], seed: int, best_only: bool) -> Scorer:
    """Fitted afresh for each alphabet and length, since the measures read a whole sequence."""

    @cache
    def line(alphabet: Alphabet, length: int) -> tuple[list[int], Floats, float]:
        cut = [(one, *one.stretches(length)) for one in studies if one.alphabet == alphabet]
        human = _measures(np.concatenate([stretches for _, stretches, _ in cut]), alphabet)
        shares = np.concatenate([study.weight * own for study, _, own in cut])
        generated = _measures(Generators(seed).draw(GENERATED, length, alphabet.size), alphabet)
        columns = list(range(human.shape[1]))
        if best_only:
            areas = np.array([auc(human[:, at], shares, generated[:, at]) for at in columns])
            columns = [int(np.abs(areas - 0.5).argmax())]
        return columns, *logistic_regression(human[:, columns], shares, generated[:, columns], 1e-3)

    def scores(sequences: Symbols, alphabet: Alphabet) -> Floats:
        columns, slopes, intercept = line(alphabet, sequences.shape[1])
        return _measures(sequences, alphabet)[:, columns] @ slopes + intercept

    return scores


def _measures(sequences: Symbols, alphabet: Alphabet) -> Floats:
    """Where a measure is undefined it is zero, and a column of its own says so."""
    values = np.column_stack(list(measure_batch(sequences, alphabet.size).values()))
    return np.column_stack([np.nan_to_num(values), np.isnan(values)])
