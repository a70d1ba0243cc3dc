"""Scores of unseen people and of generators, and the calibrations and grades that they give."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from oracle_host.lab.calibration import Calibration, Level, sigmoid
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.lab.training.generators import Generators
from oracle_host.lab.training.people import Study, alphabets_of
from oracle_host.lab.training.statistics import auc, logistic_regression
from oracle_host.sequences import Alphabet

Scorer: TypeAlias = Callable[[Symbols, Alphabet], Floats]

_GENERATED_SYMBOLS = 40_000


class Scored(NamedTuple):
    """One study's stretches of one length, beside generated ones."""

    study: Study
    length: int
    people: int
    human: Floats
    shares: Floats
    generated: Floats


class Grade(NamedTuple):
    study: str
    alphabet: str
    length: int
    people: int
    accuracy: float  # balanced
    auc: float
    generated_called_human: float


def score_people(
    scorer: Scorer, studies: Sequence[Study], lengths: Iterable[int], seed: int
) -> list[Scored]:
    generators = Generators(seed)
    scored = []
    for length in lengths:
        reaching = [study for study in studies if study.rows_of_at_least(length)]
        count = _GENERATED_SYMBOLS // length
        generated = {
            alphabet: scorer(generators.draw(count, length, alphabet.size), alphabet)
            for alphabet in alphabets_of(reaching)
        }
        for study in reaching:
            stretches, shares = study.stretches(length)
            people = len(study.rows_of_at_least(length))
            human = scorer(stretches, study.alphabet)
            scored.append(Scored(study, length, people, human, shares, generated[study.alphabet]))
    return scored


def calibrate(scored: Iterable[Scored]) -> dict[str, Calibration]:
    """Platt scaling, by alphabet and length."""
    groups: dict[str, dict[int, list[Scored]]] = defaultdict(lambda: defaultdict(list))
    for one in scored:
        groups[one.study.alphabet.name][one.length].append(one)
    calibrations = {}
    for name, by_length in groups.items():
        people = {length: sum(one.people for one in group) for length, group in by_length.items()}
        # A length that most people never reached would be calibrated on an odd few.
        lengths = [length for length in people if 2 * people[length] > max(people.values())]
        calibrations[name] = Calibration(tuple(sorted(_level(by_length[one]) for one in lengths)))
    return calibrations


def _level(group: Sequence[Scored]) -> Level:
    human, shares, generated = _pooled(group)
    (slope,), intercept = logistic_regression(human[:, None], shares, generated[:, None])
    human, shares, _ = _pooled([one for one in group if not one.study.lent] or group)
    return Level(
        group[0].length,
        float(slope),
        intercept,
        float(np.average(sigmoid(slope * human + intercept) > 0.5, weights=shares)),
        float(np.mean(sigmoid(slope * generated + intercept) > 0.5)),
    )


def _pooled(group: Sequence[Scored]) -> tuple[Floats, Floats, Floats]:
    return (
        np.concatenate([one.human for one in group]),
        np.concatenate([one.shares * one.study.weight for one in group]),
        np.concatenate([one.generated for one in group]),
    )


def grade(scored: Iterable[Scored], calibrations: dict[str, Calibration]) -> list[Grade]:
    grades = []
    for study, length, people, human, shares, generated in scored:
        if not study.lent:
            calibration = calibrations[study.alphabet.name]
            caught = float(shares @ (calibration.p_human(human, length) > 0.5))
            mistaken = float(np.mean(calibration.p_human(generated, length) > 0.5))
            figures = (caught + 1 - mistaken) / 2, auc(human, shares, generated), mistaken
            grades.append(Grade(study.name, study.alphabet.name, length, people, *figures))
    return grades


def calibrate_on_others(folds: Sequence[Sequence[Scored]]) -> list[dict[str, Calibration]]:
    """For each fold, calibrations that owe nothing to the scores of its own people."""
    return [
        calibrate(one for other in folds if other is not fold for one in other) for fold in folds
    ]


def pool_folds(grades: Iterable[Grade]) -> list[Grade]:
    """One grade for each study and length, with every person counting once."""
    groups = defaultdict(list)
    for one in grades:
        groups[one.study, one.alphabet, one.length].append(one)
    pooled = []
    for key, group in sorted(groups.items()):
        people = [one.people for one in group]
        figures = [(one.accuracy, one.auc, one.generated_called_human) for one in group]
        means = np.average(figures, axis=0, weights=people)
        pooled.append(Grade(*key, sum(people), *map(float, means)))
    return pooled
