"""The desk build's schematic."""

from hardware.source import circuits, pico
from hardware.source.circuits import GATES
from hardware.source.sheet import DOWN, Sheet
from hardware.source.svg import XY


def desk_schematic() -> str:
    sheet = Sheet(circuits.DESK)
    sheet.text("The desk build", (0, 2.6), size=24)
    sheet.text("Blue names that match are joined. The Pico's USB socket supplies 5V.", (0, 1.4))
    _pico(sheet, (3.5, -1))
    for ref, y in (("SW1", -7.5), ("SW2", -10.5)):
        sheet.pen(3.5, y).tag(sheet.circuit[ref].nets["1"]).part(ref, 4).ground()
    _panel(sheet, 1, (15.5, -1.7))
    _shifters_supply(sheet, (17, -7.5))
    return sheet.svg()


def _pico(sheet: Sheet, at: XY) -> None:
    nets = sheet.circuit["U1"].nets
    names = {pin: pico.NAMES[int(pin)] for pin in nets}
    signals = {pin: name for pin, name in names.items() if name.startswith("GP")}
    others = {pin: name for pin, name in reversed(names.items()) if pin not in signals}
    for pin, pen in sheet.chip("U1", at, 4.2, signals, others).items():
        pen.tag(nets[pin])


def _panel(sheet: Sheet, n: int, at: XY) -> None:
    pen = sheet.pen(*at).tag(f"PANEL_{n}").wire(0.8)
    pen.branch(DOWN).part(f"R{n}", 2).ground()
    pen.wire(2).gate("U2", *GATES[n])
    x, y = pen.part(f"R{n + 4}").wire(0.8).at
    ref = f"LED{n}"
    pins = sheet.chip(ref, (x + 0.8, y + 0.7), 2.6, {"DIN": "DIN", "5V": "5V", "GND": "GND"}, {})
    pins["5V"].tag(sheet.circuit[ref].nets["5V"])
    pins["GND"].ground()


def _shifters_supply(sheet: Sheet, at: XY) -> None:
    """Its power pins, and the enables and inputs of any gates that no panel uses."""
    nets = sheet.circuit["U2"].nets
    spare: dict[str, str] = {}
    for n, (enable, gate_in, gate_out) in GATES.items():
        if gate_out not in nets:
            spare |= {enable: f"{n}OE", gate_in: f"{n}A"}
    for pin, pen in sheet.chip("U2", at, 3.4, {"14": "VCC", "7": "GND"}, spare).items():
        pen.tag(nets[pin])
    sheet.pen(at[0] + 8, at[1], DOWN).tag(nets["14"]).part("C2", 2).ground()
