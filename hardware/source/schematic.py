"""The schematic of each build."""

from hardware.source import circuits, pico
from hardware.source.circuits import GATES, PANEL_NUMBERS, SWITCHES
from hardware.source.sheet import DOWN, RIGHT, UP, Sheet
from hardware.source.svg import XY

_HEADING = 17


def table_schematic() -> str:
    sheet = Sheet(circuits.TABLE)
    sheet.text("The museum table", (0, 3), size=24)
    key = "Blue names that match are joined. Orange rings are plugs and terminals."
    sheet.text(key, (0, 1.8))
    _power(sheet, 0)
    _controller(sheet, -12.3)
    _outputs(sheet, -29.6)
    sheet.text("Panels", (26, 0), size=_HEADING)
    for n in PANEL_NUMBERS:
        _panel(sheet, n, (28.5, 2.4 - 4.7 * n))
    _shifters_supply(sheet, (30, -21.4))
    _switches(sheet, (26, -25))
    return sheet.svg()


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


def _power(sheet: Sheet, y: float) -> None:
    sheet.text("Power", (0, y), size=_HEADING)
    supply = sheet.pen(0.6, y - 2)
    ground = supply.branch(DOWN).part("PS1", 8).branch(RIGHT)
    ground.wire(1.5).socket("X1.-").wire(2.4).socket("X2.-").wire(0.6).branch(DOWN).wire(
        0.3
    ).ground()
    ground.wire(7.8).socket("J1.2").tag("GND")
    sheet.text("+", (0.2, y - 5.1), "center")
    bus = supply.wire(1.5).socket("X1.+").part("F1").socket("X2.+").wire(0.6)
    bus.branch(DOWN).part("C1", 8)
    bus.wire(3.2)
    for way in range(1, 6):
        fuse = f"F{way + 1}"
        feed = bus.branch(RIGHT).part(fuse, 3).socket(f"X2.{way}")
        if way in PANEL_NUMBERS:
            bus = bus.branch(DOWN).wire(1.6)
        else:
            feed.socket("J1.1")
        feed.tag(sheet.circuit[fuse].nets["2"])


def _controller(sheet: Sheet, y: float) -> None:
    sheet.text("Controller", (0, y), size=_HEADING)
    _pico(sheet, (3.5, y - 1.8))
    sheet.text(
        "VBUS (pin 40) is left open,\nso USB may be plugged in at any time.", (0, y - 15.2), size=11
    )
    sheet.pen(16, y - 2).tag("5V_BOARD").part("D1", 3.6).tag("VSYS")
    _tagged_chip(sheet, "U3", (16.5, y - 4.6), {"1": "RST", "2": "VDD", "3": "VSS"})
    sheet.pen(21.5, y - 4.8, DOWN).tag("3V3").part("C3").ground()
    _tagged_chip(sheet, "U4", (16.5, y - 10.2), {pin: pin for pin in sheet.circuit["U4"].nets})


def _pico(sheet: Sheet, at: XY) -> None:
    nets = sheet.circuit["U1"].nets
    names = {pin: pico.NAMES[int(pin)] for pin in nets}
    signals = {pin: name for pin, name in names.items() if name.startswith("GP")}
    others = {pin: name for pin, name in reversed(names.items()) if pin not in signals}
    for pin, pen in sheet.chip("U1", at, 4.2, signals, others).items():
        pen.tag(nets[pin])


def _tagged_chip(sheet: Sheet, ref: str, at: XY, names: dict[str, str]) -> None:
    for pin, pen in sheet.chip(ref, at, 2.6, names, {}).items():
        pen.tag(sheet.circuit[ref].nets[pin])


def _panel(sheet: Sheet, n: int, at: XY) -> None:
    pen = sheet.pen(*at).tag(f"PANEL_{n}").wire(0.8)
    pen.branch(DOWN).part(f"R{n}", 2).ground()
    pen.wire(2).gate("U2", *GATES[n])
    if "J2" in sheet.circuit:
        pen.socket(f"J2.{n}")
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


def _switches(sheet: Sheet, at: XY) -> None:
    sheet.text("Switches", (at[0], at[1] - 0.6), size=_HEADING)
    for row, (signal, (socket, switch, pull_up, series, capacitor)) in enumerate(SWITCHES.items()):
        pen = sheet.pen(at[0] + 2.5, at[1] - 3.6 - 4.2 * row).tag(signal).wire(0.8)
        pen.branch(DOWN).part(capacitor, 1.8).ground()
        pen.wire(1.2).part(series, 3, backwards=True).wire(0.4)
        pen.branch(UP).part(pull_up, 2.2, backwards=True).tag("3V3")
        pen.wire(1.6).socket(f"{socket}.1").part(switch).socket(f"{socket}.2").ground()


def _outputs(sheet: Sheet, y: float) -> None:
    sheet.text("Lamps and sound", (0, y), size=_HEADING)
    rows = (
        ("PEEK_LEFT", "R15", "J5.1", "D2", "J5.2"),
        ("PEEK_RIGHT", "R16", "J5.5", "D3", "J5.6"),
        ("PIEZO", "R17", "J6.3", "BZ1", "J6.2"),
        ("5V_BOARD", "", "J3.3", "DS1", "J3.4"),
        ("5V_BOARD", "", "J4.3", "DS2", "J4.4"),
    )
    for row, (net, resistor, out, load, back) in enumerate(rows):
        pen = sheet.pen(3.5, y - 2.2 - 2.3 * row).tag(net)
        pen = pen.part(resistor, 3) if resistor else pen.wire(3)
        pen.socket(out).part(load, 3).socket(back).ground()
