"""The KiCad symbol and footprint of each kind of part, and which pad does which job."""

from typing import NamedTuple

from hardware.source.circuits import BOARD
from hardware.source.netlist import Part


class Package(NamedTuple):
    symbol: str
    footprint: str
    checked: str  # where its pin order was checked
    pads: str = ""  # the netlist's pin names, from pad 1 up, unless the netlist numbers them


MOUNTING_HOLE = "MountingHole:MountingHole_4.3mm_M4"
_EITHER_WAY = "Fits either way round"
_SYMBOL = "KiCad's symbol for this part"
_OURS = "The order is ours; KiCad's footprint marks pin 1"
_TO_92 = "Package_TO_SOT_THT:TO-92_Inline_Wide"
_LAMP = Package("Device:LED", "LED_THT:LED_D3.0mm", "KiCad's symbol for an LED", "K A")

# By catalogue item, or by its first word.
PACKAGES = {
    "pico": Package("MCU_Module:RaspberryPi_Pico", "Module:RaspberryPi_Pico_Common_THT", _SYMBOL),
    "shifter": Package("74xx:74AHCT125", "Package_DIP:DIP-14_W7.62mm_Socket", _SYMBOL),
    "supervisor": Package("Power_Supervisor:MCP130-xxxDxTO", _TO_92, _SYMBOL, "RST VDD VSS"),
    "clock": Package(
        "Connector_Generic:Conn_01x08",
        "Connector_PinSocket_2.54mm:PinSocket_1x08_P2.54mm_Vertical",
        "Adafruit's own board file for the DS3231 breakout",
        "VIN GND SCL SDA",
    ),
    "reference": Package("Reference_Voltage:TL431LP", _TO_92, _SYMBOL, "REF A K"),
    "mosfet": Package(
        "Transistor_FET:Q_PMOS_GDS",
        "Package_TO_SOT_THT:TO-220-3_Vertical",
        "Vishay's data sheet 68633",
        "G D S",
    ),
    "transistor": Package("Transistor_BJT:2N3906", _TO_92, _SYMBOL, "E B C"),
    "schottky": Package(
        "Diode:1N5817", "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal", _SYMBOL, "K A"
    ),
    "signal": Package("Diode:1N4148", "Diode_THT:D_DO-35_SOD27_P7.62mm_Horizontal", _SYMBOL, "K A"),
    "surge": Package("Device:D_TVS", "Diode_THT:D_DO-15_P12.70mm_Horizontal", _EITHER_WAY),
    "red": _LAMP,
    "green": _LAMP,
    "resistor": Package(
        "Device:R", "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal", _EITHER_WAY
    ),
    "capacitor": Package("Device:C", "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm", _EITHER_WAY),
    "capacitor 470 nF": Package(
        "Device:C", "Capacitor_THT:C_Rect_L7.2mm_W3.5mm_P5.00mm_FKS2_FKP2_MKS2_MKP2", _EITHER_WAY
    ),
    "capacitor 1000 µF": Package(
        "Device:C_Polarized",
        "Capacitor_THT:CP_Radial_D10.0mm_P5.00mm",
        "KiCad's footprint marks pad 1 as plus",
    ),
    "fuse": Package("Device:Fuse", "Fuse:Fuseholder_Blade_Mini_Keystone_3568", _EITHER_WAY),
    "inlet": Package(
        "Connector_Generic:Conn_01x02",
        "Connector_Molex:Molex_Mini-Fit_Jr_5566-02A_2x01_P4.20mm_Vertical",
        _OURS,
    ),
    "panel": Package(
        "Connector_Generic:Conn_01x03",
        "Connector_JST:JST_VH_B3P-VH-FB-B_1x03_P3.96mm_Vertical",
        _OURS,
    ),
    "control": Package(
        "Connector_Generic:Conn_01x04",
        "Connector_JST:JST_XH_B4B-XH-A_1x04_P2.50mm_Vertical",
        _OURS,
    ),
    "test": Package(
        "Connector:TestPoint", "TestPoint:TestPoint_THTPad_D2.0mm_Drill1.0mm", "Has one pad"
    ),
}


def package(part: Part) -> Package:
    return PACKAGES.get(part.item) or PACKAGES[part.item.split()[0]]


def pad(ref: str, pin: str) -> str:
    """The number of the pad for one of the netlist's pins."""
    return pin if pin.isdigit() else str(package(BOARD[ref]).pads.split().index(pin) + 1)


def nets_by_pad() -> dict[tuple[str, str], str]:
    return {(ref, pad(ref, pin)): net for ref in BOARD for pin, net in BOARD[ref].nets.items()}
