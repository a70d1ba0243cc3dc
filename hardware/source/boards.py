"""Which hole of the desk's breadboard each leg and wire goes in.

A hole is a row and a column, such as `c12`. Rows a to e of a column are one strip, and f to j are
another. The rails are T+ and T- along the top, and B+ and B- along the bottom.
"""

import re
from typing import NamedTuple

from hardware.source.circuits import DESK


class Hole(NamedTuple):
    row: str
    column: int

    def __str__(self) -> str:
        return f"{self.row}{self.column}"

    @property
    def on_rail(self) -> bool:
        return len(self.row) == 2

    @property
    def strip(self) -> tuple[str | int, ...]:
        return (self.row,) if self.on_rail else ("a" if self.row <= "e" else "f", self.column)


def _holes(text: str) -> list[Hole]:
    return [Hole(row, int(column)) for row, column in re.findall(r"([a-j]|[TB][+-])(\d+)", text)]


def _legs(text: str, *names: str) -> dict[str, Hole]:
    holes = _holes(text)
    return dict(zip(names or map(str, range(1, len(holes) + 1)), holes, strict=True))


def _two_rows(first: int, pins: int, near: str, far: str) -> dict[str, Hole]:
    """Pin 1 is at the bottom left, and the rest follow anticlockwise."""
    return {
        str(n + 1): Hole(near, first + n) if n < pins // 2 else Hole(far, first + pins - 1 - n)
        for n in range(pins)
    }


COLUMNS = 63
RAILS = {"T+": "5V", "T-": "GND", "B-": "GND"}
LEGS = {  # by reference, then pin
    "U1": _two_rows(1, 40, "c", "h"),
    "U2": _two_rows(23, 14, "e", "f"),
    "C2": _legs("h23 h24"),
    "R1": _legs("a4 B-4"),
    "R5": _legs("d25 d32"),
    # Diagonally opposite legs are switched, however a push button is made inside.
    "SW1": _legs("e42 f44"),
    "SW2": _legs("e56 f58"),
    "LED1": _legs("T+34 T-35 e32", "5V", "GND", "DIN"),
}
LINKS = [  # short, from a strip to the rail beside it
    (hole, Hole(("B" if hole.row <= "e" else "T") + sign, hole.column))
    for sign, holes in (("-", "a3 a23 a26 a27 a29 j3 j24 j25 j27 j28 j44 j58"), ("+", "j1 j23"))
    for hole in _holes(holes)
]
WIRES = [_holes(ends) for ends in ("T-30 B-30", "b4 b24", "a19 a42", "a20 a56")]


def net(hole: Hole) -> str:
    """The net of a hole on a rail, or on the same strip as a part's leg."""
    if hole.on_rail:
        return RAILS[hole.row]
    return next(
        DESK[ref].nets[pin]
        for ref, legs in LEGS.items()
        for pin, leg in legs.items()
        if leg.strip == hole.strip
    )
