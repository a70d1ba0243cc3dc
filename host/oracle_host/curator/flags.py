"""Games that were probably not an honest try at being random.

`python benchmarks/report.py flags` measures how often these fire on a coin and on people.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc

from oracle.store.records import MOST_MOVES
from oracle.verdict import FEWEST_PRESSES
from oracle_host.curator.batch import Batch, Ints, Mask, count_in_rows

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
    long_enough = batch.lengths >= FEWEST_PRESSES  # a burst can be fast or regular by accident
    fast = batch.lengths - 1 > FASTEST_PACE * batch.seconds
    coached = batch.lengths - batch.machine_points >= beyond_luck()[batch.lengths]
    return Flags(long_enough & fast, long_enough & _periodic(batch), long_enough & coached)


def _periodic(batch: Batch) -> Mask:
    """Nearly every press copies the one that came a fixed number of presses before it."""
    periodic = np.zeros(len(batch), bool)
    earlier = batch.sides | 1  # never equal to the zeros after a game's end
    for cycle in range(1, LONGEST_CYCLE + 1):
        pairs = np.maximum(batch.lengths - cycle, 0)
        copies = count_in_rows(batch.sides[:, cycle:] == earlier[:, :-cycle])
        periodic |= copies >= np.maximum(CYCLE_SHARE * pairs, beyond_luck()[pairs])
    return periodic


@cache
def beyond_luck() -> Ints:
    """By number of tosses, the fewest heads that are a fluke: one more than all, if none is."""
    counts = np.arange(MOST_MOVES + 1)
    tosses, heads = counts[:, None], np.minimum(counts, counts[:, None])
    chance_of_more = bdtrc(heads, tosses, 0.5)
    fewest: Ints = (chance_of_more * FLUKE < 1).argmax(axis=1) + 1
    return fewest
