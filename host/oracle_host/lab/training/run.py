"""A whole training run, as the command offers it: sweep, cross-validate, fit and write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from oracle_host.files.destination import check_folder, check_output
from oracle_host.lab import weights_file
from oracle_host.lab.pictures import canvas
from oracle_host.lab.pictures.curves import draw
from oracle_host.lab.training.grading import Grade
from oracle_host.lab.training.people import Study
from oracle_host.lab.training.recipe import RECIPES
from oracle_host.lab.training.sweep import sweep
from oracle_host.lab.training.train import train, usable
from oracle_host.lab.weights_file import path_in, save


@dataclass(frozen=True)
class TrainResult:
    weights: list[str]
    rows: list[Grade]


def train_weights(
    kinds: Mapping[str, Sequence[Study]],
    output: Path,
    steps: int | None = None,
    folds: int = 5,
    trials: int = 0,
    seed: int = 0,
    keep_folds: bool = False,
    say: Callable[[str], None] = lambda message: None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> TrainResult:
    """One set of weights for each entry of `kinds`, which comes from `people.by_kind`."""
    kept = {kind: usable(studies, RECIPES[kind], folds) for kind, studies in kinds.items()}
    check_folder(output)
    output.mkdir(parents=True, exist_ok=True)
    pictures = {kind: output / f"{kind}-curves.png" for kind in kept}
    fold_folders = [output / f"fold-{number + 1}" for number in range(folds * keep_folds)]
    for kind, picture in pictures.items():
        check_output(picture, canvas.MARK)
        for folder in filter(Path.exists, (output, *fold_folders)):
            check_output(path_in(folder, kind), weights_file.MARK)
    written, grades = [], []
    for kind, studies in kept.items():
        recipe = replace(RECIPES[kind], steps=steps or RECIPES[kind].steps)
        for whole, study in zip(kinds[kind], studies, strict=True):
            short = len(whole.people) - len(study.people)
            left_out = f" ({short} more made under {recipe.network.window} symbols)" * bool(short)
            say(f"{study.name}, {study.alphabet.name}: {len(study.people)} people{left_out}")
        if trials:
            recipe = sweep(recipe, studies, trials, folds, seed, say)
            say("The sweep chose by fold 1, so the figures below flatter it a little.")
        trained = train(recipe, studies, folds, seed, advance, say)
        path, picture = save(trained.model, kind, output), pictures[kind]
        for folder, model in zip(fold_folders, trained.fold_models, strict=False):
            save(model, kind, folder)
        draw(trained.curves, f"Learning to tell people from a generator: {kind}", picture)
        say(f"Wrote {path} and {picture}")
        written.append(str(path))
        grades += trained.grades
    return TrainResult(written, grades)
