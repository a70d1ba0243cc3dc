"""Writes a KiCad schematic. Positions are in steps of 2.54 mm, with y running down.

A pin that no wire reaches gets a label or a ground from the netlist, or a cross if it has no net.
"""

import os
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from uuid import NAMESPACE_OID, uuid5

from hardware.source.circuits import BOARD
from hardware.source.pcb import packages
from hardware.source.pcb.sexpr import Node, Word, child, children, parse, properties, write

XY = tuple[float, float]
SYMBOLS = Path(os.environ.get("KICAD9_SYMBOL_DIR", "/usr/share/kicad/symbols"))
_STEP = 2.54
_YES, _NO = Word("yes"), Word("no")


class Sheet:
    def __init__(self, project: str) -> None:
        self._project = project
        self._items: list[Node] = []
        self._symbols: set[str] = set()
        self._pins: dict[tuple[str, str], tuple[XY, XY]] = {}  # where, and which way is outwards
        self._wires: list[tuple[XY, XY]] = []
        self._power_symbols = 0

    @property
    def libraries(self) -> set[str]:
        return {name.split(":")[0] for name in self._symbols}

    def text(self, words: str, at: XY, size: float = 1.5) -> None:
        self._add("text", words, _at(at), _effects(size, "left", "top"))

    def part(
        self,
        ref: str,
        at: XY,
        turn: int = 0,
        flip: bool = False,
        unit: int = 1,
        name_at: XY | None = None,
    ) -> None:
        """Turns it anticlockwise, then flips it top to bottom. `name_at` is relative to `at`."""
        part = BOARD[ref]
        package = packages.package(part)
        pins = [
            pin
            for drawn in children(_library_symbol(package.symbol), "symbol")
            if int(drawn[1].split("_")[-2]) in (0, unit)
            for pin in children(drawn, "pin")
        ]
        for pin in pins:
            x, y, angle = map(float, child(pin, "at")[1:])
            spot = _placed(complex(x, y) / _STEP, turn, flip)
            outwards = _placed(-(1j ** int(angle // 90)), turn, flip)
            self._pins[ref, child(pin, "number")[1]] = _moved(at, spot), outwards
        lying = self._pins[ref, child(pins[0], "number")[1]][1][1] == 0
        first = _moved(at, name_at or ((0, -2) if lying else (3.1, -0.4)))
        fields = [
            _field("Reference", ref, first, turn),
            _field("Value", part.value, _moved(first, (0, 0.8)), turn),
            _field("Footprint", package.footprint, at, hidden=True),
        ]
        self._symbol(package.symbol, ref, at, fields, turn, flip, unit, part.item != "test point")

    def wire(self, *stops: str | XY, label: XY | None = None) -> None:
        """Joins pins such as "Q1.G" and points, across and then up or down between each two."""
        points = [self._pin(stop) if isinstance(stop, str) else stop for stop in stops]
        for start, end in pairwise(points):
            corner = (end[0], start[1])
            self._wires += [run for run in ((start, corner), (corner, end)) if run[0] != run[1]]
        if label:
            ref, pin = next(stop for stop in stops if isinstance(stop, str)).split(".")
            self._label(BOARD[ref].nets[pin], label, (1, 0))

    def supplied(self, net: str, at: XY) -> None:
        """Tells the rule check that a net has power, although it arrives through passive parts."""
        self._power_symbol("PWR_FLAG", at, (0, -1))
        self._stub(net, at, (0, 1))

    def file(self, title: Node) -> str:
        self._finish_pins()
        ends = {end for wire in self._wires for end in wire}
        runs = sorted({run for wire in self._wires for run in _split(wire, ends)})
        for run in runs:
            self._add("wire", ["pts", *(["xy", x * _STEP, y * _STEP] for x, y in run)])
        meeting = Counter(end for run in runs for end in run)
        meeting.update({at for at, _ in self._pins.values()})
        for at in sorted(at for at, count in meeting.items() if count > 2):
            self._add("junction", _at(at)[:3])
        heading: list[Node] = [
            ["version", 20250114],
            ["generator", "aaronson-oracle"],
            ["uuid", _uuid(self._project)],
            ["paper", "A3"],
            title,
        ]
        symbols = "\n".join(write(_library_symbol(name)) for name in sorted(self._symbols))
        closing = ["sheet_instances", ["path", "/", ["page", "1"]]]
        lines = [*map(write, heading), f"(lib_symbols\n{symbols})", *map(write, self._items)]
        return "\n".join(["(kicad_sch", *lines, write(closing), ")\n"])

    def _finish_pins(self) -> None:
        nets = packages.nets_by_pad()
        done = {end for wire in self._wires for end in wire}
        for pad, (at, outwards) in self._pins.items():
            if at in done:
                continue
            done.add(at)
            if pad in nets:
                self._stub(nets[pad], at, outwards)
            else:
                self._add("no_connect", _at(at)[:3])

    def _stub(self, net: str, at: XY, outwards: XY) -> None:
        # Sideways, a label goes further out than a ground, so that neighbours do not overlap.
        end = _moved(at, (outwards[0] * (1 if net == "GND" else 2.5), outwards[1]))
        self._wires.append((at, end))
        if net == "GND":
            self._power_symbol("GND", end, outwards)
        else:
            self._label(net, end, outwards if outwards[0] else (1, 0))

    def _label(self, net: str, at: XY, outwards: XY) -> None:
        angle, side = (0, "left") if outwards[0] > 0 else (180, "right")
        self._add("label", net, _at(at, angle), _effects(1.27, side, "bottom"))

    def _power_symbol(self, name: str, at: XY, outwards: XY) -> None:
        self._power_symbols += 1
        ref = f"#PWR{self._power_symbols:02}"
        turn = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}[
            int(outwards[0]), int(outwards[1])
        ]
        fields = [_field("Reference", ref, at, hidden=True), _field("Value", name, at, hidden=True)]
        self._symbol(f"power:{name}", ref, at, fields, turn if name == "GND" else 0)

    def _symbol(
        self,
        name: str,
        ref: str,
        at: XY,
        fields: list[Node],
        turn: int,
        flip: bool = False,
        unit: int = 1,
        bought: bool = True,
    ) -> None:
        self._symbols.add(name)
        path = ["path", f"/{_uuid(self._project)}", ["reference", ref], ["unit", unit]]
        self._items.append(
            [
                "symbol",
                ["lib_id", name],
                _at(at, turn),
                *([["mirror", Word("x")]] if flip else []),
                ["unit", unit],
                ["in_bom", _YES if bought else _NO],
                ["on_board", _YES],
                ["uuid", _uuid(f"{ref} {unit}")],
                *fields,
                ["instances", ["project", self._project, path]],
            ]
        )

    def _pin(self, name: str) -> XY:
        ref, pin = name.split(".")
        return self._pins[ref, packages.pad(ref, pin)][0]

    def _add(self, *node: str | Node) -> None:
        self._items.append([*node, ["uuid", _uuid(write([*node]))]])


@cache
def _library_symbol(name: str) -> Node:
    """A schematic holds its own copy of each symbol, with anything inherited filled in."""
    library, own_name = name.split(":")
    text = (SYMBOLS / f"{library}.kicad_sym").read_text(encoding="utf-8")
    (found,) = re.findall(rf'^\t\(symbol "{re.escape(own_name)}"\n.*?^\t\)', text, re.S | re.M)
    symbol = parse(found)
    for _, parent in children(symbol, "extends"):
        inherited = [
            ["symbol", item[1].replace(parent, own_name), *item[2:]]
            if item[0] == "symbol"
            else item
            for item in _library_symbol(f"{library}:{parent}")[2:]
            if item[0] != "property" or item[1] not in properties(symbol)
        ]
        symbol = [*symbol[:2], *children(symbol, "property"), *inherited]
    return ["symbol", name, *symbol[2:]]


def _placed(point: complex, turn: int, flip: bool) -> XY:
    turned = point * 1j ** (turn // 90)
    return round(turned.real, 3), round(turned.imag if flip else -turned.imag, 3)


def _moved(at: XY, by: XY) -> XY:
    return round(at[0] + by[0], 3), round(at[1] + by[1], 3)


def _split(wire: tuple[XY, XY], ends: set[XY]) -> list[tuple[XY, XY]]:
    """Cuts a wire wherever another one ends on it."""
    (left, top), (right, bottom) = sorted(wire)
    return [*pairwise(sorted((x, y) for x, y in ends if left <= x <= right and top <= y <= bottom))]


def _field(name: str, value: str, at: XY, turn: int = 0, hidden: bool = False) -> Node:
    effects = _effects(1.27) + ([["hide", _YES]] if hidden else [])
    return ["property", name, value, _at(at, turn % 180), effects]


def _effects(size: float, *justify: str) -> Node:
    justified = [["justify", *map(Word, justify)]] if justify else []
    return ["effects", ["font", ["size", size, size]], *justified]


def _at(at: XY, angle: int = 0) -> Node:
    return ["at", at[0] * _STEP, at[1] * _STEP, angle]


def _uuid(name: str) -> str:
    return str(uuid5(NAMESPACE_OID, name))
