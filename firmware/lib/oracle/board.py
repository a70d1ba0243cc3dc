"""The Raspberry Pi Pico. No other module in this package touches CircuitPython's hardware."""

from __future__ import annotations

import os
import sys

import alarm
import board
import busio
import digitalio
import memorymap
import microcontroller
import neopixel
import pwmio
import usb_cdc
import watchdog
from micropython import const

from oracle import blackbox, drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from io import BufferedRandom

    from oracle.parts import Buzzer, ClockChip, Pin, Port, Strip

_WATCHDOG_SECONDS = const(8)
_CLOCK_ADDRESS = const(0x68)
_RAW_INTERRUPTS = 0x400140F0  # IO_BANK0's INTR0: four bits a pin, of which bit 2 is "went low"


class Board:
    def __init__(self) -> None:
        # Arming the watchdog changes the reset reason, so that is read first.
        hung = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
        self.fault = blackbox.collect(alarm.sleep_memory) or (b"watchdog: hung" if hung else b"")
        microcontroller.watchdog.timeout = _WATCHDOG_SECONDS
        microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
        self.feed_watchdog = microcontroller.watchdog.feed
        self.name: str = board.board_id
        self.circuitpython = ".".join(str(part) for part in sys.implementation.version[:3])
        self.nvm: bytearray = microcontroller.nvm
        self.installed = drive.is_installed()
        self._slot_file: BufferedRandom | None = None

    def slot_file(self) -> BufferedRandom | None:
        """The board keeps a reference, because a garbage-collected file gets closed."""
        if self.installed and self._slot_file is None:
            try:
                self._slot_file = open(drive.SLOT_FILE, "r+b")
            except OSError:
                return None
        return self._slot_file

    def crowd(self) -> bytes:
        return _read(drive.CROWD_FILE, 0, -1)

    def words(self) -> bytes:
        """The first line of their file. The rest is for the archive, and would fill the heap."""
        try:
            with open(drive.WORDS_FILE, "rb") as file:
                return file.readline()
        except OSError:
            return b""

    def words_file(self, offset: int, size: int) -> bytes:
        return _read(drive.WORDS_FILE, offset, size)

    def setting(self, key: str) -> str | int | None:
        return os.getenv(key)

    def switch(self, pin_name: str) -> Pin:
        pin: Pin = digitalio.DigitalInOut(getattr(board, pin_name))
        pin.switch_to_input(digitalio.Pull.UP)
        return pin

    def latch(self, pin_name: str) -> Callable[[], bool]:
        """Says whether the pin has gone low since last asked, even while flash was being erased.

        The chip notes every edge, whether or not anything is set to be interrupted by it.
        """
        number = int(pin_name[2:])
        register = memorymap.AddressRange(start=_RAW_INTERRUPTS + number // 8 * 4, length=4)
        flag = (4 << number % 8 * 4).to_bytes(4, "little")
        at = number % 8 // 2

        def went_low() -> bool:
            if not register[0:4][at] & flag[at]:
                return False
            register[0:4] = flag
            return True

        return went_low

    def lamp(self, pin_name: str) -> Pin:
        pin: Pin = digitalio.DigitalInOut(getattr(board, pin_name))
        pin.switch_to_output(False)
        return pin

    def strip(self, pin_name: str, length: int, colour_order: str) -> Strip:
        pin = getattr(board, pin_name)
        strip: Strip = neopixel.NeoPixel(pin, length, pixel_order=colour_order, auto_write=False)
        return strip

    def buzzer(self, pin_name: str) -> Buzzer:
        buzzer: Buzzer = pwmio.PWMOut(getattr(board, pin_name), variable_frequency=True)
        return buzzer

    def clock_chip(self, scl: str, sda: str) -> ClockChip | None:
        """The DS3231, if one answers. Its driver is compiled only then."""
        try:
            self._free_bus(scl, sda)
            bus = busio.I2C(getattr(board, scl), getattr(board, sda))
            bus.try_lock()
            bus.readfrom_into(_CLOCK_ADDRESS, bytearray(1))
            bus.unlock()
            from adafruit_ds3231 import DS3231

            chip: ClockChip = DS3231(bus)
        except (OSError, RuntimeError, ValueError, ImportError):
            return None
        return chip

    def _free_bus(self, scl: str, sda: str) -> None:
        """A reset in mid-read can leave the chip holding SDA low. Its datasheet's cure is to
        clock SCL until it lets go, which takes a byte and its acknowledgement at most."""
        clock, data = self.switch(scl), self.switch(sda)
        for _ in range(9):
            if data.value:
                break
            clock.switch_to_output(False)
            clock.switch_to_input(digitalio.Pull.UP)
        clock.deinit()
        data.deinit()

    def port(self) -> Port | None:
        port: Port | None = usb_cdc.data
        if port is not None:
            port.timeout = port.write_timeout = 0
        return port

    def leave_fault(self, text: str) -> None:
        blackbox.leave(alarm.sleep_memory, text)

    def reset(self) -> None:
        microcontroller.reset()

    def enter_bootloader(self) -> None:
        microcontroller.watchdog.mode = None
        microcontroller.on_next_reset(microcontroller.RunMode.BOOTLOADER)
        microcontroller.reset()


def _read(path: str, offset: int, size: int) -> bytes:
    try:
        with open(path, "rb") as file:
            file.seek(offset)
            return file.read(size)
    except OSError:
        return b""
