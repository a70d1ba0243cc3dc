"""The table as solid parts. The drawings, the timber list and the clearance checks all use it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import ceil
from typing import NamedTuple

from manifold3d import Manifold  # type: ignore[import-not-found]

from hardware.source import hood, pieces, sizes, walls
from hardware.source.netlist import DesignError
from hardware.source.parameters import Parameters
from hardware.source.shapes import Cutting, around, corners
from hardware.source.sizes import APRON, APRON_BOTTOM, APRON_TOP, BLOCK, HATCH, WIDTH
from hardware.source.sizes import FRAME_THICKNESS as THICK
from hardware.source.sizes import FRAME_WIDTH as WIDE
from hardware.source.solids import Span, block, rod, sheet, union
from oracle_host.exhibit.geometry import TABLE, Box

_HEAD, _HEAD_HEIGHT = 7.6, 2.2  # of an M4 button-head screw
_TOO_HIGH = 1000.0  # a part cut this tall is then trimmed to the slope


class Part(NamedTuple):
    name: str
    material: str  # a key of view.COLOURS
    solid: Manifold


def parts(made: Parameters) -> list[Part]:
    """The right-hand half of the frame mirrors the left."""
    left = [*_end_frame(made), *_side(made)]
    right = [p._replace(solid=p.solid.mirror((1, 0, 0)).translate((WIDTH, 0, 0))) for p in left]
    return [*left, *right, *_box(made), *_top(made), *_service_bay(made)]


def as_seen(made: Parameters, table: list[Part]) -> list[Part]:
    """With the clear face in the colours of the overlay and the filters beneath it."""
    (face,) = (part.solid for part in table if part.name == "face")
    windows = union([on_top(made, _slab(40, window), 0) for window in TABLE.windows])
    printed = [Part("face", "dark", face - windows), Part("window", "smoked", face ^ windows)]
    return [*(part for part in table if part.name != "face"), *printed]


def knee_space(margin: float = sizes.KNEE_MARGIN) -> Manifold:
    half = sizes.KNEE_WIDTH / 2 + margin
    across = (WIDTH / 2 - half, WIDTH / 2 + half)
    return block(across, (-200, sizes.KNEE_DEPTH + margin), (0, sizes.KNEE_HEIGHT + margin))


def in_the_way(space: Manifold, among: list[Part]) -> list[str]:
    return sorted({part.name for part in among if (part.solid ^ space).volume() > 0.5})


def check(table: list[Part]) -> None:
    """Screws and bolts are drawn without their holes, so only they may overlap another part."""
    if intruders := in_the_way(knee_space(), table):
        raise DesignError(f"the knee space is not clear of the {', '.join(intruders)}")
    for one, other in combinations([part for part in table if part.material != "steel"], 2):
        if in_the_way(one.solid, [other]):
            raise DesignError(f"the {one.name} and the {other.name} overlap")


def timber(table: list[Part]) -> Counter[tuple[str, tuple[int, ...]]]:
    """How many there are of each name and size of hardwood: thickness, width and length."""
    boxes = [(p.name, p.solid.bounding_box()) for p in table if p.material == "hardwood"]
    return Counter(
        (name, tuple(sorted(ceil(box[axis + 3] - box[axis] - 0.01) for axis in range(3))))
        for name, box in boxes
    )


def on_top(made: Parameters, solid: Manifold, above: float) -> Manifold:
    """Lays a solid that is placed as on the top's cutting on the slope, above its underside."""
    flat = solid.translate((0, TABLE.top.height, above))
    return flat.rotate((made.tilt, 0, 0)).translate((0, 0, APRON_TOP))


def _end_frame(made: Parameters) -> Iterator[Part]:
    length, x = sizes.inner_depth(made), (-THICK, 0)
    tenon_x = ((-THICK - sizes.TENON_THICKNESS) / 2, (-THICK + sizes.TENON_THICKNESS) / 2)
    tenon_y = (WIDE - sizes.TENON_LENGTH, length - WIDE + sizes.TENON_LENGTH)
    # The upper tenon is set low, which leaves more of the leg above its mortise.
    rails = [
        block(x, (WIDE, length - WIDE), (low, low + WIDE))
        + block(tenon_x, tenon_y, (low + shoulder, low + shoulder + sizes.TENON_WIDTH))
        for low, shoulder in (
            (sizes.LOWER_RAIL, (WIDE - sizes.TENON_WIDTH) / 2),
            (APRON_TOP - WIDE, 0),
        )
    ]
    for rail in rails:
        yield Part("rail", "hardwood", rail)
    for y, face, inwards in (((0, WIDE), WIDE, 1), ((length - WIDE, length), length - WIDE, -1)):
        yield Part("leg", "hardwood", block(x, y, (0, APRON_TOP)) - union(rails))
        across = (-THICK + 2.5, -2.5)
        upright = block(across, (face, face + 3 * inwards), (0, 50))
        yield Part(
            "floor bracket", "steel", upright + block(across, (face, face + 50 * inwards), (0, 3))
        )
    for y_bolt in sizes.frame_bolts(made):
        yield Part(
            "frame bolt",
            "steel",
            _bolt((-THICK, y_bolt, sizes.FRAME_BOLT_HEIGHT), "x", 70, THICK + APRON),
        )


