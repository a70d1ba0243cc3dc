"""Where things are in play, in LEDs.

The panels are stacked into one grid, 32 wide, and a spot is `y * WIDTH + x` on it. A shape is
bytes: one for each column, with its top LED in bit 0.
"""

from __future__ import annotations

from micropython import const

WIDTH = const(32)
PANEL_HEIGHT = const(8)
PANEL_LEDS = const(WIDTH * PANEL_HEIGHT)
BANDS = const(6)
GRAIN_COLUMNS = const(9)  # on each side of the chute, which is four wide


class Layout:
    """The bands, and the marker that answers each press. A pair is left and right."""

    def __init__(self, desk: bool, rows: int) -> None:
        if desk:
            self.band_rows = bytes(range(BANDS))
            self.ball_height = 1
            self.guess_spots = (6 * WIDTH + 8, 6 * WIDTH + 22)
            self.press_spots = (6 * WIDTH + 5, 6 * WIDTH + 25)
            self.shape = b"\1\1"
        else:
            self.band_rows = bytes([15 + 10 * row // (rows - 1) for row in range(rows)])
            self.ball_height = 2
            self.guess_spots = (24 * WIDTH + 2, 24 * WIDTH + 29)
            self.press_spots = (24 * WIDTH, 24 * WIDTH + 31)
            self.shape = b"\3"
