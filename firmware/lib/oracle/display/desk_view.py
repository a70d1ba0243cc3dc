"""The desk build's scenes: the game on one panel, and the scores in turn between games."""

from __future__ import annotations

from oracle.display import DONE, pause
from oracle.display.layout import PANEL_LEDS, WIDTH
from oracle.display.palette import AMBER, BLUE, BRIGHT, SOFT_AMBER, SOFT_BLUE
from oracle.display.scoreboard import Bar, Lettering, lifetime, trouble
from oracle.play import ATTRACT, PLAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.story import Story
    from oracle.play import Play

TURN_MS = 1600


class View:
    def __init__(self, canvas: Canvas, story: Story, play: Play, buttons: Buttons) -> None:
        self._canvas = canvas
        self._story = story
        self._play = play
        self._buttons = buttons

    def scenes(self, phase: str) -> tuple[Scene, ...]:
        if phase == PLAY:
            return self._score_bar(), self._story.follow_game()
        return (self._attract() if phase == ATTRACT else self._result(),)

    def _score_bar(self) -> Scene:
        game, length = self._play.game, self._play.length
        player = Bar(self._canvas, PANEL_LEDS - WIDTH, 1, SOFT_BLUE)
        machine = Bar(self._canvas, PANEL_LEDS - 1, -1, SOFT_AMBER)
        presses = 0
        while True:
            if game.presses != presses:
                presses = game.presses
                player.fill(game.player_points, length)
                machine.fill(game.machine_points, length)
            yield DONE

    def _attract(self) -> Scene:
        while True:
            yield from self._lifetime_score()
            for word in trouble(self._buttons, self._play.store) or ():
                yield from self._say(word, BRIGHT)
            self._story.wipe()
            yield from self._story.demonstrate(2)

    def _result(self) -> Scene:
        game = self._play.game
        yield from self._story.finish_game()
        yield from pause(600)
        yield from self._say(str(game.player_points), BLUE)
        yield from self._say(str(game.machine_points), AMBER)
        yield from self._lifetime_score()
        while True:
            yield DONE

    def _lifetime_score(self) -> Scene:
        store = self._play.store
        yield from self._say(lifetime(store, store.totals.player_points), BLUE)
        yield from self._say(lifetime(store, store.totals.machine_points), AMBER)

    def _say(self, text: str, colour: int) -> Scene:
        """A rule under the text tells the sides apart without colour: Player's is on the left."""
        self._story.wipe()
        yield from Lettering(self._canvas, 0).write(text, colour)
        if colour != BRIGHT:
            left = PANEL_LEDS - (WIDTH if colour == BLUE else WIDTH // 2)
            self._canvas.paint(range(WIDTH // 2), left, colour)
        yield from pause(TURN_MS)
