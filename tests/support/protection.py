"""Simulates the board's input protection in ngspice, from the netlist's own parts and values."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.source import circuits
from hardware.source.netlist import Circuit, DesignError, Part
from oracle.display import palette
from oracle.display.layout import PANEL_LEDS

PANEL_MOST_V, PANEL_LEAST_V = 5.5, -0.3
TABLE_MA = palette.TABLE_CAP_MA + 70  # the cap leaves out the lamps and the piezo
DARK_MA = palette.PICO_MA + len(circuits.PANEL_NUMBERS) * PANEL_LEDS * palette.DARK_LED_MA
_FUSE_OHMS = {"5 A": 0.018, "2 A": 0.056}
MODELS = Path(__file__).with_name("protection.lib")
_PREFIXES = {"Ω": 1, "kΩ": 1e3, "nF": 1e-9, "µF": 1e-6}
# By catalogue item: SPICE's letter for it, its pins in SPICE's order, and its model.
_DEVICES = {
    "mosfet": ("X", "D G S", "mosfet threshold={{{ref}_v}}"),
    "transistor": ("Q", "C B E", "pnp"),
    "reference": ("X", "REF A K", "reference"),
    "surge diode": ("X", "1 2", "surge"),
    "signal diode": ("D", "A K", "signal"),
    "clamp diode": ("D", "A K", "schottky"),
    "red lamp": ("D", "A K", "lamp"),
    "green lamp": ("D", "A K", "lamp"),
}
_START_S = 1e-3
_BOUNCE_S = (0, 0.3e-3, 0.5e-3, 1.2e-3, 1.25e-3)  # a plug makes, breaks and makes again

Wave = NDArray[np.float64]


class Tolerance(NamedTuple):
    trip: int  # -1, 0 or 1: U5's 0.5%, and 1% for each of R18 and R19, at their worst
    q1_v: float  # the gate thresholds, which the data sheet allows to be 1 to 3 V
    q2_v: float


TYPICAL = Tolerance(0, 2, 2)
CUTS_LATE = Tolerance(1, 1, 1)
CUTS_EARLY = Tolerance(-1, 3, 3)
UNEQUAL = (Tolerance(1, 2.3, 2), Tolerance(1, 3, 1), Tolerance(1, 1, 3))


class Case(NamedTuple):
    name: str
    volts: float
    tolerance: Tolerance
    rise_s: float = 0  # 0 plugs in a supply that is already on
    before_v: float = 0  # a supply that was running until this one took over
    load_ma: float = DARK_MA
    ripple_v: float = 0  # peak to peak


class Result(NamedTuple):
    inlet_v: Wave
    panel_v: Wave  # on the board, before the panels' fuses and leads
    amps: Wave
    mosfet_v: float  # the most across either, drain to source
    gate_v: float  # the most between gate and source
    reference_v: float  # the most on U5's cathode
    sense_v: float  # the least on its REF
    lamp_ma: float  # through TOO HIGH, at the end


GOOD = (
    Case("5 V, plugged in live", 5, TYPICAL),
    Case("5.25 V, plugged in live", 5.25, CUTS_EARLY),
    Case("5.25 V, with 100 mV of ripple", 5.25, CUTS_EARLY, 0.02, ripple_v=0.1),
    Case("4.75 V, switched on, at the current cap", 4.75, CUTS_EARLY, 0.02, load_ma=TABLE_MA),
)
WRONG = (
    *(Case(f"{volts} V, plugged in live", volts, CUTS_LATE) for volts in (5.6, 5.8, 6, 12, 24)),
    *(Case(f"{volts} V reversed, plugged in live", -volts, CUTS_LATE) for volts in (5, 12, 24)),
    *(
        Case(f"{volts} V, switched on, rising in {ms} ms", volts, CUTS_LATE, ms / 1000)
        for volts in (12, 24)
        for ms in (5, 50, 500)
    ),
    *(
        Case(f"5 V drifts to {volts} V, thresholds {q.q1_v} and {q.q2_v} V", volts, q, 0.1, 5)
        for volts in (5.6, 5.8)
        for q in (TYPICAL, *UNEQUAL)
    ),
    *(Case(f"5 V jumps to 12 V in {ms} ms", 12, CUTS_LATE, ms / 1000, 5) for ms in (1, 10)),
)


def simulate(case: Case, circuit: Circuit = circuits.PROTECTION) -> Result:
    probes = "v(INLET) v(5V) i(Vsupply) v(FUSED) v(SOURCE) v(GATE) v(TRIP) v(SENSE) v(HIGH_A)"
    with TemporaryDirectory() as folder:
        waves = Path(folder, "waves")
        commands = (
            f".control\nrun\nset wr_singlescale\nwrdata {waves} {probes}\nquit\n.endc\n.end\n"
        )
        deck = "\n".join([case.name, *_bench(case), *_elements(circuit, case.tolerance), commands])
        run = subprocess.run(["ngspice", "-b", "-n"], input=deck, capture_output=True, text=True)
        if not waves.exists() or "aborted" in run.stderr:
            raise DesignError(f"ngspice could not simulate {case.name}: {run.stderr.strip()}")
        inlet, panel, amps, fused, source, gate, trip, sense, lamp = np.loadtxt(waves).T[1:]
    across = max(abs(fused - source).max(), abs(panel - source).max())
    gate_v, lamp_ma = abs(gate - source).max(), 1000 * (source - lamp)[-1] / _value(circuit["R23"])
    return Result(inlet, panel, -amps, across, gate_v, trip.max(), sense.min(), lamp_ma)


def faults(case: Case, result: Result) -> list[str]:
    """What the case harms, or fails to do."""
    checks = {
        "the panels get too much": result.panel_v.max() > PANEL_MOST_V,
        "the panels are reversed": result.panel_v.min() < PANEL_LEAST_V,
        "Q1 or Q2 passes 60 V": result.mosfet_v > 60,
        "a gate passes 20 V": result.gate_v > 20,
        "U5 passes 36 V": result.reference_v > 36,
        "U5's REF goes below -0.4 V": result.sense_v < -0.4,
        "TOO HIGH stays dark": case in WRONG and case.volts > 0 and result.lamp_ma < 0.1,
        "the table stays off": case in GOOD and result.panel_v[-1] < case.volts - 0.4,
        "the table stays on": case in WRONG and result.panel_v[-1] > 2,
    }
    return [fault for fault, found in checks.items() if found]


def trip_volts(tolerance: int) -> float:
    upper, lower = (_value(circuits.PROTECTION[ref]) for ref in ("R18", "R19"))
    upper, lower = upper * (1 + tolerance / 100), lower * (1 - tolerance / 100)
    return _reference_volts(tolerance) * (1 + upper / lower) + 2e-6 * upper


def _reference_volts(tolerance: int) -> float:
    return 2.495 * (1 + tolerance * 0.005)


def _value(part: Part) -> float:
    number, unit = part.value.split()
    return float(number) * _PREFIXES[unit]


def _bench(case: Case) -> Iterator[str]:
    """A supply with no current limit, 1.5 m of lead, the plug, and the panels."""
    start = 0.3 if case.before_v else _START_S
    if case.rise_s:
        rise = f"{_START_S} {case.before_v} {start + 1e-6} {case.before_v} {start + case.rise_s}"
        yield f"Vsupply supply 0 PWL(0 0 {rise} {case.volts})"
        yield "Vplug plug 0 1"
    else:
        edges = (
            f"{start + t} {n % 2} {start + t + 2e-8} {1 - n % 2}" for n, t in enumerate(_BOUNCE_S)
        )
        yield f"Vsupply supply 0 {case.volts}"
        yield f"Vplug plug 0 PWL(0 0 {' '.join(edges)})"
    end = start + case.rise_s + 0.3
    # At a switching supply's frequency, and only at the end, since it is slow to simulate.
    ripple_from = end - 0.01 * bool(case.ripple_v)
    yield f"Vripple rippled supply SIN(0 {case.ripple_v / 2} 65k {ripple_from})"
    yield "Xlead rippled INLET plug lead"
    yield f"Xpanels 5V panels amps={case.load_ma / 1000}"
    yield f".param vref={_reference_volts(case.tolerance.trip)}"
    yield f".param Q1_v={case.tolerance.q1_v} Q2_v={case.tolerance.q2_v}"
    yield MODELS.read_text(encoding="utf-8")
    yield f".tran 1u {end} 0 100u uic"


def _elements(circuit: Circuit, tolerance: Tolerance) -> Iterator[str]:
    off_by = {"R18": tolerance.trip / 100, "R19": -tolerance.trip / 100}
    for ref, part in circuit.items():
        if part.item in _DEVICES:
            letter, pins, model = _DEVICES[part.item]
            nets = " ".join(part.nets[pin] for pin in pins.split())
            yield f"{letter}{ref} {nets} {model.format(ref=ref)}"
        elif part.item.startswith("fuse"):
            yield f"R{ref} {' '.join(part.nets.values())} {_FUSE_OHMS[part.value]}"
        else:
            yield f"{ref} {' '.join(part.nets.values())} {_value(part) * (1 + off_by.get(ref, 0))}"
