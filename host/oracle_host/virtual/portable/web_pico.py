"""The Pico inside the web page: a board for the firmware, with its flash in the browser's storage.

The page has no threads, so this calls the firmware's `step` itself, on a clock that it advances.
"""

from __future__ import annotations

import io
import sys

from oracle.drive import SLOT_COUNT, SLOT_SIZE
from oracle_host.virtual.portable.peripherals import DigitalInOut, PixelBuf, PwmOut, Wires

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from oracle.table import Table

    class Storage(Protocol):
        def load(self, key: str) -> str: ...
        def save(self, key: str, text: str) -> None: ...


_PASS_MS = 0.5
_DOZE_MS = 4


def stand_in(random_byte: Callable[[], int]) -> None:
    """Gives the firmware what it needs of CircuitPython. Call it before importing the rest."""

    class Supervisor:
        ticks_ms = staticmethod(lambda: int(WebPico.running.ms) % (1 << 29))

    class Time:
        sleep = staticmethod(lambda seconds: WebPico.running.skip(_DOZE_MS))
        monotonic_ns = staticmethod(lambda: int(WebPico.running.ms) * 1_000_000)

    class Os:
        urandom = staticmethod(lambda size: bytes(random_byte() for _ in range(size)))
        sync = staticmethod(lambda: None)

    sys.modules.update(supervisor=Supervisor, time=Time, os=Os)  # type: ignore[call-overload]


class WebPico:
    """It is its own board, and its own slot file. With no `storage`, its flash is forgotten."""

    running: WebPico
    fault = b""

    def __init__(
        self, settings: dict[str, str], crowd: bytes, words: bytes, storage: Storage | None = None
    ) -> None:
        self.setting, self.crowd, self.words = settings.get, lambda: crowd, lambda: words
        self.wires = Wires()
        self.ms = 0.0
        self.powered = False
        self.table: Table | None = None
        self._storage = storage

    def power_on(self) -> None:
        from oracle.table import Table

        WebPico.running = self
        self._kept = self._load("nvm")
        self.nvm = bytearray(self._kept)
        self._slots = io.BytesIO(b"".join(self._load(str(slot)) for slot in range(SLOT_COUNT)))
        self.seek, self.readinto = self._slots.seek, self._slots.readinto
        self.wires.release_all()
        self.table = Table(self)  # type: ignore[arg-type]
        self.powered = True

    def power_off(self) -> None:
        self.powered, self.table = False, None
        self.wires.pixels.clear()

    def run(self, ms: float) -> None:
        WebPico.running, until_ms = self, self.ms + ms
        try:
            while self.table and self.ms <= until_ms:
                self.ms += _PASS_MS
                self.table.step()
        except Exception:
            self.power_on()  # as a Pico resets. The browser's console gets the traceback
            raise
        if self.nvm != self._kept:
            self._kept = bytes(self.nvm)
            self._save("nvm", self._kept)

    def skip(self, ms: float) -> None:
        self.ms += ms

    def write(self, slot: bytearray) -> int:
        self._save(str(self._slots.tell() // SLOT_SIZE), bytes(slot))
        return self._slots.write(slot)

    def slot_file(self) -> WebPico:
        return self

    def latch(self, pin: str) -> Callable[[], bool]:
        return lambda: False  # nothing here keeps the firmware from its switches

    def switch(self, pin: str) -> DigitalInOut:
        return DigitalInOut(self.wires, pin)

    def lamp(self, pin: str) -> DigitalInOut:
        lamp = DigitalInOut(self.wires, pin)
        lamp.switch_to_output()
        return lamp

    def strip(self, pin: str, length: int, colour_order: str) -> PixelBuf:
        strip = PixelBuf(length, byteorder=colour_order, brightness=1, auto_write=False)
        strip._transmit = lambda buffer: self.wires.pixels.update({pin: bytes(buffer)})  # type: ignore[method-assign]
        return strip

    def buzzer(self, pin: str) -> PwmOut:
        return PwmOut(self.wires, pin, variable_frequency=True)

    def _absent(self, *_: str) -> None:
        pass

    clock_chip = port = feed_watchdog = _absent

    def _load(self, sector: str) -> bytes:
        try:
            data = bytes.fromhex(self._storage.load(sector)) if self._storage else b""
        except ValueError:
            data = b""
        return data if len(data) == SLOT_SIZE else b"\xff" * SLOT_SIZE

    def _save(self, sector: str, data: bytes) -> None:
        if self._storage:
            self._storage.save(sector, data.hex())
