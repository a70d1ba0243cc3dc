"""All that a scene may know of the table."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oracle.buttons import Buttons
    from oracle.game import Game
    from oracle.machines.machine import Machine
    from oracle.play import Play
    from oracle.result import Result


class View:
    def __init__(self, play: Play, buttons: Buttons, new_machine: Callable[[], Machine]) -> None:
        self._play = play
        self._switches = (buttons.left, buttons.right)
        self.game: Game = play.game
        self.new_machine = new_machine  # for a demonstration, which must not touch the game

    def length(self) -> int:
        return self._play.length

    def result(self) -> Result:
        return self._play.result

    def idle_ms(self) -> int:
        """Since the last press that counted, or the end of the game."""
        return int(ticks_diff(ticks_ms(), self._play.since))

    def listening(self) -> bool:
        """Whether a press would count."""
        return self._play.listening

    def pressed_on(self) -> bool:
        """Whether someone has gone on pressing after the end, and may not be the player."""
        return self._play.hold.pressed_on

    def all_time_points(self) -> tuple[int, int] | None:
        """A score that could not be read is never passed off as a number."""
        totals = self._play.store.totals
        return None if totals.score_lost else (totals.player_points, totals.machine_points)

    def troubles(self) -> list[tuple[str, int]]:
        """Each as the name of its words, and the side that they are about."""
        found = [("stuck", side) for side in (0, 1) if self._switches[side].stuck]
        return found if self._play.store.saving else found + [("not_saving", 0)]
