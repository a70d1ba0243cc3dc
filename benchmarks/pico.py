"""Times the installed firmware on real CircuitPython in the rig, beside a bare loop.

    python -m benchmarks.pico circuitpython.uf2 [--machine veteran] [--games 20]

Every feature is on and the log is full. All times are emulated, with the cache estimate.
"""

import argparse
import json
from pathlib import Path
from random import Random
from statistics import median

from oracle.machines import NAMES
from oracle_host.install.image import drive_files
from oracle_host.link import requests
from oracle_host.link.download import read_log
from oracle_host.virtual import leds
from tests.rig.table import PIXEL_PINS, RigTable, installed
from tests.support import eye
from tests.support.bench import QUESTION_MS, RESULT_MS, some_presses
from tests.support.stores import on_the_brink, wrapped_log

BARE_LOOP = b"""
import board, digitalio, neopixel
from adafruit_debouncer import Debouncer
pins = [digitalio.DigitalInOut(pin) for pin in (board.GP14, board.GP15)]
for pin in pins:
    pin.switch_to_input(digitalio.Pull.UP)
switches = [Debouncer(pin, interval=0.0055) for pin in pins]
pixels = neopixel.NeoPixel(board.GP3, 256, auto_write=False)
pixels.show()
while True:
    for switch in switches:
        switch.update()
        if switch.fell:
            pixels[0] = 0x101010
            pixels.show()
"""
PREDICTORS = b"""
import gc, os, time
from oracle import machines
worst = []
for name in machines.NAMES:
    machine, times = machines.create(name), []
    for byte in os.urandom(100):
        gc.collect()  # reading the clock allocates, and a collection must not be timed
        began = time.monotonic_ns()
        machine.odds()
        machine.learn(byte & 1, byte >> 1 & 1)
        times.append(time.monotonic_ns() - began)
    worst.append(max(times) // 1000)
print("worst", *worst, "done")
"""
RESTING_PRESSES = 45  # bounces spread the answers by 1 ms, so a median of fewer wanders
BUSY_PRESSES = 100
SHORT_GAME = 20
FIRST_PRESS_RESTS = (0, 10, 500, 5480)

Figures = dict[str, float]
Presses = list[tuple[float, str]]


def plan(table: RigTable, count: int, least_ms: float, most_ms: float) -> Presses:
    """Sides alternate, so that each answer can be told from the one before."""
    chance, at, presses = Random(count), table.ms, []
    for turn in range(count):
        presses.append((at := at + chance.uniform(least_ms, most_ms), "LR"[turn % 2]))
        table.plan_press(presses[-1][1], at)
    return presses


def play_out(table: RigTable, presses: Presses, then_ms: float) -> None:
    table.run(max(0, presses[-1][0] + then_ms - table.ms))


def answer_times(table: RigTable, presses: Presses) -> list[float]:
    """From each first edge to the first latched frame that shows that press and a guess."""
    frames = [frame for frame in table.frames if frame.pin == PIXEL_PINS[3]]
    shown = [(frame.ms, *eye.marker(leds.picture(frame.grb))) for frame in frames]
    return [
        next(ms - at for ms, press, guess in shown if ms > at and press == side and guess)
        for at, side in presses
    ]


def longest_gap(table: RigTable, presses: Presses) -> float:
    first, last = presses[0][0], presses[-1][0]
    return max(length for ended, length in table.gaps if first < ended < last + 30)


def fall_rates(table: RigTable, presses: Presses) -> list[float]:
    """Frames a second in which the ball has moved down the chute, for each fall of 3 or more."""
    rates = []
    for at, _ in presses:
        moves, deepest = [], 0
        for frame in table.frames:
            if at < frame.ms < at + 700 and frame.pin == PIXEL_PINS[2]:
                chute = [row[15:17] for row in eye.hues(leds.picture(frame.grb))]
                if "aa" in chute and (depth := chute.index("aa") + chute.count("aa")) > deepest:
                    moves, deepest = [*moves, frame.ms], depth
        if len(moves) >= 3:
            rates.append(1000 * (len(moves) - 1) / (moves[-1] - moves[0]))
    return rates


def bare_loop(circuitpython: Path) -> Figures:
    flash = installed(circuitpython, drive_files({}, b"") | {"/code.py": BARE_LOOP})
    with RigTable(flash, xip=True) as table:
        table.run(10_000, until="frame")
        presses = plan(table, RESTING_PRESSES, 100, 150)
        play_out(table, presses, 100)
        times = [next(f.ms - at for f in table.frames if f.ms > at) for at, _ in presses]
    return {"answer_ms": median(times)}


