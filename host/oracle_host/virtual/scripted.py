"""A virtual table that a program presses. Its clock runs only while the program tells it to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from oracle.settings import PANELS, Settings
from oracle.store.checkpoint import Checkpoint
from oracle_host.errors import BadInputError
from oracle_host.files.firmware import code_files
from oracle_host.files.settings import checked_setting, settings_text
from oracle_host.link.connection import Connection
from oracle_host.technician.connected import ConnectedTable
from oracle_host.virtual import leds
from oracle_host.virtual.direct_port import DirectPort
from oracle_host.virtual.pico import START_UP_MS, VirtualPico

_HELD_MS = 40
_PACE_MS = 250
_PINS = {"L": "PIN_LEFT", "R": "PIN_RIGHT"}


@dataclass(frozen=True)
class Answer:
    press: str
    guess: str | None  # None if the press was ignored, as it is while a result is on show

    @property
    def guessed(self) -> bool:
        return self.press == self.guess


class ScriptedTable(ConnectedTable):
    def __init__(self, pico: VirtualPico, settings: Settings) -> None:
        super().__init__(Connection(DirectPort(pico), "the virtual table"))
        self._pico = pico
        self._settings = settings

    def press(self, presses: str) -> list[Answer]:
        """Letters L and R, at four a second."""
        if set(presses) - set(_PINS):
            raise BadInputError(f"{presses!r} is not all L and R.")
        return [self._press(letter) for letter in presses]

    def wait(self, seconds: float) -> None:
        self._pico.run(1000 * seconds)

    def pictures(self) -> list[bytes]:
        """Each panel's LEDs, 32 by 8, row by row: a byte each for red, green and blue."""
        pixels, settings = self._pico.wires.pixels, self._settings
        return [
            leds.picture(pixels[settings["PIN_" + panel]], settings[panel])
            for panel in PANELS
            if settings["PIN_" + panel] in pixels
        ]

    def _press(self, letter: str) -> Answer:
        firmware, grounded = self._pico.table, self._pico.wires.grounded
        assert firmware
        before = _presses(firmware.store.totals_now())
        grounded.add(self._settings[_PINS[letter]])
        self._pico.run(_HELD_MS)
        grounded.clear()
        self._pico.run(_PACE_MS - _HELD_MS)
        counted = _presses(firmware.store.totals_now()) > before
        return Answer(letter, "LR"[firmware.play.game.guess] if counted else None)


def _presses(totals: Checkpoint) -> int:
    return totals.left_presses + totals.right_presses


@contextmanager
def virtual_table(
    settings: Mapping[str, object] | None = None, seed: int | None = None
) -> Iterator[ScriptedTable]:
    """A new table that runs the real firmware. A `seed` makes its id and its coin repeatable."""
    given = {key.upper(): value for key, value in (settings or {}).items()}
    values = {key: checked_setting(key, value) for key, value in given.items()}
    pico = VirtualPico({**code_files(), "/settings.toml": settings_text(values)}, seed=seed)
    pico.power_on()
    try:
        pico.run(START_UP_MS + 200)
        yield ScriptedTable(pico, Settings(values.get))
    finally:
        pico.power_off()
