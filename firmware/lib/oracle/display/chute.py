"""The chute: the sealed token, its fall past the bands that cannot decide, and where it lands."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from oracle.display import DONE
from oracle.display.layout import CHUTE_X, WIDTH
from oracle.display.palette import AMBER, OFF, SOFT_AMBER, TRAIL, WHITE
from oracle.machines.machine import CROWD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout

_ROW = (0, 1)


class Chute:
    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas = canvas
        self._layout = layout
        self._height = layout.band_height
        self._edge = tuple(y * WIDTH for y in range(self._height))
        self._token = self._edge + tuple(spot + 1 for spot in self._edge)
        self._shaft = range(self._height * WIDTH, layout.floor_y * WIDTH, WIDTH)
        self._floor = layout.floor_y * WIDTH + layout.chute.left
        self._landed: tuple[int, ...] = ()  # the shape that the last fall left, and where
        self._landed_at = 0

    def seal(self) -> None:
        self._canvas.paint(self._token, CHUTE_X, WHITE)

    def empty(self) -> None:
        paint = self._canvas.paint
        paint(self._shaft, CHUTE_X, OFF)
        paint(self._shaft, CHUTE_X + 1, OFF)
        paint(self._landed, self._landed_at, OFF)

    def fall(self, band: int, guess: int, ms_a_row: int) -> Scene:
        """Down to a band and over to the guessed side, or past them all to the COIN or CROWD."""
        layout, paint = self._layout, self._canvas.paint
        stop_y = layout.band_tops[band] if band >= 0 else layout.floor_y - self._height
        began = ticks_ms()
        drawn = -1
        while drawn < 2 * stop_y:
            half_rows = min(2 * stop_y, 2 * ticks_diff(ticks_ms(), began) // ms_a_row)
            if half_rows > drawn:
                self._draw_token(max(0, drawn) >> 1, half_rows >> 1, half_rows & 1)
                drawn = half_rows
            yield DONE
        if band < 0:
            self._landed = layout.people if band == CROWD else layout.coin
            self._landed_at = self._floor
            paint(self._token, stop_y * WIDTH + CHUTE_X, TRAIL)
            paint(self._landed, self._floor, AMBER)
            return
        at, step = stop_y * WIDTH + CHUTE_X, 2 * guess - 1
        self._landed, self._landed_at = self._token, at + 2 * step
        for half_steps in (1, 2):
            while 2 * ticks_diff(ticks_ms(), began) < (2 * stop_y + half_steps) * ms_a_row:
                yield DONE
            paint(self._edge, at + 1 - guess, TRAIL)
            at += step
            paint(self._token, at, AMBER)
            yield DONE

    def _draw_token(self, was_at_y: int, y: int, between_rows: int) -> None:
        paint = self._canvas.paint
        for passed in range(was_at_y, y):
            paint(_ROW, passed * WIDTH + CHUTE_X, TRAIL)
        at = y * WIDTH + CHUTE_X
        if between_rows:
            paint(_ROW, at, SOFT_AMBER)
            if self._height > 1:
                paint(_ROW, at + WIDTH, AMBER)
            paint(_ROW, at + self._height * WIDTH, SOFT_AMBER)
        else:
            paint(self._token, at, AMBER)
