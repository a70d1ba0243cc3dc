"""Stand-ins for the I2C bus, which has only the clock chip on it."""

import errno

from oracle_host.virtual import ds3231
from oracle_host.virtual.portable.peripherals import Wires


class I2c:
    def __init__(self, wires: Wires, scl: str, sda: str) -> None:
        clock, data = int(scl[2:]), int(sda[2:])
        if data % 2 or clock % 4 != data % 4 + 1:
            raise ValueError("Invalid pins")
        if wires.clock_chip is None or wires.clock_chip.bits_owed:
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        wires.claim(scl)
        wires.claim(sda)
        self._chip = wires.clock_chip

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def chip(self, address: int) -> ds3231.Ds3231:
        if address != ds3231.ADDRESS or not self._chip.answering:
            raise OSError(errno.ENODEV, "No such device")
        return self._chip

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        buffer[:] = self.chip(address).read(len(buffer))


class I2cDevice:
    def __init__(self, bus: I2c, address: int) -> None:
        self._bus = bus
        self._address = address

    def __enter__(self) -> "I2cDevice":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def write(self, buffer: bytearray, *, end: int) -> None:
        self._bus.chip(self._address).write(bytes(buffer[:end]))

    def write_then_readinto(
        self, out: bytearray, into: bytearray, *, out_end: int, in_start: int, in_end: int
    ) -> None:
        self.write(out, end=out_end)
        into[in_start:in_end] = self._bus.chip(self._address).read(in_end - in_start)
