"""Logistic regression and the area under the ROC curve, both with weighted cases."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from oracle_host.lab.networks.network import Floats


def logistic_regression(
    human: Floats, shares: Floats, generated: Floats, ridge: float = 1e-4
) -> tuple[Floats, float]:
    """Slopes and intercept for [case, feature], with the two classes counting equally.

    The ridge keeps the slopes finite when the classes do not overlap.
    """
    features = np.concatenate([human, generated])
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
    design = np.column_stack([(features - centre) / spread, np.ones(len(features))])
    design[len(human) :] *= -1
    counts = np.concatenate([shares / shares.sum(), np.full(len(generated), 1 / len(generated))])

    def loss(line: Floats) -> tuple[float, Floats]:
        margins = design @ line
        gradient = ridge * line - (counts * expit(-margins)) @ design
        return ridge * (line @ line) / 2 - counts @ log_expit(margins), gradient

    line = minimize(loss, np.zeros(design.shape[1]), jac=True, tol=1e-8).x
    slopes = line[:-1] / spread
    return slopes, float(line[-1] - slopes @ centre)


def auc(human: Floats, shares: Floats, generated: Floats) -> float:
    """The chance that a person's score beats a generator's, a tie counting half."""
    ranked = np.sort(generated)
    beaten = (ranked.searchsorted(human, "left") + ranked.searchsorted(human, "right")) / 2
    return float(np.average(beaten, weights=shares) / len(generated))
