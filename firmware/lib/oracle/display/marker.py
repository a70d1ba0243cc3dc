"""The small marker that answers every press at once: the guess, in amber, and the press, in blue.

Its eight LEDs and the two peek lamps are the only ones that may flash as fast as presses come.
"""

from __future__ import annotations

from micropython import const

from oracle.display.layout import PANEL_LEDS
from oracle.display.palette import AMBER, BLUE, OFF, SOFT_AMBER, SOFT_BLUE
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout

_FLARE_MS = const(60)  # so that a press is seen to land even when it repeats the last


class Marker:
    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas = canvas
        self._layout = layout
        self.panel = layout.guess_spots[0] // PANEL_LEDS
        self._side = self._guess = self._flared_at = 0
        self.flaring = False

    def flare(self, side: int, guess: int, now: int) -> None:
        paint, layout = self._canvas.paint, self._layout
        if guess != self._guess:
            paint(layout.shape, layout.guess_spots[self._guess], layout.ball_height, OFF)
        if side != self._side:
            paint(layout.shape, layout.press_spots[self._side], layout.ball_height, OFF)
        self._side, self._guess, self._flared_at = side, guess, now
        self._paint(AMBER, BLUE)
        self.flaring = True

    def fade(self, now: int) -> None:
        if not within(_FLARE_MS, self._flared_at, now):
            self._paint(SOFT_AMBER, SOFT_BLUE)
            self.flaring = False

    def _paint(self, guess_colour: int, press_colour: int) -> None:
        paint, layout = self._canvas.paint, self._layout
        paint(layout.shape, layout.guess_spots[self._guess], layout.ball_height, guess_colour)
        paint(layout.shape, layout.press_spots[self._side], layout.ball_height, press_colour)
