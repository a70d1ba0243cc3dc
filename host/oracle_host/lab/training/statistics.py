"""Logistic regression and the area under the ROC curve, both with weighted cases."""

import numpy as np

from oracle_host.lab.calibration import sigmoid
from oracle_host.lab.networks.network import Floats

_NEWTON_STEPS = 30


def logistic_regression(
    human: Floats, shares: Floats, generated: Floats, ridge: float = 1e-4
) -> tuple[Floats, float]:
    """Slopes and intercept for [case, feature], with the two classes counting equally.

    The ridge keeps the slopes finite when the classes do not overlap.
    """
    features = np.concatenate([human, generated])
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
    design = np.column_stack([(features - centre) / spread, np.ones(len(features))])
    is_human = np.arange(len(features)) < len(human)
    counts = np.concatenate([shares / shares.sum(), np.full(len(generated), 1 / len(generated))])
    line = np.zeros(design.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(design @ line)
        gradient = design.T @ (counts * (chances - is_human)) + ridge * line
        curvature = design.T * (counts * chances * (1 - chances)) @ design
        line -= np.linalg.solve(curvature + ridge * np.eye(len(line)), gradient)
    slopes = line[:-1] / spread
    return slopes, float(line[-1] - slopes @ centre)


def auc(human: Floats, shares: Floats, generated: Floats) -> float:
    """The chance that a person's score beats a generator's, a tie counting half."""
    ranked = np.sort(generated)
    beaten = (ranked.searchsorted(human, "left") + ranked.searchsorted(human, "right")) / 2
    return float(np.average(beaten, weights=shares) / len(generated))
