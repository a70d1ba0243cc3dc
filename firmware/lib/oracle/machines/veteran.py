"""The veteran: the notebook's counts, weighed in a vote that earlier players have tuned."""

from __future__ import annotations

from oracle.machines.crowd import BAND_WEIGHTS, HABITS, SHIPPED, unpack
from oracle.machines.machine import COIN, CROWD, EVEN, SURELY_LEFT, SURELY_RIGHT, Why
from oracle.machines.notebook import LONGEST, Notebook

FULL_LEAN = 256
_DOUBT = 8  # pseudo-counts, half each way, so that a thinly filled band leans only a little
_LONGEST_HABIT = (HABITS + 1) // 2  # the leading 1 of a habit that is as long as they get


class Veteran(Notebook):
    """Votes on whether the player will switch sides (above 0) or stay (below 0)."""

    def __init__(self, crowd: bytes = b"") -> None:
        super().__init__()
        self.weights = unpack(crowd or SHIPPED)
        self.leans = [0] * BAND_WEIGHTS  # two a band: alone, then pooled with its mirror image
        self.habit = 0  # a 1, then up to six moves: 1 for a switch, 0 for a stay, latest last
        self.vote = 0

    def reset(self) -> None:
        super().reset()
        self.habit = 0

    def odds(self) -> int:
        if not self.habit:
            self.vote = 0
            return EVEN
        counts, history = self.counts, self.history
        weights, leans = self.weights, self.leans
        last = history & 1
        vote = weights[BAND_WEIGHTS + self.habit - 1] * FULL_LEAN
        # notebook.place, written out because calls are slow on the Pico. Flipping an index's
        # lowest bit gives the other side's count.
        shorter = 0
        for band in range(0, BAND_WEIGHTS, 2):
            at = 2 * (shorter + (history & shorter)) + last
            stays, switches = counts[at], counts[at ^ 1]
            alone = FULL_LEAN * (switches - stays) // (switches + stays + _DOUBT)
            mirror = 2 * (shorter + (~history & shorter)) + last
            stays += counts[mirror ^ 1]
            switches += counts[mirror]
            pooled = FULL_LEAN * (switches - stays) // (switches + stays + _DOUBT)
            leans[band], leans[band + 1] = alone, pooled
            vote += weights[band] * alone + weights[band + 1] * pooled
            shorter += shorter + 1
        self.vote = vote
        if not vote:
            return EVEN
        return SURELY_RIGHT if (vote > 0) != last else SURELY_LEFT

    def learn(self, press: int, guess: int) -> None:
        habit = self.habit << 1 | press ^ (self.history & 1) if self.habit else 1
        self.habit = habit if habit <= HABITS else _LONGEST_HABIT | habit % _LONGEST_HABIT
        super().learn(press, guess)

    def explain(self, why: Why) -> None:
        """The decider pushed hardest for the guess, of the bands whose own grains lean that way."""
        self.show_counts(why)
        weights, leans = self.weights, self.leans
        decider, hardest = COIN, 0
        if self.vote:
            decider = CROWD
            way = 1 if self.vote > 0 else -1
            for band in range(0, BAND_WEIGHTS, 2):
                push = way * (weights[band] * leans[band] + weights[band + 1] * leans[band + 1])
                if push > hardest and way * leans[band] > 0:
                    decider, hardest = LONGEST - band // 2, push
        why.decider = why.consulted = decider
