"""The Pico's 40 pins, and which of them the firmware uses."""

from oracle.settings import PINS

_IN_ORDER = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 EN GND VSYS VBUS
"""
NAMES = dict(enumerate(_IN_ORDER.split(), start=1))
GROUNDS = tuple(pin for pin, name in NAMES.items() if name == "GND")


def number(name: str) -> int:
    """The physical pin for a name such as RUN, or for a setting without its PIN_, such as LEFT."""
    wanted = PINS.get(f"PIN_{name}", name)
    return next(pin for pin, printed in NAMES.items() if printed == wanted)
