"""The one netlist of each build. Every electrical drawing and list is checked against it."""

from hardware.source import pico
from hardware.source.netlist import Circuit, Part
from oracle.settings import PANELS, PINS

PANEL_NUMBERS = range(1, len(PANELS) + 1)
# The 74AHCT125's pins for each panel's gate: enable, input, output.
GATES = {1: ("1", "2", "3"), 2: ("4", "5", "6"), 3: ("10", "9", "8"), 4: ("13", "12", "11")}
# Signal: its socket, switch, pull-up, series resistor and capacitor.
SWITCHES = {
    "LEFT": ("J3", "SW1", "R9", "R12", "C4"),
    "RIGHT": ("J4", "SW2", "R10", "R13", "C5"),
    "SERVICE": ("J6", "SW3", "R11", "R14", "C6"),
}
INLET_FUSE_A, PANEL_FUSE_A, BOARD_FUSE_A, SUPPLY_A = 5, 2, 1, 6


def _numbered(item: str, value: str, *nets: str) -> Part:
    """Pins count from 1, and "" skips one. Pin 1 is an anode, or a capacitor's plus."""
    return Part(item, value, {str(pin): net for pin, net in enumerate(nets, start=1) if net})


def _resistor(value: str, *nets: str) -> Part:
    return _numbered(f"resistor {value}", value, *nets)


def _capacitor(value: str, net: str) -> Part:
    return _numbered(f"capacitor {value}", value, net, "GND")


def _fuse(amps: int, *nets: str) -> Part:
    return _numbered(f"fuse {amps} A", f"{amps} A", *nets)


def _socket(name: str, *nets: str) -> Part:
    return _numbered(f"socket {len(nets)}", name, *nets)


def _pico(signals: list[str], **others: str) -> Part:
    nets = {pico.number(name): name for name in signals}
    nets |= {pico.number(name): net for name, net in others.items()}
    nets |= dict.fromkeys(pico.GROUNDS, "GND")
    return Part("pico", "Raspberry Pi Pico H", {str(pin): nets[pin] for pin in sorted(nets)})


def _panels(supplies: dict[int, str], shifters_supply: str) -> Circuit:
    """The level shifter, and each panel that has a supply. Spare inputs must not float."""
    circuit = {"C2": _capacitor("100 nF", shifters_supply)}
    shifter = {"14": shifters_supply, "7": "GND"}
    for n, (enable, gate_in, gate_out) in GATES.items():
        shifter |= {enable: "GND", gate_in: "GND"}
        if n in supplies:
            shifter |= {gate_in: f"PANEL_{n}", gate_out: f"DATA_{n}"}
            circuit[f"R{n}"] = _resistor("10 kΩ", f"PANEL_{n}", "GND")
            circuit[f"R{n + 4}"] = _resistor("330 Ω", f"DATA_{n}", f"DIN_{n}")
            nets = {"DIN": f"DIN_{n}", "5V": supplies[n], "GND": "GND"}
            circuit[f"LED{n}"] = Part("panel", f"Panel {n}", nets)
    return circuit | {"U2": Part("shifter", "74AHCT125", shifter)}


def _power() -> Circuit:
    """The panels' amps go through a fuse block, and never through the prototyping board."""
    ways = {str(n): f"5V_{n}" for n in PANEL_NUMBERS} | {"5": "5V_BOARD"}
    return {
        "PS1": Part("supply", f"5 V {SUPPLY_A} A", {"+": "5V_IN", "-": "GND"}),
        "X1": Part("inlet", "Inlet", {"+": "5V_IN", "-": "GND"}),
        "F1": _fuse(INLET_FUSE_A, "5V_IN", "5V"),
        "X2": Part("fuse block", "Fuse block", {"+": "5V", **ways, "-": "GND"}),
        "C1": _capacitor("1000 µF", "5V"),
        **{f"F{n + 1}": _fuse(PANEL_FUSE_A, "5V", f"5V_{n}") for n in PANEL_NUMBERS},
        "F6": _fuse(BOARD_FUSE_A, "5V", "5V_BOARD"),
        "D1": _numbered("diode", "1N5817", "5V_BOARD", "VSYS"),
    }


def _controls() -> Circuit:
    circuit = {
        "SW1": _numbered("arcade button", "Left", "LEFT_SW", "GND"),
        "SW2": _numbered("arcade button", "Right", "RIGHT_SW", "GND"),
        "SW3": _numbered("service button", "Service", "SERVICE_SW", "GND"),
        "DS1": _numbered("button lamp", "Left lamp", "5V_BOARD", "GND"),
        "DS2": _numbered("button lamp", "Right lamp", "5V_BOARD", "GND"),
        "D2": _numbered("peek lamp", "Peek left", "PEEK_LEFT_A", "GND"),
        "D3": _numbered("peek lamp", "Peek right", "PEEK_RIGHT_A", "GND"),
        "BZ1": _numbered("piezo", "Piezo", "PIEZO_A", "GND"),
        "R15": _resistor("330 Ω", "PEEK_LEFT", "PEEK_LEFT_A"),
        "R16": _resistor("330 Ω", "PEEK_RIGHT", "PEEK_RIGHT_A"),
        "R17": _resistor("330 Ω", "PIEZO", "PIEZO_A"),
    }
    for signal, (_, _, pull_up, series, capacitor) in SWITCHES.items():
        # Pulled up on the switch's side of the series resistor, so that pressed reads a true 0 V.
        circuit[pull_up] = _resistor("4.7 kΩ", "3V3", f"{signal}_SW")
        circuit[series] = _resistor("1 kΩ", f"{signal}_SW", signal)
        circuit[capacitor] = _capacitor("10 nF", signal)
    return circuit


# Each has its own number of ways, so that a plug in the wrong socket looks wrong.
_SOCKETS = {
    "J1": _socket("Power", "5V_BOARD", "GND"),
    "J2": _socket("Panels", *(f"DATA_{n}" for n in PANEL_NUMBERS), ""),
    "J3": _socket("Left", "LEFT_SW", "GND", "5V_BOARD", "GND"),
    "J4": _socket("Right", "RIGHT_SW", "GND", "5V_BOARD", "GND"),
    "J5": _socket("Peek", "PEEK_LEFT_A", "GND", "", "", "PEEK_RIGHT_A", "GND"),
    "J6": _socket("Service", "SERVICE_SW", "GND", "PIEZO_A"),
}

TABLE: Circuit = {
    "U1": _pico([*(key.removeprefix("PIN_") for key in PINS), "RUN", "3V3", "VSYS"]),
    **_panels({n: f"5V_{n}" for n in PANEL_NUMBERS}, "5V_BOARD"),
    "U3": _numbered("supervisor", "MCP130-300", "RUN", "3V3", "GND"),
    "C3": _capacitor("100 nF", "3V3"),
    "U4": Part("clock", "DS3231 module", {"VIN": "3V3", "GND": "GND", "SCL": "SCL", "SDA": "SDA"}),
    **_power(),
    **_controls(),
    **_SOCKETS,
}

DESK: Circuit = {
    "U1": _pico(["PANEL_1", "LEFT", "RIGHT"], VBUS="5V"),
    **_panels({1: "5V"}, "5V"),
    "SW1": _numbered("push button", "Left", "LEFT", "GND"),
    "SW2": _numbered("push button", "Right", "RIGHT", "GND"),
}

CIRCUITS = {"desk": DESK, "table": TABLE}
