"""An auxiliary loss for the published transformer, which learns slowly from the verdict alone.

Early in training, each digit's state must also give away the digit before it, and how near the
other uses of its own digit are. The layer that reads these hints is thrown away afterwards.
"""

import numpy as np

from oracle_host.lab.networks.network import Array, Weights, dense, new_dense
from oracle_host.lab.networks.traits import DIGITS

_FADING = 0.8  # of nearness, with each place between two uses


def hint_weights(rng: np.random.Generator, width: int) -> Weights:
    return new_dense(rng, "hint", width, DIGITS + 1)


def hint_loss(weights: Weights, states: Array, chosen: Array) -> Array:
    """`chosen` is [window, place, digit], one-hot."""
    places = np.arange(chosen.shape[1], dtype=np.float32)
    distance = np.abs(places - places[:, None])
    before = np.eye(len(places), k=-1, dtype=np.float32) @ chosen
    nearness = ((_FADING**distance * (distance > 0)) @ chosen * chosen).sum(-1)
    said = dense(weights, "hint", states)
    return (((said[..., :-1] - before) ** 2).sum(-1) + (said[..., -1] - 2 * nearness) ** 2).mean()
