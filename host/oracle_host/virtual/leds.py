"""Reads the bytes sent to a panel as the picture and the current that they make."""

from functools import cache

from oracle.display.canvas import wiring
from oracle.display.palette import DARK_LED_MA, LEVELS_PER_MA
from oracle.settings import default


@cache
def _sources(panel_setting: str) -> list[int]:
    corner, path, order = panel_setting.split()
    return [3 * led + order.index(channel) for led in wiring(corner, path) for channel in "RGB"]


def picture(sent: bytes, panel_setting: str = default("PANEL_1")) -> bytes:
    """Red, green and blue for each LED, row by row, on a panel that is made as the setting says."""
    return bytes(map(sent.__getitem__, _sources(panel_setting)))


def milliamps(sent: bytes) -> float:
    return len(sent) // 3 * DARK_LED_MA + sum(sent) / LEVELS_PER_MA
