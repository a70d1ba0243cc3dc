"""Collects garbage at moments of the loop's choosing.

Left to itself the collector could run in a pass that also shows a panel, and the two together
are long enough to miss a press. Asking the heap how full it is takes 5 ms, so garbage is estimated.
"""

from __future__ import annotations

import gc
import sys

from micropython import const

MOST_GARBAGE = const(14_000)
_LARGEST_GARBAGE = const(1_500)  # an answer on the link

# The collector's stack holds 64 objects. If more are waiting to be marked, as they are when it
# comes to `sys.modules`, it scans the heap a second time: 16 ms in place of 9. But it starts from
# the globals of the function that called it, and from here it meets the modules a few at a time.
_modules: object = None


class Heap:
    def __init__(self) -> None:
        self.garbage = 0  # bytes, as estimated by whoever made them
        self.free = 0  # bytes, when last measured

    def prepare(self) -> None:
        """Called once everything else has been imported and allocated."""
        global _modules
        modules = sorted(sys.modules.values(), key=lambda module: -len(module.__dict__))
        for at in range(0, len(modules), 5):
            _modules = (_modules,) + tuple(modules[at : at + 5])
        # CircuitPython grows its heap only after a collection has failed, and shrinks it again at
        # the next. Keeping the last of many blocks holds open the room that the others took.
        gc.collect()
        count = 2 * MOST_GARBAGE // _LARGEST_GARBAGE
        self._anchor = [bytearray(_LARGEST_GARBAGE) for _ in range(count)].pop()
        self.measure()

    def collect(self) -> None:
        gc.collect()
        self.garbage = 0

    def measure(self) -> None:
        self.collect()
        self.free = gc.mem_free()  # type: ignore[attr-defined]
