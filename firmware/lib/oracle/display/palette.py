"""The colours, and the current that the LEDs may draw. The canvas holds each frame to it."""

from __future__ import annotations

from micropython import const

from oracle.display.layout import PANEL_LEDS

OFF = const(0)
FAINT = const(1)
GREY = const(2)
WHITE = const(3)
AMBER = const(4)
SOFT_AMBER = const(5)
BLUE = const(6)
SOFT_BLUE = const(7)
TEST_RED = const(8)  # then green and blue
SIDE_COLOURS = (BLUE, AMBER)  # Player, Machine

# Red, green and blue for each colour, in per cent of the full level.
_SHADES = bytes(
    (0, 0, 0) + (3, 3, 3) + (20, 20, 20) + (50, 50, 50)
    + (100, 38, 0) + (40, 15, 0) + (0, 36, 100) + (0, 13, 36)
    + (100, 0, 0) + (0, 100, 0) + (0, 0, 100)
)  # fmt: skip

TABLE_CAP_MA = const(3500)
PANEL_CAP_MA = const(1500)
DESK_CAP_MA = const(450)
PICO_MA = const(50)
DARK_LED_MA = const(1)
LEVELS_PER_MA = const(16)  # a lit LED adds (red + green + blue) / 16 mA
_DIMMEST = const(6)  # below this a white grain would look like any other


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
    for at in range(0, len(_SHADES), 3):
        shade = _SHADES[at : at + 3]
        # No channel is rounded down to nothing, which would turn dim amber red.
        red, green, blue = (max(1, (part * level + 50) // 100) if part else 0 for part in shade)
        if shade[0] > shade[1]:  # nor may the rounding turn it yellow
            red = max(red, 2 * green)
        packed.append(red << 16 | green << 8 | blue)
    return tuple(packed)
