"""CircuitPython's built-in modules, with only the members that a Pico has and the table uses."""

import calendar
import time
from functools import partial
from random import Random, SystemRandom
from types import SimpleNamespace as Module

from oracle_host.link.requests import VIRTUAL_BOARD
from oracle_host.virtual import i2c
from oracle_host.virtual.flash import Flash
from oracle_host.virtual.portable import peripherals
from oracle_host.virtual.processor import Processor
from oracle_host.virtual.storage import Drive, Nvm
from oracle_host.virtual.usb import Cable, DataPort

SHOW_MS = 8.75
_PINS = [f"GP{number}" for number in (*range(23), 26, 27, 28)]


class Hardware:
    """What outlives a reset."""

    def __init__(self, flash: Flash | None, seed: int | None) -> None:
        self.flash = flash or Flash()
        self.chance = SystemRandom() if seed is None else Random(seed)
        self.wires = peripherals.Wires()
        self.cable = Cable()
        self.sleep_memory = bytearray(256)
        self.shortest_sleep_ms = 0.0  # raise it to pass idle time in fewer, longer steps


def stand_ins(pico: Hardware, chip: Processor, drive: Drive) -> dict[str, object]:
    wires = pico.wires
    usb_cdc = Module(data=None)

    def enable_usb(console: bool, data: bool) -> None:
        usb_cdc.data = DataPort(pico.cable) if data else None

    def hide_drive() -> None:
        drive.hidden = True

    def neopixel_write(output: peripherals.DigitalInOut, buffer: bytearray) -> None:
        chip.wait(SHOW_MS)
        wires.pixels[output.pin] = data = bytes(buffer)
        wires.on_frame(output.pin, data)

    usb_cdc.enable = enable_usb
    return {
        "adafruit_bus_device.i2c_device": Module(I2CDevice=i2c.I2cDevice),
        "adafruit_pixelbuf": Module(PixelBuf=peripherals.PixelBuf),
        "alarm": Module(sleep_memory=pico.sleep_memory),
        "board": Module(board_id=VIRTUAL_BOARD, **{pin: pin for pin in _PINS}),
        "busio": Module(I2C=partial(i2c.I2c, wires)),
        "digitalio": Module(
            DigitalInOut=partial(peripherals.DigitalInOut, wires),
            Direction=Module(INPUT="input", OUTPUT="output"),
            Pull=Module(UP="up", DOWN="down"),
        ),
        "gc": Module(collect=lambda: chip.wait(4), mem_free=lambda: 0),
        "memorymap": Module(AddressRange=partial(peripherals.EdgeFlags, wires)),
        "microcontroller": Module(
            cpu=chip,
            watchdog=chip,
            nvm=Nvm(pico.flash),
            reset=chip.reset,
            on_next_reset=chip.on_next_reset,
            ResetReason=Module(WATCHDOG="WATCHDOG"),
            RunMode=Module(BOOTLOADER="BOOTLOADER"),
        ),
        "neopixel_write": Module(neopixel_write=neopixel_write),
        "os": Module(
            getenv=drive.getenv,
            stat=drive.stat,
            statvfs=drive.statvfs,
            sync=drive.sync,
            urandom=pico.chance.randbytes,
        ),
        "pwmio": Module(PWMOut=partial(peripherals.PwmOut, wires)),
        "storage": Module(disable_usb_drive=hide_drive),
        "supervisor": Module(
            ticks_ms=chip.ticks_ms,
            runtime=Module(autoreload=True, safe_mode_reason=chip.reset_reason),
            status_bar=Module(console=True),
            set_usb_identification=lambda product: None,
        ),
        "sys": Module(implementation=Module(name="circuitpython", version=(10, 0, 0)), modules={}),
        "time": Module(
            sleep=lambda seconds: chip.wait(max(seconds * 1000, pico.shortest_sleep_ms)),
            monotonic_ns=lambda: int(chip.uptime_ms * 1e6),
            struct_time=time.struct_time,
            mktime=calendar.timegm,
        ),
        "usb_cdc": usb_cdc,
        "usb_hid": Module(disable=lambda: None),
        "usb_midi": Module(disable=lambda: None),
        "watchdog": Module(WatchDogMode=Module(RESET="RESET")),
    }
