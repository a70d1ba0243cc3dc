"""What to do, and for how long."""

from __future__ import annotations

from oracle.display.layout import shape
from oracle.display.palette import BLUE, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TURN_MS = 2000
_ARROW = shape("##....##", ".##..##.", "..####..", "...##...")
_TO_THE_BUTTONS = ((_ARROW, 2, BLUE), (_ARROW, 22, BLUE))


def invitation(stage: Stage) -> Scene:
    yield from stage.banner(stage.text("challenge"))
    for key in ("press", "be_random", "length", "rule"):
        text = stage.text(key, number=stage.play.length)
        yield from stage.card(text, WHITE, TURN_MS, None, _TO_THE_BUTTONS)
