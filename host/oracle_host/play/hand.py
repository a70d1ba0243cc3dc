"""Works the switches as a finger would, however brief or crowded the page's taps are."""

from collections import deque

STEP_MS = 5
CLOSED_MS = 35  # at least; and no other switch closes meanwhile, which would count as neither
OPEN_MS = 25  # with CLOSED_MS, under the 20 strokes a second that the firmware calls chatter
MOST_WAITING = 2000


class Hand:
    """Time is counted in steps, so a stroke outlasts a pause in the firmware, such as an erase."""

    def __init__(self, grounded: set[str]) -> None:
        self._grounded = grounded
        self._waiting: deque[tuple[str, bool]] = deque()
        self._held: set[str] = set()  # once the queue has been worked off
        self._closing_ms = 0
        self._opening_ms: dict[str, int] = {}

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._closing_ms or self._opening_ms)

    def close(self, pin: str) -> None:
        """A switch that is already held is struck again."""
        if len(self._waiting) < MOST_WAITING:
            self.open(pin)
            self._held.add(pin)
            self._waiting.append((pin, True))

    def open(self, pin: str) -> None:
        if pin in self._held:
            self._held.remove(pin)
            self._waiting.append((pin, False))

    def let_go(self) -> None:
        self._waiting.clear()
        self._held.clear()
        self._grounded.clear()

    def move(self) -> None:
        while self._waiting and not self._closing_ms:
            pin, closed = self._waiting[0]
            if not closed:
                self._grounded.discard(pin)
                self._opening_ms[pin] = OPEN_MS
            elif pin in self._opening_ms:
                return
            else:
                self._grounded.add(pin)
                self._closing_ms = CLOSED_MS
            self._waiting.popleft()

    def count_step(self) -> bool:
        """True if the firmware has now had time to take in a stroke."""
        self._opening_ms = {
            pin: ms - STEP_MS for pin, ms in self._opening_ms.items() if ms > STEP_MS
        }
        landed = self._closing_ms == STEP_MS
        self._closing_ms = max(0, self._closing_ms - STEP_MS)
        return landed
