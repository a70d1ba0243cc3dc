"""How visitors differ from a coin."""

from dataclasses import dataclass

import numpy as np

from oracle_host.curator.batch import Floats, Ints
from oracle_host.curator.figures.shares import Share, pooled_share
from oracle_host.curator.figures.tally import LONGEST_RUN, Tally


@dataclass(frozen=True)
class Habits:
    alternation: Share | None
    right_share: float
    runs: Ints  # of 1 to LONGEST_RUN
    coin_runs: Floats  # expected in games of the same lengths


def find_habits(tally: Tally) -> Habits:
    games = tally.games
    return Habits(
        pooled_share(games["switches"], games["presses"] - 1),
        float(games["rights"].sum() / games["presses"].sum()),
        -np.diff(tally.runs_of_at_least, append=0),
        _coin_runs(np.bincount(games["presses"])),
    )


def _coin_runs(games_by_length: Ints) -> Floats:
    # A run of at least k starts at the first toss with chance 2 / 2^k, and at each of the
    # next n - k tosses with chance 1 / 2^k.
    n = np.arange(len(games_by_length))[:, None]
    k = np.arange(1, LONGEST_RUN + 1)
    at_least = games_by_length @ np.where(n >= k, (n - k + 2) / 2.0**k, 0)
    return -np.diff(at_least, append=0)
