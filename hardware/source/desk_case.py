"""The desk's case: a base, a spacer and a clear face, bolted together over the panel.

The diffuser and the overlay lie between spacer and face. The breadboard sits on the base, in front.
"""

from hardware.source import pieces
from hardware.source.parameters import Parameters
from hardware.source.shapes import Circle, Cutting, around, corners, rounded
from oracle_host.exhibit.geometry import PANEL_DEPTH, PANEL_WIDTH, Box, Point

FACE = Box(0, 0, 410, 150)  # fits a sheet of A3
BASE = Box(0, 0, FACE.width, 235)
PANEL = around(FACE.centre, PANEL_WIDTH, PANEL_DEPTH)
BREADBOARD = around((FACE.centre.x, 196), 165, 55)
FACE_SCREWS = [Point(*at) for at in corners(FACE.grown(-10))]
FRONT_SCREWS = [Point(*at) for at in corners(BASE.grown(-10))[2:]]  # these hold only feet
_RADIUS = 8.0


def cuttings(made: Parameters) -> dict[str, Cutting]:
    screws = [Circle(at, pieces.SCREW_HOLE) for at in FACE_SCREWS]
    feet = [Circle(at, pieces.SCREW_HOLE) for at in FRONT_SCREWS]
    panel = around(PANEL.centre, made.panel_width, made.panel_depth)
    wires = rounded(around((BREADBOARD.centre.x, FACE.bottom + 9), 30, 10), 4)
    base = [rounded(BASE, _RADIUS), *pieces.ports(made, PANEL.centre), wires]
    return {
        "desk-base": Cutting(base, screws + feet, [corners(panel), corners(BREADBOARD)]),
        "desk-spacer": Cutting([rounded(FACE, _RADIUS), corners(panel.grown(2))], screws, []),
        "desk-face": Cutting([rounded(FACE, _RADIUS)], screws, []),
    }
