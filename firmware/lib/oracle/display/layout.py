"""Where things are, in LEDs. The printed overlay and the virtual table are drawn from this too.

The panels are stacked into one grid, 32 wide. A spot is `y * WIDTH + x` on it, and a shape is a
tuple of offsets from a spot.
"""

from __future__ import annotations

WIDTH = 32
PANEL_HEIGHT = 8
PANEL_LEDS = WIDTH * PANEL_HEIGHT

PLAYER_PANEL = 2  # and Machine's is the next

FOOTPRINT_COLUMNS = 2  # at each edge
GRAIN_COLUMNS = 10  # on each side
CHUTE_X = 15  # it is two LEDs wide, with two more on each side for the token to tip into
BANDS = 6
FOOTPRINTS = 5


def shape(*rows: str) -> tuple[int, ...]:
    return tuple(
        y * WIDTH + x for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"
    )


class Region:
    """A rectangle of the grid that belongs to one widget."""

    def __init__(self, left: int, top: int, width: int, height: int) -> None:
        self.left, self.top, self.width, self.height = left, top, width, height
        self.origin = top * WIDTH + left


def _mirrored(left: int, top: int, width: int, height: int) -> tuple[Region, Region]:
    return Region(left, top, width, height), Region(WIDTH - left - width, top, width, height)


class Layout:
    """The notebook in play: the bands, and under them the floor, where each press is answered.

    A pair of regions or shapes is left and right, or Player and Machine.
    """

    def __init__(self, desk: bool, rows: int) -> None:
        self.desk = desk
        self.panels = 1 if desk else 4
        self.notebook_panels = 1 if desk else 2
        self.band_height = 2 if rows == BANDS and not desk else 1
        floor_y, floor_height = (6, 1) if desk else (12, 3)
        self.floor_y = floor_y
        self.footprints = _mirrored(0, 0, FOOTPRINT_COLUMNS, floor_y * FOOTPRINTS // BANDS)
        self.grains = _mirrored(FOOTPRINT_COLUMNS + 1, 0, GRAIN_COLUMNS, floor_y)
        self.chute = Region(CHUTE_X - 2, 0, 6, floor_y + floor_height)
        self.marker = _mirrored(7, floor_y, 4, floor_height)
        self.progress = Region(0, floor_y + floor_height, WIDTH, 1)
        if desk:
            self.band_tops = tuple(range(BANDS))
            self.point = _mirrored(0, floor_y, 5, 1)
            self.guess = shape(".##.")
            self.press = shape("#..#")
            self.button = shape("")
            self.coin = shape("..##..")
            self.people = shape("#.##.#")
        else:
            spread = [2 * row if rows == BANDS else row + row // 2 for row in range(rows)]
            self.band_tops = tuple(spread)
            self.guess = shape(".##.", ".##.")
            self.press = shape("", "", ".##.")
            self.button = shape("", "", "#..#")
            self.coin = shape("..##..", ".#..#.", "..##..")
            self.people = shape(".#..#.", "######", ".#..#.")
