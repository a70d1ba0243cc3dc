"""Shannon's mind-reading machine (1953): what you did twice in a situation, you will do again."""

from __future__ import annotations

from oracle.machines.machine import COIN
from oracle.machines.situations import EightSituations

ARMED = 2  # the size of a lean once the player has done the same thing twice running


class Shannon(EightSituations):
    most_grains = ARMED

    def trust(self) -> int:
        return 2 if abs(self.leans[self.situation]) == ARMED else 0

    def learn(self, press: int, guess: int) -> None:
        if self.situation != COIN:
            did = 1 if press == self.last_play else -1
            again = self.leans[self.situation] * did > 0
            self.leans[self.situation] = ARMED * did if again else did
        self.watch(press, press != guess)
