"""The memory that Shannon's machine and SEER share: eight situations, each leaning one way."""

from __future__ import annotations

from array import array

from oracle.machines.machine import COIN, EVEN, LEFT, RIGHT, Machine, Why

SITUATIONS = 8
_NO_PLAY = -1


class EightSituations(Machine):
    """Watches one side of the game: did it win, then change sides, then win?"""

    rows = SITUATIONS

    def __init__(self) -> None:
        self.leans = array("b", [0] * SITUATIONS)  # above 0 to stay, below 0 to change
        self.reset()

    def reset(self) -> None:
        for situation in range(SITUATIONS):
            self.leans[situation] = 0
        self.situation = COIN  # until there have been two plays
        self.last_play = _NO_PLAY
        self.last_won = False

    def watch(self, play: int, won: bool) -> None:
        if self.last_play != _NO_PLAY:
            self.situation = 4 * self.last_won + 2 * (play != self.last_play) + won
        self.last_play = play
        self.last_won = won

    def side(self, situation: int) -> int:
        """Where a situation's lean points, given the last play."""
        return RIGHT if (self.leans[situation] > 0) == (self.last_play == RIGHT) else LEFT

    def trust(self) -> int:
        """How far the current situation moves the odds from even: 0, 1 or 2 quarters."""
        raise NotImplementedError

    def odds(self) -> int:
        if self.situation == COIN:
            return EVEN
        return EVEN + self.trust() if self.side(self.situation) == RIGHT else EVEN - self.trust()

    def explain(self, why: Why) -> None:
        grains, leans = why.grains, self.leans
        for row in range(SITUATIONS):
            side = self.side(row)
            grains[2 * row + side] = abs(leans[row])
            grains[2 * row + 1 - side] = 0
        why.consulted = self.situation
        why.decider = COIN if self.odds() == EVEN else self.situation
