"""Gradient descent, with JAX and Optax."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import count
from types import ModuleType
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax  # type: ignore[import-untyped]

from oracle_host.lab.networks.network import Array, Dropout, Reading, Weights, no_dropout
from oracle_host.lab.networks.transformer import Transformer
from oracle_host.lab.training.batches import Batch, Batches
from oracle_host.lab.training.hints import hint_loss, hint_weights
from oracle_host.lab.training.people import Study
from oracle_host.lab.training.recipe import Recipe

_CHECKS = 10
_WATCHED_WINDOWS = 512
_WARM_UP = 0.05


class Check(NamedTuple):
    """A point on the learning curves: the verdict's cross-entropy, in nats."""

    step: int
    trained_loss: float
    watched_loss: float


def fit(
    recipe: Recipe,
    trained: Sequence[Study],
    watched: Sequence[Study],
    seed: int,
    on_step: Callable[[], None] = lambda: None,
) -> tuple[Weights, list[Check]]:
    """Learns from the trained people. The watched ones are only measured."""
    network = recipe.network
    rng = np.random.default_rng(seed)
    weights = best = network.initial_weights(rng)
    if recipe.hint_weight and isinstance(network, Transformer):
        weights = weights | hint_weights(rng, network.width)
    state = _optimiser(recipe).init(weights)
    batches = Batches(network, trained, seed)
    samples = [
        Batches(network, studies, seed + 1).draw(_WATCHED_WINDOWS, _WATCHED_WINDOWS)
        for studies in (trained, watched)
    ]
    checked_steps = set(np.linspace(0, recipe.steps, _CHECKS + 1).round())
    curve: list[Check] = []
    for step in range(1, recipe.steps + 1):
        batch = batches.draw(recipe.human_windows, recipe.generated_windows, recipe.disguised)
        noise = rng.integers(2**32, dtype=np.uint32)
        hinting = np.float32(recipe.hint_weight * max(0, 1 - 2 * step / recipe.steps))
        weights, state = _step(recipe, weights, state, batch, noise, hinting)
        if step in checked_steps:
            now = {name: np.asarray(weights[name]) for name in best}
            losses = (_verdict_loss(np, network.forward(np, now, x), y) for x, y in samples)
            curve.append(Check(step, *map(float, losses)))
            if not recipe.stops_early or curve[-1] == min(curve, key=lambda at: at.watched_loss):
                best = now
        on_step()
    return best, curve


@cache
def _optimiser(recipe: Recipe) -> optax.GradientTransformation:
    schedule = optax.warmup_cosine_decay_schedule(
        0, recipe.learning_rate, int(_WARM_UP * recipe.steps), recipe.steps
    )
    if recipe.muon:
        return optax.contrib.muon(schedule, weight_decay=recipe.weight_decay)
    adamw = optax.adamw(schedule, weight_decay=recipe.weight_decay)
    return optax.flatten(optax.chain(optax.clip_by_global_norm(1.0), adamw))


@partial(jax.jit, static_argnums=0)
def _step(
    recipe: Recipe,
    weights: Weights,
    state: optax.OptState,
    batch: Batch,
    seed: Array,
    hinting: Array,
) -> tuple[Weights, optax.OptState]:
    def loss(weights: Weights) -> Array:
        reading = recipe.network.forward(jnp, weights, batch.inputs, _dropout(recipe.dropout, seed))
        foresight = reading.evidence.sum(-1) @ batch.is_human / batch.is_human.sum()
        total = _verdict_loss(jnp, reading, batch.is_human) - recipe.forecast_weight * foresight
        if recipe.hint_weight:
            total += hinting * hint_loss(weights, reading.states, batch.inputs["chosen"])
        return total

    updates, state = _optimiser(recipe).update(jax.grad(loss)(weights), state, weights)
    return optax.apply_updates(weights, updates), state


def _verdict_loss(xp: ModuleType, reading: Reading, is_human: Array) -> Array:
    """Sigmoid cross-entropy, with people and generators counting equally."""
    shares = is_human / is_human.sum() + (1 - is_human) / (1 - is_human).sum()
    return xp.logaddexp(0, (1 - 2 * is_human) * reading.logit) @ shares / 2


def _dropout(rate: float, seed: Array) -> Dropout:
    """Hashes each value's position with the seed: jax.random would double the compile time."""
    uses = count()

    def drop(values: Array) -> Array:
        noise = jnp.arange(values.size, dtype=jnp.uint32) + (seed + (next(uses) << 24))
        for multiplier in (0x85EBCA6B, 0xC2B2AE35):  # MurmurHash3's
            noise = (noise ^ noise >> 15) * np.uint32(multiplier)
        return values * (noise.reshape(values.shape) >= np.uint32(rate * 2**32)) / (1 - rate)

    return drop if rate else no_dropout
