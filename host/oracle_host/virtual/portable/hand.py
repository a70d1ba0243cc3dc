"""Works the switches as a finger would, however brief or crowded the page's taps are."""

STEP_MS = 2
LONGEST_STEP_MS = 9  # a step in which the firmware paused, as for an erase, counts for no more
CLOSED_MS = 35  # at least; and no other switch closes meanwhile, which would count as neither
OPEN_MS = 20  # with CLOSED_MS, under the 20 strokes a second that the firmware calls chatter
MOST_WAITING = 2000


class Hand:
    def __init__(self, grounded: set[str]) -> None:
        self._grounded = grounded
        self._waiting: list[tuple[str, bool]] = []
        self._held: set[str] = set()  # once the queue has been worked off
        self._closing_ms = 0.0
        self._opening_ms: dict[str, float] = {}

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
            self._waiting.pop(0)

    def count_step(self, ms: float) -> None:
        ms = min(ms, LONGEST_STEP_MS)
        self._opening_ms = {pin: left - ms for pin, left in self._opening_ms.items() if left > ms}
        self._closing_ms = max(0.0, self._closing_ms - ms)
