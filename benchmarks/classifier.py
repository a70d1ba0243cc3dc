"""The classifier and its baselines on the same splits: by person, and with each study left out.

    python benchmarks/classifier.py recordings/ run/

`run/` is the folder that `oracle lab train recordings/ -o run/ --keep-folds` wrote. A model
whose folds are not there is trained first. Each model's grades are kept there as they
finish, so the benchmark can be stopped and taken up again. Delete those `grades-*.json` files
after training again.
"""

import argparse
import json
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import classifier_baselines as baselines
import numpy as np
from classifier_folds import FOLDS, SEED, fold_models, recorded

from oracle_host.lab.judge import model_for
from oracle_host.lab.model import MODELS, Model, kind_of
from oracle_host.lab.training import grading
from oracle_host.lab.training.grading import Grade, Scorer
from oracle_host.lab.training.people import Study, alphabets_of, split, with_loans
from oracle_host.lab.training.train import fold_of

Learner = Callable[[Sequence[Study], int], Scorer]

LENGTHS = (20, 100)
RELIABILITY_EDGES = (0.1, 0.5, 0.9)
URANDOM_SEQUENCES = 10_000


LEARNERS: dict[str, Learner] = {
    **{model: partial(baselines.trained, model) for model in MODELS},
    "all-measures": baselines.all_measures,
    "best-measure": baselines.best_measure,
}


def by_person(scorers: Sequence[Scorer], studies: Sequence[Study]) -> list[list[Grade]]:
    scored = [
        grading.score_people(scorer, fold_of(studies, fold, FOLDS, SEED)[1], LENGTHS, SEED + fold)
        for fold, scorer in enumerate(scorers)
    ]
    return list(map(grading.grade, scored, grading.calibrate_on_others(scored)))


def by_study(learn: Learner, studies: Sequence[Study]) -> Iterator[Grade]:
    """The study left out has no say in the calibration either: a fifth of the others set that."""
    for unseen in studies:
        others = [study for study in studies if study is not unseen]
        trained, held_out = (
            with_loans(part, alphabets_of(studies)) for part in split(others, 0, FOLDS, SEED)
        )
        scorer = learn(trained, SEED)
        calibrations = grading.calibrate(grading.score_people(scorer, held_out, LENGTHS, SEED + 1))
        scored = grading.score_people(scorer, [unseen], LENGTHS, SEED + 2)
        yield from grading.grade(scored, calibrations)


def kept_folds(name: str, studies: Sequence[Study], run: Path) -> list[Model]:
    kind = kind_of(studies[0].alphabet, name) if name in MODELS else name
    return fold_models(kind, run) if (run / "fold-1" / f"{kind}.npz").exists() else []


def evaluate(name: str, kind: str, studies: Sequence[Study], run: Path) -> list[list[Grade]]:
    """A list of grades for each fold, then one for the studies left out."""
    path = run / f"grades-{kind}-{name}.json"
    if not path.exists():
        if models := kept_folds(name, studies, run):
            scorers = [model.scores for model in models]
        else:
            trained = (fold_of(studies, fold, FOLDS, SEED)[0] for fold in range(FOLDS))
            scorers = [LEARNERS[name](people, SEED + fold) for fold, people in enumerate(trained)]
        grades = [*by_person(scorers, studies), list(by_study(LEARNERS[name], studies))]
        path.write_text(json.dumps(grades), encoding="utf-8")
    return [[Grade(*one) for one in part] for part in json.loads(path.read_text(encoding="utf-8"))]


def report(title: str, grades: Sequence[Grade]) -> None:
    pooled = grading.pool_folds(grades)
    for length in LENGTHS:
        own = [one for one in pooled if one.length == length]
        accuracy, auc, mistaken = np.mean(
            [(one.accuracy, one.auc, one.generated_called_human) for one in own], axis=0
        )
        each = ", ".join(f"{one.study} {one.accuracy:.1%} {one.auc:.3f}" for one in own)
        print(f"  {title} at {length}: {accuracy:.1%}, AUC {auc:.3f}, generated {mistaken:.1%}")
        print(f"      {each}", flush=True)


def report_reliability(models: Sequence[Model], studies: Sequence[Study]) -> None:
    """Of the sequences given about some probability, how many were in fact people's?"""
    for length in LENGTHS:
        cases = []  # [p_human, is human, share]
        for fold, model in enumerate(models):
            unseen = split(studies, fold, FOLDS, SEED)[1]
            for one in grading.score_people(model.p_human, unseen, [length], SEED + fold):
                cases += [(p, 1, share) for p, share in zip(one.human, one.shares, strict=True)]
                cases += [(p, 0, 1 / len(one.generated)) for p in one.generated]
        p_human, is_human, shares = np.transpose(cases)
        _, bands = np.unique(np.digitize(p_human, RELIABILITY_EDGES), return_inverse=True)
        said, found = (
            np.bincount(bands, shares * values) / np.bincount(bands, shares)
            for values in (p_human, is_human)
        )
        pairs = ", ".join(f"{a:.3f} -> {b:.3f}" for a, b in zip(said, found, strict=True))
        print(f"  p_human -> share human at {length}: {pairs}")


def urandom_digits(count: int, size: int) -> np.ndarray:
    """Bytes past the last whole multiple of the size are dropped, or low digits would gain."""
    raw = np.frombuffer(os.urandom(2 * count), np.uint8)
    return (raw[raw <= 255 - 256 % size] % size)[:count]


def report_urandom(name: str, studies: Sequence[Study], run: Path) -> None:
    for alphabet in alphabets_of(studies):
        model = model_for(alphabet, run, name)
        for length in LENGTHS:
            symbols = urandom_digits(URANDOM_SEQUENCES * length, alphabet.size)
            share = np.mean(model.p_human(symbols.reshape(-1, length), alphabet) > 0.5)
            print(f"os.urandom, {alphabet.name} at {length}: {share:.1%} called human")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recordings", type=Path)
    parser.add_argument("run", type=Path)
    parser.add_argument("--models", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    arguments = parser.parse_args()
    for kind, studies in recorded(arguments.recordings).items():
        for name in arguments.models:
            *folds, left_out = evaluate(name, kind, studies, arguments.run)
            print(f"{kind}, {name}: balanced accuracy and AUC")
            report("unseen people", [one for fold in folds for one in fold])
            report("unseen study", left_out)
            if models := kept_folds(name, studies, arguments.run):
                report("without the first fold", [one for fold in folds[1:] for one in fold])
                report_reliability(models, studies)
                report_urandom(name, studies, arguments.run)


if __name__ == "__main__":
    main()
