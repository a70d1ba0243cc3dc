"""The lifetime score: as points, as shares, and with a game's points joining it."""

from __future__ import annotations

from oracle.display.font import grouped
from oracle.display.palette import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Stage

POINTS_MS = 4000
SHARES_MS = 3000
POUR_STEPS = 8
POUR_STEP_MS = 220  # any faster, and the digits would break the flash limit


def lifetime(stage: Stage) -> Scene:
    text, totals = stage.text("all_time"), stage.play.store.totals
    yield from stage.card(text, WHITE, POINTS_MS, _totals(stage, 0, 0))
    points = totals.player_points + totals.machine_points
    if points and not totals.score_lost:
        share = (100 * totals.player_points + points // 2) // points
        shares = stage.shares((str(share) + "%", str(100 - share) + "%"))
        yield from stage.card(text, WHITE, SHARES_MS, shares)


def joining(stage: Stage) -> Scene:
    """Adds the game's points to the totals. The desk has no room, and shows only the totals."""
    if stage.desk:
        return
    result = stage.play.result
    for left in range(POUR_STEPS, 0, -1):
        player = result.player_points * left // POUR_STEPS
        machine = result.machine_points * left // POUR_STEPS
        text = stage.text("joining") + "\n+" + str(player) + "\t+" + str(machine)
        ms = 2000 if left == POUR_STEPS else POUR_STEP_MS
        yield from stage.card(text, WHITE, ms, _totals(stage, player, machine))


def _totals(stage: Stage, player_to_come: int, machine_to_come: int) -> Scene:
    totals = stage.play.store.totals
    if totals.score_lost:  # a score that could not be read is never passed off as a number
        return stage.totals(("-" * 8, "-" * 8))
    player, machine = totals.player_points - player_to_come, totals.machine_points - machine_to_come
    return stage.totals((grouped(player), grouped(machine)))
