"""The loop. Each pass samples the buttons and then does one short job, the most urgent first."""

from __future__ import annotations

import os
import time

from adafruit_ticks import ticks_ms
from micropython import const

from oracle import machines, sound
from oracle.buttons import Buttons, Switch
from oracle.clock import Clock
from oracle.display import words
from oracle.display.display import Display
from oracle.episodes import Episodes
from oracle.game import Game
from oracle.heap import MOST_GARBAGE, Heap
from oracle.link.answers import answer
from oracle.link.link import Link
from oracle.machines import crowd
from oracle.play import PLAY, RESULT, Play
from oracle.settings import Settings
from oracle.store.journal import Journal
from oracle.store.slots import Slots
from oracle.store.store import Store
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from oracle.board import Board
    from oracle.display.words import Words
    from oracle.machines.machine import Machine
    from oracle.result import Result

_STEADY_POWER_MS = const(5_000)  # a supply that has just come on may be about to go off again
_CHORES_MS = const(100)
_ROLLOVER_AFTER_MS = const(1_000)  # by when the verdict is on show
_REST_SECONDS = 0.001
# Bytes of garbage: a little more than the rig measures.
_GARBAGE_OF_A_PRESS = const(2_500)
_GARBAGE_OF_A_SLICE = const(260)  # of drawing
_GARBAGE_OF_A_STEP = const(1_000)  # of the link, or of thought about a result
_GARBAGE_BETWEEN_CHORES = const(400)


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
        pins = [settings["PIN_" + side] for side in ("LEFT", "RIGHT", "SERVICE")]
        self._booted_at = self._chores_at = now = ticks_ms()
        self.buttons = Buttons([Switch(board.switch(p), board.latch(p), now) for p in pins], now)
        self.store.meanwhile = self.buttons.listen
        self._episodes = Episodes(self.buttons)
        self._heap = heap = Heap()
        languages = self._load_words()
        self._display = Display(
            board, settings, self.play, self.buttons, languages, self._new_machine
        )
        self._piezo = board.buzzer(settings["PIN_PIEZO"])
        self._sound = sound.Sound(self._piezo if settings["SOUND"] == "on" else None)
        self._settings_await_next_game = False
        port = board.port()
        self._link = Link(port, lambda kind, data: answer(self, kind, data)) if port else None
        self._first: Callable[[], bool] = self._draw
        self._second: Callable[[], bool] = self._think_or_serve_link
        self._thought: Iterator[None] | None = None
        self._thought_about = self.play.result
        self._power_is_steady = self._asked = False
        self._tidy = True
        Table.running = self
        heap.prepare()

    @property
    def free_heap(self) -> int:
        return self._heap.free

    @property
    def scene(self) -> str:
        """The name of what is on show, for the page's caption."""
        return self._display.scene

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
        if self.play.phase != RESULT and not self._display.testing:
            self._display.start_rest()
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
            self._thought = None
            self._display.draw_answer(now)

    def _settle(self, now: int) -> None:
        game = self.play.game
        self._sound.play(sound.HIT if game.guess == game.side else sound.MISS, now)
        self.play.settle(now)
        self._display.light_peek_lamps()
        self._heap.garbage += _GARBAGE_OF_A_PRESS
        self._tidy = False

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
        elif not within(_CHORES_MS, self._chores_at, now):
            self._chores(now)
        else:
            # The link and the display take turns to go first, so neither can starve the other.
            self._first, self._second = self._second, self._first
            if not (self._first() or self._second()):
                time.sleep(_REST_SECONDS)

    def _draw(self) -> bool:
        busy = self._display.step()
        if self._display.drew:
            self._heap.garbage += _GARBAGE_OF_A_SLICE
        return busy

    def _think_or_serve_link(self) -> bool:
        if self._thought:
            try:
                next(self._thought)
            except StopIteration:
                self._thought = None
        elif not (self._link and self._link.step()):
            return False
        self._heap.garbage += _GARBAGE_OF_A_STEP
        return True

    def _think_about(self, result: Result) -> Iterator[None]:
        yield from result.weigh()
        if result.finished and result.verdict:
            self._sound.play(sound.CAUGHT if result.verdict.human else sound.PASSED, ticks_ms())
            yield from result.count_rivals(self.store)

    def _chores(self, now: int) -> None:
        self._chores_at = now
        self.board.feed_watchdog()
        self._heap.garbage += _GARBAGE_BETWEEN_CHORES
        play = self.play
        play.let_time_pass(now)
        self.buttons.check(now)
        self._episodes.watch()
        if play.phase == RESULT and play.result is not self._thought_about:
            self._thought, self._thought_about = self._think_about(play.result), play.result
        self._display.follow_visit(now)
        self._display.light_peek_lamps()
        if not self._power_is_steady and not within(_STEADY_POWER_MS, self._booted_at, now):
            self._trust_power()
        if play.asking and not self._asked:
            self._sound.play(sound.STILL_THERE, now)
        self._asked = play.asking
        if play.phase == PLAY or self._thought:
            return
        if not self._tidy and not within(_ROLLOVER_AFTER_MS, play.since, now):
            self._tidy_up()
        elif self._tidy and self._power_is_steady:
            self._episodes.log(self.store, self.clock)

    def _tidy_up(self) -> None:
        self._tidy = True
        if self.store.journal.worn:
            self.store.note_fault(b"the journal's flash is worn")
        if self._settings_await_next_game:
            self._set_up_next_game()
        self.store.make_ready()
        self.clock.read_chip()
        self._heap.measure()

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
