"""Tracing attention through two layers, after Abnar and Zuidema (2020).

Each function takes a layer's attention as [..., head, reader, read], first layer first, and
returns [..., top token, input token].
"""

import numpy as np

from oracle_host.lab.networks.network import Floats


def rollout(first: Floats, second: Floats) -> Floats:
    """Attention as proportions that multiply along a path."""
    return np.asarray(_with_residual(second) @ _with_residual(first))


def flow(first: Floats, second: Floats) -> Floats:
    """Attention as the capacities of pipes: the maximum flow, not normalised.

    With two layers, every path has a middle token of its own and no pipe is shared. So each path
    carries its narrower pipe's capacity, and no search is needed.
    """
    upper, lower = _with_residual(second)[..., :, :, None], _with_residual(first)[..., None, :, :]
    return np.asarray(np.minimum(upper, lower).sum(axis=-2))


def _with_residual(layer: Floats) -> Floats:
    return np.asarray((layer.mean(axis=-3) + np.eye(layer.shape[-1])) / 2)
