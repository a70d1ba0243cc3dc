"""The bands of grains, and the guess that falls past those which cannot decide."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from oracle.display import DONE, MORE
from oracle.display.layout import GRAIN_COLUMNS, WIDTH
from oracle.display.palette import AMBER, GREY, OFF, WHITE
from oracle.display.pen import placed
from oracle.machines.machine import COIN
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout
    from oracle.game import Game

# An LED here lights and goes dark once a fall, so two falls must outlast a second.
_BETWEEN_FALLS_MS = const(530)
_MS_A_ROW = const(28)
_CHUTE_X = const(15)  # the ball is two LEDs wide, with one more on each side to tip into
_WIDE_GRAIN = const(3)  # LEDs, for a machine that holds only a few


def leds(left: int, right: int) -> tuple[int, int]:
    """How many LEDs each side of a band lights. However it is scaled, a lean of one shows."""
    grains_an_led = max(1, (max(left, right) + GRAIN_COLUMNS - 1) // GRAIN_COLUMNS)
    lit_left = (left + grains_an_led - 1) // grains_an_led
    lit_right = (right + grains_an_led - 1) // grains_an_led
    if lit_left != lit_right or left == right:
        return lit_left, lit_right
    return (lit_left, lit_left - 1) if left > right else (lit_left - 1, lit_left)


def decider(game: Game) -> int:
    """The row that made the last guess, or COIN or CROWD."""
    row = game.why.decider
    # SEER's three-to-one gamble can go against the row's lean.
    return COIN if row >= 0 and not game.why.grains[2 * row + game.guess] else row


class Bands:
    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas = canvas
        self._rows = layout.band_rows
        self._ball_height = layout.ball_height
        self._ball_at = self._top = (self._rows[0] + 1 - self._ball_height) * WIDTH + _CHUTE_X

    def follow(self, game: Game) -> Scene:
        """Under fast presses, it skips to the latest."""
        told = 0
        while True:
            if game.presses == told:
                yield DONE
                continue
            told, began = game.presses, ticks_ms()
            yield from self.explain(game, _MS_A_ROW)
            while within(_BETWEEN_FALLS_MS, began, ticks_ms()):
                yield DONE

    def explain(self, game: Game, ms_a_row: int) -> Scene:
        # Copied, because the reasons change with the next press.
        rows, guess, band = self._rows, game.guess, decider(game)
        # The desk has six rows for eight situations, so it shows those up to the one in use.
        first = max(0, game.why.consulted + 1 - len(rows))
        grains = game.why.grains[2 * first :]
        size = _WIDE_GRAIN if game.machine.most_grains else 1
        yield MORE
        for at, row in enumerate(rows):
            self._paint_band(row, grains[2 * at] * size, grains[2 * at + 1] * size, GREY, GREY)
            yield MORE
        yield from self._fall(rows[band - first] if band >= 0 else rows[-1], ms_a_row)
        if band >= 0:
            at = band - first
            self._move_ball(self._ball_at + 2 * guess - 1)
            colours = (WHITE, AMBER) if guess else (AMBER, WHITE)
            self._paint_band(rows[at], grains[2 * at] * size, grains[2 * at + 1] * size, *colours)
        yield DONE

    def _fall(self, to_row: int, ms_a_row: int) -> Scene:
        began, depth, fallen = ticks_ms(), to_row - self._rows[0], -1
        while fallen < depth:
            due = min(depth, ticks_diff(ticks_ms(), began) // ms_a_row)
            if due > fallen:
                fallen = due
                self._move_ball(self._top + fallen * WIDTH)
            yield DONE

    def _move_ball(self, spot: int) -> None:
        self._canvas.paint(b"\3\3", self._ball_at, self._ball_height, OFF)
        self._canvas.paint(b"\3\3", spot, self._ball_height, AMBER)
        self._ball_at = spot

    def _paint_band(self, row: int, left: int, right: int, on_left: int, on_right: int) -> None:
        left, right = leds(left, right)
        paint, chute = self._canvas.paint, row * WIDTH + _CHUTE_X
        paint(placed(b"\1" * left, GRAIN_COLUMNS, 2), chute - 1 - GRAIN_COLUMNS, 1, on_left)
        paint(placed(b"\1" * right, GRAIN_COLUMNS, 0), chute + 3, 1, on_right)
