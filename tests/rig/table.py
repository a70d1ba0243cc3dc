"""The installed table on real CircuitPython: bouncing switches in, decoded LED frames out."""

import heapq
import time
from random import Random

from oracle_host.install import image, uf2
from oracle_host.link.connection import Connection
from oracle_host.virtual import leds
from tests.rig.rig import NVM_OFFSET, SECTOR_SIZE, Pico, flash_image, write_uf2
from tests.support.bench import BUTTONS, PANEL_PINS, Readings, bridged

PIXEL_PINS = [int(pin[2:]) for pin in PANEL_PINS]
SLOTS_OFFSET = 0x160000
DATA_PORT = 1
BOUNCE_MS = 5


def installed(circuitpython, files, own_flash=None):
    """A chip with these files installed, and `nvm` and the slots as a virtual table left them."""
    flash = flash_image()
    if own_flash:
        flash[NVM_OFFSET : NVM_OFFSET + SECTOR_SIZE] = own_flash.cells[:SECTOR_SIZE]
        flash[SLOTS_OFFSET:] = own_flash.cells[SECTOR_SIZE:]
    write_uf2(flash, image.table_uf2(uf2.read_circuitpython(circuitpython), files))
    return flash


class _Wire:
    """What Connection needs of a serial port. Waiting for an answer runs the board."""

    def __init__(self, pico):
        self.pico = pico

    def write(self, data):
        self.pico.send(DATA_PORT, data)

    def read(self, size):
        self.pico.run(1)
        return bytes(self.pico.serial.pop(DATA_PORT, b""))


class RigTable(Pico, Readings):
    def __init__(self, flash, **options):
        super().__init__(flash, PIXEL_PINS, **options)
        self.link = Connection(_Wire(self), "the rig")
        self.bounces = Random(1)
        self.edges = []

    def await_attract(self, ms=15_000):
        """Runs until the first picture is whole."""
        seen, deadline = len(self.frames), self.ms + ms
        while not any(f.pin == PIXEL_PINS[3] and any(f.grb) for f in self.frames[seen:]):
            assert self.ms < deadline and self.stops[-1:] != ["cut"], bytes(self.serial[0])
            self.run(deadline - self.ms, until="frame")

    def restart(self):
        self.power_cycle()
        self.stops.clear()
        self.await_attract()
        self.run(100)

    def plan_press(self, button, at_ms, held_ms=30):
        """A down-stroke and an up-stroke, each bouncing for 5 ms, to happen during later runs."""
        for began, closed in ((at_ms, True), (at_ms + held_ms, False)):
            bounces = sorted(self.bounces.uniform(0, BOUNCE_MS) for _ in range(3))
            for number, delay in enumerate([0, *bounces, BOUNCE_MS]):
                edge = (began + delay, int(BUTTONS[button][2:]), closed == (number % 2 == 0))
                heapq.heappush(self.edges, edge)

    def run(self, ms, until=None):
        end = self.ms + ms
        while self.edges and self.edges[0][0] <= end:
            at, pin, closed = heapq.heappop(self.edges)
            super().run(max(0, at - self.ms))
            self.switch(pin, closed)
        super().run(max(0, end - self.ms), until)

    def press(self, buttons, every_ms=1000 / 12):
        for turn, button in enumerate(buttons):
            self.plan_press(button, self.ms + turn * every_ms)
        self.run(len(buttons) * every_ms)

    def picture(self, panel):
        frame = next(f for f in reversed(self.frames) if f.pin == PIXEL_PINS[panel])
        return leds.picture(frame.grb)

    def serving(self):
        def step(bridge):
            if to_table := bridge.exchange(bytes(self.serial.pop(DATA_PORT, b""))):
                self.send(DATA_PORT, to_table)
            if bridge.connected:
                self.run(2)
            else:
                time.sleep(0.01)

        return bridged(step)
