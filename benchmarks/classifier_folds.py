"""The folds that `oracle lab train --keep-folds` makes by default: their people and weights."""

from collections.abc import Iterator
from pathlib import Path

from oracle_host.lab import weights_file
from oracle_host.lab.model import Model
from oracle_host.lab.training.people import Study, by_kind, read_studies, split
from oracle_host.lab.training.recipe import RECIPES
from oracle_host.lab.training.train import usable

FOLDS = 5
SEED = 0


def recorded(folder: Path) -> dict[str, list[Study]]:
    kinds = by_kind(read_studies([folder]))
    return {kind: usable(studies, RECIPES[kind], FOLDS) for kind, studies in kinds.items()}


def fold_models(kind: str, run: Path) -> list[Model]:
    models = [weights_file.load(kind, run / f"fold-{fold + 1}") for fold in range(FOLDS)]
    for fold, model in enumerate(models):
        if model.provenance != {"seed": SEED, "fold": fold, "folds": FOLDS}:
            raise SystemExit(f"{run} was split another way. Train without --seed or --folds.")
    return models


def unseen_digits(
    recordings: Path, run: Path, kind: str = "digits"
) -> Iterator[tuple[Model, Study]]:
    """Each fold's part of each digit study, with the weights that never saw it."""
    studies = recorded(recordings)["digits"]
    for fold, model in enumerate(fold_models(kind, run)):
        for study in split(studies, fold, FOLDS, SEED)[1]:
            yield model, study
