"""Where each part sits, in millimetres, for the cut files and the overlays alike.

The view is the visitor's: x runs right from the left edge, and y down from the top.
"""

from typing import NamedTuple

from oracle.display.layout import PANEL_HEIGHT, WIDTH

LED_PITCH = 10.0
PANEL_WIDTH = WIDTH * LED_PITCH
PANEL_DEPTH = PANEL_HEIGHT * LED_PITCH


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
LETTER_HEIGHT = 48.0  # wide enough in the stroke for a screw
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
