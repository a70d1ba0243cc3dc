"""Works the switches as a finger would, however brief or crowded the page's taps are."""

from collections import deque

STEP_MS = 2
LONGEST_STEP_MS = 9  # a step in which the firmware paused, as for an erase, counts for no more
CLOSED_MS = 35  # at least; and no other switch closes meanwhile, which would count as neither
OPEN_MS = 20  # with CLOSED_MS, under the 20 strokes a second that the firmware calls chatter
MOST_WAITING = 2000


class Hand:
    def __init__(self, grounded: set[str]) -> None:
        self._grounded = grounded
        self._waiting: deque[tuple[tuple[str, ...], bool]] = deque()
        self._held: set[str] = set()  # once the queue has been worked off
        self._closing_ms = 0.0
        self._opening_ms: dict[str, float] = {}

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._closing_ms or self._opening_ms)

    def close(self, pin: str) -> None:
        """A switch that is already held is struck again."""
        self.close_together(pin)

    def close_together(self, *pins: str) -> None:
        """In the same instant."""
        if len(self._waiting) < MOST_WAITING:
            for pin in pins:
                self.open(pin)
            self._held.update(pins)
            self._waiting.append((pins, True))

    def open(self, pin: str) -> None:
        if pin in self._held:
            self._held.remove(pin)
            self._waiting.append(((pin,), False))

    def let_go(self) -> None:
        self._waiting.clear()
        self._held.clear()
        self._grounded.clear()

    def move(self) -> None:
        while self._waiting and not self._closing_ms:
            pins, closed = self._waiting[0]
            if not closed:
                self._grounded.difference_update(pins)
                self._opening_ms.update(dict.fromkeys(pins, OPEN_MS))
            elif any(pin in self._opening_ms for pin in pins):
                return
            else:
                self._grounded.update(pins)
                self._closing_ms = CLOSED_MS
            self._waiting.popleft()

    def count_step(self, ms: float) -> bool:
        """True if the firmware has now had time to take in a stroke."""
        ms = min(ms, LONGEST_STEP_MS)
        self._opening_ms = {pin: left - ms for pin, left in self._opening_ms.items() if left > ms}
        landed = 0 < self._closing_ms <= ms
        self._closing_ms = max(0.0, self._closing_ms - ms)
        return landed
