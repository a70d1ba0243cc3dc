"""The classifiers. Each learns from some people and returns a scorer. See classifier.py."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from oracle_host.lab.measures.catalogue import MEASURES
from oracle_host.lab.model import Model, kind_of
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.lab.training.generators import Generators
from oracle_host.lab.training.grading import Scorer
from oracle_host.lab.training.people import Study
from oracle_host.lab.training.recipe import RECIPES
from oracle_host.lab.training.statistics import auc, logistic_regression
from oracle_host.lab.training.train import fit_unseen
from oracle_host.sequences import Alphabet

GENERATED = 3000


def trained(model: str, studies: Sequence[Study], seed: int) -> Scorer:
    """One of the networks, as `oracle lab train --model` fits it."""
    recipe = RECIPES[kind_of(studies[0].alphabet, model)]
    return Model(recipe.network, fit_unseen(recipe, studies, studies, seed)[0]).scores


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
    symbols, whole = sequences.astype(np.uint8), np.array([sequences.shape[1]])
    values = np.hstack([measure.take(symbols, alphabet.size, whole) for measure in MEASURES])
    return np.column_stack([np.nan_to_num(values), np.isnan(values)])
