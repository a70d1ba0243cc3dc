"""Runs the scenes for the moment of the visit a slice at a time, and shows one panel at a time."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display import palette, programme
from oracle.display.canvas import Canvas, wiring
from oracle.display.layout import PANEL_LEDS
from oracle.heap import GARBAGE_OF_A_SLICE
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
    from oracle.display.stage import Stage
    from oracle.display.words import Words
    from oracle.heap import Heap
    from oracle.machines.machine import Machine
    from oracle.play import Play
    from oracle.settings import Settings

LAST_LOOK_MS = 700  # at a finished game's last press, before the verdict
_PAUSED = "paused"
_SELF_TEST = "self_test"


class Display:
    def __init__(
        self,
        board: Board,
        settings: Settings,
        play: Play,
        buttons: Buttons,
        heap: Heap,
        languages: list[Words],
        new_machine: Callable[[], Machine],
    ) -> None:
        self._canvas = canvas = _open_canvas(board, settings, 1 if settings.desk else len(PANELS))
        stage = _stage_for(settings.desk)
        self.stage = stage(canvas, settings.desk, play, buttons, heap, languages, new_machine)
        self._marker = self.stage.story.marker
        self._brightness = 0
        self._peek_lamps = [board.lamp(settings["PIN_PEEK_" + side]) for side in ("LEFT", "RIGHT")]
        self._play = play
        self._heap = heap
        self.answer_waiting = self.testing = False
        self._moment = ""
        self._start(ATTRACT)
        self.set_brightness(int(settings["BRIGHTNESS"]))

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
            self._canvas.use_colours(palette.colours(self.stage.desk, brightness))
            self._start(self._moment)

    def fit_machine(self) -> None:
        """Between games only."""
        self.stage.fit_machine()
        self._marker = self.stage.story.marker
        if self._moment != RESULT:
            self._start(self._moment)

    def start_self_test(self) -> None:
        self._start(_SELF_TEST)

    def start_rest(self) -> None:
        self._start(ATTRACT)

    def follow_visit(self, now: int) -> None:
        play = self._play
        moment = _PAUSED if play.paused else play.phase
        last_look = (
            moment == RESULT and not play.listening and within(LAST_LOOK_MS, play.since, now)
        )
        if moment != self._moment and not (self.testing or last_look):
            self._start(moment)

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
        try:
            more = next(self._scenes[self._drawing])
        except StopIteration:  # the ending and the self-test come to an end
            self._play.skip_result()
            self._start(ATTRACT)
            return True
        if more:
            self._heap.garbage += GARBAGE_OF_A_SLICE
        else:
            self._drawing += 1
        return more or self._drawing < len(self._scenes) or canvas.dirty != 0

    def _start(self, moment: str) -> None:
        stage = self.stage
        scenes: tuple[Scene, ...]
        stage.story.wipe()
        if moment == PLAY:
            scenes = stage.keep_score(), stage.story.follow(self._play.game)
        elif moment == _PAUSED:
            scenes = (programme.while_paused(stage),)
        elif moment == RESULT:
            scenes = (programme.ending(stage),)
        elif moment == ATTRACT:
            scenes = (programme.at_rest(stage, invite=self._moment in (PLAY, _PAUSED)),)
        else:
            from oracle.display.self_test import self_test

            scenes = (self_test(self._canvas, stage.buttons, self._peek_lamps),)
        self._moment = stage.showing = moment
        self.testing = moment == _SELF_TEST
        self._scenes = scenes
        self._drawing = 0  # the scene whose turn it is; past the last, the frame is shown


def _stage_for(desk: bool) -> type[Stage]:
    """Only the one that is needed is compiled."""
    if desk:
        from oracle.display.desk_stage import DeskStage

        return DeskStage
    from oracle.display.table_stage import TableStage

    return TableStage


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
