"""A schemdraw sheet that remembers what its lines touch, and checks that against the netlist."""

from collections import Counter
from typing import Self

import schemdraw
from schemdraw import elements
from schemdraw.types import Halign

from hardware.source.netlist import Circuit, DesignError, Joint, check
from hardware.source.svg import XY

LEFT, RIGHT, DOWN = (-1, 0), (1, 0), (0, -1)
_SYMBOLS: dict[str, type[elements.Element2Term]] = {
    "resistor": elements.ResistorIEC,
    "capacitor": elements.Capacitor,
    "push button": elements.Button,
}
_NET_COLOUR = "#1d5bb5"
_PIN_STUB = 0.8
_TEXT_DROP = 0.14  # schemdraw centres text a little high


class Sheet:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.drawing = schemdraw.Drawing(canvas="svg", show=False)
        self.drawing.config(fontsize=12, font="Helvetica, Arial, sans-serif", lw=1.4, margin=0.8)
        self.drawing.config(bgcolor="white")
        self.joints: list[Joint] = []
        self.ends: Counter[XY] = Counter()  # how many conductors meet at each point

    def pen(self, x: float, y: float, heading: XY = RIGHT) -> "Pen":
        return Pen(self, (x, y), heading)

    def text(
        self, words: str, at: XY, align: Halign = "left", size: float = 12, colour: str = "black"
    ) -> None:
        label = elements.Label().at((at[0], at[1] - _TEXT_DROP)).theta(0)
        label.label(words, "center", 0, align, "center", fontsize=size, color=colour)
        self.drawing.add(label)

    def line(self, start: XY, end: XY) -> None:
        self.drawing.add(elements.Line().endpoints(start, end))

    def chip(
        self, ref: str, at: XY, width: float, left: dict[str, str], right: dict[str, str]
    ) -> dict[str, "Pen"]:
        """A box below and right of `at`, with a name for each pin. Returns a pen at each pin."""
        x, top = at
        bottom = top - max(len(left), len(right)) - 0.4
        corners = [(x, top), (x + width, top), (x + width, bottom), (x, bottom)]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            self.line(start, end)
        self.text(f"{ref}: {self.circuit[ref].value}", (x + width / 2, top + 0.4), "center")
        pens = {}
        for pins, edge, heading in ((left, x, LEFT), (right, x + width, RIGHT)):
            for row, (pin, name) in enumerate(pins.items()):
                y, outwards = top - 0.7 - row, heading[0]
                self.text(name, (edge - 0.2 * outwards, y), "left" if outwards < 0 else "right", 11)
                if pin != name:
                    self.text(pin, (edge + 0.4 * outwards, y + 0.3), "center", 10)
                pens[pin] = self.pen(edge, y, heading).join(f"{ref}.{pin}").wire(_PIN_STUB)
        return pens

    def svg(self) -> str:
        check(self.circuit, self.joints, "the schematic")
        for point, count in self.ends.items():
            if count == 1:
                raise DesignError(f"a wire of the schematic ends nowhere, at {point}")
            if count > 2:
                self.drawing.add(elements.Dot(radius=0.09).at(point))
        return self.drawing.get_imagedata("svg").decode() + "\n"


class Pen:
    """Draws one thing after another along a line."""

    def __init__(self, sheet: Sheet, at: XY, heading: XY) -> None:
        self._sheet, self._heading = sheet, heading
        self.at = (round(at[0], 3), round(at[1], 3))

    def branch(self, heading: XY) -> "Pen":
        return Pen(self._sheet, self.at, heading)

    def join(self, node: str | tuple[str]) -> Self:
        self._sheet.joints.append((self.at, node))
        self._sheet.ends[self.at] += 1
        return self

    def wire(self, length: float = 1) -> Self:
        start, self.at = self.at, self._ahead(length)
        self._sheet.line(start, self.at)
        self._sheet.joints.append((start, self.at))
        self._sheet.ends.update((start, self.at))
        return self

    def part(self, ref: str, length: float = 2.4) -> Self:
        """A two-legged part, entered by its first pin."""
        part, (x, y) = self._sheet.circuit[ref], self._ahead(length / 2)
        first, second = part.nets
        start, self.at = self.join(f"{ref}.{first}").at, self._ahead(length)
        self.join(f"{ref}.{second}")
        symbol = _SYMBOLS.get(part.item) or _SYMBOLS[part.item.split()[0]]
        self._sheet.drawing.add(symbol().endpoints(start, self.at))
        if self._heading in (LEFT, RIGHT):
            above = 0.65 if part.item.startswith("resistor") else 0.85
            self._sheet.text(f"{ref}: {part.value}", (x, y + above), "center")
        else:
            self._sheet.text(f"{ref}\n{part.value}", (x + 0.65, y))
        return self

    def gate(self, ref: str, enable: str, gate_in: str, gate_out: str) -> Self:
        """One buffer, left to right, with its active-low enable grounded."""
        sheet = self._sheet
        x, y = self.wire(0.8).join(f"{ref}.{gate_in}").at
        corners = [(x, y + 0.7), (x + 1.4, y), (x, y - 0.7)]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            sheet.line(start, end)
        sheet.drawing.add(elements.Dot(radius=0.11, open=True).at((x + 0.7, y - 0.47)))
        sheet.pen(x + 0.7, y - 0.58, DOWN).join(f"{ref}.{enable}").wire(0.5).ground()
        sheet.text(ref, (x + 0.9, y + 0.8), "center")
        for pin, dx, dy in ((gate_in, -0.35, 0.27), (gate_out, 1.7, 0.27), (enable, 1.1, -0.85)):
            sheet.text(pin, (x + dx, y + dy), "center", 10)
        self.at = self._ahead(1.4)
        return self.join(f"{ref}.{gate_out}").wire(0.8)

    def tag(self, net: str) -> Self:
        """Names the end of a line. Ends with the same name are joined."""
        back = self._sheet.ends[self.at] == 0
        x, y = self._ahead(-1 if back else 1)
        outwards = x - self.at[0]
        at = (self.at[0] + 0.15 * outwards, self.at[1] + 0.3 * (y - self.at[1]))
        align: Halign = "center" if not outwards else "left" if outwards > 0 else "right"
        self._sheet.text(net, at, align, 12, _NET_COLOUR)
        return self.join((net,))

    def ground(self) -> None:
        self._sheet.drawing.add(elements.Ground().at(self.at).theta(0))
        self.join(("GND",))

    def _ahead(self, length: float) -> XY:
        (x, y), (dx, dy) = self.at, self._heading
        return round(x + dx * length, 3), round(y + dy * length, 3)
