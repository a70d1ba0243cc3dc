"""Which hole of the desk's breadboard each leg and wire goes in.

A hole is a row and a column, such as `c12`. Rows a to e of a column are one strip, and f to j are
another. The rails are T+ and T- along the top, and B+ and B- along the bottom.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hardware.source import pico
from hardware.source.netlist import Joint

_SHIFTER_AT = 23  # the column of its pin 1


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


class Board(NamedTuple):
    columns: int
    rails: dict[str, str]  # the net on each rail that is used
    legs: dict[str, dict[str, Hole]]  # by reference, then pin
    links: list[tuple[Hole, Hole]]  # short, from a strip to the rail beside it
    wires: list[tuple[Hole, Hole]]

    def joints(self) -> Iterator[Joint]:
        for ref, legs in self.legs.items():
            yield from ((f"{ref}.{pin}", hole.strip) for pin, hole in legs.items())
        yield from ((start.strip, end.strip) for start, end in self.links + self.wires)

    def net(self, hole: Hole, nets: dict[str, str]) -> str:
        """The net of a hole on a rail, or on the same strip as a part's leg."""
        if hole.on_rail:
            return self.rails[hole.row]
        return next(
            nets[f"{ref}.{pin}"]
            for ref, legs in self.legs.items()
            for pin, leg in legs.items()
            if leg.strip == hole.strip
        )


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


_CHIPS = {"U1": _two_rows(1, 40, "c", "h"), "U2": _two_rows(_SHIFTER_AT, 14, "e", "f")}


def _pico(name: str, outer: bool = False) -> Hole:
    """One of the two free holes beside a pin of the Pico."""
    leg = _CHIPS["U1"][str(pico.number(name))]
    return Hole({"c": "ba", "h": "ij"}[leg.row][outer], leg.column)


def _to_rail(hole: Hole, sign: str) -> tuple[Hole, Hole]:
    return hole, Hole(("B" if hole.row <= "e" else "T") + sign, hole.column)


def _pico_to_ground(name: str) -> dict[str, Hole]:
    return dict(zip("12", _to_rail(_pico(name, outer=True), "-"), strict=True))


def _links(minus: str, plus: str) -> list[tuple[Hole, Hole]]:
    signed = [(hole, "-") for hole in _holes(minus)] + [(hole, "+") for hole in _holes(plus)]
    return [_to_rail(hole, sign) for hole, sign in signed]


def _wire(start: Hole | str, end: Hole | str) -> tuple[Hole, Hole]:
    first, second = _holes(f"{start} {end}")
    return first, second


DESK = Board(
    columns=63,
    rails={"T+": "5V", "T-": "GND", "B-": "GND"},
    legs={
        **_CHIPS,
        "C2": _legs("h23 h24"),
        "R1": _pico_to_ground("PANEL_1"),
        "R5": _legs("d25 d32"),
        # Diagonally opposite legs are switched, however a push button is made inside.
        "SW1": _legs("e42 f44"),
        "SW2": _legs("e56 f58"),
        "LED1": _legs("T+34 T-35 e32", "5V", "GND", "DIN"),
    },
    links=_links(minus="a3 a23 a26 a27 a29 j3 j24 j25 j27 j28 j44 j58", plus="j1 j23"),
    wires=[
        _wire("T-30", "B-30"),
        _wire(_pico("PANEL_1"), "b24"),
        _wire(_pico("LEFT", outer=True), "a42"),
        _wire(_pico("RIGHT", outer=True), "a56"),
    ],
)
