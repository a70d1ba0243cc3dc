"""The course of a visit: attract, play, result. Each point is stored before it can be shown."""

from __future__ import annotations

from adafruit_ticks import ticks_diff
from micropython import const

from oracle.hold import Hold
from oracle.machines.machine import LEFT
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

_ASK_MS = const(9_000)
_REACTION_MS = const(600)  # a press so soon after the question appears is no answer to it
_SECOND_HAND_MS = const(400)  # a press so soon after an answer was meant as part of it
_WALK_AWAY_MS = const(25_000)
_RESULT_MS = const(90_000)  # at most; the display ends it sooner


class Play:
    def __init__(self, game: Game, length: int, store: Store, clock: Clock) -> None:
        self.game = game
        self.length = length
        self.store = store
        self._clock = clock
        self.phase = ATTRACT
        self.listening = True
        self.asking = False  # Left for a new game, or Right to go on
        self.wants_new_game = self._just_answered = False
        self.since = 0  # the last press, or the start of the result
        self.result = Result(bytearray(), 0, False)
        self._began = self._last_move_at = 0
        self.hold = Hold(0)

    def press(self, side: int, now: int) -> bool:
        """Whether the press was a move in a game."""
        game = self.game
        if game.unlearned:
            self.settle(now)
        if self.asking and ticks_diff(now, self.since) >= _ASK_MS + _REACTION_MS:
            self._answer(side, now)
        if self._just_answered or not (self.listening or self.hold.lets_through(side, now)):
            return False
        if self.phase != PLAY:
            self.store.start_game(self._clock.seconds(), self._clock.knows_date)
            game.begin()
            self.phase = PLAY
            self.listening = True
            self.wants_new_game = False
            self._began = now
        self.store.add_move(side, game.sealed)
        game.press(side)
        self.since = self._last_move_at = now
        self.asking = False
        return True

    def settle(self, now: int) -> None:
        """The part of a press that can wait until it has been answered."""
        self.game.learn()
        if self.game.presses == self.length:
            self._end(FINISHED, now)

    def let_time_pass(self, now: int) -> None:
        idle = ticks_diff(now, self.since)
        self._just_answered = self._just_answered and idle < _SECOND_HAND_MS
        if self.phase == PLAY:
            self.asking = idle >= _ASK_MS
            if idle >= _WALK_AWAY_MS:
                self._end(ABANDONED, now)
        elif self.phase == RESULT:
            self.listening = self.listening or self.hold.is_over(now)
            if idle >= _RESULT_MS:
                self.skip_result()
        elif idle >= _ASK_MS:
            self.wants_new_game = False

    def skip_result(self) -> None:
        self.phase = ATTRACT
        self.listening = True

    def _answer(self, side: int, now: int) -> None:
        """An answer scores nothing, since nobody chose it at random."""
        self.since = now
        self.asking, self._just_answered = False, True
        if side == LEFT:
            self._end(ABANDONED, now)
            self.skip_result()  # it would be someone else's
            self.wants_new_game = True

    def _end(self, ending: int, now: int) -> None:
        self.result = Result(self.store.moves(), self.store.machine, ending == FINISHED)
        self.store.end_game(ending, ticks_diff(self._last_move_at, self._began) // 100)
        self.game.forget()
        self.phase = RESULT if self.result.judged else ATTRACT
        self.asking = False
        self.listening = ending != FINISHED  # after a walk-away, the next press is a newcomer's
        self.since = now
        self.hold = Hold(now)
