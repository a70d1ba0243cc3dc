"""A Bayesian search for better hyperparameters, by Optuna, judged on the first fold's people."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import optuna

from oracle_host.lab.model import Model
from oracle_host.lab.networks.transformer import Transformer
from oracle_host.lab.training.grading import score_people
from oracle_host.lab.training.people import Study
from oracle_host.lab.training.recipe import Recipe
from oracle_host.lab.training.train import fit_unseen, fold_of

_RANDOM_TRIALS = 4  # before the search starts to follow its model


def sweep(
    start: Recipe,
    studies: Sequence[Study],
    trials: int,
    folds: int,
    seed: int,
    say: Callable[[str], None],
) -> Recipe:
    """The first trial is the starting recipe, so the result is never judged worse than that."""
    trained, held_out = fold_of(studies, 0, folds, seed)
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS)
    search = optuna.create_study(sampler=sampler)
    search.enqueue_trial(vars(start.network) | vars(start))
    recipes = []
    for number in range(1, trials + 1):
        trial = search.ask()
        recipe = _suggest(trial, start)
        weights, _ = fit_unseen(recipe, trained, held_out, seed)
        loss = _loss(Model(recipe.network, weights), held_out, seed)
        search.tell(trial, loss)
        recipes.append(recipe)
        settings = ", ".join(f"{name} {value:.3g}" for name, value in trial.params.items())
        say(f"Trial {number} of {trials}: loss {loss:.3f} with {settings}")
    return recipes[search.best_trial.number]


def _suggest(trial: optuna.Trial, start: Recipe) -> Recipe:
    shape = {"width": trial.suggest_int("width", 16, 32, step=8)}
    if isinstance(start.network, Transformer):
        shape["heads"] = trial.suggest_int("heads", 2, 4, step=2)
    return replace(
        start,
        network=replace(start.network, **shape),  # type: ignore[type-var]
        learning_rate=trial.suggest_float("learning_rate", 0.003, 0.02, log=True),
        weight_decay=trial.suggest_float("weight_decay", 0.01, 2.0, log=True),
        dropout=trial.suggest_float("dropout", 0, 0.25),
        disguised=trial.suggest_float("disguised", 0, 0.4),
    )


def _loss(model: Model, held_out: Sequence[Study], seed: int) -> float:
    scored = score_people(model.scores, held_out, [model.network.window], seed)
    losses = [
        (np.logaddexp(0, -one.human) @ one.shares + np.logaddexp(0, one.generated).mean()) / 2
        for one in scored
    ]
    return float(np.average(losses, weights=[one.study.weight for one in scored]))
