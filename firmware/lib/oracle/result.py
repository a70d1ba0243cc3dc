"""What a game that has ended says about its player."""

from __future__ import annotations

from oracle.store.records import FINISHED, GameRecord, hits
from oracle.tell import FEWEST_PRESSES, find_tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from oracle.store.store import Store
    from oracle.tell import Tell

FEWEST_RIVALS = 30
_RECENT_PAGES = 3  # of the log: about 300 games of 100 presses


def beyond_luck(lead: int, presses: int) -> bool:
    """Whether a fair coin ends so far ahead or behind in under 5% of games.

    From 20 to 200 presses this gives the same answer as the exact binomial test.
    """
    return 100 * max(0, abs(lead) - 1) ** 2 > 382 * presses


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
        self.beyond_luck = self.judged and beyond_luck(self.lead, self.presses)
        self.tell: Tell | None = None  # once `find_tell` has run
        self.rivals = self.beaten = 0  # once `count_rivals` has run

    def find_tell(self) -> None:
        self.tell = find_tell(self._moves)

    def tenths_beaten(self) -> int:
        """Rounded, but never up to everyone."""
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
