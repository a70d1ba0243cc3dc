"""The cabinet's flat pieces. The back, the hatch and the bulkhead are seen from behind the table,
and the cover from above."""

from hardware.source import sizes
from hardware.source.parameters import Parameters
from hardware.source.pcb import placement
from hardware.source.pieces import CORNER_RADIUS, SCREW_HOLE, T_NUT_HOLE
from hardware.source.shapes import Circle, Cutting, Outline, around, corners, rounded
from hardware.source.sizes import APRON, BULKHEAD, FRAME_THICKNESS, HATCH, LEAD_SLOT, WIDTH
from hardware.source.svg import XY
from oracle_host.exhibit.geometry import Box, Point

# On the back wall and the bulkhead, as x and z.
CONTROLLER = Box(
    BULKHEAD.right - 95 - placement.SIZE, HATCH.top + 3, placement.SIZE, placement.SIZE
)
LOCK = Point(HATCH.left + 88, HATCH.bottom - 14)
USB_SOCKET, SERVICE_BUTTON = Point(HATCH.left + 26, 750), Point(HATCH.left + 26, 782)
LEAD_CLIP = Point(HATCH.right - 12, 765)
BATTEN = (60.0, 450.0)  # from x to x, along the back wall: the cover's rear screw goes into it
_VENT = 4.0  # too narrow for a small child's finger


def cuttings(made: Parameters) -> dict[str, Cutting]:
    return {"back": _back(made), "cover": _cover(made), "hatch": _hatch(), "bulkhead": _bulkhead()}


def cover_screws(made: Parameters) -> list[XY]:
    """As x and y."""
    depth, middle = sizes.inner_depth(made), APRON / 2
    sides = [(x, y) for x in (middle, WIDTH - middle) for y in (50, depth / 2 + 40, depth - 50)]
    return [*sides, (WIDTH / 2, middle), (BATTEN[1] - 40, depth - middle)]


def back_bolts() -> list[XY]:
    legs = (-FRAME_THICKNESS / 2, WIDTH + FRAME_THICKNESS / 2)
    return [(x, z) for x in legs for z in sizes.BACK_BOLT_HEIGHTS]


def controller_screws() -> list[XY]:
    return [(CONTROLLER.right - x, CONTROLLER.bottom - y) for x, y in placement.HOLES]


def _back(made: Parameters) -> Cutting:
    """Its top edge is cut square at its outer height, and then bevelled to the slope."""
    top, low, shoulder = (
        sizes.under_top(made, sizes.depth(made)),
        sizes.BACK_BOTTOM,
        sizes.APRON_TOP,
    )
    left = ((0, top), (0, shoulder), (-FRAME_THICKNESS, shoulder), (-FRAME_THICKNESS, low))
    outline = (*left, *((WIDTH - x, z) for x, z in reversed(left)))
    first, second, *others = corners(HATCH)
    opening = (first, second, *corners(LEAD_SLOT), *others)
    return _from_behind([outline, opening], [(at, sizes.BOLT + 0.5) for at in back_bolts()])


def _hatch() -> Cutting:
    """Its vents are beside the board, so that a wire poked through one meets nothing live."""
    middles = [(HATCH.right - 6 - 12 * n, HATCH.centre.y) for n in range(5)]
    vents = [corners(around(middle, _VENT, 60)) for middle in middles]
    return _from_behind(
        [rounded(HATCH.grown(sizes.HATCH_OVERLAP), CORNER_RADIUS), *vents], [(LOCK, 19)]
    )


def _bulkhead() -> Cutting:
    x, z = USB_SOCKET
    port = Box(CONTROLLER.right + 8, HATCH.top + 6, 24, 70)
    holes = [(at, T_NUT_HOLE) for at in (*controller_screws(), LEAD_CLIP)]
    holes += [(SERVICE_BUTTON, 12.2), ((x - 9, z), 3.2), ((x + 9, z), 3.2)]
    return _from_behind(
        [corners(BULKHEAD), rounded(port, 6), corners(around((x, z), 12, 9))], holes
    )


def _cover(made: Parameters) -> Cutting:
    depth = sizes.inner_depth(made)
    vents = [around((100 + 16 * n, 70), _VENT, 50) for n in range(16)]
    holes = [Circle(Point(x, depth - y), SCREW_HOLE) for x, y in cover_screws(made)]
    return Cutting([*map(corners, (Box(0, 0, WIDTH, depth), *vents))], holes, [])


def _from_behind(outlines: list[Outline], holes: list[tuple[XY, float]]) -> Cutting:
    """Seen from behind, x runs left; and z runs up where a cutting's y runs down."""
    turned = [tuple((-x, -z) for x, z in outline) for outline in outlines]
    return Cutting(turned, [Circle(Point(-x, -z), diameter) for (x, z), diameter in holes], [])
