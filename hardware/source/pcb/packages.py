"""The KiCad symbol and footprint of each kind of part, and which pad does which job."""

from typing import NamedTuple

from hardware.source.circuits import BOARD
from hardware.source.netlist import Part


class Package(NamedTuple):
    symbol: str
    footprint: str
    pads: str = ""  # the netlist's pin names, from pad 1 up, unless the netlist numbers them


MOUNTING_HOLE = "MountingHole:MountingHole_4.3mm_M4"
_TO_92 = "Package_TO_SOT_THT:TO-92_Inline_Wide"
_DO_35 = "Diode_THT:D_DO-35_SOD27_P7.62mm_Horizontal"
_LAMP = Package("Device:LED", "LED_THT:LED_D3.0mm", "K A")

# By catalogue item, or by its first word. The catalogue says where each pin order was checked.
PACKAGES = {
    "pico": Package("MCU_Module:RaspberryPi_Pico", "Module:RaspberryPi_Pico_Common_THT"),
    "shifter": Package("74xx:74AHCT125", "Package_DIP:DIP-14_W7.62mm_Socket"),
    "supervisor": Package("Power_Supervisor:MCP130-xxxDxTO", _TO_92, "RST VDD VSS"),
    "clock": Package(
        "Connector_Generic:Conn_01x08",
        "Connector_PinSocket_2.54mm:PinSocket_1x08_P2.54mm_Vertical",
        "VIN GND SCL SDA",
    ),
    "reference": Package("Reference_Voltage:TL431LP", _TO_92, "REF A K"),
    "mosfet": Package("Transistor_FET:Q_PMOS_GDS", "Package_TO_SOT_THT:TO-220-3_Vertical", "G D S"),
    "transistor": Package("Transistor_BJT:2N3906", _TO_92, "E B C"),
    "schottky": Package("Diode:1N5817", "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal", "K A"),
    "signal": Package("Diode:1N4148", _DO_35, "K A"),
    "clamp": Package("Diode:BAT85", _DO_35, "K A"),
    "surge": Package("Device:D_TVS", "Diode_THT:D_DO-15_P12.70mm_Horizontal"),
    "red": _LAMP,
    "green": _LAMP,
    "resistor": Package(
        "Device:R", "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"
    ),
    "capacitor": Package("Device:C", "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm"),
    "capacitor 470 nF": Package(
        "Device:C", "Capacitor_THT:C_Rect_L7.2mm_W3.5mm_P5.00mm_FKS2_FKP2_MKS2_MKP2"
    ),
    "capacitor 1000 µF": Package("Device:C_Polarized", "Capacitor_THT:CP_Radial_D12.5mm_P5.00mm"),
    "fuse": Package("Device:Fuse", "Fuse:Fuseholder_Blade_Mini_Keystone_3568"),
    "inlet": Package(
        "Connector:Barrel_Jack_MountingPin",
        "Connector_BarrelJack:BarrelJack_CUI_PJ-063AH_Horizontal",
    ),
    "panel": Package(
        "Connector_Generic:Conn_01x03", "Connector_JST:JST_VH_B3P-VH-FB-B_1x03_P3.96mm_Vertical"
    ),
    "control": Package(
        "Connector_Generic:Conn_01x04", "Connector_JST:JST_XH_B4B-XH-A_1x04_P2.50mm_Vertical"
    ),
    "test": Package("Connector:TestPoint", "TestPoint:TestPoint_THTPad_D2.0mm_Drill1.0mm"),
}


def package(part: Part) -> Package:
    return PACKAGES.get(part.item) or PACKAGES[part.item.split()[0]]


def pad(ref: str, pin: str) -> str:
    """The number of the pad for one of the netlist's pins."""
    names = package(BOARD[ref]).pads.split()
    return str(names.index(pin) + 1) if names else pin


def nets_by_pad() -> dict[tuple[str, str], str]:
    return {(ref, pad(ref, pin)): net for ref in BOARD for pin, net in BOARD[ref].nets.items()}
