"""Tones that let a visitor play by ear: high is good for the player, low for the machine."""

from __future__ import annotations

from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.parts import Buzzer

    Tune = tuple[tuple[int, int], ...]

# Notes are (hertz, milliseconds); zero hertz is a rest.
HIT = ((523, 60),)
MISS = ((1568, 30), (2093, 30))
STILL_THERE = ((1047, 80), (0, 120), (1047, 80))
PASSED = ((0, 200), (1047, 140), (1319, 140), (1568, 140), (2093, 400))
CAUGHT = ((0, 200), (784, 200), (659, 200), (523, 400))


class Sound:
    def __init__(self, buzzer: Buzzer | None) -> None:
        self._buzzer = buzzer
        self._tune: Tune = ()
        self._note = self._note_began = 0
        self.playing = False

    def play(self, tune: Tune, now: int) -> None:
        self._tune = tune
        self._sound(0, now)

    def step(self, now: int) -> None:
        if not within(self._tune[self._note][1], self._note_began, now):
            self._sound(self._note + 1, now)

    def _sound(self, note: int, now: int) -> None:
        if self._buzzer is None:
            return
        self._note, self._note_began = note, now
        self.playing = note < len(self._tune)
        hertz = self._tune[note][0] if self.playing else 0
        if hertz:
            self._buzzer.frequency = hertz
        self._buzzer.duty_cycle = 0x8000 if hertz else 0
