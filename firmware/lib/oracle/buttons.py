"""Turns bouncing, sticking, chattering switches into one press per down-stroke."""

from __future__ import annotations

from adafruit_debouncer import Debouncer
from adafruit_ticks import ticks_diff

from oracle.machines.machine import LEFT, RIGHT
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.parts import Pin

DEBOUNCE_MS = 5
SETTLE_MS = 15  # the longest that the loop waits for a bouncing switch to close
STUCK_MS = 10_000
FASTEST_MS = 45  # a switch that closes again sooner than this is chattering
MOST_STROKES_A_SECOND = 20  # a finger manages about 14
MOST_STROKES_ALONE = 600  # with neither a pause nor the other button: six games of one finger
CALM_MS = 5_000  # a pause this long restarts the count of strokes alone
BAN_MS = 1_800  # a switch is ignored this long after it last chattered (judged once a second)
HOLD_MS = 1_000  # both buttons, to start afresh
_SLOWEST_DRUMMING = 9  # strokes a second
_MOST_GLITCHES_A_SECOND = 5  # flickers that came to nothing; a real stroke's bounces do not count
_NOISY_MS = 10_000  # so that `status` finds noise that comes and goes


class Switch:
    def __init__(self, pin: Pin, now: int) -> None:
        self._pin = pin
        self._debouncer = Debouncer(pin, interval=(DEBOUNCE_MS + 0.5) / 1000)
        self.held = not self._debouncer.value
        self.moving = False
        self.stuck = False  # jammed or chattering, and so ignored
        self.noisy = False  # its wire glitches, but its presses still count
        self._chattering = self._wavering = False
        self._moved_at = self._wavered_at = self._closed_at = self._second_began = now
        self._chattered_at = self._listened_at = self._noisy_at = now
        self._most_strokes = MOST_STROKES_A_SECOND
        self._strokes_this_second = self._glitches_this_second = self.strokes_alone = 0

    def struck(self, now: int) -> bool:
        """Samples the pin. True once for each good down-stroke."""
        level = self._pin.value
        # The debouncer costs ten times a bare read, so it runs only while the pin is changing.
        if level == self.held:
            if not self.moving:
                self.moving = True
                self._moved_at = now
            if self.noisy and not within(DEBOUNCE_MS, self._wavered_at, now):
                # Two glitches, with a panel shown between them, must not pass for one stroke.
                self._debouncer.update(not level)
            self._wavering = True
            self._wavered_at = now
        elif not self.moving:
            return False
        elif self._wavering:
            self._wavering = False
            self._glitches_this_second += 1
        elif not within(DEBOUNCE_MS, self._wavered_at, now):
            self.moving = False
        self._debouncer.update(level)
        if self._debouncer.value != self.held:
            return False
        self.moving = self._wavering = False
        self._glitches_this_second = 0
        self.held = not self.held
        return self.held and self._is_a_finger(now)

    def closing(self, now: int) -> bool:
        if self.held or not self.moving:
            return False
        return self._wavering or within(SETTLE_MS, self._moved_at, now)

    def held_on_purpose(self, now: int) -> bool:
        """Down for long enough to be deliberate, but not for so long that it may be jammed."""
        return self.held and HOLD_MS <= ticks_diff(now, self._closed_at) < 3 * HOLD_MS

    def check(self, now: int) -> None:
        if self._glitches_this_second > _MOST_GLITCHES_A_SECOND:
            self.noisy, self._noisy_at = True, now
        if not within(1000, self._listened_at, now):
            self._listened_at = now
            self._glitches_this_second = 0
        if self._chattering and not within(BAN_MS, self._chattered_at, now):
            self._chattering = False
            self._most_strokes = MOST_STROKES_A_SECOND
            self.strokes_alone = 0
        self.noisy = self.noisy and within(_NOISY_MS, self._noisy_at, now)
        jammed = self.held and (self.stuck or not within(STUCK_MS, self._closed_at, now))
        self.stuck = jammed or self._chattering

    def _is_a_finger(self, now: int) -> bool:
        """Only a stroke that is itself too fast, or one too many, prolongs a ban."""
        rattled = within(FASTEST_MS, self._closed_at, now)
        self.strokes_alone = self.strokes_alone + 1 if within(CALM_MS, self._closed_at, now) else 1
        self._closed_at = now
        if not within(1000, self._second_began, now):
            self._second_began = now
            self._strokes_this_second = 0
        self._strokes_this_second += 1
        tireless = self.strokes_alone > MOST_STROKES_ALONE
        if tireless:
            # A press of the other button must not let it back in while it drums on.
            self._most_strokes = _SLOWEST_DRUMMING
        if tireless or self._strokes_this_second > self._most_strokes:
            self._chattering, self._chattered_at = True, now
        return not (rattled or self._chattering)


class Buttons:
    def __init__(self, left: Pin, right: Pin, service: Pin, now: int) -> None:
        self.left = Switch(left, now)
        self.right = Switch(right, now)
        self.service = Switch(service, now)
        self._waiting: int | None = None  # a press, while the other switch may be closing too

    def pressed(self, now: int) -> int | None:
        """The side that was just pressed. Both in the same instant count as neither."""
        left, right = self.left.struck(now), self.right.struck(now)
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

    def both_held(self, now: int) -> bool:
        return self.left.held_on_purpose(now) and self.right.held_on_purpose(now)

    def settling(self, now: int) -> bool:
        """Whether a press is about to land, so that nothing slow should start."""
        left, right = self.left, self.right
        if not (left.moving or right.moving):
            return False
        return (left.closing(now) and not left.stuck) or (right.closing(now) and not right.stuck)

    def check(self, now: int) -> None:
        for switch in (self.left, self.right, self.service):
            switch.check(now)
