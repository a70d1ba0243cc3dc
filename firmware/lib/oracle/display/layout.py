"""Where things are, in LEDs. The printed overlay and the virtual table are drawn from this too.

The panels are stacked into one grid, 32 wide. A spot is `y * WIDTH + x` on it, and a shape is a
tuple of offsets from a spot.
"""

from __future__ import annotations

WIDTH = 32
PANEL_HEIGHT = 8
PANEL_LEDS = WIDTH * PANEL_HEIGHT

PLAYER_PANEL = 2
MACHINE_PANEL = 3

CHUTE_X = 15  # it is two LEDs wide
GRAIN_COLUMNS = 13  # on each side, which leaves two columns for the token to tip into
BANDS = 6


def shape(*rows: str) -> tuple[int, ...]:
    return tuple(
        y * WIDTH + x for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"
    )


def both_sides(*rows: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A shape drawn from the left edge, and its mirror image from the right."""
    left = shape(*rows)
    return left, tuple(spot + WIDTH - 1 - 2 * (spot % WIDTH) for spot in left)


class Layout:
    """The bands, and under them the floor, where each press is answered."""

    def __init__(self, desk: bool, rows: int) -> None:
        self.panels = 1 if desk else 4
        self.band_height = 2 if rows == BANDS and not desk else 1
        if desk:
            self.band_tops = tuple(range(BANDS))
            self.floor_y = self.landing_y = 6
            self.guess = both_sides("........##")
            self.press = both_sides(".......#..#")
            self.button = both_sides("")
            self.hit = both_sides("#####")
            self.miss = both_sides("#.#.#")
            self.coin = both_sides("..............#")
            self.coin_top = shape("")
        else:
            spread = [2 * row if rows == BANDS else row + row // 2 for row in range(rows)]
            self.band_tops = tuple(spread)
            self.floor_y, self.landing_y = 12, 13
            self.guess = both_sides("........##", "........##")
            self.press = both_sides("", "", "........##")
            self.button = both_sides("", "", "", ".......####")
            self.hit = both_sides(".#.#.", "", ".###.", "#...#")
            self.miss = both_sides(".#.#.", "", "#...#", ".###.")
            self.coin = both_sides("", "..............#", "..............#", "...............#")
            self.coin_top = shape("...............##")
        self.floor = self.floor_y * WIDTH
