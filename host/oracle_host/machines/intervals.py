"""How far a mean can be trusted."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

FEWEST_VALUES = 5


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean of independent values, if there are enough."""
    if len(values) < FEWEST_VALUES:
        return None
    margin = _student(len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin


def _student(freedom: int) -> float:
    """The Cornish-Fisher series for t at 97.5%: within 0.3% from four degrees of freedom up."""
    z = NormalDist().inv_cdf(0.975)
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )
