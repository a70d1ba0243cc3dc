"""Reads the bytes sent to a panel as the picture and the current that they make."""

from oracle.display.canvas import wiring
from oracle.display.palette import DARK_LED_MA, LEVELS_PER_MA
from oracle.settings import default

_sources: dict[str, list[int]] = {}  # MicroPython, which runs this too, has no functools.cache


def picture(sent: bytes, panel_setting: str = default("PANEL_1")) -> bytes:
    """Red, green and blue for each LED, row by row, on a panel that is made as the setting says."""
    if panel_setting not in _sources:
        corner, path, order = panel_setting.split()
        leds = wiring(corner, path)
        _sources[panel_setting] = [3 * led + order.index(part) for led in leds for part in "RGB"]
    return bytes([sent[at] for at in _sources[panel_setting]])


def milliamps(sent: bytes) -> float:
    return len(sent) // 3 * DARK_LED_MA + sum(sent) / LEVELS_PER_MA
