"""Tells how each guess was made, on the bands and the floor.

To keep within three flashes a second, an LED outside the marker may go dark at any time but
lights at most once a beat. Under fast presses, the story skips to the latest.
"""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display import DONE, MORE
from oracle.display.bands import Bands
from oracle.display.chute import Chute
from oracle.display.footprints import Footprints
from oracle.display.layout import FOOTPRINTS
from oracle.display.marker import Marker
from oracle.display.palette import OFF, SOFT_BLUE
from oracle.machines.machine import COIN
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout
    from oracle.game import Game
    from oracle.machines.machine import Machine

BEAT_MS = 530  # two beats must outlast a second, with time to spare for drawing
MS_A_ROW = 36


class Story:
    def __init__(self, canvas: Canvas, layout: Layout, machine: Machine) -> None:
        self._canvas = canvas
        self._layout = layout
        self.marker = Marker(canvas, layout)
        self._bands = Bands(canvas, layout, machine)
        self._chute = Chute(canvas, layout)
        self._footprints = Footprints(canvas, layout)
        self._beat_at = 0
        self._told = 0  # the press whose story is up

    def wipe(self) -> None:
        """Blanks the notebook."""
        self._canvas.wipe(0, self._layout.notebook_panels)
        self._bands.wiped()
        self.marker.flaring = False

    def follow(self, game: Game) -> Scene:
        self._told = 0
        self._chute.seal()
        while True:
            if game.presses != self._told:
                self._paint_buttons(-1)
                while within(BEAT_MS, self._beat_at, ticks_ms()):
                    yield DONE
                self._paint_buttons(game.side)
                yield from self.explain(game, MS_A_ROW)
            else:
                yield DONE

    def explain(self, game: Game, ms_a_row: int) -> Scene:
        bands, chute, why, guess = self._bands, self._chute, game.why, game.guess
        self._told, self._beat_at = game.presses, ticks_ms()
        bands.take(why)
        band, used = why.decider, 0
        if band >= 0 and not why.grains[2 * band + guess]:
            band = COIN  # SEER's three-to-one gamble went against the band's lean
        elif band >= 0:
            used = 0 if game.machine.most_grains else FOOTPRINTS - band
            band = bands.consulted
        footprints = self._footprints.draw(game.history >> 1, game.presses - 1, used)
        yield MORE
        chute.empty()
        yield MORE
        yield from footprints
        yield from bands.draw()
        chute.seal()
        yield DONE
        for frame in chute.fall(band, guess, ms_a_row):
            if game.presses != self._told:
                self._paint_buttons(-1)
                if not within(BEAT_MS, self._beat_at, ticks_ms()):
                    return
            yield frame
        yield from bands.brighten()
        chute.seal()
        yield DONE

    def _paint_buttons(self, pressed: int) -> None:
        """Widens the marker's press into a button, which is too many LEDs to flash as fast."""
        for side, region in enumerate(self._layout.marker):
            colour = SOFT_BLUE if side == pressed else OFF
            self._canvas.paint(self._layout.button, region.origin, colour)
