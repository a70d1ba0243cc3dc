"""Shares of presses. One visitor's presses are not independent, so intervals count games."""

from dataclasses import dataclass

from scipy.special import betaincinv, stdtrit

from oracle_host.curator.batch import Floats, Ints
from oracle_host.machines.intervals import FEWEST_VALUES

FEWEST_GAMES = 30  # before the report says anything of visitors in general


@dataclass(frozen=True)
class Share:
    value: float
    interval: tuple[float, float] | None  # 95%; None for too few games
    games: int = FEWEST_GAMES

    @property
    def lean(self) -> int:
        """+1 if clearly above a half, -1 if clearly below, else 0."""
        if self.interval is None or self.games < FEWEST_GAMES:
            return 0
        return (self.interval[0] > 0.5) - (self.interval[1] < 0.5)


def pooled_share(counts: Ints | Floats, chances: Ints) -> Share | None:
    """The sum of the games' counts over the sum of their chances, if they had any."""
    counts, chances = counts[chances > 0], chances[chances > 0]
    if not len(chances):
        return None
    share = float(counts.sum() / chances.sum())
    if len(chances) < FEWEST_VALUES:
        return Share(share, None, len(chances))
    # The delta method: to first order, a ratio of sums varies as the mean of these does.
    influences = (counts - share * chances) / chances.mean()
    margin = float(stdtrit(len(chances) - 1, 0.975) * influences.std(ddof=1) / len(chances) ** 0.5)
    # Games that happen to score alike do not make a share surer than independent presses would.
    low, high = _clopper_pearson(float(counts.sum()), float(chances.sum()))
    low, high = max(min(share - margin, low), 0.0), min(max(share + margin, high), 1.0)
    return Share(share, (low, high), len(chances))


def _clopper_pearson(count: float, chances: float) -> tuple[float, float]:
    return (
        float(betaincinv(count, chances - count + 1, 0.025)) if count else 0.0,
        float(betaincinv(count + 1, chances - count, 0.975)) if count < chances else 1.0,
    )
