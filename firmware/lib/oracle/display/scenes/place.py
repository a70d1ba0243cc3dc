"""Where the player stands among recent players, as a row of ten people."""

from __future__ import annotations

from oracle.display import MORE
from oracle.display.layout import shape
from oracle.display.palette import BLUE, GRAIN, WHITE
from oracle.result import FEWEST_RIVALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TURN_MS = 2200
_GARBAGE_OF_A_GAME = 700
_PERSON = shape("##", "", "##", "##")


def place(stage: Stage) -> Scene:
    result = stage.play.result
    if result.finished and not result.rivals:
        for _ in result.count_rivals(stage.play.store):
            stage.heap.garbage += _GARBAGE_OF_A_GAME
            yield MORE
    if result.rivals >= FEWEST_RIVALS:
        tenths = result.tenths_beaten()
        people = [(_PERSON, 2 + 3 * n, BLUE if n < tenths else GRAIN) for n in range(10)]
        for key in ("you_beat", "rivals"):
            yield from stage.card(stage.text(key, number=tenths), WHITE, TURN_MS, None, people)
