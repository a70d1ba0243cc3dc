"""Cross-validates a recipe, calibrates it on the held-out scores, then fits it to everyone."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count

from oracle_host.errors import BadInputError
from oracle_host.lab.model import Model
from oracle_host.lab.networks.network import Weights
from oracle_host.lab.training import grading
from oracle_host.lab.training.fit import Check, fit
from oracle_host.lab.training.people import Study, alphabets_of, split, with_loans
from oracle_host.lab.training.recipe import Recipe

CALIBRATED_LENGTHS = (20, 30, 50, 70, 100, 200)
_WATCHED_SHARE = 8  # one training person in eight is set aside to stop early on


@dataclass(frozen=True)
class Trained:
    model: Model
    fold_models: list[Model]
    curves: list[list[Check]]  # a fold each
    grades: list[grading.Grade]


def usable(studies: Sequence[Study], recipe: Recipe, folds: int) -> list[Study]:
    """Without the people who made fewer symbols in all than the network reads at once."""
    window = recipe.network.window
    kept = [
        replace(study, people=tuple(one for one in study.people if sum(map(len, one)) >= window))
        for study in studies
    ]
    for study in kept:
        if len(study.people) < folds:
            raise BadInputError(
                f"{study.name} has {len(study.people)} people with {window} symbols or more, and "
                f"{folds} folds need {folds}. Add people, or lower --folds."
            )
    return kept


def fold_of(
    studies: Sequence[Study], fold: int, folds: int, seed: int
) -> tuple[list[Study], list[Study]]:
    """The people to learn from and the people held out. Loans follow their people."""
    alphabets = alphabets_of(studies)
    trained, held_out = split(studies, fold, folds, seed)
    return with_loans(trained, alphabets), with_loans(held_out, alphabets)


def fit_unseen(
    recipe: Recipe,
    trained: Sequence[Study],
    held_out: Sequence[Study],
    seed: int,
    on_step: Callable[[], None] = lambda: None,
) -> tuple[Weights, list[Check]]:
    """A fit in which the people held out have no say, not even in when to stop."""
    if recipe.stops_early:
        rest, watched = split(trained, 0, _WATCHED_SHARE, seed)
        if all(study.people for study in rest):
            return fit(recipe, rest, watched, seed, on_step)
    return fit(replace(recipe, stops_early=False), trained, held_out, seed, on_step)


def train(
    recipe: Recipe,
    studies: Sequence[Study],
    folds: int,
    seed: int,
    advance: Callable[[int, int], None],
    say: Callable[[str], None],
) -> Trained:
    steps = count(1)

    def on_step() -> None:
        advance(next(steps), (folds + 1) * recipe.steps)

    models, curves, scored = [], [], []
    for fold in range(folds):
        trained, held_out = fold_of(studies, fold, folds, seed)
        weights, curve = fit_unseen(recipe, trained, held_out, seed + fold, on_step)
        say(f"Fold {fold + 1} of {folds}: loss {curve[-1].watched_loss:.3f} on unseen people")
        provenance = {"seed": seed, "fold": fold, "folds": folds}
        model = Model(recipe.network, weights, provenance=provenance)
        models.append(model)
        curves.append(curve)
        scored.append(grading.score_people(model.scores, held_out, CALIBRATED_LENGTHS, seed + fold))

    calibrations = grading.calibrate_on_others(scored)
    grades = [
        one for pair in zip(scored, calibrations, strict=True) for one in grading.grade(*pair)
    ]
    everyone = with_loans(studies, alphabets_of(studies))
    weights, _ = fit_unseen(recipe, everyone, everyone, seed, on_step)
    people = [{"study": one.name, "people": len(one.people)} for one in studies]
    final = Model(
        recipe.network,
        weights,
        grading.calibrate(one for fold_scores in scored for one in fold_scores),
        {"seed": seed, "folds": folds, "recipe": asdict(recipe), "studies": people},
    )
    fold_models = [
        replace(model, calibrations=own) for model, own in zip(models, calibrations, strict=True)
    ]
    return Trained(final, fold_models, curves, grading.pool_folds(grades))
