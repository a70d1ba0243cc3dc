"""Watch every frame that a table sends, for the current caps and the flash limit."""

from collections import defaultdict, deque

import numpy as np

from oracle_host.virtual import leds

# Written out again here, so that a slip in the firmware's own figures would be caught.
PANEL_CAP_MA, TABLE_CAP_MA, DESK_CAP_MA, PICO_MA = 1500, 3500, 450, 50
MOST_FLASHING = 10
PEEK_LAMPS = 2


class LimitBroken(BaseException):
    """Raised inside the firmware, which would catch an Exception and restart."""


class Watcher:
    """A flash is a rise and a fall, in either order, of a tenth of the full brightness."""

    def __init__(self, full_level, desk=False):
        self._step = full_level / 10
        self._cap = DESK_CAP_MA if desk else TABLE_CAP_MA
        self._currents = {}
        self._extremes = {}
        self._turns = defaultdict(lambda: deque(maxlen=7))
        self._fast_until = {}
        self.most_ma = self.most_flashing = 0

    def watch(self, bench):
        bench.wires.on_frame = lambda pin, data: self.see(bench.pico.ms, pin, data)
        return self

    def see(self, ms, pin, data):
        self._currents[pin] = leds.milliamps(data)
        self.most_ma = max(self.most_ma, PICO_MA + sum(self._currents.values()))
        if self._currents[pin] > PANEL_CAP_MA or self.most_ma > self._cap:
            raise LimitBroken(f"{self._currents} mA at {ms:.0f} ms")
        for channel in self._turned(pin, np.frombuffer(data, np.uint8).astype(int)):
            turns = self._turns[pin, channel]
            turns.append(ms)
            if len(turns) == turns.maxlen and ms - turns[0] < 1000:
                self._fast_until[pin, channel // 3] = ms + 1000
        self._fast_until = {led: until for led, until in self._fast_until.items() if until > ms}
        self.most_flashing = max(self.most_flashing, len(self._fast_until))
        if self.most_flashing + PEEK_LAMPS > MOST_FLASHING:
            raise LimitBroken(f"{sorted(self._fast_until)} flash too fast at {ms:.0f} ms")

    def _turned(self, pin, levels):
        """The colour channels that have just swung the other way. Seven swings exceed 3 flashes."""
        extreme, heading = self._extremes.setdefault(pin, (0 * levels, 0 * levels - 1))
        swing = (levels - extreme) * heading
        turned = swing <= -self._step
        moved = turned | (swing > 0)
        extreme[moved] = levels[moved]
        heading[turned] *= -1
        return np.flatnonzero(turned).tolist()
