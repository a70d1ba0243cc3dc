"""A DS3231 clock chip, register by register, for Adafruit's real driver to talk to."""

from collections.abc import Callable
from datetime import UTC, datetime

ADDRESS = 0x68
_STATUS = 0x0F
_OSCILLATOR_STOPPED = 0x80


class Ds3231:
    """`now` is any steady count of seconds that runs with the mains off too."""

    def __init__(self, now: Callable[[], float], unix_time: float | None = None) -> None:
        self._now = now
        self._registers = bytearray(0x13)
        self._pointer = 0
        self._offset = 0.0
        self.answering = True
        self.bits_owed = 0  # after a reset in mid-read, it holds SDA low for so many clock pulses
        if unix_time is None:
            self.lose_battery()
        else:
            self._offset = unix_time - now()

    def lose_battery(self) -> None:
        self._offset = datetime(2000, 1, 1, tzinfo=UTC).timestamp() - self._now()
        self._registers[_STATUS] |= _OSCILLATOR_STOPPED

    def write(self, data: bytes) -> None:
        self._pointer, values = data[0], data[1:]
        self._registers[self._pointer : self._pointer + len(values)] = values
        if self._pointer == 0 and len(values) >= 7:
            second, minute, hour, _, day, month, year = (int(f"{byte:x}") for byte in values[:7])
            date = datetime(2000 + year, month, day, hour, minute, second, tzinfo=UTC)
            self._offset = date.timestamp() - self._now()

    def read(self, size: int) -> bytes:
        date = datetime.fromtimestamp(self._now() + self._offset, UTC)
        self._registers[:7] = bytes.fromhex(date.strftime(f"%S%M%H0{date.isoweekday()}%d%m%y"))
        return bytes(self._registers[self._pointer : self._pointer + size])
