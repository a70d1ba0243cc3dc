"""Which hole each leg and wire goes in. Both builds use a breadboard's pattern of strips.

A hole is a row and a column, such as `c12`. Rows a to e of a column are one strip, and f to j are
another. The rails are T+ and T- along the top, and B+ and B- along the bottom.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hardware.source import pico
from hardware.source.circuits import GATES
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


def _in_line(first: int, ways: int) -> dict[str, Hole]:
    return {str(way + 1): Hole("c", first + way) for way in range(ways)}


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


def _shifter(pin: str) -> Hole:
    leg = _CHIPS["U2"][pin]
    return Hole({"e": "c", "f": "h"}[leg.row], leg.column)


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


TABLE = Board(
    columns=60,
    rails={"T+": "3V3", "T-": "GND", "B+": "5V_BOARD", "B-": "GND"},
    legs={
        **_CHIPS,
        "U3": _legs("h31 h32 h33"),
        "U4": _legs("h57 h58 h59 h60", "VIN", "GND", "SCL", "SDA"),
        "J1": _in_line(58, 2),
        "J2": _in_line(31, 5),
        "J3": _in_line(37, 4),
        "J4": _in_line(42, 4),
        "J5": _in_line(51, 6),
        "J6": _in_line(47, 3),
        "D1": _legs("e21 f21"),
        **{f"R{n}": _pico_to_ground(f"PANEL_{n}") for n in GATES},
        "R9": _legs("T+37 j37"),
        "R10": _legs("T+42 j42"),
        "R11": _legs("T+47 j47"),
        "R12": _legs("h37 h40"),
        "R13": _legs("h42 h45"),
        "R14": _legs("h47 h50"),
        "R15": _legs("f51 e51"),
        "R16": _legs("f55 e55"),
        "R17": _legs("f49 e49"),
        "C2": _legs("i23 i24"),
        "C3": _legs("f32 f33"),
        "C4": _pico_to_ground("LEFT"),
        "C5": _pico_to_ground("RIGHT"),
        "C6": _pico_to_ground("SERVICE"),
    },
    links=_links(
        minus="a3 a23 a26 a29 a38 a40 a43 a45 a48 a52 a56 a59 j3 j24 j27 j33 j58",
        plus="a21 a39 a44 a58 j5 j32 j57",
    ),
    wires=[
        _wire("T-36", "B-36"),
        _wire("c21", _shifter("14")),
        _wire("h21", _pico("VSYS")),
        *(_wire(_pico(f"PANEL_{n}"), _shifter(gate[1])) for n, gate in GATES.items()),
        _wire("b25", "a31"),
        _wire("b28", "a32"),
        _wire("g29", "e33"),
        _wire("g26", "e34"),
        _wire(_pico("RUN"), "j31"),
        _wire(_pico("SCL"), "j59"),
        _wire(_pico("SDA"), "g60"),
        _wire("e37", "f37"),
        _wire("e42", "f42"),
        _wire("e47", "f47"),
        _wire(_pico("LEFT"), "f40"),
        _wire(_pico("RIGHT"), "g45"),
        _wire(_pico("SERVICE"), "i50"),
        _wire(_pico("PIEZO"), "g49"),
        _wire(_pico("PEEK_LEFT"), "g51"),
        _wire(_pico("PEEK_RIGHT"), "g55"),
    ],
)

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

BOARDS = {"desk": DESK, "table": TABLE}
