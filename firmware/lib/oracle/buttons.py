"""Turns bouncing, sticking, chattering switches into one press per down-stroke."""

from __future__ import annotations

from adafruit_debouncer import Debouncer

from oracle.machines.machine import LEFT, RIGHT
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.parts import Pin

DEBOUNCE_MS = 5
SETTLE_MS = 15  # the longest that the loop waits on a closing switch
STUCK_MS = 10_000
FASTEST_MS = 45  # a switch that closes again sooner than this has rattled
MOST_STROKES_A_SECOND = 20  # a finger manages about 14
MOST_STROKES_ALONE = 600  # with neither a pause nor the other button: six games of one finger
CALM_MS = 5_000


class Switch:
    def __init__(self, pin: Pin, now: int) -> None:
        self._pin = pin
        self._debouncer = Debouncer(pin, interval=(DEBOUNCE_MS + 0.5) / 1000)
        self.held = not self._debouncer.value
        self.moving = False
        self.stuck = False
        self._chattering = False
        self._moved_at = self._wavered_at = self._closed_at = self._second_began = now
        self._strokes_this_second = self.strokes_alone = 0

    def struck(self, now: int) -> bool:
        """Samples the pin. True once for each good down-stroke."""
        level = self._pin.value
        # The debouncer costs ten times a bare read, so it runs only while the pin is astir.
        if level == self.held:
            if not self.moving:
                self.moving = True
                self._moved_at = now
            self._wavered_at = now
        elif not self.moving:
            return False
        elif not within(DEBOUNCE_MS, self._wavered_at, now):
            self.moving = False
        self._debouncer.update(level)
        if self._debouncer.value != self.held:
            return False
        self.moving = False
        self.held = not self.held
        return self.held and self._is_a_finger(now)

    def closing(self, now: int) -> bool:
        return self.moving and not self.held and within(SETTLE_MS, self._moved_at, now)

    def check(self, now: int) -> None:
        if self._chattering and not within(CALM_MS, self._closed_at, now):
            self._chattering = False
        jammed = self.held and (self.stuck or not within(STUCK_MS, self._closed_at, now))
        self.stuck = jammed or self._chattering

    def _is_a_finger(self, now: int) -> bool:
        rattled = within(FASTEST_MS, self._closed_at, now)
        self.strokes_alone = self.strokes_alone + 1 if within(CALM_MS, self._closed_at, now) else 1
        self._closed_at = now
        if not within(1000, self._second_began, now):
            self._second_began = now
            self._strokes_this_second = 0
        self._strokes_this_second += 1
        if (
            self._strokes_this_second > MOST_STROKES_A_SECOND
            or self.strokes_alone > MOST_STROKES_ALONE
        ):
            self._chattering = True
        return not (rattled or self._chattering)


class Buttons:
    def __init__(self, left: Pin, right: Pin, service: Pin, now: int) -> None:
        self.left = Switch(left, now)
        self.right = Switch(right, now)
        self.service = Switch(service, now)
        self._cancelled: Switch | None = None

    def pressed(self, now: int) -> int | None:
        """The side that was just pressed. Both in the same instant count as neither."""
        left, right = self.left.struck(now), self.right.struck(now)
        if not (left or right):
            if self._cancelled and not self._cancelled.moving:
                self._cancelled = None
            return None
        switch, other = (self.left, self.right) if left else (self.right, self.left)
        other.strokes_alone = 0
        if (left and right) or switch is self._cancelled:
            self._cancelled = None
            return None
        if other.closing(now) and not other.stuck:
            self._cancelled = other
            return None
        return LEFT if left else RIGHT

    def settling(self, now: int) -> bool:
        """Whether a press is about to land, so that nothing slow should start."""
        left, right = self.left, self.right
        if not (left.moving or right.moving):
            return False
        return (left.closing(now) and not left.stuck) or (right.closing(now) and not right.stuck)

    def check(self, now: int) -> None:
        for switch in (self.left, self.right, self.service):
            switch.check(now)
