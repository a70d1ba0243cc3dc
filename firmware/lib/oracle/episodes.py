"""Logs each time that a switch was faulty, which would leave no trace once it had recovered."""

from __future__ import annotations

import struct

from micropython import const

from oracle.clock import uptime
from oracle.store.records import STUCK_DATA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.clock import Clock
    from oracle.store.store import Store

# To spare the flash: so many notes after power-on, then one an hour. The rest share a note.
_FIRST_NOTES = const(8)
_HOUR = const(3600)
_LASTING_SECONDS = const(60)  # such a fault is noted without waiting, since the mains may end it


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
                self._counts[at] += 1
                self._began[at] = uptime()
            elif not faulty and self._began[at] >= 0:
                self._seconds[at] += uptime() - self._began[at]
                self._began[at] = -1

    def log(self, store: Store, clock: Clock) -> None:
        """Between games only. It writes one note at most, and the switches take turns."""
        for turn in range(3):
            at = (self._notes + turn) % 3
            if self._is_due(at) and self._notes < _FIRST_NOTES + uptime() // _HOUR:
                if self._began[at] >= 0:
                    self._seconds[at] += uptime() - self._began[at]
                    self._began[at] = uptime()
                count = min(self._counts[at], 0xFFFF)
                fields = (at, count, self._seconds[at], clock.seconds(), clock.knows_date)
                store.note_stuck(struct.pack(STUCK_DATA, *fields))
                self._counts[at] = self._seconds[at] = 0
                self._notes += 1
                return

    def _is_due(self, at: int) -> bool:
        if self._began[at] < 0:
            return self._counts[at] + self._seconds[at] > 0
        return self._counts[at] > 0 and uptime() - self._began[at] >= _LASTING_SECONDS
