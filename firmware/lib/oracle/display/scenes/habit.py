"""The tell. Its counts are pooled over the mirror image, so both images are shown together."""

from __future__ import annotations

from oracle.display.font import SMALL
from oracle.display.layout import WIDTH
from oracle.display.palette import BLUE, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TITLE_MS = 1500
RUNS_MS = 4000
TURN_MS = 2500


def habit(stage: Stage) -> Scene:
    tell = stage.play.result.tell
    if tell is None:
        yield from stage.card(stage.text("no_habit"), WHITE, TURN_MS)
        return
    yield from stage.card(stage.text("habit"), WHITE, TITLE_MS)
    left, right = stage.words["left"], stage.words["right"]
    runs = [
        "".join([letters[press] for press in tell.after]) + " > " + letters[tell.then]
        for letters in ({"L": left, "R": right}, {"L": right, "R": left})
    ]
    yield from stage.card("\n".join(runs), BLUE, RUNS_MS)
    count = stage.text("times", number=tell.times, whole=tell.of)
    if max([SMALL.width(line) for line in count.split("\n")]) > WIDTH:
        count = str(tell.times) + "/" + str(tell.of)
    yield from stage.card(count, WHITE, TURN_MS)
