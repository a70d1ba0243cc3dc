"""The small marker that answers every press at once: the guess, in amber, and the press, in blue.

Its twelve LEDs and the two peek lamps are the only ones that may flash as fast as presses come.
"""

from __future__ import annotations

from oracle.display.palette import AMBER, BLUE, OFF, SOFT_AMBER, SOFT_BLUE
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout

FLARE_MS = 60  # so that a press is seen to land even when it repeats the last


class Marker:
    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas = canvas
        self._layout = layout
        self._origins = layout.marker[0].origin, layout.marker[1].origin
        self.panel = layout.notebook_panels - 1
        self._side = self._guess = self._flared_at = 0
        self.flaring = False

    def flare(self, side: int, guess: int, now: int) -> None:
        paint, layout = self._canvas.paint, self._layout
        if guess != self._guess:
            paint(layout.guess, self._origins[self._guess], OFF)
        if side != self._side:
            paint(layout.press, self._origins[self._side], OFF)
        paint(layout.guess, self._origins[guess], AMBER)
        paint(layout.press, self._origins[side], BLUE)
        self._side, self._guess, self._flared_at = side, guess, now
        self.flaring = True

    def fade(self, now: int) -> None:
        if not within(FLARE_MS, self._flared_at, now):
            self._paint(SOFT_AMBER, SOFT_BLUE)

    def clear(self) -> None:
        self._paint(OFF, OFF)

    def _paint(self, guess_colour: int, press_colour: int) -> None:
        layout = self._layout
        self._canvas.paint(layout.guess, self._origins[self._guess], guess_colour)
        self._canvas.paint(layout.press, self._origins[self._side], press_colour)
        self.flaring = False
