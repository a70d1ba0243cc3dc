"""Simulates the board's input protection in ngspice, from the netlist's own parts and values."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.source import circuits, power
from hardware.source.netlist import Circuit, DesignError, Part

PANEL_MOST_V, PANEL_LEAST_V = 5.5, -0.3
MODELS = Path(__file__).with_name("protection.lib")
_PREFIXES = {"Ω": 1, "kΩ": 1e3, "nF": 1e-9, "µF": 1e-6}
# By catalogue item: SPICE's letter for it, its pins in SPICE's order, and its model.
_DEVICES = {
    "mosfet": ("M", "D G S", "mosfet"),
    "transistor": ("Q", "C B E", "pnp"),
    "reference": ("X", "REF A K", "reference"),
    "surge diode": ("X", "1 2", "surge"),
    "signal diode": ("D", "A K", "signal"),
    "red lamp": ("D", "A K", "lamp"),
    "green lamp": ("D", "A K", "lamp"),
}
_START_S = 1e-3
_BOUNCE_S = (0, 0.3e-3, 0.5e-3, 1.2e-3, 1.25e-3)  # a plug makes, breaks and makes again

Wave = NDArray[np.float64]


class Tolerance(NamedTuple):
    """Each is -1, 0 or 1: at its lowest, typical or highest."""

    trip: int  # U5's 0.5%, and 1% for each of R18 and R19
    threshold: int  # the MOSFETs' gate threshold, 1 to 3 V


TYPICAL = Tolerance(0, 0)
CUTS_LATE = Tolerance(trip=1, threshold=-1)
CUTS_EARLY = Tolerance(trip=-1, threshold=1)


class Case(NamedTuple):
    name: str
    volts: float
    tolerance: Tolerance
    rise_s: float = 0  # 0 plugs in a supply that is already on
    before_v: float = 0  # a supply that was running until this one took over
    load_ma: float = power.DARK_MA


class Result(NamedTuple):
    seconds: Wave
    inlet_v: Wave
    panel_v: Wave  # on the board, before the panels' fuses and leads
    amps: Wave
    mosfet_v: float  # the most across either, drain to source
    gate_v: float  # the most between gate and source
    reference_v: float  # the most on U5's cathode


GOOD = (
    Case("5 V, plugged in live", 5, TYPICAL),
    Case("5.25 V, plugged in live", 5.25, CUTS_EARLY),
    Case("4.75 V, switched on, at the current cap", 4.75, CUTS_EARLY, 0.02, load_ma=power.TABLE_MA),
)
WRONG = (
    *(Case(f"{volts} V, plugged in live", volts, CUTS_LATE) for volts in (6, 12, 24)),
    *(Case(f"{volts} V reversed, plugged in live", -volts, CUTS_LATE) for volts in (5, 12, 24)),
    *(
        Case(f"{volts} V, switched on, rising in {ms} ms", volts, CUTS_LATE, ms / 1000)
        for volts in (12, 24)
        for ms in (5, 50, 500)
    ),
    Case("A running 5 V supply fails, to 12 V in 10 ms", 12, CUTS_LATE, 0.01, before_v=5),
)
# Faster than the circuit can follow. It is reported, and not held to the limits.
SUDDEN_FAILURE = Case("A running supply fails in 1 ms", 12, CUTS_LATE, 0.001, before_v=5)


def simulate(case: Case, circuit: Circuit = circuits.PROTECTION) -> Result:
    probes = "v(INLET) v(5V) i(Vsupply) v(FUSED) v(SOURCE) v(GATE) v(TRIP)"
    with TemporaryDirectory() as folder:
        waves = Path(folder, "waves")
        commands = (
            f".control\nrun\nset wr_singlescale\nwrdata {waves} {probes}\nquit\n.endc\n.end\n"
        )
        deck = "\n".join([case.name, *_bench(case), *_elements(circuit, case.tolerance), commands])
        run = subprocess.run(["ngspice", "-b", "-n"], input=deck, capture_output=True, text=True)
        if not waves.exists() or "aborted" in run.stderr:
            raise DesignError(f"ngspice could not simulate {case.name}: {run.stderr.strip()}")
        seconds, inlet, panel, amps, fused, source, gate, trip = np.loadtxt(waves, unpack=True)
    across = max(abs(fused - source).max(), abs(panel - source).max())
    return Result(seconds, inlet, panel, -amps, across, abs(gate - source).max(), trip.max())


def faults(case: Case, result: Result) -> list[str]:
    """What the case harms, or fails to do."""
    checks = {
        "the panels get too much": result.panel_v.max() > PANEL_MOST_V,
        "the panels are reversed": result.panel_v.min() < PANEL_LEAST_V,
        "Q1 or Q2 passes 60 V": result.mosfet_v > 60,
        "a gate passes 20 V": result.gate_v > 20,
        "U5 passes 36 V": result.reference_v > 36,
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
    yield "Xlead supply INLET plug lead"
    yield f"Xpanels 5V panels amps={case.load_ma / 1000}"
    yield f".param vref={_reference_volts(case.tolerance.trip)}"
    yield f".param threshold={2 + case.tolerance.threshold}"
    yield MODELS.read_text(encoding="utf-8")
    yield f".tran 1u {start + case.rise_s + 0.3} 0 100u uic"


def _elements(circuit: Circuit, tolerance: Tolerance) -> Iterator[str]:
    off_by = {"R18": tolerance.trip / 100, "R19": -tolerance.trip / 100}
    for ref, part in circuit.items():
        if part.item in _DEVICES:
            letter, pins, model = _DEVICES[part.item]
            yield f"{letter}{ref} {' '.join(part.nets[pin] for pin in pins.split())} {model}"
        elif part.item.startswith("fuse"):
            yield f"R{ref} {' '.join(part.nets.values())} {power.FUSE_OHMS[part.value]}"
        else:
            yield f"{ref} {' '.join(part.nets.values())} {_value(part) * (1 + off_by.get(ref, 0))}"
