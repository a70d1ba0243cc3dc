"""Do the explanations hold, on unseen people? Masking, silenced heads and attention sinks.

    python benchmarks/classifier_explanations.py recordings/ run/ [--model published]

`run/` is the folder that `oracle lab train recordings/ -o run/ --keep-folds` wrote.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from classifier_folds import FOLDS, SEED, fold_models, recorded, unseen_digits

from oracle_host.lab import judge
from oracle_host.lab.explain import Explanation, explain, silenced_models
from oracle_host.lab.model import Model, kind_of
from oracle_host.lab.networks.network import Floats
from oracle_host.lab.training.generators import Generators
from oracle_host.lab.training.grading import grade, score_people
from oracle_host.lab.training.people import Study, split
from oracle_host.sequences import DIGITS

MASKINGS = 32
GENERATED = 400
SINK = 0.3  # of all that a head looks at, on one token: the usual threshold


def check_masking(recordings: Path, run: Path, kind: str) -> None:
    """One window a person, so that the cases are independent."""
    rng = np.random.default_rng(SEED)
    found = []
    for model, study in unseen_digits(recordings, run, kind):
        for rows in study.rows_of_at_least(model.network.window):
            start = rng.integers(len(rows[0]) - model.network.window + 1)
            window = rows[0][start : start + model.network.window]
            found.append(explain(model, window, study.alphabet, MASKINGS))
    class_token = np.mean([abs(one.class_token) for one in found])
    evidence = np.mean([abs(np.sum(one.importance.get("evidence", 0))) for one in found])
    print(f"Mean size in log odds: class token {class_token:.2f}, evidence {evidence:.2f}")
    report_masking([one for one in found if one.p_human > 0.5], "people's windows called human")


def check_masking_of_generated(run: Path, name: str) -> None:
    model = judge.model_for(DIGITS, run, name)
    windows = Generators(SEED).draw(GENERATED, model.network.window, DIGITS.size)
    found = [explain(model, window, DIGITS, MASKINGS) for window in windows]
    report_masking([one for one in found if one.p_human <= 0.5], "generated windows called so")


def report_masking(found: list[Explanation], which: str) -> None:
    weakenings = defaultdict(list)
    for one in found:
        for method, weakening in one.masking.items():
            weakenings[method].append(weakening)
    print(f"Masking four digits of {len(found)} {which}: how far the verdict weakens")
    for method, values in weakenings.items():
        gain = np.subtract(values, weakenings["random"])
        margin = 1.96 * gain.std(ddof=1) / len(gain) ** 0.5
        print(
            f"  {method:<10} {np.mean(values):.2f}; over random {gain.mean():+.2f} "
            f"+- {margin:.2f}, and ahead in {np.mean(gain > 0):.0%}"
        )


def accuracy(model: Model, studies: list[Study]) -> float:
    scored = score_people(model.scores, studies, [model.network.window], SEED)
    return float(np.mean([one.accuracy for one in grade(scored, model.calibrations)]))


def check_heads(recordings: Path, run: Path, kind: str) -> None:
    """Heads are not matched between folds, because each fold learns its own."""
    studies = recorded(recordings)["digits"]
    print("Points of balanced accuracy lost by silencing one head, first layer | second")
    for fold, model in enumerate(fold_models(kind, run)):
        unseen = split(studies, fold, FOLDS, SEED)[1]
        whole = accuracy(model, unseen)
        lost = [100 * (whole - accuracy(one, unseen)) for one in silenced_models(model).values()]
        layers = (" ".join(f"{loss:5.1f}" for loss in row) for row in np.reshape(lost, (2, -1)))
        print(f"  fold {fold + 1}, from {whole:.1%}: {' | '.join(layers)}")


def check_sinks(recordings: Path, run: Path, kind: str) -> None:
    """Does attention pile up on counting runs or repeats? Each person counts once."""
    found = defaultdict(list)
    for model, study in unseen_digits(recordings, run, kind):
        for rows in study.people:
            windows, _ = replace(study, people=(rows,)).stretches(model.network.window)
            reading = model.network.forward(
                np, model.weights, model.network.encode(windows, study.alphabet)
            )
            first, last = reading.attention
            steps = np.diff(windows.astype(int))
            counts = (np.abs(steps[:, 1:]) == 1) & (steps[:, 1:] == steps[:, :-1])
            marks = {"counting run": covered(counts, 3), "repeat": covered(steps == 0, 2)}
            marks["neither"] = ~(marks["counting run"] | marks["repeat"])
            # [window, head, digit]. In the last layer, only the class token's attention counts.
            for layer, received in (
                ("first", first.mean(axis=2)[..., 1:]),
                ("last", last[:, :, 0, 1:]),
            ):
                peaks = received.max(axis=1)
                found[layer, "windows with a sink"].append(np.mean(peaks.max(axis=1) > SINK))
                for name, marked in marks.items():
                    if marked.any():
                        shares = received.mean(axis=1) / received.mean(axis=(1, 2))[:, None]
                        found[layer, f"{name}, times an even share"].append(shares[marked].mean())
                        found[layer, f"{name}, share that are sinks"].append(
                            np.mean(peaks[marked] > SINK)
                        )
    print("Attention received by a digit")
    for (layer, name), values in sorted(found.items()):
        margin = 1.96 * np.std(values, ddof=1) / len(values) ** 0.5
        print(
            f"  {layer} layer, {name}: {np.mean(values):.3f} +- {margin:.3f} ({len(values)} people)"
        )


def covered(starts: Floats, size: int) -> Floats:
    """The digits inside the patterns of this size that begin at `starts`."""
    return np.any([np.pad(starts, ((0, 0), (at, size - 1 - at))) for at in range(size)], axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recordings", type=Path)
    parser.add_argument("run", type=Path)
    parser.add_argument("--model", choices=("default", "published"), default="default")
    arguments = parser.parse_args()
    check_masking_of_generated(arguments.run, arguments.model)
    for check in check_masking, check_heads, check_sinks:
        check(arguments.recordings, arguments.run, kind_of(DIGITS, arguments.model))


if __name__ == "__main__":
    main()
