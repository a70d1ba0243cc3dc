"""The one netlist of each build. Every electrical drawing and list is checked against it.

A pin that can be fitted the wrong way round is named for its job, such as A and K on a diode.
"""

from hardware.source import pico
from hardware.source.netlist import Circuit, Part
from oracle.settings import PANELS, PINS

PANEL_NUMBERS = range(1, len(PANELS) + 1)
# The 74AHCT125's pins for each panel's gate: enable, input, output.
GATES = {1: ("1", "2", "3"), 2: ("4", "5", "6"), 3: ("10", "9", "8"), 4: ("13", "12", "11")}
# Signal: its pull-up, series resistor and capacitor.
SWITCHES = {
    "LEFT": ("R9", "R12", "C4"),
    "RIGHT": ("R10", "R13", "C5"),
    "SERVICE": ("R11", "R14", "C6"),
}
INLET_FUSE_A, BRANCH_FUSE_A, SUPPLY_A = 5, 2, 6


def _numbered(item: str, value: str, *nets: str) -> Part:
    """Pins count from 1, and "" skips one."""
    return Part(item, value, {str(pin): net for pin, net in enumerate(nets, start=1) if net})


def _named(item: str, value: str, **nets: str) -> Part:
    return Part(item, value, nets)


def _resistor(value: str, *nets: str) -> Part:
    return _numbered(f"resistor {value}", value, *nets)


def _capacitor(value: str, net: str, other: str = "GND") -> Part:
    """Pin 1 is the plus of an electrolytic."""
    return _numbered(f"capacitor {value}", value, net, other)


def _fuse(amps: int, *nets: str) -> Part:
    return _numbered(f"fuse {amps} A", f"{amps} A", *nets)


def _pico(signals: list[str], grounds: tuple[int, ...], **others: str) -> Part:
    nets = {pico.number(name): name for name in signals}
    nets |= {pico.number(name): net for name, net in others.items()}
    nets |= dict.fromkeys(grounds, "GND")
    return Part("pico", "Raspberry Pi Pico H", {str(pin): nets[pin] for pin in sorted(nets)})


def _panel(n: int, supply: str) -> Part:
    return Part("panel", f"Panel {n}", {"5V": supply, "DIN": f"DIN_{n}", "GND": "GND"})


def _level_shifter(panels: range, supply: str) -> Circuit:
    """The inputs of spare gates are grounded, because they must not float."""
    circuit = {"C2": _capacitor("100 nF", supply)}
    shifter = {"14": supply, "7": "GND"}
    for n, (enable, gate_in, gate_out) in GATES.items():
        shifter |= {enable: "GND", gate_in: "GND"}
        if n in panels:
            shifter |= {gate_in: f"PANEL_{n}", gate_out: f"DATA_{n}"}
            circuit[f"R{n}"] = _resistor("4.7 kΩ", f"PANEL_{n}", "GND")
            circuit[f"R{n + 4}"] = _resistor("330 Ω", f"DATA_{n}", f"DIN_{n}")
    return circuit | {"U2": Part("shifter", "74AHCT125", shifter)}


# Q1 blocks a reversed supply, and Q2 one that is too high. Both start off, and R22 turns them on
# slowly through C7. Above the trip voltage U5 turns on Q3, which holds them off.
PROTECTION: Circuit = {
    "F1": _fuse(INLET_FUSE_A, "INLET", "FUSED"),
    "D4": _numbered("surge diode", "P6KE30CA", "FUSED", "GND"),
    "Q1": _named("mosfet", "SUP53P06-20", G="GATE", D="FUSED", S="SOURCE"),
    "Q2": _named("mosfet", "SUP53P06-20", G="GATE", D="5V", S="SOURCE"),
    "C7": _capacitor("470 nF", "SOURCE", "GATE"),
    "R22": _resistor("100 kΩ", "GATE", "GND"),
    # It senses ahead of Q1. Behind it, turning the gates off would undo the trip.
    "R18": _resistor("5.76 kΩ", "FUSED", "SENSE"),
    "R19": _resistor("4.99 kΩ", "SENSE", "GND"),
    "C8": _capacitor("1 nF", "SENSE"),
    "D9": _named("clamp diode", "BAT85", A="GND", K="SENSE"),  # spares U5 a reversed supply
    "U5": _named("reference", "TL431B", REF="SENSE", A="GND", K="TRIP"),
    # Low enough that U5's own idle current, up to 1 mA, cannot turn on Q3.
    "R20": _resistor("470 Ω", "SOURCE", "BASE"),
    "R21": _resistor("1 kΩ", "BASE", "TRIP"),
    "Q3": _named("transistor", "2N3906", E="SOURCE", B="BASE", C="GATE"),
    "C1": _capacitor("1000 µF", "5V"),
    "R23": _resistor("4.7 kΩ", "SOURCE", "HIGH_A"),
    "D5": _named("red lamp", "TOO HIGH", A="HIGH_A", K="TRIP"),
    "R24": _resistor("4.7 kΩ", "REV_A", "GND"),
    "D6": _named("red lamp", "REVERSED", A="REV_A", K="REV_K"),
    "D7": _named("signal diode", "1N4148", A="REV_K", K="FUSED"),
    "R25": _resistor("1 kΩ", "5V", "OK_A"),
    "D8": _named("green lamp", "POWER OK", A="OK_A", K="GND"),
}


