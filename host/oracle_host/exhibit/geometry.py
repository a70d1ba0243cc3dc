"""Where each part sits on the top, in millimetres.

The view is the visitor's: x runs right from the left edge, and y comes nearer from the far edge.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from oracle.display.layout import PANEL_HEIGHT, WIDTH

LED_PITCH = 10.0
PANEL_WIDTH = WIDTH * LED_PITCH
PANEL_DEPTH = PANEL_HEIGHT * LED_PITCH
BUTTON_SPACING = 200.0
BUTTON_FROM_EDGE = 100.0


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return Point(self.left + self.width / 2, self.top + self.height / 2)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


@dataclass(frozen=True)
class Geometry:
    top: Box
    notebook: Box
    scoreboards: tuple[Box, ...]  # Player, then Machine
    buttons: tuple[Point, Point]  # centres: left, then right
    button_diameter: float
    peek_hood: Box  # open towards the far edge
    peek_lamps: tuple[Point, Point]  # for a guess of left, then of right

    @property
    def windows(self) -> tuple[Box, ...]:
        return (self.notebook, *self.scoreboards)

    @property
    def panels(self) -> tuple[Box, ...]:
        """In the order of the settings PANEL_1 to PANEL_4."""
        count = round(self.notebook.height / PANEL_DEPTH)
        tops = (self.notebook.top + n * PANEL_DEPTH for n in range(count))
        stacked = (Box(self.notebook.left, top, PANEL_WIDTH, PANEL_DEPTH) for top in tops)
        return (*stacked, *self.scoreboards)

    def led(self, spot: int) -> Point:
        """The centre of the LED at a spot of the firmware's grid."""
        row, column = divmod(spot, WIDTH)
        panel = self.panels[row // PANEL_HEIGHT]
        down = row % PANEL_HEIGHT
        return Point(panel.left + (column + 0.5) * LED_PITCH, panel.top + (down + 0.5) * LED_PITCH)


def _centred(top: Box, y: float, width: float, height: float) -> Box:
    return Box(top.centre.x - width / 2, y, width, height)


def _pair(top: Box, y: float, spacing: float) -> tuple[Point, Point]:
    return Point(top.centre.x - spacing / 2, y), Point(top.centre.x + spacing / 2, y)


def _corners(box: Box) -> tuple[Point, ...]:
    """Clockwise from the top left."""
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)


# The console, unfolded: its leaning face, and under that the deck with the buttons.
FACE = Box(0, 0, 380, 420)
WINDOW = _centred(FACE, 70, PANEL_WIDTH, 4 * PANEL_DEPTH)
DECK = Box(0, FACE.bottom, FACE.width, 140)
DECK_BUTTONS = _pair(DECK, DECK.top + 60, PANEL_WIDTH / 2)  # each under its half of the display
BUTTON_DIAMETER = 60.0
BUTTON_HOLE = 24.0
FACE_SCREWS = _corners(WINDOW.grown(15))
DECK_LETTERS = _pair(DECK, DECK.top + 60, 290)  # the centres of the raised letters
LETTER_HEIGHT = 30.0
PEEK_STRIP = Box(0, 0, 200, 36)  # the words beside the lamps on the back

# The desk's one panel and its buttons, on a card that fits a sheet of A3.
DESK_CARD = Box(0, 0, 410, 260)
DESK_WINDOW = _centred(DESK_CARD, 60, PANEL_WIDTH, PANEL_DEPTH)
DESK_BUTTONS = _pair(DESK_CARD, 195, 110)
DESK_BUTTON_DIAMETER = 34.0

# The face of the desk's laser-cut case. Its buttons are on the breadboard, in front of it.
CASE_FACE = Box(0, 0, 410, 150)
CASE_WINDOW = _centred(CASE_FACE, 35, PANEL_WIDTH, PANEL_DEPTH)
CASE_SCREWS = _corners(CASE_FACE.grown(-10))

_TABLE_TOP = Box(0, 0, 840, 540)  # 760 of knee space, and a 40 mm leg on each side
_SCOREBOARDS = _centred(_TABLE_TOP, 70, 2 * PANEL_WIDTH + 40, PANEL_DEPTH)
TABLE = Geometry(
    top=_TABLE_TOP,
    notebook=_centred(_TABLE_TOP, 195, PANEL_WIDTH, 2 * PANEL_DEPTH),
    scoreboards=(
        Box(_SCOREBOARDS.left, _SCOREBOARDS.top, PANEL_WIDTH, PANEL_DEPTH),
        Box(_SCOREBOARDS.right - PANEL_WIDTH, _SCOREBOARDS.top, PANEL_WIDTH, PANEL_DEPTH),
    ),
    buttons=_pair(_TABLE_TOP, _TABLE_TOP.bottom - BUTTON_FROM_EDGE, BUTTON_SPACING),
    button_diameter=60,
    peek_hood=_centred(_TABLE_TOP, 12, 100, 40),
    peek_lamps=_pair(_TABLE_TOP, 32, 50),
)

_DESK_CARD = Box(0, 0, 410, 260)  # fits a sheet of A3
DESK = Geometry(
    top=_DESK_CARD,
    notebook=_centred(_DESK_CARD, 60, PANEL_WIDTH, PANEL_DEPTH),
    scoreboards=(),
    buttons=_pair(_DESK_CARD, 195, 110),
    button_diameter=34,
    peek_hood=_centred(_DESK_CARD, 8, 56, 22),
    peek_lamps=_pair(_DESK_CARD, 19, 28),
)

# The face of the desk's laser-cut case. Its buttons are on the breadboard, in front of it.
_CASE_FACE = Box(0, 0, 410, 150)
DESK_CASE = replace(
    DESK, top=_CASE_FACE, notebook=_centred(_CASE_FACE, 35, PANEL_WIDTH, PANEL_DEPTH)
)

GEOMETRIES = {"table": TABLE, "desk": DESK}  # by the LAYOUT setting
