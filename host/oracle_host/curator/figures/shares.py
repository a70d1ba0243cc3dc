"""Shares of presses. One visitor's presses are not independent, so intervals count games."""

from dataclasses import dataclass

from oracle_host.curator.batch import Floats, Ints
from oracle_host.machines.intervals import mean_interval


@dataclass(frozen=True)
class Share:
    value: float
    interval: tuple[float, float] | None  # 95%; None for too few games

    @property
    def lean(self) -> int:
        """+1 if clearly above a half, -1 if clearly below, else 0."""
        if self.interval is None:
            return 0
        return (self.interval[0] > 0.5) - (self.interval[1] < 0.5)


def pooled_share(counts: Ints | Floats, chances: Ints) -> Share | None:
    """The sum of the games' counts over the sum of their chances, if they had any."""
    counts, chances = counts[chances > 0], chances[chances > 0]
    if not len(chances):
        return None
    share = float(counts.sum() / chances.sum())
    # The delta method: to first order, a ratio of sums varies as the mean of these does.
    influences = share + (counts - share * chances) / chances.mean()
    interval = mean_interval(influences.tolist())
    return Share(share, interval and (max(interval[0], 0.0), min(interval[1], 1.0)))