def _bolt(head: tuple[float, float, float], axis: str, length: float, grip: float) -> Manifold:
    """An M8 bolt, its washer, and the T-nut at the far side of the timber that it grips."""
    way = 1 if length > 0 else -1
    x, y, z = head
    nut = (x + way * grip, y, z) if axis == "x" else (x, y + way * grip, z)
    return union(
        [
            rod(head, axis, length - 2 * way, sizes.BOLT),
            rod(head, axis, -2 * way, 24),
            rod(head, axis, -6.4 * way, 14),
            rod(nut, axis, 1.5 * way, 22),
            rod(nut, axis, -11 * way, 10),
        ]
    )


def _side(made: Parameters) -> Iterator[Part]:
    depth, beside = sizes.inner_depth(made), (APRON, APRON + BLOCK)
    yield Part("side apron", "hardwood", _up_to_top(made, (0, APRON), (0, depth)))
    for y in ((APRON, APRON + BLOCK), (depth - BLOCK, depth)):
        yield Part("glue block", "hardwood", _up_to_top(made, beside, y))
    for y, low in _bearers(made):
        yield Part("glue block", "hardwood", _up_to_top(made, beside, (y[0] - BLOCK, y[0]), low))


def _bearers(made: Parameters) -> Iterator[tuple[Span, float]]:
    for along in sizes.BEARERS:
        front = sizes.on_slope(made, along)[0] - APRON / 2
        yield (front, front + APRON), sizes.under_top(made, front) - sizes.BEARER_DEPTH


def _box(made: Parameters) -> Iterator[Part]:
    depth, between = sizes.inner_depth(made), (APRON, WIDTH - APRON)
    yield Part("front apron", "hardwood", _up_to_top(made, between, (0, APRON)))
    for y, low in _bearers(made):
        yield Part("bearer", "hardwood", _up_to_top(made, between, y, low))
    batten = block(walls.BATTEN, (depth - APRON, depth), (APRON_BOTTOM, APRON_BOTTOM + APRON))
    yield Part("batten", "hardwood", batten)
    yield Part("back wall", "plywood", _trimmed(made, _upright(made, "back", depth)))
    for x, z in walls.back_bolts():
        grip = WIDE + made.materials["back"].thickness
        yield Part("back bolt", "steel", _bolt((x, sizes.depth(made), z), "y", -90, grip))
    thickness = made.materials["cover"].thickness
    cover, low = sheet(walls.cuttings(made)["cover"], thickness), APRON_BOTTOM - thickness
    yield Part("cover", "plywood", cover.translate((0, depth, low)))
    for x, y_screw in walls.cover_screws(made):
        yield Part("cover screw", "steel", _screw(x, y_screw, 12).translate((0, 0, low)))


def _top(made: Parameters) -> Iterator[Part]:
    cuttings, layers = pieces.cuttings(made), sizes.layers(made)
    thick = {name: material.thickness for name, material in made.materials.items()}

    def laid(name: str, material: str, solid: Manifold, above: float) -> Part:
        return Part(name, material, on_top(made, solid, above))

    yield laid("top", "plywood", sheet(cuttings["top"], thick["top"]), 0)
    yield laid("face", "clear", sheet(cuttings["face"], thick["face"]), thick["top"])
    for window in pieces.openings(made):
        under = thick["top"] - thick["filters"]
        ledge = _slab(thick["ledges"], window, window.grown(-pieces.LEDGE))
        yield laid("ledge", "plywood", ledge, under - thick["ledges"])
        yield laid("filter", "smoked", _slab(thick["filters"], window), under)
    for panel in TABLE.panels:
        tray = sheet(pieces.tray(made, panel.centre), thick["trays"])
        yield laid("tray", "plywood", tray, -thick["trays"])
        yield laid(
            "panel", "lamp", _slab(3, around(panel.centre, made.panel_width, made.panel_depth)), 0
        )
        for x, y in pieces.tray_screws(panel.centre):
            flange = (x, -y, thick["trays"] + thick["top"])
            t_nut = rod(flange, "z", -1, 15) + rod(flange, "z", -7, pieces.T_NUT_HOLE)
            yield laid("tray screw", "steel", _screw(x, -y, 12) + t_nut, -thick["trays"])
    for x, y in pieces.face_screws():
        yield laid("face screw", "steel", _screw(x, -y, 25).mirror((0, 0, 1)), layers)
    for x, y in TABLE.buttons:
        at = (x, -y, 0)
        button = [
            rod(at, "z", 10, TABLE.button_diameter),
            rod(at, "z", 16, TABLE.button_diameter - 10),
            rod(at, "z", -layers, made.button_hole - 0.5),
            rod((x, -y, -layers), "z", layers - sizes.BUTTON_BODY, 38),
        ]
        yield laid("button", "white", union(button), layers)
    yield laid("hood", "plastic", hood.solid(), layers)
    for x, y in hood.BOLTS:
        yield laid("hood bolt", "steel", _screw(x, -y, 25), 0)


