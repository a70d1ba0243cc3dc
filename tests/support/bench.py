"""A virtual table on a manual clock, with a hand to press it and an eye to read it."""

import json
import threading
import time
from contextlib import contextmanager
from random import Random

from oracle.settings import PANELS, PINS
from oracle.store.records import GameRecord
from oracle_host.files.firmware import code_files
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.link.download import read_log
from oracle_host.virtual import leds
from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.direct_port import DirectPort
from oracle_host.virtual.pico import VirtualPico
from tests.support import eye

BUTTONS = {"L": PINS["PIN_LEFT"], "R": PINS["PIN_RIGHT"], "S": PINS["PIN_SERVICE"]}
PANEL_PINS = [PINS["PIN_" + panel] for panel in PANELS]
BOOT_MS = 1160
RESULT_MS = 7000  # until a new game can start
QUESTION_MS = 9700  # from the last press, until the next is an answer


def some_presses(count, seed=0):
    return "".join(Random(seed).choices("LR", k=count))


def letters(game):
    """A logged game's presses and guesses."""
    return tuple("".join("LR"[move >> bit & 1] for move in game.moves) for bit in (0, 1))


def edited(path, old, new):
    """One firmware file with a change made to it, for a Bench's `files`."""
    source = code_files()[f"/lib/oracle/{path}"].decode()
    assert source.count(old) == 1, f"{path} no longer has {old!r} once"
    return {f"/lib/oracle/{path}": source.replace(old, new).encode()}


@contextmanager
def bridged(step):
    """Yields a socket:// URL, while a thread calls `step` with its bridge over and over."""
    bridge, done = Bridge(), threading.Event()

    def serve():
        while not done.is_set():
            step(bridge)

    server = threading.Thread(target=serve)
    server.start()
    try:
        yield bridge.url
    finally:
        done.set()
        server.join()
        bridge.close()


class Readings:
    """What can be read off any table that has `picture` and `link`."""

    def display(self):
        return b"".join(map(self.picture, range(4)))

    def scoreboards(self):
        return eye.scores(self.picture(0))

    def card(self):
        """The display's words, such as `CAN YOU / PASS FOR / A COIN? / PRESS`."""
        return eye.words(self.display())

    def marker(self):
        return eye.marker(self.picture(3))

    def all_time_points(self):
        """Players' and Machine's, as they are next shown at rest."""
        shown = {}
        for _ in range(60):
            if "ALL TIME / POINTS" in self.card():
                shown[eye.line(self.display(), 0)] = eye.line(self.display(), 6)
            if shown.keys() == {"PLAYERS", "MACHINE"}:
                return shown["PLAYERS"], shown["MACHINE"]
            self.run(1000)
        raise AssertionError("the all-time points are not on show")

    def status(self):
        return requests.status(self.link)

    def score(self):
        totals = self.status().totals
        return totals.player_points, totals.machine_points

    def log(self):
        return read_log(self.link, lambda *_: False, lambda *_: None).entries

    def games(self):
        return list({e.number: e for e in self.log() if isinstance(e, GameRecord)}.values())


class Bench(Readings):
    def __init__(self, flash=None, seed=1, installed=True, clock_chip=None, files=(), **settings):
        toml = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
        files = {**code_files(), "/settings.toml": toml.encode(), **dict(files)}
        self.pico = VirtualPico(files, flash, seed, installed)
        self.flash, self.wires, self.run = self.pico.flash, self.pico.wires, self.pico.run
        if clock_chip:
            self.wires.clock_chip = clock_chip(lambda: self.pico.ms / 1000)
        self.link = Connection(DirectPort(self.pico), "the bench")
        self.frames = []
        self.power_on()

    def record_frames(self):
        self.wires.on_frame = lambda pin, data: self.frames.append((self.pico.ms, pin, data))

    def power_on(self):
        self.pico.power_on()
        self.run(BOOT_MS)

    def power_cycle(self):
        self.pico.power_off()
        self.power_on()

    def hold(self, button, closed=True):
        (self.wires.grounded.add if closed else self.wires.grounded.discard)(BUTTONS[button])

    def press(self, buttons, every_ms=80, held_ms=35):
        for button in buttons:
            self.hold(button)
            self.run(held_ms)
            self.hold(button, False)
            self.run(every_ms - held_ms)

    def wait(self, ms):
        """Idle time, in long steps."""
        self.pico.shortest_sleep_ms = 40
        self.run(max(0, ms - 50))
        self.pico.shortest_sleep_ms = 0
        self.run(min(ms, 50))

    def play(self, presses):
        """A whole game, and the pause after it."""
        self.press(presses)
        self.wait(RESULT_MS)

    def picture(self, panel):
        return leds.picture(self.wires.pixels[PANEL_PINS[panel]])

    def peek(self):
        lit = [
            side for side in ("LEFT", "RIGHT") if PINS["PIN_PEEK_" + side] in self.wires.driven_high
        ]
        return "".join(side[0] for side in lit)

    def serving(self, always=lambda: None):
        """The table runs while a program is connected."""
        cable = self.pico.cable

        def step(bridge):
            cable.send(bridge.exchange(cable.receive()))
            if bridge.connected:
                self.run(3)
            always()
            time.sleep(0 if cable.from_table else 0.0002)

        return bridged(step)
