"""Turns bouncing, sticking, chattering switches into one press per down-stroke."""

from __future__ import annotations

from adafruit_debouncer import Debouncer
from adafruit_ticks import ticks_ms
from micropython import const

from oracle.machines.machine import LEFT, RIGHT
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oracle.parts import Pin

_DEBOUNCE_MS = const(5)
_SETTLE_MS = const(15)  # the longest that the loop waits for a bouncing switch to close
STUCK_MS = const(10_000)
_FASTEST_MS = const(45)  # a switch that closes again sooner than this is chattering
_MOST_STROKES_A_SECOND = const(20)  # a finger manages about 14
_MOST_STROKES_ALONE = const(600)  # with no pause and no other button: six games of one finger
_CALM_MS = const(5_000)  # a pause this long restarts the count of strokes alone
_BAN_MS = const(1_800)  # ignored this long after it last chattered (judged once a second)
_BLIND_MS = const(25)  # a whole stroke may fit between two samples that are further apart
_SLOWEST_DRUMMING = const(9)  # strokes a second
_MOST_GLITCHES_A_SECOND = const(5)  # flickers that came to nothing, not a stroke's bounces
_NOISY_MS = const(10_000)  # so that `status` finds noise that comes and goes


class Switch:
    def __init__(self, pin: Pin, latch: Callable[[], bool], now: int) -> None:
        self._pin = pin
        self._latch = latch  # whether the pin has closed since it was last asked
        latch()  # an edge from power-on is no press
        self._debouncer = Debouncer(pin, interval=(_DEBOUNCE_MS + 0.5) / 1000)
        self.held = not self._debouncer.value
        self.moving = False
        self.stuck = False  # jammed or chattering, and so ignored
        self.noisy = False  # its wire glitches, but its presses still count
        self._chattering = self._wavering = False
        self._moved_at = self._wavered_at = self._closed_at = self._second_began = now
        self._chattered_at = self._listened_at = self._noisy_at = now
        self._most_strokes = _MOST_STROKES_A_SECOND
        self._strokes_this_second = self._glitches_this_second = self.strokes_alone = 0

    def struck(self, now: int) -> bool:
        """Samples the pin. True once for each good down-stroke."""
        level = self._pin.value
        # The debouncer costs ten times a bare read, so it runs only while the pin is changing.
        if level == self.held:
            if not self.moving:
                self.moving = True
                self._moved_at = now
            if self.noisy and not within(_DEBOUNCE_MS, self._wavered_at, now):
                # Two glitches, with a panel shown between them, must not pass for one stroke.
                self._debouncer.update(not level)
            self._wavering = True
            self._wavered_at = now
        elif not self.moving:
            return False
        elif self._wavering:
            self._wavering = False
            self._glitches_this_second += 1
        elif not within(_DEBOUNCE_MS, self._wavered_at, now):
            self.moving = False
        self._debouncer.update(level)
        if self._debouncer.value != self.held:
            return False
        self.moving = self._wavering = False
        self._glitches_this_second = 0
        self.held = not self.held
        if not self.held:
            self._latch()  # it bounced as it opened
        return self.held and self._is_a_finger(now)

    def struck_unseen(self, now: int) -> bool:
        """After a time without samples. If it is still down, that will count as a rattle."""
        closed = self._latch() and not (self.held or self.noisy or self.stuck)
        return closed and self._is_a_finger(now)

    def closing(self, now: int) -> bool:
        if self.held or not self.moving:
            return False
        return self._wavering or within(_SETTLE_MS, self._moved_at, now)

    def check(self, now: int) -> None:
        if not self.moving:
            self._latch()  # so that an old glitch is never taken for a stroke
        if self._glitches_this_second > _MOST_GLITCHES_A_SECOND:
            self.noisy, self._noisy_at = True, now
        if not within(1000, self._listened_at, now):
            self._listened_at = now
            self._glitches_this_second = 0
        if self._chattering and not within(_BAN_MS, self._chattered_at, now):
            self._chattering = False
            self._most_strokes = _MOST_STROKES_A_SECOND
            self.strokes_alone = 0
        self.noisy = self.noisy and within(_NOISY_MS, self._noisy_at, now)
        jammed = self.held and (self.stuck or not within(STUCK_MS, self._closed_at, now))
        self.stuck = jammed or self._chattering

    def _is_a_finger(self, now: int) -> bool:
        """Only a stroke that is itself too fast, or one too many, prolongs a ban."""
        rattled = within(_FASTEST_MS, self._closed_at, now)
        self.strokes_alone = self.strokes_alone + 1 if within(_CALM_MS, self._closed_at, now) else 1
        self._closed_at = now
        if not within(1000, self._second_began, now):
            self._second_began = now
            self._strokes_this_second = 0
        self._strokes_this_second += 1
        tireless = self.strokes_alone > _MOST_STROKES_ALONE
        if tireless:
            # A press of the other button must not let it back in while it drums on.
            self._most_strokes = _SLOWEST_DRUMMING
        if tireless or self._strokes_this_second > self._most_strokes:
            self._chattering, self._chattered_at = True, now
        return not (rattled or self._chattering)


class Buttons:
    def __init__(self, switches: list[Switch], now: int) -> None:
        self.left, self.right, self.service = switches
        self._sampled_at = now
        self._heard: list[int] = []  # during slow work, and not yet answered
        self._waiting: int | None = None  # a press, while the other switch may be closing too

    def pressed(self, now: int) -> int | None:
        """The side that was just pressed."""
        return self._heard.pop(0) if self._heard else self._sample(now)

    def listen(self) -> None:
        """For slow work to call between its steps. `pressed` gives what it hears, later."""
        began = now = ticks_ms()
        while True:
            side = self._sample(now)
            if side is not None:
                self._heard.append(side)
            if not ((self.left.moving or self.right.moving) and within(_SETTLE_MS, began, now)):
                return
            now = ticks_ms()

    def _sample(self, now: int) -> int | None:
        """Both in the same instant count as neither."""
        if 0 <= now - self._sampled_at < _BLIND_MS:  # `within` is too slow for every pass
            left, right = self.left.struck(now), self.right.struck(now)
        else:
            left = self.left.struck_unseen(now) | self.left.struck(now)
            right = self.right.struck_unseen(now) | self.right.struck(now)
        self._sampled_at = now
        side = self._waiting
        if left or right:
            if side is not None or (left and right):
                self._waiting = None
                return None
            side = LEFT if left else RIGHT
        elif side is None:
            return None
        other = self.right if side == LEFT else self.left
        other.strokes_alone = 0
        # Only a real stroke cancels a press: a glitch on the other wire merely delays it.
        if other.closing(now) and not other.stuck:
            self._waiting = side
            return None
        self._waiting = None
        return side

    def settling(self, now: int) -> bool:
        """Whether a press is about to land, so that nothing slow should start."""
        left, right = self.left, self.right
        if not (left.moving or right.moving):
            return False
        return (left.closing(now) and not left.stuck) or (right.closing(now) and not right.stuck)

    def check(self, now: int) -> None:
        for switch in (self.left, self.right, self.service):
            switch.check(now)
