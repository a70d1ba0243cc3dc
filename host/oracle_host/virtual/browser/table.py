"""A whole virtual table: the Pico, what is wired to it, and its port. Time is given to it."""

import time
from collections.abc import Mapping, Sequence
from functools import lru_cache

from oracle.drive import CROWD_FILE, WORDS_FILE
from oracle.play import PLAY
from oracle.settings import PANELS
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import Language, english
from oracle_host.exhibit.led_words import words_file
from oracle_host.files.firmware import code_files
from oracle_host.files.settings import settings_text
from oracle_host.link import requests
from oracle_host.virtual import leds
from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.browser.caption import caption
from oracle_host.virtual.browser.hand import STEP_MS, Hand
from oracle_host.virtual.browser.state import CHOICES, State
from oracle_host.virtual.ds3231 import Ds3231
from oracle_host.virtual.pico import START_UP_MS, VirtualPico

SWITCHES = {name: f"PIN_{name.upper()}" for name in requests.SWITCHES}
MAINS_OFF = english().entries["caption.mains_off"]
_BOOT_MS = START_UP_MS + 100
_TALKING_MS = 500
_DOZE_MS = 8  # an idle Pico looks round every millisecond, which a laptop's battery would feel

# Most frames of most panels are the same as the last.
_picture = lru_cache(maxsize=2 * len(PANELS))(leds.picture)


class VirtualTable:
    def __init__(
        self,
        state: State,
        bridge: Bridge,
        settings: Mapping[str, str],
        crowd: bytes = b"",
        seed: int | None = None,
        languages: Sequence[Language] = (),
    ) -> None:
        self._state = state
        self._bridge = bridge
        self._languages = languages or (english(),)
        extras = {CROWD_FILE: crowd, WORDS_FILE: words_file(self._languages)}
        files = code_files() | {name: data for name, data in extras.items() if data}
        self._pico = pico = VirtualPico(files, state.flash, seed)
        pico.wires.clock_chip = Ds3231(time.time, time.time())
        self._hand = Hand(pico.wires.grounded)
        self._due_ms = self._talking_until_ms = 0.0
        self._install({**state.choices, **settings})

    @property
    def powered(self) -> bool:
        return self._pico.powered

    @property
    def pressing(self) -> bool:
        return self.powered and self._hand.busy

    @property
    def talking(self) -> bool:
        """Whether a program has just used the port, and so is likely to again."""
        return self._pico.ms < self._talking_until_ms

    @property
    def tone(self) -> int:
        return self._pico.wires.tone

    @property
    def news(self) -> str:
        return self.captions()[0]

    def captions(self) -> list[str]:
        """What is on show, in each language. They are empty while the firmware restarts."""
        firmware = self._pico.table
        if self.powered and not firmware:
            return [""] * len(self._languages)
        return [caption(firmware, self.exhibit, language) for language in self._languages]

    def pictures(self) -> list[bytes]:
        """Each panel's red, green and blue, row by row. Empty if it has had no frame."""
        sent = [self._pico.wires.pixels.get(self.settings["PIN_" + panel]) for panel in PANELS]
        return [
            _picture(data, self.settings[panel]) if data else b""
            for panel, data in zip(PANELS, sent, strict=True)
        ]

    def peek_lamps(self) -> list[bool]:
        lit = self._pico.wires.driven_high
        return [self.settings[key] in lit for key in ("PIN_PEEK_LEFT", "PIN_PEEK_RIGHT")]

    def set_switch(self, name: str, closed: bool) -> None:
        if self.powered:
            (self._hand.close if closed else self._hand.open)(self.settings[SWITCHES[name]])

    def close_both(self) -> None:
        """Both buttons go down in the same instant, which the firmware counts as neither."""
        if self.powered:
            self._hand.close_together(self.settings["PIN_LEFT"], self.settings["PIN_RIGHT"])

    def set_mains(self, on: bool) -> None:
        if on == self.powered:
            return
        self._hand.let_go()
        if on:
            self._pico.power_on()
            # The start-up is not waited for, so that no tap can fall into it.
            self._pico.run(_BOOT_MS)
            self._due_ms = self._pico.ms
        else:
            self._pico.power_off()
            self._pico.cable.receive()

    def choose(self, key: str, value: str) -> None:
        """Changes a setting as an install would: the table restarts, and keeps its flash."""
        if value != self.settings[key]:
            was_on = self.powered
            self.set_mains(False)
            self._install({**self.settings.values, key: value})
            self.set_mains(was_on)

    def advance(self, ms: float) -> None:
        """Runs on to the end of a press, or a frame could pair its point with the old guess."""
        pico = self._pico
        self._due_ms += ms
        self._serve_port()
        pico.shortest_sleep_ms = 0 if self.pressing or self.talking else _DOZE_MS
        while pico.ms < self._due_ms or self._mid_press():
            if self.pressing:
                self._hand.move()
                began_ms = pico.ms
                pico.run(STEP_MS)
                self._hand.count_step(pico.ms - began_ms)
            else:
                pico.run(max(0.0, self._due_ms - pico.ms))
        self._serve_port()

    def skip(self, ms: float) -> None:
        """Lets time pass without living through it."""
        self._pico.skip(ms)
        self._due_ms += ms

    def _mid_press(self) -> bool:
        if not (firmware := self._pico.table):
            return False
        play, game = firmware.play, firmware.play.game
        opening_or_closing = play.phase == PLAY and game.presses in (0, play.length)
        return game.unlearned or opening_or_closing

    def _install(self, values: Mapping[str, str]) -> None:
        self._pico.files["/settings.toml"] = settings_text(values)
        self.exhibit = Exhibit.of(values, self._languages)
        self.settings = self.exhibit.settings
        self._state.remember({key: self.settings[key] for key in CHOICES})

    def _serve_port(self) -> None:
        cable = self._pico.cable
        request = self._bridge.exchange(cable.receive())
        cable.connected = self._bridge.connected
        if request and self.powered:
            cable.send(request)
            self._talking_until_ms = self._pico.ms + _TALKING_MS