def _controls() -> Circuit:
    circuit = {
        "R15": _resistor("330 Ω", "PEEK_LEFT", "PEEK_LEFT_A"),
        "R16": _resistor("330 Ω", "PEEK_RIGHT", "PEEK_RIGHT_A"),
        "R17": _resistor("330 Ω", "PIEZO", "PIEZO_A"),
    }
    for signal, (pull_up, series, capacitor) in SWITCHES.items():
        # Pulled up on the switch's side of the series resistor, so that pressed reads a true 0 V.
        circuit[pull_up] = _resistor("4.7 kΩ", "3V3", f"{signal}_SW")
        circuit[series] = _resistor("1 kΩ", f"{signal}_SW", signal)
        circuit[capacitor] = _capacitor("10 nF", signal)
    return circuit


# Three families that do not fit one another. Within a family any plug is safe in any socket:
# on the controls' sockets only pin 3 has power, and only a button's lamp is wired to pin 3.
SOCKETS: Circuit = {
    "J1": Part("inlet socket", "POWER IN", {"1": "INLET", "2": "GND", "MP": "GND"}),
    **{  # in the order of a panel's own plug, so that no wires cross
        f"J{n + 1}": _numbered("panel socket", f"PANEL {n}", f"5V_{n}", f"DIN_{n}", "GND")
        for n in PANEL_NUMBERS
    },
    "J6": _numbered("control socket", "LEFT", "LEFT_SW", "GND", "5V_BOARD", "GND"),
    "J7": _numbered("control socket", "RIGHT", "RIGHT_SW", "GND", "5V_BOARD", "GND"),
    "J8": _numbered("control socket", "PEEK", "PEEK_LEFT_A", "GND", "", "PEEK_RIGHT_A"),
    "J9": _numbered("control socket", "SERVICE", "SERVICE_SW", "GND", "", "PIEZO_A"),
}

BOARD: Circuit = {
    "U1": _pico([*(key.removeprefix("PIN_") for key in PINS), "RUN", "3V3", "VSYS"], pico.GROUNDS),
    **_level_shifter(PANEL_NUMBERS, "5V_BOARD"),
    "U3": _named("supervisor", "MCP130-300", RST="RUN", VDD="3V3", VSS="GND"),
    "C3": _capacitor("100 nF", "3V3"),
    "U4": _named("clock", "DS3231 module", VIN="3V3", GND="GND", SCL="SCL", SDA="SDA"),
    **PROTECTION,
    **{f"F{n + 1}": _fuse(BRANCH_FUSE_A, "5V", f"5V_{n}") for n in PANEL_NUMBERS},
    "F6": _fuse(BRANCH_FUSE_A, "5V", "5V_BOARD"),
    "D1": _named("schottky diode", "1N5817", A="5V_BOARD", K="VSYS"),
    **_controls(),
    **SOCKETS,
    **{
        f"TP{n}": _numbered("test point", net, net)
        for n, net in enumerate(("GND", "FUSED", "5V", "3V3", "RUN"), start=1)
    },
}

CONSOLE: Circuit = {
    **BOARD,
    "PS1": Part("supply", f"5 V {SUPPLY_A} A", {"+": "INLET", "-": "GND"}),
    **{f"LED{n}": _panel(n, f"5V_{n}") for n in PANEL_NUMBERS},
    "SW1": _named("arcade button", "Left", NO="LEFT_SW", COM="GND", A="5V_BOARD", K="GND"),
    "SW2": _named("arcade button", "Right", NO="RIGHT_SW", COM="GND", A="5V_BOARD", K="GND"),
    "SW3": _named("service button", "Service", NO="SERVICE_SW", COM="GND"),
    "D2": _named("peek lamp", "Peek left", A="PEEK_LEFT_A", K="GND"),
    "D3": _named("peek lamp", "Peek right", A="PEEK_RIGHT_A", K="GND"),
    "BZ1": _numbered("piezo", "Piezo", "PIEZO_A", "GND"),
}

DESK: Circuit = {
    # The Pico joins all of its own grounds, so one on each side is enough.
    "U1": _pico(["PANEL_1", "LEFT", "RIGHT"], (3, 38), VBUS="5V"),
    **_level_shifter(range(1, 2), "5V"),
    "LED1": _panel(1, "5V"),
    "SW1": _numbered("push button", "Left", "LEFT", "GND"),
    "SW2": _numbered("push button", "Right", "RIGHT", "GND"),
}
