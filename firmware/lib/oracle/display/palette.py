"""The colours, scaled so that even the fullest picture stays within the current caps."""

from __future__ import annotations

from oracle.display.layout import PANEL_LEDS

OFF = 0
FAINT = 1
GRAIN = 2
BRIGHT = 3
AMBER = 4
SOFT_AMBER = 5
TRAIL = 6
BLUE = 7
SOFT_BLUE = 8
TEST_RED = 9
TEST_GREEN = 10
TEST_BLUE = 11

# Red, green and blue, in per cent of the display's full brightness.
_SHADES = (
    (0, 0, 0),
    (7, 7, 7),
    (19, 19, 19),
    (55, 55, 55),
    (100, 38, 0),
    (50, 19, 0),
    (13, 5, 0),
    (0, 36, 100),
    (0, 18, 50),
    (100, 0, 0),
    (0, 100, 0),
    (0, 0, 100),
)

TABLE_CAP_MA = 3500
PANEL_CAP_MA = 1500
DESK_CAP_MA = 450
PICO_MA = 50
DARK_LED_MA = 1
LEVELS_PER_MA = 16  # a lit LED adds (red + green + blue) / 16 mA
_DIMMEST = 6  # below this a bright grain would look like any other

# The most that each panel can have lit at once, as (colour, LEDs). One band at a time is bright.
_SCOREBOARD = ((AMBER, 8 * 13 + 2 * 32),)
_TABLE_AT_MOST = (
    ((GRAIN, 3 * 52), (BRIGHT, 52 + 4), (AMBER, 20)),
    ((GRAIN, 2 * 52), (AMBER, 56)),
    _SCOREBOARD,
    _SCOREBOARD,
)
_DESK_AT_MOST = (((GRAIN, 5 * 26), (BRIGHT, 26 + 2), (AMBER, 60)),)


def full_level(desk: bool) -> int:
    """The highest channel value, of 255, that the caps allow."""
    panels = _DESK_AT_MOST if desk else _TABLE_AT_MOST
    loads = [sum(sum(_SHADES[colour]) * leds for colour, leds in panel) for panel in panels]
    dark_ma = PANEL_LEDS * DARK_LED_MA
    spare_ma = (DESK_CAP_MA if desk else TABLE_CAP_MA) - PICO_MA - dark_ma * len(panels)
    in_all = spare_ma * LEVELS_PER_MA * 100 // sum(loads)
    in_one = (PANEL_CAP_MA - dark_ma) * LEVELS_PER_MA * 100 // max(loads)
    return min(in_all, in_one) - 1  # less one, for channels that are rounded up


def colours(desk: bool, brightness: int) -> tuple[int, ...]:
    """Each colour as 0xRRGGBB."""
    level = max(_DIMMEST, full_level(desk) * brightness // 100)
    packed = []
    for shade in _SHADES:
        # No channel is rounded down to nothing, which would turn dim amber red.
        red, green, blue = (max(1, (part * level + 50) // 100) if part else 0 for part in shade)
        if green and not blue:
            red = max(red, 2 * green)
        packed.append(red << 16 | green << 8 | blue)
    return tuple(packed)
