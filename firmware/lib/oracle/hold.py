"""Ignores presses while a result is on show, but does not let a faulty switch prolong that."""

from __future__ import annotations

from micropython import const

from oracle.timing import within

DEAF_MS = const(6_700)  # the verdict, and then the tell
_QUIET_MS = const(1_500)
_ALONE_MS = const(5_000)  # a switch that fires by itself for so long may be faulty
_LONGEST_MS = const(40_000)


class Hold:
    def __init__(self, now: int) -> None:
        self._began = now
        self._pressed_at = [now, now]  # left and right
        self._suspect = -1
        self.pressed_on = False  # for longer than it takes a quick player to notice the end

    def is_over(self, now: int) -> bool:
        both_quiet = self._is_quiet(0, now) and self._is_quiet(1, now)
        return both_quiet or not within(_LONGEST_MS, self._began, now)

    def lets_through(self, side: int, now: int) -> bool:
        """Whether this press may start a game, though the other switch has not been quiet."""
        if self._suspect == 1 - side and self._is_quiet(side, now):
            return True
        self._pressed_at[side] = now
        self.pressed_on = not within(_QUIET_MS, self._began, now)
        if not within(_ALONE_MS, self._pressed_at[1 - side], now):
            self._suspect = side
        return False

    def _is_quiet(self, side: int, now: int) -> bool:
        return not (
            within(DEAF_MS, self._began, now) or within(_QUIET_MS, self._pressed_at[side], now)
        )
