"""The loop. Each pass samples the buttons and then does one short job, the most urgent first."""

from __future__ import annotations

import os
import time

from adafruit_ticks import ticks_ms

from oracle import machines, sound
from oracle.buttons import Buttons
from oracle.clock import Clock
from oracle.display import words
from oracle.display.display import Display
from oracle.episodes import Episodes
from oracle.game import Game
from oracle.heap import (
    GARBAGE_BETWEEN_CHORES,
    GARBAGE_OF_A_LINK_STEP,
    GARBAGE_OF_A_PRESS,
    MOST_GARBAGE,
    Heap,
)
from oracle.heap import LARGEST_GARBAGE as LARGEST_GARBAGE
from oracle.link.answers import answer
from oracle.link.link import Link
from oracle.machines import crowd
from oracle.play import PLAY, WARNING_MS, Play
from oracle.settings import Settings
from oracle.store.journal import Journal
from oracle.store.slots import Slots
from oracle.store.store import Store
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oracle.board import Board
    from oracle.display.words import Words
    from oracle.machines.machine import Machine

STEADY_POWER_MS = 5_000  # a supply that has just come on may be about to go off again
CHORES_MS = 100
ROLLOVER_AFTER_MS = 1_000  # into the result: the verdict is up, and presses are still ignored
REST_SECONDS = 0.001


