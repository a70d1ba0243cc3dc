"""What a game that has ended says about its player."""

from __future__ import annotations

from micropython import const

from oracle.store.records import FINISHED, GameRecord, hits
from oracle.verdict import FEWEST_PRESSES, Weighing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from oracle.store.store import Store
    from oracle.verdict import Verdict

FEWEST_RIVALS = const(30)
_RECENT_PAGES = const(3)  # of the log: about 300 games of 100 presses


class Result:
    def __init__(self, moves: bytearray, machine: int, finished: bool) -> None:
        self._moves = moves
        self._machine = machine
        self.finished = finished
        self.presses = len(moves)
        self.machine_points = hits(moves)
        self.player_points = self.presses - self.machine_points
        self.lead = self.player_points - self.machine_points
        self.judged = self.presses >= FEWEST_PRESSES
        self.verdict: Verdict | None = None  # once `weigh` has run
        self.rivals = self.beaten = 0  # once `count_rivals` has run

    def weigh(self) -> Iterator[None]:
        weighing = Weighing(self._moves)
        yield from weighing.steps()
        self.verdict = weighing.verdict

    def tenths_beaten(self) -> int | None:
        """Rounded, but never up to everyone. None while there are too few rivals."""
        if self.rivals < FEWEST_RIVALS:
            return None
        tenths = (10 * self.beaten + self.rivals // 2) // self.rivals
        return tenths if self.beaten == self.rivals else min(tenths, 9)

    def count_rivals(self, store: Store) -> Iterator[None]:
        """Recent finished games of the same length and machine. It yields after each entry."""
        own_number = store.totals.next_game - 1
        alike = (FINISHED, self._machine, self.presses)
        rivals = beaten = 0
        for game in store.recent_entries(_RECENT_PAGES):
            if (
                isinstance(game, GameRecord)
                and (game.ending, game.machine, len(game.moves)) == alike
                and game.number != own_number
            ):
                rivals += 1
                beaten += hits(game.moves) > self.machine_points
            yield
        self.rivals, self.beaten = rivals, beaten
