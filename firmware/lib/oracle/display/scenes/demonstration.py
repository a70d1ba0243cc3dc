"""How it guesses, slowly, with words in place of the scores. One panel has no room for those."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display import MORE, pause
from oracle.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

MS_A_ROW = 130
# Someone trying to be random. All but the last presses are played unseen, to fill the bands.
_PRESSES = "LRRLRLLRLRRRLRLLRLRLRRLLRLRRLRLLLRLRRLRLRLLRRLRL"
_SEEN = 2


def demonstration(stage: Stage) -> Scene:
    if stage.desk:
        return
    game, story = Game(stage.new_machine()), stage.story
    for press in _PRESSES:
        game.press(int(press == "R"))
        game.learn()
        yield MORE
        if game.presses == len(_PRESSES) - _SEEN:
            story.wipe()
            yield from stage.banner(stage.text("demo"))
        elif game.presses > len(_PRESSES) - _SEEN:
            story.marker.clear()
            yield from story.explain(game, MS_A_ROW)
            yield from pause(400)
            story.marker.flare(game.side, game.guess, ticks_ms())
            yield from pause(1500)