class Table:
    running: Table | None = None  # for a debugger, and for the virtual table's caption

    def __init__(self, board: Board) -> None:
        board.feed_watchdog()
        self.board = board
        self.boot_id = int.from_bytes(os.urandom(3), "little")
        self.settings = settings = Settings(board.setting)
        self.fitted_crowd = self._load_crowd()
        self.crowd = self.fitted_crowd or crowd.SHIPPED
        slots = Slots(board.slot_file())
        settings.take_changes(slots.settings)
        self.store = Store(Journal(board.nvm), slots, *self._game_setup())
        board.feed_watchdog()
        self.first_game_of_boot = self.store.totals.next_game
        self.clock = Clock(board.clock_chip(settings["PIN_SCL"], settings["PIN_SDA"]))
        self.play = Play(Game(self._new_machine()), settings.game_length, self.store, self.clock)
        pins = [board.switch(settings["PIN_" + side]) for side in ("LEFT", "RIGHT", "SERVICE")]
        self._booted_at = self._chores_at = now = ticks_ms()
        self.buttons = Buttons(pins[0], pins[1], pins[2], now)
        self._episodes = Episodes(self.buttons)
        self._heap = heap = Heap()
        languages = self._load_words()
        self._display = Display(
            board, settings, self.play, self.buttons, heap, languages, self._new_machine
        )
        self._piezo = board.buzzer(settings["PIN_PIEZO"])
        self._sound = sound.Sound(self._piezo if settings["SOUND"] == "on" else None)
        self._settings_await_next_game = False
        port = board.port()
        self._link = Link(port, lambda kind, data: answer(self, kind, data)) if port else None
        self._first: Callable[[], bool] = self._display.step
        self._second: Callable[[], bool] = self._serve_link
        self._power_is_steady = self._warned = False
        self._tidy = True
        Table.running = self
        heap.prepare()

    @property
    def free_heap(self) -> int:
        return self._heap.free

    @property
    def scene(self) -> str:
        """The name of what is on show: `play`, `self_test`, or a function in display/scenes.

        For the virtual table's caption. On CircuitPython 9 those functions have no name.
        """
        showing = self._display.stage.showing
        return str(getattr(showing, "__name__", showing))

    def step(self) -> None:
        now = ticks_ms()
        side = self.buttons.pressed(now)
        if side is not None:
            self._press(side, now)
        elif self._display.answer_waiting:
            self._display.show_answer()
        elif self.play.game.unlearned:
            self._settle(now)
        elif not self.buttons.settling(now):
            self._spare_time(now)

    def start_self_test(self) -> None:
        self.play.skip_result()
        self._display.start_self_test()

    def show_lifetime_score(self) -> None:
        """Between games only."""
        self.play.skip_result()
        self._display.start_rest()

    def follow_settings(self) -> None:
        """Brightness changes at once, and the rest once the game in play has been tidied up."""
        self._display.set_brightness(int(self.settings["BRIGHTNESS"]))
        self._settings_await_next_game = True
        if self._tidy and self.play.phase != PLAY:
            self._set_up_next_game()

    def _set_up_next_game(self) -> None:
        self._settings_await_next_game = False
        self.store.set_up(*self._game_setup())
        self.store.make_ready()
        self.play.length = self.settings.game_length
        self.play.game.machine = self._new_machine()
        self.play.game.forget()
        self._display.fit_machine()
        self._sound.play((), 0)
        self._sound = sound.Sound(self._piezo if self.settings["SOUND"] == "on" else None)

    def _game_setup(self) -> tuple[int, int, int]:
        name = self.settings["MACHINE"]
        crowd_id = crowd.crowd_id(self.crowd) if name == "veteran" else 0
        return self.settings.game_length, machines.NAMES.index(name), crowd_id

    def _new_machine(self) -> Machine:
        return machines.create(self.settings["MACHINE"], self.crowd)

    def _press(self, side: int, now: int) -> None:
        if self._display.testing:
            return
        if not self._power_is_steady:
            self._trust_power()
        if self.play.press(side, now):
            self._display.draw_answer(now)

    def _settle(self, now: int) -> None:
        game = self.play.game
        self._sound.play(sound.HIT if game.guess == game.side else sound.MISS, now)
        self.play.settle(now)
        self._display.light_peek_lamps()
        self._heap.garbage += GARBAGE_OF_A_PRESS
        self._warned = self._tidy = False

    def _spare_time(self, now: int) -> None:
        if self._sound.playing:
            self._sound.step(now)
        if self.buttons.service.struck(now) and self.play.phase != PLAY:
            if self._display.testing:
                self._display.start_rest()
            else:
                self.start_self_test()
        if self._heap.garbage > MOST_GARBAGE:
            self._heap.collect()
        elif not within(CHORES_MS, self._chores_at, now):
            self._chores(now)
        else:
            # The link and the display take turns to go first, so neither can starve the other.
            self._first, self._second = self._second, self._first
            if not (self._first() or self._second()):
                time.sleep(REST_SECONDS)

    def _serve_link(self) -> bool:
        if not (self._link and self._link.step()):
            return False
        self._heap.garbage += GARBAGE_OF_A_LINK_STEP
        return True

    def _chores(self, now: int) -> None:
        self._chores_at = now
        self.board.feed_watchdog()
        self._heap.garbage += GARBAGE_BETWEEN_CHORES
        play = self.play
        play.let_time_pass(now)
        self.buttons.check(now)
        self._episodes.watch()
        if play.phase == PLAY and self.buttons.both_held(now):
            play.start_afresh(now)
        self._display.follow_visit(now)
        self._display.light_peek_lamps()
        if not self._power_is_steady and not within(STEADY_POWER_MS, self._booted_at, now):
            self._trust_power()
        if play.phase == PLAY and not self._warned and not within(WARNING_MS, play.since, now):
            self._warned = True
            self._sound.play(sound.STILL_THERE, now)
        verdict_is_due = not play.listening and within(ROLLOVER_AFTER_MS, play.since, now)
        if play.phase != PLAY and not (self._tidy or verdict_is_due):
            self._tidy_up()
        elif play.phase != PLAY and self._tidy and self._power_is_steady:
            self._episodes.log(self.store, self.clock)

    def _tidy_up(self) -> None:
        self._tidy = True
        if self.store.journal.worn:
            self.store.note_fault(b"the journal's flash is worn")
        if self._settings_await_next_game:
            self._set_up_next_game()
        self.store.make_ready()
        self.clock.read_chip()
        self.play.result.find_tell()
        self._heap.measure()
        if self.play.result.finished:
            self._sound.play(sound.verdict(self.play.game), ticks_ms())

    def _trust_power(self) -> None:
        self._power_is_steady = True
        self.store.make_ready()
        if self.board.fault:
            self.store.note_fault(self.board.fault)

    def _load_crowd(self) -> bytes:
        installed = self.board.crowd()
        if installed:
            try:
                crowd.check(installed)
                return installed
            except ValueError:
                self.settings.bad.append("crowd table")
        return b""

    def _load_words(self) -> list[Words]:
        installed = self.board.words()
        if installed:
            try:
                return words.load(installed)
            except ValueError:
                self.settings.bad.append("words")
        return [words.ENGLISH]
