"""Runs the scenes for the game's phase a slice at a time, and shows one panel at a time."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display import palette
from oracle.display.canvas import Canvas, wiring
from oracle.display.layout import PANEL_LEDS, Layout
from oracle.display.story import Story
from oracle.machines.machine import LEFT, RIGHT
from oracle.play import PLAY
from oracle.settings import PANELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.board import Board
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.game import Game
    from oracle.play import Play
    from oracle.settings import Settings


class Display:
    def __init__(
        self, board: Board, settings: Settings, play: Play, demo: Game, buttons: Buttons
    ) -> None:
        layout = Layout(settings.desk, demo.machine.rows)
        self._canvas = _open_canvas(board, settings, layout.panels)
        self._story = Story(self._canvas, layout, play, demo)
        self._marker = self._story.marker
        self._peek_lamps = [board.lamp(settings["PIN_PEEK_" + side]) for side in ("LEFT", "RIGHT")]
        self._play = play
        self._buttons = buttons
        self._desk = settings.desk
        self.answer_waiting = self.testing = False
        self._open_view()

    def draw_answer(self, now: int) -> None:
        if self._phase != PLAY:
            self._story.wipe()
            self._start(self._view.scenes(PLAY))
        game = self._play.game
        self._marker.flare(game.side, game.guess, now)
        self.answer_waiting = True

    def show_answer(self) -> None:
        self.answer_waiting = False
        self._canvas.show(self._marker.panel)

    def light_peek_lamps(self) -> None:
        if not self.testing:
            sealed = self._play.game.sealed if self._play.listening else None
            self._peek_lamps[LEFT].value = sealed == LEFT
            self._peek_lamps[RIGHT].value = sealed == RIGHT

    def start_self_test(self) -> None:
        from oracle.display.self_test import self_test

        self.testing = True
        self._marker.flaring = False
        self._start((self_test(self._canvas, self._buttons, self._peek_lamps),))

    def stop_self_test(self) -> None:
        self.testing = False
        for panel in range(self._canvas.panels):
            self._canvas.wipe(panel)
        self._open_view()

    def step(self) -> bool:
        """True if there is more to do at once."""
        canvas = self._canvas
        if self._drawing == len(self._scenes):
            if canvas.dirty:
                canvas.show_next()
                return True
            self._drawing: int = 0
            if self._marker.flaring:
                self._marker.fade(ticks_ms())
        if self._phase != self._play.phase and not self.testing:
            self._start(self._view.scenes(self._play.phase))
        try:
            more = next(self._scenes[self._drawing])
        except StopIteration:  # only the self-test ends
            self.stop_self_test()
            return True
        if not more:
            self._drawing += 1
        return more or self._drawing < len(self._scenes) or canvas.dirty != 0

    def _open_view(self) -> None:
        if self._desk:
            from oracle.display.desk_view import View
        else:
            from oracle.display.table_view import View  # type: ignore[assignment]
        self._view = View(self._canvas, self._story, self._play, self._buttons)
        self._start(self._view.scenes(self._play.phase))

    def _start(self, scenes: tuple[Scene, ...]) -> None:
        self._phase = self._play.phase
        self._scenes = scenes
        self._drawing = 0  # the scene whose turn it is; past the last, the frame is shown


def _open_canvas(board: Board, settings: Settings, panels: int) -> Canvas:
    strips, positions = [], b""
    known: dict[str, bytes] = {}
    for key in PANELS[:panels]:
        corner, path, colour_order = settings[key].split()
        strips.append(board.strip(settings["PIN_" + key], PANEL_LEDS, colour_order))
        if corner + path not in known:
            known[corner + path] = wiring(corner, path)
        positions += known[corner + path]
    return Canvas(strips, positions, palette.colours(settings.desk, int(settings["BRIGHTNESS"])))
