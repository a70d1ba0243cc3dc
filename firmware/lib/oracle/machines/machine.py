"""What every machine can do: guess the next press, learn from it, and say why."""

from __future__ import annotations

from array import array

LEFT = 0
RIGHT = 1

# Odds are the chance of guessing Right, in quarters. A machine gives odds and holds no
# randomness of its own, so the host can replay and check any logged game.
SURELY_LEFT = 0
EVEN = 2
SURELY_RIGHT = 4

MOST_ROWS = 8

# What decided a guess, when no row did.
COIN = -1
CROWD = -2


def toss(odds: int, noise: int) -> int:
    """The guess, given the odds and at least two random bits."""
    return RIGHT if noise & 3 < odds else LEFT


class Why:
    """A guess explained: rows of grains from the top down, and the row that decided."""

    def __init__(self) -> None:
        self.grains = array("L", [0] * (2 * MOST_ROWS))  # row r's are at 2r + LEFT and 2r + RIGHT
        self.decider = COIN
        self.consulted = COIN  # the row to highlight: the decider, or one that called for a coin


class Machine:
    """A predictor in fixed memory and small integers."""

    rows = 0
    most_grains = 0  # on one side of a row; 0 if counts grow with the game

    def reset(self) -> None:
        """Forget the game so far."""
        raise NotImplementedError

    def odds(self) -> int:
        """The chance of guessing Right for the coming press, in quarters."""
        raise NotImplementedError

    def explain(self, why: Why) -> None:
        """Fill in the reasons for `odds`, after a call to it and before `learn`."""
        raise NotImplementedError

    def learn(self, press: int, guess: int) -> None:
        """Take in a press, and the guess that was sealed for it."""
        raise NotImplementedError