def _service_bay(made: Parameters) -> Iterator[Part]:
    """What is behind the hatch, and the supply's way down to the floor."""
    inside, outside, plate = sizes.inner_depth(made), sizes.depth(made), sizes.BULKHEAD
    face = inside - sizes.BAY_DEPTH
    behind = face - made.materials["bulkhead"].thickness
    yield Part("bulkhead", "plywood", _upright(made, "bulkhead", behind))
    for x in ((plate.left, HATCH.left), (HATCH.right, plate.right)):
        yield Part("cheek", "hardwood", block(x, (face, inside), (plate.top, plate.bottom)))
    board = walls.CONTROLLER
    yield Part(
        "controller",
        "board",
        block((board.left, board.right), (face + 4, face + 5.6), (board.top, board.bottom)),
    )
    plugs = board.grown(-10)
    yield Part(
        "controller's plugs",
        "white",
        block(
            (plugs.left, plugs.right), (face + 5.6, face + 40), (board.top + 3, board.bottom - 3)
        ),
    )
    for name, (x_at, z) in (
        ("USB socket", walls.USB_SOCKET),
        ("service button", walls.SERVICE_BUTTON),
    ):
        body = rod((x_at, behind, z), "y", -35, 24)
        yield Part(name, "plastic", body + rod((x_at, behind, z), "y", face - behind + 2, 8.5))
    yield Part("hatch", "plywood", _upright(made, "hatch", outside))
    lock, front = walls.LOCK, outside + made.materials["hatch"].thickness
    barrel = rod((lock.x, front + 2, lock.y), "y", inside - front - 4, 22)
    cam = block((lock.x - 9, lock.x + 9), (inside - 2, inside), (lock.y - 9, HATCH.bottom + 10))
    yield Part("lock", "steel", barrel + cam)
    # At the ends of the opening, so that the locked hatch cannot slide sideways.
    for left in (HATCH.left + 1, HATCH.right - 31):
        x = (left, left + 30)
        hook = block(x, (inside - 8, inside), (HATCH.top - 10, HATCH.top))
        yield Part(
            "hatch hook",
            "hardwood",
            hook + block(x, (inside - 8, outside), (HATCH.top, HATCH.top + 13)),
        )
    slot, y = sizes.LEAD_SLOT.centre.y, (outside, outside + 16)
    drop = (WIDTH - 20, WIDTH + 5)  # clear of the back bolts
    across = block((HATCH.right + sizes.HATCH_OVERLAP, drop[1]), y, (slot - 12.5, slot + 12.5))
    yield Part("trunking", "white", across + block(drop, y, (0, slot)))
    strip = block((WIDTH + THICK - WIDE, WIDTH + THICK), (inside, outside), (0, sizes.BACK_BOTTOM))
    yield Part("packing strip", "hardwood", strip)


def _slab(thickness: float, *boxes: Box) -> Manifold:
    return sheet(Cutting([*map(corners, boxes)], [], []), thickness)


def _screw(x: float, y: float, length: float) -> Manifold:
    """An M4 screw, pointing up from z = 0."""
    return rod((x, y, 0), "z", length, 4) + rod((x, y, 0), "z", -_HEAD_HEIGHT, _HEAD)


def _upright(made: Parameters, name: str, y: float) -> Manifold:
    """A piece that is drawn from behind, standing with its inner face at y."""
    flat = sheet(walls.cuttings(made)[name], made.materials[name].thickness)
    return flat.rotate((90, 0, 180)).translate((0, y, 0))


def _up_to_top(made: Parameters, x: Span, y: Span, low: float = APRON_BOTTOM) -> Manifold:
    return _trimmed(made, block(x, y, (low, _TOO_HIGH)))


def _trimmed(made: Parameters, solid: Manifold) -> Manifold:
    return solid - on_top(made, block((-100, WIDTH + 100), (-700, 100), (0, 400)), 0)
