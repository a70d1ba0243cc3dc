"""Do the explanations hold, on unseen people? Masks what each method singles out; silences heads.

    python benchmarks/classifier_explanations.py recordings/ run/

`run/` is the folder that `oracle lab train recordings/ -o run/ --keep-folds` wrote.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from classifier_folds import FOLDS, SEED, fold_models, recorded, unseen_digits

from oracle_host.lab.explain import explain, silenced_models
from oracle_host.lab.model import Model
from oracle_host.lab.training.grading import grade, score_people
from oracle_host.lab.training.people import Study, split

MASKINGS = 32


def check_masking(recordings: Path, run: Path) -> None:
    """One window a person, so that the cases are independent."""
    rng = np.random.default_rng(SEED)
    found = []
    for model, study in unseen_digits(recordings, run):
        for rows in study.rows_of_at_least(model.network.window):
            start = rng.integers(len(rows[0]) - model.network.window + 1)
            window = rows[0][start : start + model.network.window]
            found.append(explain(model, window, study.alphabet, MASKINGS))
    human = [one for one in found if one.p_human > 0.5]
    weakenings = defaultdict(list)
    for one in human:
        for method, weakening in one.masking.items():
            weakenings[method].append(weakening)
    print(f"Masking four digits of {len(human)} windows called human: the fall in log odds")
    for method, values in weakenings.items():
        gain = np.subtract(values, weakenings["random"])
        margin = 1.96 * gain.std(ddof=1) / len(gain) ** 0.5
        print(
            f"  {method:<10} {np.mean(values):.2f}; over random {gain.mean():+.2f} "
            f"+- {margin:.2f}, and ahead in {np.mean(gain > 0):.0%}"
        )
    class_token = np.mean([abs(one.class_token) for one in found])
    evidence = np.mean([abs(one.importance["evidence"].sum()) for one in found])
    print(f"Mean size in log odds: class token {class_token:.2f}, evidence {evidence:.2f}")


def accuracy(model: Model, studies: list[Study]) -> float:
    scored = score_people(model.scores, studies, [model.network.window], SEED)
    return float(np.mean([one.accuracy for one in grade(scored, model.calibrations)]))


def check_heads(recordings: Path, run: Path) -> None:
    """Heads are not matched between folds, because each fold learns its own."""
    studies = recorded(recordings)["digits"]
    print("Points of balanced accuracy lost by silencing one head, first layer | second")
    for fold, model in enumerate(fold_models("digits", run)):
        unseen = split(studies, fold, FOLDS, SEED)[1]
        whole = accuracy(model, unseen)
        lost = [100 * (whole - accuracy(one, unseen)) for one in silenced_models(model).values()]
        layers = (" ".join(f"{loss:5.1f}" for loss in row) for row in np.reshape(lost, (2, -1)))
        print(f"  fold {fold + 1}, from {whole:.1%}: {' | '.join(layers)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recordings", type=Path)
    parser.add_argument("run", type=Path)
    arguments = parser.parse_args()
    check_masking(arguments.recordings, arguments.run)
    check_heads(arguments.recordings, arguments.run)


if __name__ == "__main__":
    main()
