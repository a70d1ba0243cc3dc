"""How far a mean can be trusted."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

FEWEST_VALUES = 5


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean of independent values, if there are enough."""
    from scipy.special import stdtrit

    if len(values) < FEWEST_VALUES:
        return None
    margin = float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin
