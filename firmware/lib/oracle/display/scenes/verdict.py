"""Who won, and whether luck could explain it."""

from __future__ import annotations

from oracle.display.layout import WIDTH, shape
from oracle.display.palette import AMBER, BLUE, FAINT, GRAIN, SIDE_COLOURS, WHITE
from oracle.hold import DEAF_MS
from oracle.result import beyond_luck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Picture, Stage
    from oracle.result import Result

_LUCK_COLUMNS = 6  # on each side of the ruler's middle
_RULE = range(2 * WIDTH, 3 * WIDTH)
_LUCK = shape("", *["#" * 2 * _LUCK_COLUMNS] * 3)
_POINTER = shape("##", "##", "##", "##")


def verdict(stage: Stage) -> Scene:
    result = stage.play.result
    winner = 0 if result.lead > 0 else 1 if result.lead < 0 else -1
    luck = stage.text("not_luck" if result.beyond_luck else "maybe_luck")
    text = stage.text(("you_win", "it_wins", "draw")[winner]) + "\n" + luck
    colour = (BLUE, AMBER, WHITE)[winner]
    points = str(result.player_points), str(result.machine_points)
    scores = stage.scores(points, SIDE_COLOURS, winner)
    yield from stage.card(text, colour, DEAF_MS, scores, _ruler(result, colour))


def _ruler(result: Result, colour: int) -> Picture:
    """The grey block is where a coin lands 19 times in 20. The pointer leans to the winner."""
    least = 0
    while not beyond_luck(least, result.presses):
        least += 1
    reach = (_LUCK_COLUMNS + 1) * abs(result.lead) // least
    reach = min(reach, WIDTH // 2 - 1 if result.beyond_luck else _LUCK_COLUMNS - 1)
    pointer = WIDTH // 2 - 1 + (-reach if result.lead > 0 else reach)
    return (
        (_RULE, 0, FAINT),
        (_LUCK, WIDTH // 2 - _LUCK_COLUMNS, GRAIN),
        (_POINTER, pointer, colour),
    )
