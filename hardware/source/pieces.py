"""The top's flat pieces, at finished size, as the visitor sees them.

From above: the face, the printed overlay, the top, the trays. Each window in the top holds a
ledge, a diffuser and a filter. Each panel is stuck to a tray, and rises into its window.
"""

from math import cos, pi, sin

from hardware.source import hood
from hardware.source.parameters import Parameters
from hardware.source.shapes import GAP, Circle, Cutting, Outline, around, corners, moved, rounded
from hardware.source.sizes import APRON
from oracle_host.exhibit.geometry import PANEL_DEPTH, TABLE, Box, Point

SCREW_HOLE, T_NUT_HOLE = 4.5, 5.5  # for M4
LEDGE = 5.0
CORNER_RADIUS = 10.0
TRAYS = len(TABLE.panels) + 1  # one carries the spare panel
_FACE_SCREW_HOLE = 5.5  # loose, because acrylic grows with heat
_PANEL_CLEARANCE = 2.0
_FIT = 0.3  # all round a piece that drops into a window
_LETTER_HEIGHT = 0.41 * TABLE.button_diameter  # that of the overlay's L and R
# From a tray's middle. Its two ears are at opposite corners, so that the scoreboards' trays
# interlock, and one shape fits all four places either way round.
_TRAY_END, _EAR_END, _TRAY_SCREW = 170.0, 188.0, Point(180, 20)


def cuttings(made: Parameters) -> dict[str, Cutting]:
    drop_ins = _stacked([window.grown(-_FIT) for window in openings(made)])
    ledges = [corners(box.grown(inwards)) for box in drop_ins for inwards in (0, _FIT - LEDGE)]
    trays = [tray(made, Point(0, n * (PANEL_DEPTH + GAP))) for n in range(TRAYS)]
    outline = rounded(TABLE.top, CORNER_RADIUS)
    t_nuts = [Circle(at, T_NUT_HOLE) for panel in TABLE.panels for at in tray_screws(panel.centre)]
    return {
        "face": Cutting([outline], _through_holes(made, _FACE_SCREW_HOLE), []),
        "top": Cutting(
            [outline, *map(corners, openings(made))], _through_holes(made, SCREW_HOLE) + t_nuts, []
        ),
        "filters": Cutting([*map(corners, drop_ins)], [], []),
        "ledges": Cutting(ledges, [], []),
        "trays": Cutting(
            [outline for one in trays for outline in one.outlines],
            [hole for one in trays for hole in one.holes],
            [mark for one in trays for mark in one.marks],
        ),
        "letters": _letters(),
    }


def openings(made: Parameters) -> list[Box]:
    overhang = max(0, (made.panel_width - TABLE.notebook.width) / 2)
    grown = [window.grown(_PANEL_CLEARANCE + LEDGE) for window in TABLE.windows]
    return [around(box.centre, box.width + 2 * overhang, box.height) for box in grown]


def face_screws() -> list[Point]:
    """They go into the middle of the side and front aprons."""
    rim = TABLE.top.grown(-APRON / 2)
    sides = [(x, y) for x in (rim.left, rim.right) for y in (45, rim.centre.y, rim.bottom - 35)]
    front = [(rim.left + rim.width * third / 3, rim.bottom) for third in (1, 2)]
    return [Point(*at) for at in sides + front]


def tray_screws(centre: Point) -> list[Point]:
    return [
        Point(centre.x + way * _TRAY_SCREW.x, centre.y + way * _TRAY_SCREW.y) for way in (-1, 1)
    ]


def tray(made: Parameters, centre: Point) -> Cutting:
    edge = PANEL_DEPTH / 2 - _FIT
    half = ((_TRAY_END, -edge), (_TRAY_END, 4), (_EAR_END, 4), (_EAR_END, edge))
    outline = moved((*half, *((-x, -y) for x, y in half)), *centre)
    holes = [Circle(at, SCREW_HOLE) for at in tray_screws(centre)]
    panel = around(centre, made.panel_width, made.panel_depth - 2)
    return Cutting([outline, *ports(made, centre)], holes, [corners(panel)])


def ports(made: Parameters, centre: Point) -> list[Outline]:
    """Three holes behind a panel pass its input, its power tails and its output."""
    middles = [(centre.x + way * (made.panel_width / 2 - 40), centre.y) for way in (-1, 0, 1)]
    return [corners(around(middle, 56, made.panel_depth - 30)) for middle in middles]


def _through_holes(made: Parameters, screw_hole: float) -> list[Circle]:
    holes = [Circle(at, made.button_hole) for at in TABLE.buttons]
    if made.pip_hole:
        pips = [
            Point(x + way * made.pip_spacing / 2, y) for x, y in TABLE.buttons for way in (-1, 1)
        ]
        holes += [Circle(at, made.pip_hole) for at in pips]
    holes += [Circle(at, made.lamp_hole) for at in TABLE.peek_lamps]
    return holes + [Circle(at, screw_hole) for at in (*face_screws(), *hood.BOLTS)]


def _letters() -> Cutting:
    """Drawn 100 high, with strokes of 21."""

    def bowl(x: float, y: float, radius: float, steps: range) -> Outline:
        return tuple((x + radius * sin(n * pi / 16), y - radius * cos(n * pi / 16)) for n in steps)

    ell = ((0, 0), (21, 0), (21, 82), (71, 82), (71, 100), (0, 100))
    leg = ((88, 100), (64, 100), (41, 59), (21, 59), (21, 100), (0, 100))
    are = ((0, 0), *bowl(53, 29, 29, range(15)), *leg)
    counter = ((21, 17), *bowl(49, 29.5, 12.5, range(17)), (21, 42))
    scale = _LETTER_HEIGHT / 100
    drawn = (ell, moved(are, 100, 0), moved(counter, 100, 0))
    return Cutting([tuple((x * scale, y * scale) for x, y in shape) for shape in drawn], [], [])


def _stacked(boxes: list[Box]) -> list[Box]:
    placed, y = [], 0.0
    for box in boxes:
        placed.append(Box(0, y, box.width, box.height))
        y += box.height + GAP
    return placed
