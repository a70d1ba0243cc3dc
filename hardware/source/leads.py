"""The table's wiring away from the board."""

from collections.abc import Iterator
from typing import NamedTuple

from hardware.source.circuits import PANEL_NUMBERS
from hardware.source.netlist import Joint


class Lead(NamedTuple):
    name: str
    gauge: int  # AWG
    metres: float
    wires: tuple[tuple[str, str, str], ...]  # from pin, to pin, colour as WireViz spells it


def _panel(n: int) -> tuple[Lead, ...]:
    return (
        Lead(f"W{n}0", 20, 0.8, ((f"X2.{n}", f"LED{n}.5V", "RD"), ("X2.-", f"LED{n}.GND", "BK"))),
        Lead(f"W{n}1", 22, 0.8, ((f"J2.{n}", f"R{n + 4}.1", "GN"),)),
        Lead(f"W{n}2", 22, 0.05, ((f"R{n + 4}.2", f"LED{n}.DIN", "GN"),)),
    )


def _pairs(name: str, metres: float, *pairs: tuple[str, str, str, str]) -> Lead:
    """Each pair is a live pin, a ground pin, the two-legged part that they feed, and a colour."""
    wires = []
    for live, ground, part, colour in pairs:
        wires += [(live, f"{part}.1", colour), (ground, f"{part}.2", "BK")]
    return Lead(name, 22, metres, tuple(wires))


SHEETS = {
    "power": (
        Lead("W1", 18, 0.1, (("X1.+", "F1.1", "RD"),)),
        Lead("W2", 18, 0.15, (("F1.2", "X2.+", "RD"),)),
        Lead("W3", 18, 0.25, (("X1.-", "X2.-", "BK"),)),
        Lead("W4", 18, 0.1, (("X2.+", "C1.1", "RD"), ("X2.-", "C1.2", "BK"))),
        _pairs("W5", 0.3, ("X2.5", "X2.-", "J1", "RD")),
    ),
    "panels": tuple(lead for n in PANEL_NUMBERS for lead in _panel(n)),
    "controls": (
        _pairs("W6", 0.8, ("J3.1", "J3.2", "SW1", "YE"), ("J3.3", "J3.4", "DS1", "RD")),
        _pairs("W7", 0.8, ("J4.1", "J4.2", "SW2", "BU"), ("J4.3", "J4.4", "DS2", "RD")),
        _pairs("W8", 0.4, ("J5.1", "J5.2", "D2", "YE"), ("J5.5", "J5.6", "D3", "BU")),
        _pairs("W9", 0.4, ("J6.1", "J6.2", "SW3", "WH"), ("J6.3", "J6.2", "BZ1", "GN")),
    ),
}
LEADS = tuple(lead for sheet in SHEETS.values() for lead in sheet)


def joints() -> Iterator[Joint]:
    """Every wire, the supply's plug in the inlet, and the fuses in their block."""
    for lead in LEADS:
        yield from ((start, end) for start, end, _ in lead.wires)
    yield from (("PS1.+", "X1.+"), ("PS1.-", "X1.-"))
    for way in range(1, 6):
        yield from (("X2.+", f"F{way + 1}.1"), (f"F{way + 1}.2", f"X2.{way}"))
