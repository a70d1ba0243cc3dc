"""The desk's case: a base, a spacer and a clear face, bolted together over the panel.

The diffuser and the overlay lie between spacer and face. The breadboard sits on the base, in front.
"""

from hardware.source.console.pieces import ports
from hardware.source.parameters import Parameters
from hardware.source.shapes import SCREW_HOLE, Part, Plane, circles, cut_piece, rectangle, ruled
from oracle_host.exhibit.geometry import CASE_FACE, CASE_SCREWS, CASE_WINDOW

_SHELF = 85.0  # for the breadboard


def parts(made: Parameters) -> list[Part]:
    """Drawn apart, one above another."""
    (x, y), width, depth = CASE_FACE.centre, CASE_FACE.width, CASE_FACE.height
    window = rectangle(CASE_WINDOW.width, CASE_WINDOW.height, (x, y))
    wide = rectangle(CASE_WINDOW.width + 4, CASE_WINDOW.height + 4, (x, y))
    face = rectangle(width, depth, (x, y), 8) - circles(SCREW_HOLE, *CASE_SCREWS)
    breadboard = rectangle(165, 55, (x, -46))
    base = rectangle(width, depth + _SHELF, (x, y - _SHELF / 2), 8) - ports((x, y))
    base -= circles(SCREW_HOLE, *CASE_SCREWS, (10, 10 - _SHELF), (width - 10, 10 - _SHELF))
    base -= rectangle(30, 10, (x, -9), 4)
    level = [Plane.across(0, 55 * n, 0) for n in range(6)]
    return [
        cut_piece("base", "plywood", level[0], made.plywood, base, [ruled(window + breadboard)]),
        Part("breadboard", level[0].solid(breadboard, 0, 9), "white"),
        Part("LED panel", level[1].solid(window, 0, 2), "black"),
        cut_piece("spacer", "plywood", level[2], made.plywood, face - wide),
        Part("diffuser", level[3].solid(rectangle(340, 100, (x, y)), 0, 0.3), "diffuser"),
        Part("overlay", level[4].solid(face - window, 0, 0.3), "black"),
        cut_piece("face", "acrylic", level[5], made.acrylic, face),
    ]
