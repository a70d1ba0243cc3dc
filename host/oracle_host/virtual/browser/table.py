"""The table of `oracle play`: a virtual Pico with its flash in a file, mains and a port."""

import time
from dataclasses import replace
from typing import Any

from oracle import settings as rules
from oracle.drive import CROWD_FILE, WORDS_FILE
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.led_words import words_file
from oracle_host.files.firmware import code_files
from oracle_host.files.settings import settings_text
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.browser import page
from oracle_host.virtual.browser.state import CHOICES, State
from oracle_host.virtual.direct_port import DirectPort
from oracle_host.virtual.ds3231 import Ds3231
from oracle_host.virtual.pico import VirtualPico
from oracle_host.virtual.portable.table import PageTable

_TALKING_MS = 500
_DOZE_MS = 8  # an idle Pico looks round every millisecond, which a laptop's battery would feel


class VirtualTable(PageTable):
    def __init__(
        self, state: State, bridge: Bridge, exhibit: Exhibit, seed: int | None = None
    ) -> None:
        self._state = state
        self._bridge = bridge
        self._talking_until_ms = 0.0
        self._chosen = dict(exhibit.chosen)
        values = {**state.choices, **exhibit.chosen}
        self.exhibit = exhibit = replace(exhibit, chosen=values)
        words = page.words(exhibit, "workbench")
        extras = {
            CROWD_FILE: exhibit.crowd,
            WORDS_FILE: words_file(exhibit.languages, exhibit.settings.desk),
        }
        files = code_files() | {name: data for name, data in extras.items() if data}
        self._pico = VirtualPico(files, state.flash, seed)
        self._pico.wires.clock_chip = Ds3231(time.time, time.time())
        self._install(values)
        super().__init__(self._pico, words)

    @property
    def talking(self) -> bool:
        """Whether a program has just used the port, and so is likely to again."""
        return self._pico.ms < self._talking_until_ms

    def blank_pico(self, settings: dict[str, str]) -> VirtualPico:
        return VirtualPico(self._pico.files | {"/settings.toml": settings_text(settings)})

    def obey(self, message: list[Any]) -> dict[str, object]:
        match message:
            case ["mains", bool(on), _]:
                self.set_mains(on)
            case ["choose", key, value] if key not in CHOICES or value not in rules.WORDS[key][0]:
                raise ValueError(key)
            case _:
                return super().obey(message)
        return {}

    def set_mains(self, on: bool) -> None:
        if not on:
            self.dismiss_coin()
            self.console.switch_off()
            self._pico.cable.receive()
        elif not self._pico.powered:
            self.console.switch_on()
            self._override_earlier_changes()

    def choose(self, key: str, value: str) -> None:
        was_on = self._pico.powered
        self.set_mains(False)
        self._install({**self._installed, key: value})
        self._chosen[key] = value
        self.set_mains(was_on)

    def advance(self, ms: float) -> None:
        self._serve_port()
        self._pico.shortest_sleep_ms = 0 if self.console.hand.busy or self.talking else _DOZE_MS
        super().advance(ms)
        self._serve_port()

    def _install(self, values: dict[str, str]) -> None:
        self._pico.files["/settings.toml"] = settings_text(values)
        self._installed = values
        self._state.remember({key: values[key] for key in CHOICES if key in values})

    def _override_earlier_changes(self) -> None:
        """What `oracle set` stored outranks the settings file, but not a later choice."""
        firmware, chosen, self._chosen = self._pico.table, self._chosen, {}
        if firmware and (lost := {k: v for k, v in chosen.items() if firmware.settings[k] != v}):
            self._pico.cable.connected = True
            requests.change_settings(Connection(DirectPort(self._pico), "the virtual table"), lost)

    def _serve_port(self) -> None:
        cable = self._pico.cable
        request = self._bridge.exchange(cable.receive())
        cable.connected = self._bridge.connected
        if request and self._pico.powered:
            cable.send(request)
            self._talking_until_ms = self._pico.ms + _TALKING_MS
