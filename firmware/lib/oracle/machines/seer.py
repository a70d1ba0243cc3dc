"""Hagelbarger's SEER (1956): it watches its own play, and trusts a situation as far as it wins."""

from __future__ import annotations

from oracle.machines.machine import COIN
from oracle.machines.situations import SITUATIONS, EightSituations

COUNTER_LIMIT = 3


class Seer(EightSituations):
    most_grains = COUNTER_LIMIT

    def __init__(self) -> None:
        self.wins = bytearray(SITUATIONS)  # a bit for each of the last two plays there
        super().__init__()

    def reset(self) -> None:
        super().reset()
        for situation in range(SITUATIONS):
            self.wins[situation] = 0

    def trust(self) -> int:
        wins = self.wins[self.situation]
        return (wins >> 1) + (wins & 1) if self.leans[self.situation] else 0

    def learn(self, press: int, guess: int) -> None:
        situation, won = self.situation, press == guess
        if situation != COIN:
            lean = self.leans[situation] + (1 if press == self.last_play else -1)
            if abs(lean) <= COUNTER_LIMIT:
                self.leans[situation] = lean
            self.wins[situation] = (self.wins[situation] << 1 | won) & 3
        self.watch(guess, won)