def predictors(circuitpython: Path) -> Figures:
    flash = installed(circuitpython, drive_files({}, b"") | {"/code.py": PREDICTORS})
    with RigTable(flash, xip=True) as table:
        table.wait_for(b"done")
        times = table.serial[0].partition(b"worst")[2].split()
    return {name: int(times[at]) for at, name in enumerate(NAMES)}


def start(circuitpython: Path, machine: str, length: int) -> RigTable:
    files = drive_files({"MACHINE": machine, "GAME_LENGTH": str(length)}, b"")
    flash = installed(circuitpython, files, on_the_brink(wrapped_log(), length))
    return RigTable(flash, xip=True, clock_chip=True)


def responsiveness(circuitpython: Path, machine: str) -> Figures:
    with start(circuitpython, machine, 200) as table:
        table.await_attract()
        figures = {"start_up_s": table.ms / 1000, "free_heap": table.status().free_heap}
        requests.set_clock(table.link)
        resting = plan(table, RESTING_PRESSES, 800, 850)
        play_out(table, resting, 800)
        animated = plan(table, BUSY_PRESSES // 2, 90, 450)
        play_out(table, animated, 100)
        pulled, began = plan(table, BUSY_PRESSES, 90, 450), table.ms
        games = len(read_log(table.link, lambda *_: False, lambda *_: None).entries)
        figures |= {"pull_s": (table.ms - began) / 1000, "games_pulled": games}
        play_out(table, pulled, 100)
        busy = sorted(answer_times(table, animated + pulled))
        return figures | {
            "resting_answer_ms": median(answer_times(table, resting)),
            "busy_answer_99_ms": busy[len(busy) * 99 // 100],
            "longest_gap_ms": longest_gap(table, resting + animated + pulled),
            "slowest_fall_fps": min(fall_rates(table, resting)),
        }


def first_presses(circuitpython: Path, machine: str) -> Figures:
    """The press that starts a game: on a new Pico at once, then at moments of the rest."""
    files = drive_files({"MACHINE": machine}, b"")
    with RigTable(installed(circuitpython, files), xip=True, clock_chip=True) as table:
        table.await_attract()
        times = []
        for rest_ms in FIRST_PRESS_RESTS:
            table.run(rest_ms)
            press = plan(table, 1, 10, 20)
            play_out(table, press, 100)
            times += answer_times(table, press)
            table.run(QUESTION_MS)
            table.press("L", every_ms=550)  # for a new game
            table.frames.clear()
    return {"first_press_median_ms": median(times), "first_press_most_ms": max(times)}


def endurance(circuitpython: Path, machine: str, games: int) -> Figures:
    with start(circuitpython, machine, SHORT_GAME) as table:
        table.await_attract()
        requests.set_clock(table.link)
        first_game, played, heaps, gaps = table.status().totals.next_game, [], [], []
        for game in range(games):
            began = table.ms
            played.append(some_presses(SHORT_GAME, game))
            table.press(played[-1])
            gaps += [length for ended, length in table.gaps if began < ended < table.ms - 60]
            table.run(RESULT_MS)
            heaps.append(table.status().free_heap)
            table.frames.clear()
        entries = read_log(
            table.link, lambda page, _: page.totals.next_game <= first_game, lambda *_: None
        ).entries
        logged = {e.number: "".join("LR"[move & 1] for move in e.moves) for e in entries}
        wrong = [g for n, g in enumerate(played, first_game) if logged.get(n) != g]
        half = len(heaps) // 2
        return {
            "presses": games * SHORT_GAME,
            "games_logged_wrongly": len(wrong),
            "longest_gap_ms": max(gaps),
            "least_free_heap": min(heaps),
            "heap_drift": median(heaps[half:]) - median(heaps[:half]),
            "resets": len(table.stops),
        }


def report(name: str, figures: Figures) -> None:
    print(name, json.dumps({key: round(value, 1) for key, value in figures.items()}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuitpython", type=Path)
    parser.add_argument("--machine", choices=NAMES, action="append")
    parser.add_argument("--games", type=int, default=20, help="for the first machine; 0 skips it")
    arguments = parser.parse_args()
    report("bare loop", bare_loop(arguments.circuitpython))
    report("slowest guess in microseconds", predictors(arguments.circuitpython))
    machines = arguments.machine or NAMES
    for machine in machines:
        report(machine, responsiveness(arguments.circuitpython, machine))
        report(machine, first_presses(arguments.circuitpython, machine))
    if arguments.games:
        report(machines[0], endurance(arguments.circuitpython, machines[0], arguments.games))


if __name__ == "__main__":
    main()
