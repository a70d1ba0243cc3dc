"""Tells how each guess was made, on the bands and the floor.

To keep within three flashes a second, an LED outside the marker may go dark at any time but
lights at most once a beat. Under fast presses, the story skips to the latest.
"""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display import DONE, MORE, pause
from oracle.display.bands import Bands
from oracle.display.chute import Chute
from oracle.display.marker import Marker
from oracle.display.palette import AMBER, BLUE, OFF, SOFT_BLUE
from oracle.play import WARNING_MS
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout
    from oracle.game import Game
    from oracle.play import Play

BEAT_MS = 530  # two beats must outlast a second, with time to spare for drawing
MS_A_ROW = 36
DEMO_MS_A_ROW = 130
BECKON_MS = 700

# Someone trying to be random. The first presses are played unseen, to put grains in the bands.
_DEMO = "LRRLRLLRLRRRLRLLRLRLRRLLRLRRLRLLLRLRRLRLRLLRRLRL"
_DEMO_UNSEEN = 34


class Story:
    def __init__(self, canvas: Canvas, layout: Layout, play: Play, demo: Game) -> None:
        self._canvas = canvas
        self._layout = layout
        self._play = play
        self._demo = demo
        self.marker = Marker(canvas, layout)
        self._bands = Bands(canvas, layout, demo.machine)
        self._chute = Chute(canvas, layout)
        self._beat_at = 0
        self._told = 0  # the press whose story is up
        self._verdict: tuple[int, ...] = ()

    def wipe(self) -> None:
        """Blanks the notebook."""
        for panel in range(self.marker.panel + 1):
            self._canvas.wipe(panel)
        self._bands.wiped()
        self.marker.flaring = False
        self._verdict = ()

    def follow_game(self) -> Scene:
        play, game = self._play, self._play.game
        self._told = 0
        self._chute.seal()
        while True:
            if game.presses != self._told:
                yield from self._tell(game, MS_A_ROW)
            elif within(WARNING_MS, play.since, ticks_ms()):
                yield DONE
            else:
                yield from self._beckon(game)

    def finish_game(self) -> Scene:
        if self._play.game.presses == self._play.length:
            yield from self._tell(self._play.game, MS_A_ROW)

    def demonstrate(self, presses: int) -> Scene:
        demo = self._demo
        for _ in range(presses):
            if demo.presses == len(_DEMO):
                demo.forget()
                demo.begin()
            self.marker.clear()
            self._hide_verdict()
            while True:
                demo.press(int(_DEMO[demo.presses] == "R"))
                demo.learn()
                if demo.presses > _DEMO_UNSEEN:
                    break
                yield MORE
            self._told = demo.presses
            yield from self._explain(demo, DEMO_MS_A_ROW)
            yield from pause(500)
            self.marker.flare(demo.side, demo.guess, ticks_ms())
            self._show_verdict(demo)
            yield from pause(2200)

    def _tell(self, game: Game, ms_a_row: int) -> Scene:
        self._hide_verdict()
        while within(BEAT_MS, self._beat_at, ticks_ms()):
            yield DONE
        self._told = game.presses
        self._show_verdict(game)
        yield from self._explain(game, ms_a_row)

    def _explain(self, game: Game, ms_a_row: int) -> Scene:
        bands, chute, guess = self._bands, self._chute, game.guess
        self._beat_at = ticks_ms()
        bands.take(game.why)
        yield MORE
        chute.empty()
        yield MORE
        yield from bands.draw()
        chute.seal()
        yield DONE
        for frame in chute.fall(bands.decider, guess, ms_a_row):
            if game.presses != self._told:
                self._hide_verdict()
                if not within(BEAT_MS, self._beat_at, ticks_ms()):
                    return
            yield frame
        yield from bands.brighten()
        chute.seal()
        yield DONE

    def _show_verdict(self, game: Game) -> None:
        layout, side = self._layout, game.side
        hit = side == game.guess
        face = layout.hit[side] if hit else layout.miss[side]
        self._canvas.paint(face, layout.floor, AMBER if hit else BLUE)
        self._canvas.paint(layout.button[side], layout.floor, SOFT_BLUE)
        self._verdict = face + layout.button[side]

    def _hide_verdict(self) -> None:
        self._canvas.paint(self._verdict, self._layout.floor, OFF)
        self._verdict = ()

    def _beckon(self, game: Game) -> Scene:
        """Lights each button's picture in turn, until the visitor comes back."""
        layout = self._layout
        self.marker.clear()
        side = 0
        while game.presses == self._told:
            if not within(BECKON_MS, self._beat_at, ticks_ms()):
                self._beat_at = ticks_ms()
                self._hide_verdict()
                self._verdict = layout.button[side] or layout.hit[side]
                self._canvas.paint(self._verdict, layout.floor, BLUE)
                side = 1 - side
            yield DONE
