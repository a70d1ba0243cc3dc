"""The five presses before the latest, oldest on top, each on its own side.

They are the bands' contexts: a band counts what followed the presses from its own row down.
"""

from __future__ import annotations

from oracle.display import MORE
from oracle.display.layout import FOOTPRINT_COLUMNS, FOOTPRINTS, WIDTH, shape
from oracle.display.palette import BLUE, OFF, SOFT_BLUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Layout


class Footprints:
    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas = canvas
        self._regions = layout.footprints
        self._height = layout.footprints[0].height // FOOTPRINTS
        self._shape = shape(*["#" * FOOTPRINT_COLUMNS] * self._height)

    def draw(self, history: int, known: int, used: int) -> Scene:
        """The latest `known` bits of the history, of which the guess rested on `used`."""
        for age in range(min(known, FOOTPRINTS)):
            side, down = history >> age & 1, (FOOTPRINTS - 1 - age) * self._height * WIDTH
            colour = BLUE if age < used else SOFT_BLUE
            self._canvas.paint(self._shape, self._regions[1 - side].origin + down, OFF)
            self._canvas.paint(self._shape, self._regions[side].origin + down, colour)
            if age & 1:
                yield MORE
