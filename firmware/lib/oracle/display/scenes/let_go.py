"""For a visitor who has pressed on all through their result."""

from __future__ import annotations

from oracle.display.palette import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TURN_MS = 500


def let_go(stage: Stage) -> Scene:
    while not stage.play.listening:
        yield from stage.card(stage.text("let_go"), WHITE, TURN_MS)
