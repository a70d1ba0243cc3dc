"""A game that nobody is playing: how to go on with it, and how a newcomer starts their own."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display.palette import SOFT_SIDE_COLOURS, WHITE
from oracle.play import WARNING_MS
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TURN_MS = 2500


def paused(stage: Stage) -> Scene:
    play, game = stage.play, stage.play.game
    scores = stage.scores((str(game.player_points), str(game.machine_points)), SOFT_SIDE_COLOURS)
    to_go = stage.text("paused", number=play.length - game.presses)
    yield from stage.card(to_go, WHITE, TURN_MS, scores)
    yield from stage.card(stage.text("restart"), WHITE, TURN_MS)
    if not within(WARNING_MS, play.since, ticks_ms()):
        yield from stage.card(stage.text("ending_soon"), WHITE, TURN_MS // 2)
