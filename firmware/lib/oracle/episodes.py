"""Logs each time that a switch was faulty and recovered, which would otherwise leave no trace."""

from __future__ import annotations

import struct

from oracle.clock import uptime
from oracle.store.records import STUCK_DATA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.clock import Clock
    from oracle.store.store import Store

# To spare the flash: so many notes after power-on, then one an hour. The rest share a note.
FIRST_NOTES = 8
_HOUR = 3600


class Episodes:
    def __init__(self, buttons: Buttons) -> None:
        self._switches = (buttons.left, buttons.right, buttons.service)
        self._began = [-1] * 3  # in seconds since power-on; negative while the switch is sound
        self._counts = [0] * 3  # of episodes that are not logged yet
        self._seconds = [0] * 3
        self._notes = 0

    def watch(self) -> None:
        for at in range(3):
            switch = self._switches[at]
            faulty = switch.stuck or switch.noisy
            if faulty and self._began[at] < 0:
                self._began[at] = uptime()
            elif not faulty and self._began[at] >= 0:
                self._counts[at] += 1
                self._seconds[at] += uptime() - self._began[at]
                self._began[at] = -1

    def log(self, store: Store, clock: Clock) -> None:
        """Between games only. It writes one note at most."""
        most = max(self._counts)
        if most and self._notes < FIRST_NOTES + uptime() // _HOUR:
            at = self._counts.index(most)
            fields = (at, min(most, 0xFFFF), self._seconds[at], clock.seconds(), clock.knows_date)
            store.note_stuck(struct.pack(STUCK_DATA, *fields))
            self._counts[at] = self._seconds[at] = 0
            self._notes += 1
