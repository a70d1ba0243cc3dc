"""The colours, and the current that the LEDs may draw. The canvas holds each frame to it."""

from __future__ import annotations

from oracle.display.layout import PANEL_LEDS

OFF = 0
FAINT = 1
GRAIN = 2
WHITE = 3
AMBER = 4
SOFT_AMBER = 5
TRAIL = 6
BLUE = 7
SOFT_BLUE = 8
TEST_RED = 9
TEST_GREEN = 10
TEST_BLUE = 11
SIDE_COLOURS = (BLUE, AMBER)  # Player, Machine
SOFT_SIDE_COLOURS = (SOFT_BLUE, SOFT_AMBER)

# Red, green and blue, in per cent of the full level.
_SHADES = (
    (0, 0, 0),
    (6, 6, 6),
    (20, 20, 20),
    (50, 50, 50),
    (100, 38, 0),
    (40, 15, 0),
    (13, 5, 0),
    (0, 36, 100),
    (0, 13, 36),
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
_DIMMEST = 6  # below this a white grain would look like any other


def full_level(desk: bool) -> int:
    """A channel's highest value, of 255: about the most at which the game is never dimmed."""
    return 32 if desk else 56


def most_load(desk: bool) -> int:
    """One panel's share of the caps, as a sum of its channels' values."""
    share_ma = DESK_CAP_MA - PICO_MA if desk else min(PANEL_CAP_MA, (TABLE_CAP_MA - PICO_MA) // 4)
    return (share_ma - PANEL_LEDS * DARK_LED_MA) * LEVELS_PER_MA


def colours(desk: bool, brightness: int) -> tuple[int, ...]:
    """Each colour as 0xRRGGBB."""
    level = max(_DIMMEST, full_level(desk) * brightness // 100)
    packed = []
    for shade in _SHADES:
        # No channel is rounded down to nothing, which would turn dim amber red.
        red, green, blue = (max(1, (part * level + 50) // 100) if part else 0 for part in shade)
        if shade[0] > shade[1]:  # nor may the rounding turn it yellow
            red = max(red, 2 * green)
        packed.append(red << 16 | green << 8 | blue)
    return tuple(packed)
