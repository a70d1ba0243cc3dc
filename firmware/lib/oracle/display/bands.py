"""The bands of grains: what the machine knew when it guessed."""

from __future__ import annotations

from oracle.display import MORE
from oracle.display.layout import GRAIN_COLUMNS, WIDTH
from oracle.display.palette import GRAIN, OFF, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout
    from oracle.machines.machine import Machine, Why

_WIDE_GRAIN = 2  # LEDs, for a machine that holds only a few


def leds(left: int, right: int, grains_an_led: int) -> tuple[int, int]:
    """How many LEDs each side lights. However they are scaled, a lean of one still shows."""
    lit_left = (left + grains_an_led - 1) // grains_an_led
    lit_right = (right + grains_an_led - 1) // grains_an_led
    if lit_left != lit_right or left == right:
        return lit_left, lit_right
    heavy = max(2, lit_left)
    return (heavy, heavy - 1) if left > right else (heavy - 1, heavy)


class Bands:
    def __init__(self, canvas: Canvas, layout: Layout, machine: Machine) -> None:
        self._canvas = canvas
        self._tops = layout.band_tops
        self._grain_size = _WIDE_GRAIN if machine.most_grains else 1
        outwards = [
            (column, y * WIDTH)
            for column in range(GRAIN_COLUMNS)
            for y in range(layout.band_height - 1, -1, -1)
            if not (machine.most_grains and column % (_WIDE_GRAIN + 1) == _WIDE_GRAIN)
        ]
        left, right = layout.grains[0].left + GRAIN_COLUMNS - 1, layout.grains[1].left
        # As memoryviews, so that a slice is not a copy.
        self._order = (
            memoryview(bytes([down + left - column for column, down in outwards])),
            memoryview(bytes([down + right + column for column, down in outwards])),
        )
        self._wanted = bytearray(2 * len(self._tops))
        self._lit = bytearray(2 * len(self._tops))
        self._bright = -1
        self.consulted = -1  # as a band on the display; negative for none

    def wiped(self) -> None:
        self._lit[:] = bytes(len(self._lit))
        self._bright = -1

    def take(self, why: Why) -> None:
        """Keeps what is needed, because `why` changes with the next press."""
        grains, room = why.grains, len(self._order[0]) // self._grain_size
        grains_an_led = max(1, (max(grains) + room - 1) // room)
        # The desk has six rows for eight situations, so it shows those up to the one in use.
        first = max(0, why.consulted + 1 - len(self._tops))
        self.consulted = why.consulted - first
        wanted, size = self._wanted, self._grain_size
        for at in range(0, len(wanted), 2):
            left, right = grains[2 * first + at], grains[2 * first + at + 1]
            if grains_an_led > 1:
                left, right = leds(left, right, grains_an_led)
            wanted[at], wanted[at + 1] = left * size, right * size

    def draw(self) -> Scene:
        for at, wanted in enumerate(self._wanted):
            lit, band = self._lit[at], at >> 1
            kept = 0 if band == self._bright else min(lit, wanted)
            if kept < max(lit, wanted):
                order, origin = self._order[at & 1], self._tops[band] * WIDTH
                self._canvas.paint(order[kept:wanted], origin, GRAIN)
                self._canvas.paint(order[wanted:lit], origin, OFF)
                self._lit[at] = wanted
                yield MORE
        self._bright = -1

    def brighten(self) -> Scene:
        if self.consulted >= 0:
            self._bright = band = self.consulted
            for side, order in enumerate(self._order):
                lit = order[: self._lit[2 * band + side]]
                self._canvas.paint(lit, self._tops[band] * WIDTH, WHITE)
                yield MORE
