"""The notebook: count what followed each run of up to five presses, and bet on a repeat."""

from __future__ import annotations

from array import array

from oracle.machines.machine import COIN, EVEN, SURELY_LEFT, SURELY_RIGHT, Machine, Why

LONGEST = 5
CONTEXTS = 63
_EMPTY = array("L", [0] * (2 * CONTEXTS))


def place(length: int, history: int) -> int:
    """Where a context's Left count is; its Right count follows. Bit 0 is the latest press."""
    shorter_contexts = (1 << length) - 1
    return 2 * (shorter_contexts + (history & shorter_contexts))


class Notebook(Machine):
    rows = LONGEST + 1

    def __init__(self) -> None:
        self.counts = array("L", _EMPTY)
        self.history = 0
        self.known = 0  # the longest context that the game has had presses for

    def reset(self) -> None:
        self.counts[:] = _EMPTY
        self.history = 0
        self.known = 0

    def deciding_length(self) -> int:
        """The longest context that was seen twice and leans one way, or COIN."""
        for length in range(self.known, -1, -1):
            at = place(length, self.history)
            left, right = self.counts[at], self.counts[at + 1]
            if left + right >= 2 and left != right:
                return length
        return COIN

    def odds(self) -> int:
        length = self.deciding_length()
        if length == COIN:
            return EVEN
        at = place(length, self.history)
        return SURELY_LEFT if self.counts[at] > self.counts[at + 1] else SURELY_RIGHT

    def learn(self, press: int, guess: int) -> None:
        for length in range(self.known + 1):
            self.counts[place(length, self.history) + press] += 1
        self.history = (self.history << 1 | press) & ((1 << LONGEST) - 1)
        if self.known < LONGEST:
            self.known += 1

    def show_counts(self, why: Why) -> None:
        for length in range(LONGEST + 1):
            at, row = place(length, self.history), LONGEST - length
            why.grains[2 * row] = self.counts[at]
            why.grains[2 * row + 1] = self.counts[at + 1]

    def explain(self, why: Why) -> None:
        self.show_counts(why)
        length = self.deciding_length()
        why.decider = why.consulted = COIN if length == COIN else LONGEST - length
