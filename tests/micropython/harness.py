"""Runs under MicroPython: stand-ins for the Pico, then the installed code.py, then a report.

micropython -X heapsize=N harness.py DRIVE_FOLDER MACHINE < PRESSES
"""

import builtins
import gc
import json
import os
import sys

DRIVE, MACHINE = sys.argv[1:3]
PRESSES = sys.stdin.read()
GAME, PRESS_MS, PAUSE_MS = 100, 90, 7500
GAME_MS = GAME * PRESS_MS + PAUSE_MS
real_open = open
now = looks = 0
heap_by_game = {}


class Namespace:
    def __init__(self, **members):
        for name, value in members.items():
            setattr(self, name, value)


def spend(ms):
    global now
    now += ms
    game, moment = divmod(now, GAME_MS)
    if moment > GAME_MS - 200 and game not in heap_by_game:
        gc.collect()
        heap_by_game[game] = gc.mem_alloc()
    if game * GAME >= len(PRESSES):
        with real_open(DRIVE + "/nvm.bin", "wb") as file:
            file.write(nvm)
        slots.flush()
        print(json.dumps([heap_by_game[game] for game in sorted(heap_by_game)]))
        sys.exit(0)


def ticks_ms():
    global looks
    looks += 1
    if looks % 4 == 0:
        spend(1)
    return now


class Pin:
    def __init__(self, name):
        self.side = {"GP14": "L", "GP15": "R"}.get(name)

    def switch_to_input(self, pull):
        pass

    switch_to_output = switch_to_input

    def deinit(self):
        pass

    @property
    def value(self):
        game, moment = divmod(now, GAME_MS)
        turn, moment = divmod(moment - PRESS_MS // 2, PRESS_MS)
        return not (0 <= turn < GAME and moment < 40 and PRESSES[game * GAME + turn] == self.side)

    @value.setter
    def value(self, level):
        pass


class PixelBuf:
    def __init__(self, size, **_):
        self.buffer = bytearray(3 * size)

    def __setitem__(self, index, colour):
        self.buffer[3 * index] = colour & 255

    def fill(self, colour):
        pass

    def show(self):
        self._transmit(self.buffer)


def no_bus(*_):
    raise RuntimeError


def fail(error):
    sys.print_exception(error)
    return []


def open_on_drive(path, mode):
    return slots if path == "/log/slots.bin" else real_open(DRIVE + path, mode)


nvm = bytearray(b"\xff" * 4096)
slots = real_open(DRIVE + "/log/slots.bin", "r+b")
builtins.open = open_on_drive
sys.path[:] = [DRIVE + "/lib"]
sys.modules.update(
    adafruit_pixelbuf=Namespace(PixelBuf=PixelBuf),
    alarm=Namespace(sleep_memory=bytearray(256)),
    board=Namespace(board_id="micropython", **{f"GP{n}": f"GP{n}" for n in range(29)}),
    busio=Namespace(I2C=no_bus),
    digitalio=Namespace(DigitalInOut=Pin, Direction=Namespace(OUTPUT=1), Pull=Namespace(UP=1)),
    memorymap=Namespace(AddressRange=lambda start, length: bytearray(4)),
    microcontroller=Namespace(
        nvm=nvm,
        cpu=Namespace(reset_reason=0),
        ResetReason=Namespace(WATCHDOG=1),
        watchdog=Namespace(feed=lambda: None),
        reset=lambda: sys.exit(1),
    ),
    neopixel_write=Namespace(neopixel_write=lambda pin, buffer: spend(9)),
    os=Namespace(
        getenv=lambda key: MACHINE if key == "MACHINE" else None,
        stat=lambda path: os.stat(DRIVE + path),
        statvfs=lambda path: (4096,),
        sync=lambda: None,
        urandom=os.urandom,
    ),
    pwmio=Namespace(PWMOut=lambda pin, variable_frequency: Namespace()),
    supervisor=Namespace(ticks_ms=ticks_ms),
    time=Namespace(sleep=lambda seconds: spend(2), monotonic_ns=lambda: (1000 + now) * 1_000_000),
    traceback=Namespace(format_exception=fail),
    usb_cdc=Namespace(data=None),
    watchdog=Namespace(WatchDogMode=Namespace(RESET=1)),
)
with real_open(DRIVE + "/code.py") as code:
    exec(code.read(), {"__name__": "__main__"})
