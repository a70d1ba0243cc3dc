"""One game's rules: the guess is sealed before the press, and a right guess is the machine's."""

from __future__ import annotations

import os

from oracle.machines.machine import LEFT, SURELY_LEFT, SURELY_RIGHT, Machine, Why, toss


class Game:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.why = Why()  # explains `guess`; the reasons for `sealed` would give it away
        self.sealed = self.guess = self.side = LEFT
        self.presses = self.player_points = self.machine_points = 0
        self.unlearned = False
        self.history = 0  # the last presses that were learned, with the latest in bit 0
        self.forget()

    def forget(self) -> None:
        """Seal the next game's first guess. The last game's points stay up until `begin`."""
        self.machine.reset()
        self._seal()

    def begin(self) -> None:
        self.presses = self.player_points = self.machine_points = 0

    def press(self, side: int) -> None:
        """Score a press. `learn` is separate so that the answer can be shown first."""
        self.side, self.guess = side, self.sealed
        self.presses += 1
        if side == self.sealed:
            self.machine_points += 1
        else:
            self.player_points += 1
        self.unlearned = True

    def learn(self) -> None:
        self.machine.explain(self.why)
        self.machine.learn(self.side, self.guess)
        self.history = (self.history << 1 | self.side) & 255
        self.unlearned = False
        self._seal()

    def _seal(self) -> None:
        odds = self.machine.odds()
        sure = odds in (SURELY_LEFT, SURELY_RIGHT)
        self.sealed = toss(odds, 0 if sure else os.urandom(1)[0])
