"""Games that were probably not an honest try at being random.

`python benchmarks/report.py flags` measures how often these fire on a coin and on people.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from oracle.store.records import MOST_MOVES
from oracle_host.curator.batch import Batch, Ints, Mask

FEWEST_PRESSES = 20  # a shorter burst can be fast, regular or lucky by accident
FASTEST_PACE = 8  # presses a second
LONGEST_CYCLE = 8
CYCLE_SHARE = 0.9
FLUKE = 100_000  # a coin passes a test of luck less than once in this many games


class Flags(NamedTuple):
    fast: Mask
    periodic: Mask
    coached: Mask

    @property
    def any(self) -> Mask:
        return self.fast | self.periodic | self.coached


def flag(batch: Batch) -> Flags:
    long_enough = batch.lengths >= FEWEST_PRESSES
    fast = batch.lengths - 1 > FASTEST_PACE * batch.seconds
    coached = batch.lengths - batch.machine_points >= beyond_luck()[batch.lengths]
    return Flags(long_enough & fast, long_enough & _periodic(batch), long_enough & coached)


def _periodic(batch: Batch) -> Mask:
    """Nearly every press copies the one that came a fixed number of presses before it."""
    periodic = np.zeros(len(batch), bool)
    for cycle in range(1, LONGEST_CYCLE + 1):
        pairs = np.maximum(batch.lengths - cycle, 0)
        copies = (batch.sides[:, cycle:] * batch.sides[:, :-cycle] > 0).sum(axis=1, dtype=np.uint8)
        periodic |= copies >= np.maximum(CYCLE_SHARE * pairs, beyond_luck()[pairs])
    return periodic


@cache
def beyond_luck() -> Ints:
    """For each number of tosses, the fewest heads that are a fluke. May be more than there are."""
    fewest = []
    for tosses in range(MOST_MOVES + 1):
        heads, ways = tosses, 1
        while ways * FLUKE < 1 << tosses:
            heads -= 1
            ways += comb(tosses, heads)
        fewest.append(heads + 1)
    return np.array(fewest)
