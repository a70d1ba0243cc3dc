"""The tell. Its counts are pooled over the mirror image, so both images are shown in turn."""

from __future__ import annotations

from oracle.display.font import SMALL
from oracle.display.layout import WIDTH
from oracle.display.palette import BLUE, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TITLE_MS = 1500
TURN_MS = 3000


def habit(stage: Stage) -> Scene:
    tell = stage.play.result.tell
    if tell is None:
        yield from stage.card(stage.text("no_habit"), WHITE, TURN_MS)
        return
    yield from stage.card(stage.text("habit"), WHITE, TITLE_MS)
    count = stage.text("times", number=tell.times, whole=tell.of)
    if SMALL.width(count) > WIDTH:
        count = str(tell.times) + "/" + str(tell.of)
    left, right = stage.words["left"], stage.words["right"]
    for letters in ({"L": left, "R": right}, {"L": right, "R": left}):
        run = "".join([letters[press] for press in tell.after]) + " > " + letters[tell.then]
        yield from stage.card(run + "\n" + count, BLUE, TURN_MS)
