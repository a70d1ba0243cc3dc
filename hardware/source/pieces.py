"""The shapes to cut, at finished size, as the visitor sees them.

From above: the face, the printed overlay, the top, the backing. Each window in the top holds a
ledge, a diffuser and a filter. The panels are stuck to the backing and rise into the windows.
"""

from math import cos, pi, sin
from typing import NamedTuple

from hardware.source.parameters import Parameters
from hardware.source.svg import XY
from oracle_host.artwork.geometry import TABLE, Box, Point

HOOD_HEIGHT = 40.0  # inside
_PANEL_CLEARANCE = 2.0
_LEDGE = 5.0
_FIT = 0.3  # all round a piece that drops into a window
_BOLT, _SCREW = 4.2, 4.5
_SCREW_INSET = 9.0  # the middle of the cabinet's wall
_TAB = 12.0
_GAP = 6.0  # between pieces on a sheet
_LETTER_HEIGHT = 0.41 * TABLE.button_diameter  # that of the overlay's L and R

Outline = tuple[XY, ...]


class Circle(NamedTuple):
    centre: Point
    diameter: float


class Cutting(NamedTuple):
    """One sheet of material."""

    outlines: list[Outline]
    holes: list[Circle]
    marks: list[Outline]  # engraved

    @property
    def extent(self) -> Box:
        return _bounds([point for outline in self.outlines for point in outline])


def cuttings(made: Parameters) -> dict[str, Cutting]:
    through = _through_holes(made)
    lamps = [Circle(at, made.lamp_hole) for at in TABLE.peek_lamps]
    # Wider in the top, so that a lamp's clip grips the face alone and its plug passes.
    lamp_wells = [Circle(at, made.lamp_hole + 7) for at in TABLE.peek_lamps]
    slots = [corners(slot) for slot in _hood_slots(made)]
    windows = openings(made)
    drop_ins = _stacked([window.grown(-_FIT) for window in windows])
    ledges = [corners(box.grown(inwards)) for box in drop_ins for inwards in (0, _FIT - _LEDGE)]
    return {
        "face": Cutting([corners(TABLE.top), *slots], through + lamps, []),
        "top": Cutting([*map(corners, (TABLE.top, *windows))], through + lamp_wells + _bolts(), []),
        "filters": Cutting([*map(corners, drop_ins)], [], []),
        "backing": _backing(made),
        "ledges": Cutting(ledges, [], []),
        "hood": _hood(made),
        "letters": _letters(),
    }


def corners(box: Box) -> Outline:
    return (
        (box.left, box.top),
        (box.right, box.top),
        (box.right, box.bottom),
        (box.left, box.bottom),
    )


def openings(made: Parameters) -> list[Box]:
    overhang = max(0, (made.panel_width - TABLE.notebook.width) / 2)
    return [window.grown(overhang + _PANEL_CLEARANCE + _LEDGE) for window in TABLE.windows]


def _through_holes(made: Parameters) -> list[Circle]:
    holes = [Circle(at, made.button_hole) for at in TABLE.buttons]
    if made.pip_hole:
        pips = [
            Point(x + way * made.pip_spacing / 2, y) for x, y in TABLE.buttons for way in (-1, 1)
        ]
        holes += [Circle(at, made.pip_hole) for at in pips]
    rim = TABLE.top.grown(-_SCREW_INSET)
    thirds = [rim.left + rim.width * n / 3 for n in range(4)]
    return holes + [Circle(Point(x, y), _SCREW) for x in thirds for y in (rim.top, rim.bottom)]


def _backing_board() -> Box:
    lit = _bounds([point for window in TABLE.windows for point in corners(window)])
    return lit.grown(28)


def _bolts() -> list[Circle]:
    rim, book = _backing_board().grown(-8), TABLE.notebook.grown(20)
    beside_the_notebook = [(x, y) for x in (book.left, book.right) for y in (book.top, rim.bottom)]
    return [Circle(Point(*at), _BOLT) for at in (*corners(rim), *beside_the_notebook)]


def _backing(made: Parameters) -> Cutting:
    """Three ports behind each panel pass its input, its power tails and its output."""
    width, depth = made.panel_width, made.panel_depth
    panels = [_around(panel.centre, width, depth) for panel in TABLE.panels]
    ports = [
        _around(Point(panel.centre.x + way * (width / 2 - 40), panel.centre.y), 56, depth - 30)
        for panel in panels
        for way in (-1, 0, 1)
    ]
    return Cutting([*map(corners, (_backing_board(), *ports))], _bolts(), [*map(corners, panels)])


def _hood_slots(made: Parameters) -> list[Box]:
    """Where the tabs of the hood's three fins pass through the face, and through its roof."""
    hood, thickness = TABLE.peek_hood, made.materials["hood"].thickness
    reach = hood.width / 2 - 1.5 * thickness
    middles = [Point(hood.centre.x + way * reach, hood.centre.y) for way in (-1, 0, 1)]
    return [_around(middle, thickness, _TAB) for middle in middles]


def _hood(made: Parameters) -> Cutting:
    """A roof, a wall on the player's side, and three fins that keep the two lamps apart."""
    hood, thickness = TABLE.peek_hood, made.materials["hood"].thickness
    wall = Box(hood.left, hood.bottom + _GAP, hood.width, HOOD_HEIGHT)
    outlines = [corners(box) for box in (hood, *_hood_slots(made), wall)]
    length, tab = hood.height - thickness, (hood.height - _TAB) / 2
    foot = HOOD_HEIGHT + made.materials["face"].thickness
    upper = ((0, 0), (tab, 0), (tab, -thickness), (tab + _TAB, -thickness), (tab + _TAB, 0))
    lower = ((tab + _TAB, HOOD_HEIGHT), (tab + _TAB, foot), (tab, foot), (tab, HOOD_HEIGHT))
    fin = (*upper, (length, 0), (length, HOOD_HEIGHT), *lower, (0, HOOD_HEIGHT))
    for n in range(3):
        outlines.append(
            _moved(fin, hood.left + n * (length + _GAP), wall.bottom + _GAP + thickness)
        )
    return Cutting(outlines, [], [])


def _letters() -> Cutting:
    """Drawn 100 high, with strokes of 21."""

    def bowl(x: float, y: float, radius: float, steps: range) -> Outline:
        return tuple((x + radius * sin(n * pi / 16), y - radius * cos(n * pi / 16)) for n in steps)

    ell = ((0, 0), (21, 0), (21, 82), (71, 82), (71, 100), (0, 100))
    leg = ((88, 100), (64, 100), (41, 59), (21, 59), (21, 100), (0, 100))
    are = ((0, 0), *bowl(53, 29, 29, range(15)), *leg)
    counter = ((21, 17), *bowl(49, 29.5, 12.5, range(17)), (21, 42))
    scale = _LETTER_HEIGHT / 100
    drawn = (ell, _moved(are, 100, 0), _moved(counter, 100, 0))
    return Cutting([tuple((x * scale, y * scale) for x, y in shape) for shape in drawn], [], [])


def _stacked(boxes: list[Box]) -> list[Box]:
    placed, y = [], 0.0
    for box in boxes:
        placed.append(Box(0, y, box.width, box.height))
        y += box.height + _GAP
    return placed


def _around(centre: Point, width: float, height: float) -> Box:
    return Box(centre.x - width / 2, centre.y - height / 2, width, height)


def _moved(outline: Outline, right: float, down: float) -> Outline:
    return tuple((x + right, y + down) for x, y in outline)


def _bounds(points: list[XY]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
