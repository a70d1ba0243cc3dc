"""The power budget, from the frames that the firmware draws on the virtual Pico."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, cast

import serial

from hardware.source import circuits, leads
from hardware.source.netlist import DesignError
from oracle.display import palette
from oracle.display.layout import PANEL_LEDS
from oracle.settings import NUMBERS, PINS
from oracle_host.files.firmware import code_files
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.virtual import leds
from oracle_host.virtual.pico import VirtualPico

FULLEST_SCORE = 88_888_888  # lights every segment of every digit
LAMPS_MA = 70  # an allowance: two button lamps at 30 mA, a peek lamp and the piezo
USUAL_BRIGHTNESS, _, FULL_BRIGHTNESS = NUMBERS["BRIGHTNESS"]
_OHMS_A_METRE = {18: 0.021, 20: 0.033}  # copper, by AWG
_SWITCHES = {"L": PINS["PIN_LEFT"], "R": PINS["PIN_RIGHT"], "S": PINS["PIN_SERVICE"]}


class Peak(NamedTuple):
    total_ma: float  # the panels and the Pico
    panel_ma: float


class _Meter:
    """A virtual table with an ammeter on each panel. It is also the table's serial port."""

    def __init__(self, **settings: str | int) -> None:
        toml = "".join(f'{key} = "{value}"\n' for key, value in settings.items())
        self.pico = VirtualPico({**code_files(), "/settings.toml": toml.encode()}, seed=1)
        self.write = self.pico.cable.send
        self.peak = Peak(0, 0)
        self._panels: dict[str, float] = {}
        self.pico.wires.on_frame = self._measure
        self.pico.power_on()
        self.pico.run(1500)
        link = Connection(cast(serial.SerialBase, self), "the meter")
        totals = requests.status(link).totals
        totals.player_points = totals.machine_points = FULLEST_SCORE
        requests.restore(link, totals.next_game, totals)
        self.pico.shortest_sleep_ms = 8

    def read(self, size: int) -> bytes:
        self.pico.run(20)
        return self.pico.cable.receive()

    def press(self, buttons: str, every_ms: int) -> None:
        for button in buttons:
            self.pico.wires.grounded.add(_SWITCHES[button])
            self.pico.run(60)
            self.pico.wires.grounded.clear()
            self.pico.run(every_ms - 60)

    def _measure(self, pin: str, sent: bytes) -> None:
        self._panels[pin] = milliamps = leds.milliamps(sent)
        total = palette.PICO_MA + sum(self._panels.values())
        self.peak = Peak(max(self.peak.total_ma, total), max(self.peak.panel_ma, milliamps))


def _game(presses: str) -> Callable[[_Meter], None]:
    def play(meter: _Meter) -> None:
        meter.press(presses, 700)
        meter.pico.run(8000)

    return play


SCENES: dict[str, Callable[[_Meter], None]] = {
    "Waiting for a visitor": lambda meter: meter.pico.run(15_000),
    "A game of coin tosses, and its result": _game("".join(Random(0).choices("LR", k=100))),
    "A game on one button, and its result": _game("L" * 100),
    "The self-test": lambda meter: meter.press("S", 33_000),
}


def measure(layout: str, brightness: int) -> dict[str, Peak]:
    """The fullest frame of each scene."""
    peaks = {}
    for name, scene in SCENES.items():
        meter = _Meter(LAYOUT=layout, BRIGHTNESS=brightness)
        scene(meter)
        meter.pico.power_off()
        peaks[name] = meter.peak
    return peaks


def worst(peaks: dict[str, Peak], cap_ma: int) -> Peak:
    peak = Peak(*map(max, zip(*peaks.values(), strict=True)))
    if peak.total_ma > cap_ma or peak.panel_ma > palette.PANEL_CAP_MA:
        raise DesignError(f"the firmware draws a frame over its current cap: {peak}")
    return peak


def budget() -> str:
    runs = [
        measure(layout, brightness)
        for layout in ("table", "desk")
        for brightness in (USUAL_BRIGHTNESS, FULL_BRIGHTNESS)
    ]
    table, desk = worst(runs[1], palette.TABLE_CAP_MA), worst(runs[3], palette.DESK_CAP_MA)
    scenes = "\n".join(_row(name, *(_amps(run[name].total_ma) for run in runs)) for name in SCENES)
    dark_ma = PANEL_LEDS * palette.DARK_LED_MA
    all_dark = [_amps(palette.PICO_MA + panels * dark_ma) for panels in (4, 4, 1, 1)]
    most_ma, capped_ma = table.total_ma + LAMPS_MA, palette.TABLE_CAP_MA + LAMPS_MA
    board_ma = palette.PICO_MA + LAMPS_MA
    loads = "\n".join(
        _row(name, _amps(drawn), _amps(capped), rating)
        for name, drawn, capped, rating in (
            ("Supply PS1", most_ma, capped_ma, f"{circuits.SUPPLY_A} A"),
            ("Inlet fuse F1", most_ma, capped_ma, f"{circuits.INLET_FUSE_A} A"),
            ("A panel's fuse", table.panel_ma, palette.PANEL_CAP_MA, f"{circuits.PANEL_FUSE_A} A"),
            ("The board's fuse F6", board_ma, board_ma, f"{circuits.BOARD_FUSE_A} A"),
            ("The desk build's USB port", desk.total_ma, palette.DESK_CAP_MA, "0.5 A"),
        )
    )
    drop_mv = palette.TABLE_CAP_MA * _ohms("W1", "W2", "W3") + palette.PANEL_CAP_MA * _ohms("W10")
    return f"""\
# Power budget

`make hardware` writes this page. It runs the firmware on the virtual Pico, with both lifetime
scores at {FULLEST_SCORE:,} so that every digit is full, and adds up each frame sent to the panels.
The currents are modelled, and none has been measured on a real panel: an LED takes
{palette.DARK_LED_MA} mA, plus (red + green + blue) / {palette.LEVELS_PER_MA} mA when lit, and the \
Pico takes {palette.PICO_MA} mA.

## The fullest frame of each scene

Panels and Pico together, at the default `BRIGHTNESS` and at the highest.

| Scene | Table, {USUAL_BRIGHTNESS} | Table, {FULL_BRIGHTNESS} | Desk, {USUAL_BRIGHTNESS} \
| Desk, {FULL_BRIGHTNESS} |
|---|--:|--:|--:|--:|
{_row("Every LED dark", *all_dark)}
{scenes}

## Against the ratings

The firmware scales its colours so that no picture can pass its caps. The table's figures here
add {LAMPS_MA} mA for the lamps and the piezo, which the caps leave out.

| Part | Most in any scene | At the firmware's cap | Rating |
|---|--:|--:|--:|
{loads}

At the caps, the copper between the inlet and a panel drops {drop_mv / 1000:.2f} V. Fuses, plugs \
and the
supply's own lead add to that, so [measure it](first-build.md). In these scenes the table takes at
most {5 * most_ma / 1000:.0f} W, which needs vents but no fan.

Other software has no such caps: one panel at full white takes \
{leds.milliamps(bytes([255]) * 3 * PANEL_LEDS) / 1000:.0f} A by the same model.
"""


def _ohms(*names: str) -> float:
    chosen = [lead for lead in leads.LEADS if lead.name in names]
    return sum(_OHMS_A_METRE[lead.gauge] * lead.metres * len(lead.wires) for lead in chosen)


def _amps(milliamps: float) -> str:
    return f"{milliamps / 1000:.2f} A"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
