"""The installed table on real CircuitPython: bouncing switches in, decoded LED frames out."""

import threading
import time
from contextlib import contextmanager
from random import Random

from oracle_host import leds
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.virtual.bridge import Bridge
from tests.bench import BUTTONS, PANEL_PINS, read_marker, read_text
from tests.rig.rig import Pico

PIXEL_PINS = [int(pin[2:]) for pin in PANEL_PINS]
DATA_PORT = 1
BOUNCE_MS = 5


class _Wire:
    """What Connection needs of a serial port. Waiting for an answer runs the board."""

    def __init__(self, pico):
        self.pico = pico

    def write(self, data):
        self.pico.send(DATA_PORT, data)

    def read(self, size):
        self.pico.run(1)
        return bytes(self.pico.serial.pop(DATA_PORT, b""))


class RigTable(Pico):
    def __init__(self, flash, **options):
        super().__init__(flash, PIXEL_PINS, **options)
        self.link = Connection(_Wire(self), "the rig")
        self.bounces = Random(1)

    def await_attract(self, ms=15_000):
        """Runs until the scoreboards show something."""
        seen, deadline = len(self.frames), self.ms + ms
        while not any(f.pin == PIXEL_PINS[2] and any(f.grb) for f in self.frames[seen:]):
            assert self.ms < deadline and self.stops[-1:] != ["cut"], bytes(self.serial[0])
            self.run(deadline - self.ms, until="frame")

    def restart(self):
        self.power_cycle()
        self.stops.clear()
        self.await_attract()
        self.run(100)

    def move_switch(self, button, closed):
        """Takes 5 ms, bouncing from the first edge to the last."""
        pin, end = int(BUTTONS[button][2:]), self.ms + BOUNCE_MS
        edges = [0, *sorted(self.bounces.uniform(0, BOUNCE_MS) for _ in range(3)), BOUNCE_MS]
        for number, at in enumerate(edges):
            self.run(max(0, end - BOUNCE_MS + at - self.ms))
            self.switch(pin, closed == (number % 2 == 0))

    def press(self, buttons, every_ms=1000 / 12, held_ms=30):
        for button in buttons:
            began = self.ms
            self.move_switch(button, True)
            self.run(began + held_ms - self.ms)
            self.move_switch(button, False)
            self.run(began + every_ms - self.ms)

    def picture(self, panel):
        frame = next(f for f in reversed(self.frames) if f.pin == PIXEL_PINS[panel])
        return leds.picture(frame.grb)

    def scoreboards(self):
        return read_text(self.picture(2)), read_text(self.picture(3))

    def marker(self):
        return read_marker(self.picture(1))

    def status(self):
        return requests.status(self.link)

    def score(self):
        totals = self.status().totals
        return totals.player_points, totals.machine_points

    @contextmanager
    def serving(self):
        bridge, done = Bridge(), threading.Event()

        def serve():
            while not done.is_set():
                if to_table := bridge.exchange(bytes(self.serial.pop(DATA_PORT, b""))):
                    self.send(DATA_PORT, to_table)
                if bridge.connected:
                    self.run(2)
                else:
                    time.sleep(0.01)

        server = threading.Thread(target=serve)
        server.start()
        try:
            yield bridge.url
        finally:
            done.set()
            server.join()
            bridge.close()
