"""What is wrong with the table, if anything, for whoever walks past."""

from __future__ import annotations

from oracle.display.palette import AMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

TURN_MS = 2000


def trouble(stage: Stage) -> Scene:
    for side, switch in (("left", stage.buttons.left), ("right", stage.buttons.right)):
        if switch.stuck:
            yield from stage.card(stage.text("stuck", side=stage.words[side]), AMBER, TURN_MS)
    if not stage.play.store.saving:
        yield from stage.card(stage.text("not_saving"), AMBER, TURN_MS)
