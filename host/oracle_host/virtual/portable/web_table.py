"""The table inside the web page. JavaScript calls it once a frame, and for each message."""

from __future__ import annotations

import json

from oracle_host.virtual.portable.caption import Phrasebook
from oracle_host.virtual.portable.table import PageTable
from oracle_host.virtual.portable.web_pico import WebPico

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle_host.virtual.portable.web_pico import Storage


class WebTable(PageTable):
    def __init__(self, exhibit: str, storage: Storage) -> None:
        given = json.loads(exhibit)
        self._settings, self._storage = given["settings"], storage
        self._drive = bytes(given["crowd"]), given["led_words"].encode()
        # A visitor's choice lasts until the museum publishes the page with another machine.
        self._choice = "instead-of-" + self._settings["MACHINE"]
        if storage.load(self._choice) in given["machines"]:
            self._settings["MACHINE"] = storage.load(self._choice)
        words = [Phrasebook(entries, given["letters"]) for entries in given["words"]]
        super().__init__(WebPico(self._settings, *self._drive, storage=storage), words)
        self._shown: dict[str, object] = {}
        self.restart()

    def blank_pico(self, settings: dict[str, str]) -> WebPico:
        return WebPico(settings, *self._drive)

    def choose(self, key: str, value: str) -> None:
        self._settings[key] = value
        self._storage.save(self._choice, self._settings["MACHINE"])
        self.restart()

    def restart(self) -> None:
        self.dismiss_coin()
        self.console.switch_off()
        self.console.switch_on()

    def frame(self, now: float) -> str:
        self.catch_up(now)
        return json.dumps(self.changes(self._shown))

    def hear(self, message: str) -> str:
        return json.dumps(self.obey(json.loads(message)))
