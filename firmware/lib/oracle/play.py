"""The course of a visit: attract, play, result. Each point is stored before it can be shown."""

from __future__ import annotations

from adafruit_ticks import ticks_diff

from oracle.store.records import ABANDONED, FINISHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.clock import Clock
    from oracle.game import Game
    from oracle.store.store import Store

ATTRACT = "attract"
PLAY = "play"
RESULT = "result"

WARNING_MS = 15_000
WALK_AWAY_MS = 25_000
DEAF_MS = 2_000  # a visitor who is still pressing must not start a new game by accident
RESULT_MS = 9_000


class Play:
    def __init__(self, game: Game, length: int, store: Store, clock: Clock) -> None:
        self.game = game
        self.length = length
        self.store = store
        self._clock = clock
        self.phase = ATTRACT
        self.listening = True
        self.since = 0  # the last press, or the start of the result
        self._began = 0

    def press(self, side: int, now: int) -> bool:
        """Whether the press counted."""
        game = self.game
        if game.unlearned:
            self.settle(now)
        if not self.listening:
            return False
        if self.phase != PLAY:
            self.store.start_game(self._clock.seconds(), self._clock.knows_date)
            game.begin()
            self.phase = PLAY
            self._began = now
        self.store.add_move(side, game.sealed)
        game.press(side)
        self.since = now
        return True

    def settle(self, now: int) -> None:
        """The part of a press that can wait until it has been answered."""
        self.game.learn()
        if self.game.presses == self.length:
            self._end(FINISHED, now)

    def let_time_pass(self, now: int) -> None:
        idle = ticks_diff(now, self.since)
        if self.phase == PLAY and idle >= WALK_AWAY_MS:
            self._end(ABANDONED, now)
        elif self.phase == RESULT and idle >= DEAF_MS:
            self.listening = True
            if idle >= RESULT_MS:
                self.phase = ATTRACT

    def skip_result(self) -> None:
        self.phase = ATTRACT
        self.listening = True

    def _end(self, ending: int, now: int) -> None:
        self.store.end_game(ending, ticks_diff(self.since, self._began) // 100)
        self.game.forget()
        self.phase = RESULT
        self.listening = False
        self.since = now
