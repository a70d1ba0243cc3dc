"""The table as the page has it: the page's messages go in, and what it should show comes out."""

from __future__ import annotations

from oracle import machines
from oracle.display.palette import full_level
from oracle.play import ATTRACT
from oracle_host.virtual.portable import lesson
from oracle_host.virtual.portable.caption import caption
from oracle_host.virtual.portable.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from oracle_host.virtual.portable.caption import Phrasebook
    from oracle_host.virtual.portable.console import Pico

SWITCHES = ("left", "right", "service")
TOSS_MS = 130
LONGEST_RUN_MS = 200
LONGEST_SKIP_MS = 3_600_000  # well inside the three days that the firmware's ticks can tell apart


class PageTable:
    """A coin plays on a second, blank Pico, so that it never reaches the score or the log."""

    def __init__(self, pico: Pico, words: list[Phrasebook]) -> None:
        self.console = Console(pico)
        self._words = words
        self._coin: Console | None = None
        self._tosses: list[str] = []
        self._toss_in_ms = self._missed_ms = 0.0
        self._then: float | None = None
        self._setup: dict[str, object] = {}
        self._labels: list[dict[str, str]] = []

    def blank_pico(self, settings: dict[str, str]) -> Pico:
        raise NotImplementedError

    def choose(self, key: str, value: str) -> None:
        """Changes a setting as an install would: the table restarts, and keeps its flash."""
        raise NotImplementedError

    def obey(self, message: list[Any]) -> dict[str, object]:
        """Returns what only the sender should show. Raises ValueError for a message it lacks."""
        verb, first, second = message
        if verb == "switch" and first in SWITCHES:
            if second:
                self.dismiss_coin()
            self.console.set_switch(first, bool(second))
        elif verb == "choose":
            self.choose(first, second)
        elif verb == "coin":
            self._seat_coin(first)
        elif verb == "judge":
            return {"lesson": [lesson.answer((first, second), say) for say in self._words]}
        else:
            raise ValueError(verb)
        return {}

    def catch_up(self, now: float) -> None:
        """Time that the computer slept through is skipped, so nothing races and dates stay right.

        `now` is the time of day in seconds, since a monotonic clock may stop during sleep.
        """
        elapsed_ms = max(0.0, now - (self._then or now)) * 1000
        self._then = now
        self._missed_ms += max(0.0, elapsed_ms - LONGEST_RUN_MS)
        if self._missed_ms and not self.console.hand.busy:
            skipped_ms = min(self._missed_ms, LONGEST_SKIP_MS)
            self.console.skip(skipped_ms)
            self._missed_ms -= skipped_ms
        self.advance(min(elapsed_ms, LONGEST_RUN_MS))

    def advance(self, ms: float) -> None:
        self.console.advance(ms)
        if self._coin:
            self._play_coin(self._coin, ms)

    def view(self) -> dict[str, object]:
        """All of it is read from the firmware, so it cannot describe anything else."""
        console = self._coin or self.console
        firmware, wires = console.pico.table, console.pico.wires
        if firmware:
            settings = firmware.settings
            self.describe(
                machines.NAMES[firmware.store.machine], firmware.play.length, settings["LAYOUT"]
            )
        restarting = console.pico.powered and not firmware
        return {
            "setup": self._setup,
            "labels": self._labels,
            "picture": console.picture().hex(),  # this MicroPython's base64 would take two frames
            "captions": [
                ["", ""] if restarting else caption(firmware, say, bool(self._coin))
                for say in self._words
            ],
            "lamps": console.sides(wires.driven_high, "PIN_PEEK_"),
            "tossed": console.sides(wires.grounded, "PIN_") if self._coin else [],
            "tone": wires.tone,
            "mains": console.pico.powered,
        }

    def changes(self, shown: dict[str, object]) -> dict[str, object]:
        """What a page that is showing `shown` must be told. `shown` is brought up to date."""
        changes = {key: value for key, value in self.view().items() if value != shown.get(key)}
        shown.update(changes)
        return changes

    def describe(self, machine: str, length: int, layout: str) -> None:
        level = full_level(layout == "desk")
        setup = {"machine": machine, "length": length, "layout": layout, "full_level": level}
        if setup != self._setup:
            self._setup = setup
            for say in self._words:
                say.presses = length
            self._labels = [say.labels(machine) for say in self._words]

    def dismiss_coin(self) -> None:
        if self._coin:
            self._coin.switch_off()
        self._coin = None

    def _seat_coin(self, tosses: str) -> None:
        self.dismiss_coin()
        if firmware := self.console.pico.table:
            self._coin = Console(self.blank_pico(firmware.settings.values))
            self._coin.switch_on()
            length = firmware.settings.game_length
            self._tosses = [SWITCHES[toss == "1"] for toss in tosses[:length]]
            self._toss_in_ms = 4 * TOSS_MS  # time for the page to scroll back to the display

    def _play_coin(self, coin: Console, ms: float) -> None:
        self._toss_in_ms -= ms
        if self._tosses and self._toss_in_ms <= 0:
            self._toss_in_ms = TOSS_MS
            side = self._tosses.pop(0)
            coin.set_switch(side, True)
            coin.set_switch(side, False)
        coin.advance(ms)
        firmware = coin.pico.table
        if not (self._tosses or coin.hand.busy) and firmware and firmware.play.phase == ATTRACT:
            self.dismiss_coin()
