"""From a score to a probability. Each length has its own line: more symbols mean more."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from oracle_host.lab.networks.network import Floats


class Level(NamedTuple):
    """The line from score to log odds at one length, and how it did on unseen people."""

    length: int
    slope: float
    intercept: float
    people_called_human: float
    generated_called_human: float

    @property
    def accuracy(self) -> float:
        return (self.people_called_human + 1 - self.generated_called_human) / 2


@dataclass(frozen=True)
class Calibration:
    levels: tuple[Level, ...]  # shortest first

    def at(self, length: int) -> Level:
        """Between two levels it interpolates. Past the last it claims no more than the last."""
        lengths, *columns = zip(*self.levels, strict=True)
        values = (float(np.interp(np.log(length), np.log(lengths), one)) for one in columns)
        return Level(min(length, lengths[-1]), *values)

    def p_human(self, scores: Floats, length: int) -> Floats:
        level = self.at(length)
        return sigmoid(level.slope * scores + level.intercept)


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))
