"""The course of a visit: attract, play, result. Each point is stored before it can be shown."""

from __future__ import annotations

from adafruit_ticks import ticks_diff

from oracle.hold import DEAF_MS as DEAF_MS
from oracle.hold import Hold
from oracle.result import Result
from oracle.store.records import ABANDONED, FINISHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.clock import Clock
    from oracle.game import Game
    from oracle.store.store import Store

ATTRACT = "attract"
PLAY = "play"
RESULT = "result"

PAUSE_MS = 5_000
WARNING_MS = 15_000
WALK_AWAY_MS = 25_000
RESULT_MS = 90_000  # at most; the display ends it sooner


class Play:
    def __init__(self, game: Game, length: int, store: Store, clock: Clock) -> None:
        self.game = game
        self.length = length
        self.store = store
        self._clock = clock
        self.phase = ATTRACT
        self.listening = True
        self.paused = False
        self.since = 0  # the last press, or the start of the result
        self.result = Result(bytearray(), 0, False)
        self._began = 0
        self._hold = Hold(0)

    def press(self, side: int, now: int) -> bool:
        """Whether the press counted."""
        game = self.game
        if game.unlearned:
            self.settle(now)
        if not (self.listening or self._hold.lets_through(side, now)):
            return False
        if self.phase != PLAY:
            self.store.start_game(self._clock.seconds(), self._clock.knows_date)
            game.begin()
            self.phase = PLAY
            self.listening = True
            self._began = now
        self.store.add_move(side, game.sealed)
        game.press(side)
        self.since = now
        self.paused = False
        return True

    def settle(self, now: int) -> None:
        """The part of a press that can wait until it has been answered."""
        self.game.learn()
        if self.game.presses == self.length:
            self._end(FINISHED, now)

    def let_time_pass(self, now: int) -> None:
        idle = ticks_diff(now, self.since)
        if self.phase == PLAY:
            self.paused = idle >= PAUSE_MS
            if idle >= WALK_AWAY_MS:
                self._end(ABANDONED, now)
        elif self.phase == RESULT:
            self.listening = self.listening or self._hold.is_over(now)
            if idle >= RESULT_MS:
                self.skip_result()

    def start_afresh(self, now: int) -> None:
        """Ends the game in play, whose points count, without showing its result."""
        self._end(ABANDONED, now)
        self.skip_result()

    def skip_result(self) -> None:
        self.phase = ATTRACT
        self.listening = True

    def _end(self, ending: int, now: int) -> None:
        self.result = Result(self.store.moves(), self.store.machine, ending == FINISHED)
        self.store.end_game(ending, ticks_diff(self.since, self._began) // 100)
        self.game.forget()
        self.phase = RESULT
        self.paused = False
        self.listening = ending != FINISHED  # after a walk-away, the next press is a newcomer's
        self.since = now
        self._hold = Hold(now)
