"""The table's wiring away from the board."""

from collections.abc import Iterator
from typing import NamedTuple

from hardware.source.circuits import BOARD, PANEL_NUMBERS
from hardware.source.netlist import Joint, nets_by_pin

COLOURS = {"RD": "red", "BK": "black", "GN": "green", "YE": "yellow"}  # by WireViz's code


class Lead(NamedTuple):
    name: str
    gauge: int  # AWG
    metres: float
    wires: tuple[tuple[str, str, str], ...]  # from pin, to pin, colour


def _lead(name: str, gauge: int, metres: float, *wires: str) -> Lead:
    split = (wire.split() for wire in wires)
    return Lead(name, gauge, metres, tuple((start, end, colour) for start, end, colour in split))


def _panel(n: int) -> Lead:
    socket, panel = f"J{n + 1}", f"LED{n}"
    wires = f"{socket}.1 {panel}.5V RD", f"{socket}.2 {panel}.GND BK", f"{socket}.3 {panel}.DIN GN"
    return _lead(f"W{n + 1}", 22, 1.0, *wires)


def _button(n: int) -> Lead:
    socket = f"J{n + 5}"
    switch = f"{socket}.1 SW{n}.NO YE", f"{socket}.2 SW{n}.COM BK"
    return _lead(f"W{n + 5}", 22, 1.0, *switch, f"{socket}.3 DS{n}.+ RD", f"{socket}.4 DS{n}.- BK")


# Each lead has the number of its socket. The supply's is the adapter's own tail, cut short.
SUPPLY = _lead("W1", 18, 0.25, "X1.+ J1.1 RD", "X1.- J1.2 BK")
PANELS = tuple(map(_panel, PANEL_NUMBERS))
CONTROLS = (
    _button(1),
    _button(2),
    _lead("W8", 22, 0.5, "J8.1 D2.A YE", "J8.2 D2.K BK", "J8.2 D3.K BK", "J8.4 D3.A GN"),
    _lead("W9", 22, 0.3, "J9.1 SW3.NO YE", "J9.2 SW3.COM BK", "J9.2 BZ1.2 BK", "J9.4 BZ1.1 GN"),
)
SHEETS = {"panels": (SUPPLY, *PANELS), "controls": CONTROLS}
LEADS = (SUPPLY, *PANELS, *CONTROLS)


def joints() -> Iterator[Joint]:
    """Every wire, the supply's plug in its adapter, and the board's own copper."""
    for lead in LEADS:
        yield from ((start, end) for start, end, _ in lead.wires)
    yield from (("PS1.+", "X1.+"), ("PS1.-", "X1.-"))
    yield from ((pin, (net,)) for pin, net in nets_by_pin(BOARD).items())
