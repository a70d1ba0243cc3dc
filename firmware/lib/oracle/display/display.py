"""Runs the scenes for the moment of the visit a slice at a time, and shows one panel at a time."""

from __future__ import annotations

from adafruit_ticks import ticks_ms
from micropython import const

from oracle.display import palette
from oracle.display.canvas import Canvas, wiring
from oracle.display.layout import PANEL_LEDS
from oracle.display.pen import Pen
from oracle.display.view import View
from oracle.machines.machine import LEFT, RIGHT
from oracle.play import ATTRACT, PLAY, RESULT
from oracle.settings import PANELS
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oracle.board import Board
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.desk import Desk
    from oracle.display.square import Square
    from oracle.display.words import Words
    from oracle.machines.machine import Machine
    from oracle.play import Play
    from oracle.settings import Settings

_LOOK_MS = const(350)  # at a finished game's last press, before the verdict
_SHORT_PAUSE_MS = const(3500)
_BANDS_AGAIN_MS = const(6700)  # after the words, the guess falls once more
_PRESSES_TO_LEARN_THE_GAME = const(10)  # until then, a pause is for reading the game itself
_SHORT_PAUSE = "short pause"
_LONG_PAUSE = "long pause"
_SELF_TEST = "self_test"


class Display:
    def __init__(
        self,
        board: Board,
        settings: Settings,
        play: Play,
        buttons: Buttons,
        languages: list[Words],
        new_machine: Callable[[], Machine],
    ) -> None:
        self._desk = settings.desk
        self._canvas = _open_canvas(board, settings, 1 if self._desk else len(PANELS))
        self._words = languages[0]
        self._pen = Pen(self._canvas, self._words)
        view = View(play, buttons, new_machine)
        self._programme = _programme_for(self._desk)(self._pen, view, languages)
        self._marker = self._programme.marker
        self._brightness = 0
        self._peek_lamps = [board.lamp(settings["PIN_PEEK_" + side]) for side in ("LEFT", "RIGHT")]
        self._play = play
        self._buttons = buttons
        self.answer_waiting = self.testing = self.drew = False
        self._moment = ATTRACT
        self.set_brightness(int(settings["BRIGHTNESS"]))

    @property
    def scene(self) -> str:
        return _SELF_TEST if self.testing else self._programme.scene

    def draw_answer(self, now: int) -> None:
        if self._moment != PLAY:
            self._start(PLAY)
        game = self._play.game
        self._marker.flare(game.side, game.guess, now)
        self.answer_waiting = True

    def show_answer(self) -> None:
        self.answer_waiting = False
        self._canvas.show(self._marker.panel)

    def light_peek_lamps(self) -> None:
        if not self.testing:
            sealed = self._play.game.sealed if self._play.phase == PLAY else None
            self._peek_lamps[LEFT].value = sealed == LEFT
            self._peek_lamps[RIGHT].value = sealed == RIGHT

    def set_brightness(self, brightness: int) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            self._canvas.use_colours(palette.colours(self._desk, brightness))
            self._start(self._moment)

    def start_self_test(self) -> None:
        self._start(_SELF_TEST)

    def start_rest(self) -> None:
        self._start(ATTRACT)

    def follow_visit(self, now: int) -> None:
        play = self._play
        moment = play.phase
        if play.asking:
            moment = _LONG_PAUSE
        elif moment == PLAY and not (self._desk or within(_SHORT_PAUSE_MS, play.since, now)):
            learned = play.game.presses >= _PRESSES_TO_LEARN_THE_GAME
            moment = _SHORT_PAUSE if learned and within(_BANDS_AGAIN_MS, play.since, now) else PLAY
        elif moment == RESULT and (within(_LOOK_MS, play.since, now) or not play.result.verdict):
            return
        if moment != self._moment and not self.testing:
            self._start(moment)

    def step(self) -> bool:
        """True if there is more to do at once. `drew` says whether it made garbage."""
        canvas, self.drew = self._canvas, False
        if self._drawing == len(self._scenes):
            if canvas.dirty:
                canvas.show_next()
                return True
            self._drawing: int = 0
            if self._marker.flaring:
                self._marker.fade(ticks_ms())
        try:
            self.drew = next(self._scenes[self._drawing])
        except StopIteration:  # the ending and the self-test come to an end
            self._play.skip_result()
            self._start(ATTRACT)
            return True
        if not self.drew:
            self._drawing += 1
        return self.drew or self._drawing < len(self._scenes) or canvas.dirty != 0

    def _start(self, moment: str) -> None:
        programme, pen = self._programme, self._pen
        scenes: tuple[Scene, ...]
        pen.wipe()
        pen.words = self._words
        self._marker.flaring = False
        if moment == PLAY:
            scenes = programme.in_play()
        elif moment == _SHORT_PAUSE:
            scenes = (programme.short_pause(),)  # type: ignore[union-attr]
        elif moment == _LONG_PAUSE:
            scenes = (programme.long_pause(),)
        elif moment == RESULT:
            scenes = (programme.ending(self._play.result),)
        elif moment == ATTRACT:
            scenes = (programme.at_rest(self._play.wants_new_game),)
        else:
            from oracle.display.self_test import self_test

            scenes = (self_test(pen, self._buttons, self._peek_lamps),)
        self._moment = moment
        self.testing = moment == _SELF_TEST
        self._scenes = scenes
        self._drawing = 0  # the scene whose turn it is; past the last, the frame is shown


def _programme_for(desk: bool) -> type[Desk | Square]:
    """Only the one that is needed is loaded."""
    if desk:
        from oracle.display.desk import Desk

        return Desk
    from oracle.display.square import Square

    return Square


def _open_canvas(board: Board, settings: Settings, panels: int) -> Canvas:
    strips, positions = [], b""
    known: dict[str, bytes] = {}
    for key in PANELS[:panels]:
        corner, path, colour_order = settings[key].split()
        strips.append(board.strip(settings["PIN_" + key], PANEL_LEDS, colour_order))
        if corner + path not in known:
            known[corner + path] = wiring(corner, path)
        positions += known[corner + path]
    return Canvas(strips, positions, palette.most_load(settings.desk))
