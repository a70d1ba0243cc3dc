"""The drawing of the joints, the service bay, and the layers of the top."""

from hardware.source import hood, pieces, sizes, walls
from hardware.source.cabinet import Part
from hardware.source.parameters import Parameters
from hardware.source.sizes import APRON, APRON_BOTTOM, APRON_TOP, HATCH, WIDTH
from hardware.source.sizes import FRAME_THICKNESS as THICK
from hardware.source.sizes import FRAME_WIDTH as WIDE
from hardware.source.solids import Span, block
from hardware.source.view import ABOVE, BEHIND, FRONT, RIGHT, View, heading, sheet
from oracle_host.exhibit.geometry import TABLE

_ALL = (-2000.0, 2000.0)


def drawing(made: Parameters, table: list[Part]) -> str:
    page = sheet(
        "Joints and details",
        "Glue every joint in wood but those between the box and the end frames.",
    )
    for draw, title, at, origin, scale, datum in (
        (
            _end_frame,
            "A. End frame, cut through its tenons. 1:8",
            (14, 34),
            (30, 146),
            1 / 8,
            (0, 0),
        ),
        (
            _corners,
            "B. Left side, cut level through the frame bolts. 1:4",
            (132, 34),
            (190, 176),
            1 / 4,
            (0, 0),
        ),
        (
            _side_apron,
            "C. Left side apron, from inside. 1:4",
            (262, 34),
            (270, 88),
            1 / 4,
            (0, APRON_BOTTOM),
        ),
        (
            _bay,
            "D. Service bay, with the hatch off. 1:3",
            (262, 118),
            (276, 184),
            1 / 3,
            (-WIDTH, APRON_BOTTOM),
        ),
        (_tray, "E. A tray's fixing, and a window's edge. 2:1", (14, 208), (24, 252), 2, (228, 0)),
        (
            _hatch,
            "F. Hatch, cut. 1:2",
            (196, 208),
            (200, 288),
            1 / 2,
            (sizes.inner_depth(made) - 50, APRON_BOTTOM - 8),
        ),
        (
            _hood,
            "G. Peek hood, cut through a bolt. 1:1",
            (298, 208),
            (308, 268),
            1,
            (TABLE.top.height - 60, 0),
        ),
    ):
        heading(page, title, at)
        draw(View(page, origin, scale, datum), made, table)
    return page.svg()


def _end_frame(view: View, made: Parameters, table: list[Part]) -> None:
    length, low = sizes.inner_depth(made), sizes.LOWER_RAIL
    view.show(table, RIGHT, cut=-THICK / 2)
    first, middle, _ = sizes.frame_bolts(made)
    bolts = sizes.FRAME_BOLT_HEIGHT
    view.up((0, 0), (0, APRON_TOP), -85)
    view.up((0, 0), (0, low), -35)
    view.up((length, 0), (length, bolts), length + 130, "to the frame bolts")
    view.up((length, 0), (length, sizes.BACK_BOLT_HEIGHTS[0]), length + 75)
    view.up((length, sizes.BACK_BOLT_HEIGHTS[0]), (length, sizes.BACK_BOLT_HEIGHTS[1]), length + 75)
    view.across((0, 0), (length, 0), -55)
    view.across((0, APRON_TOP), (first, bolts), APRON_TOP + 25)
    view.across((first, bolts), (middle, bolts), APRON_TOP + 25)
    view.across((length - first, bolts), (length, APRON_TOP), APRON_TOP + 25)
    tenon = (
        f"{sizes.TENON_THICKNESS:g} thick,\n{sizes.TENON_WIDTH:g} wide, {sizes.TENON_LENGTH:g} long"
    )
    view.note(
        f"Four tenons, {tenon}.\nThe upper two are flush\nwith the rail's underside",
        (45, 735),
        (95, 640),
    )
    view.note(f"Legs and rails:\n{THICK:g} x {WIDE:g}", (35, 400), (110, 400))
    view.note("Floor bracket", (WIDE + 25, 3), (150, 65))


def _corners(view: View, made: Parameters, table: list[Part]) -> None:
    inside = sizes.inner_depth(made)
    view.show(_within(table, x=(-100, 90)), ABOVE, cut=sizes.FRAME_BOLT_HEIGHT)
    bolt = sizes.frame_bolts(made)[1]
    view.note("Back wall", (70, inside + 9), (110, inside + 9))
    view.note(
        f"Glue block, {sizes.BLOCK:g} square,\nscrewed both ways",
        (35, inside - 15),
        (110, inside - 45),
    )
    view.note(f"Side apron, {APRON:g} thick", (10, bolt + 60), (110, bolt + 60))
    view.note(
        "M8 x 70 bolt and washer,\ninto a T-nut. Drill 8.5,\nand 10 for the T-nut",
        (APRON, bolt),
        (110, bolt),
    )
    view.note("Bearer", (70, sizes.on_slope(made, sizes.BEARERS[0])[0]), (110, 155))
    view.note("Front apron", (70, 10), (110, 10))
    view.note(
        "Rear leg: two\nM8 x 90 bolts\nthrough the back\nwall, into T-nuts",
        (-38, inside - 20),
        (-85, inside - 20),
    )
    view.note("Upper rail", (-22, bolt - 60), (-85, bolt - 60))
    view.note("Tenon", (-22, 40), (-85, 70))
    view.note("Front leg", (-38, 10), (-85, 10))
    view.across((-THICK, 0), (0, 0), -28)
    view.across((0, 0), (APRON, 0), -28)


def _side_apron(view: View, made: Parameters, table: list[Part]) -> None:
    inside = sizes.inner_depth(made)
    shown = ("side apron", "glue block", "frame bolt", "front apron", "bearer")
    view.show(_within([part for part in table if part.name in shown], x=(0, 55)), RIGHT)
    view.up((0, APRON_BOTTOM), (0, APRON_TOP), -14)
    view.up((inside, APRON_BOTTOM), (inside, sizes.under_top(made, inside)), inside + 26)
    for row, along in enumerate(sizes.BEARERS):
        y = sizes.on_slope(made, along)[0] - APRON / 2
        low = sizes.under_top(made, y) - sizes.BEARER_DEPTH
        view.across((0, APRON_BOTTOM), (y, low), APRON_BOTTOM - 24 - 22 * row, "to the bearer")
    view.across((0, APRON_BOTTOM), (inside, APRON_BOTTOM), APRON_BOTTOM - 68)
    bolt = sizes.frame_bolts(made)[1]
    view.up((bolt, APRON_BOTTOM), (bolt, sizes.FRAME_BOLT_HEIGHT), bolt + 34)


def _bay(view: View, made: Parameters, table: list[Part]) -> None:
    off = (
        "hatch",
        "lock",
        "hatch hook",
        "face",
        "top",
        "hood",
        "hood bolt",
        "face screw",
        "controller's plugs",
    )
    near = (sizes.inner_depth(made) - 50, _ALL[1])
    kept = [part for part in table if part.name not in off]
    view.show(_within(kept, x=(HATCH.left - 40, WIDTH), y=near, z=(APRON_BOTTOM, _ALL[1])), BEHIND)
    board, high, low = walls.CONTROLLER, HATCH.bottom + 48, APRON_BOTTOM - 22
    view.name("Controller", (-board.centre.x, board.centre.y), "#ffffff")
    clip = walls.LEAD_CLIP
    view.page.circle(view.at(-clip.x, clip.y), 1.3, "#9aa3ad")
    view.note("P-clip grips the lead", (-clip.x, clip.y), (-clip.x + 6, low - 14))
    view.note("USB", (-walls.USB_SOCKET.x, walls.USB_SOCKET.y), (-walls.USB_SOCKET.x + 14, low))
    view.note(
        "Service button",
        (-walls.SERVICE_BUTTON.x, walls.SERVICE_BUTTON.y),
        (-walls.SERVICE_BUTTON.x - 20, high),
    )
    view.note("Port for the leads", (-board.right - 20, board.centre.y), (-board.right + 20, low))
    view.across((-WIDTH, HATCH.bottom), (-HATCH.right, HATCH.bottom), HATCH.bottom + 10)
    view.across((-HATCH.right, HATCH.bottom), (-HATCH.left, HATCH.bottom), HATCH.bottom + 10)
    view.up((-HATCH.left, HATCH.top), (-HATCH.left, HATCH.bottom), -HATCH.left + 24)
    view.note(
        "The lead lies in a slot,\nunder the trunking",
        (-HATCH.right - 8, sizes.LEAD_SLOT.centre.y),
        (-HATCH.right - 2, high + 12),
    )


def _hatch(view: View, made: Parameters, table: list[Part]) -> None:
    inside, outside, lock = sizes.inner_depth(made), sizes.depth(made), walls.LOCK
    near = _within(table, y=(inside - 50, _ALL[1]), z=(APRON_BOTTOM - 8, HATCH.bottom + 24))
    on_board = [part for part in near if part.name.startswith("controller")]
    view.show(on_board, RIGHT)
    view.show(near, RIGHT, cut=lock.x - 7)
    view.show([part for part in near if part.name == "hatch hook"], RIGHT)
    face = inside - sizes.BAY_DEPTH
    for words, about in (
        ("Cam lock", (outside, lock.y)),
        ("Hatch: unlock it,\ntilt it and lift it out", (outside + 4, 795)),
        ("Board and plugs, on\nthe bulkhead", (face + 5, 768)),
        ("A hook at each end,\nglued and screwed on", (inside + 5, HATCH.top + 7)),
        ("Cover", (inside - 10, APRON_BOTTOM - 3)),
    ):
        view.note(words, about, (outside + 24, about[1]))


def _tray(view: View, made: Parameters, table: list[Part]) -> None:
    x, y = pieces.tray_screws(TABLE.panels[0].centre)[0]
    view.show(_within(_levelled(made, table), x=(x - 12, x + 38)), FRONT, cut=y - TABLE.top.height)
    thick = {name: material.thickness for name, material in made.materials.items()}
    end, top = x + 37, thick["top"]
    for words, about, at in (
        (f"Face: {made.materials['face']}", top + thick["face"] / 2, 16),
        ("Printed overlay", top, 11.5),
        (f"Filter: {made.materials['filters']}", top - thick["filters"] / 2, 8.5),
        ("Diffuser film, on the ledge", top - thick["filters"], 5.5),
        ("LED panel, taped to its tray", 1.5, 1.5),
        (f"Tray: {made.materials['trays']}", -thick["trays"] / 2, -3),
    ):
        view.note(words, (end - (16 if about < 0 else 0), about), (end + 6, at))
    view.note("M4 T-nut, sunk flush in the top", (x + 5, top - 0.5), (x + 7, 18.5))
    view.note("M4 x 12 security screw: two hold each tray", (x, -thick["trays"] - 1), (x + 7, -12))
    view.note("Ledge, glued in", (x + 15.5, 3), (x + 21, -9))


def _hood(view: View, made: Parameters, table: list[Part]) -> None:
    edge, layers = TABLE.top.height, sizes.layers(made)
    near = _within(_levelled(made, table), y=(edge - 60, edge + 10), z=(-12, 100))
    view.show(near, RIGHT, cut=hood.BOLTS[2].x)
    bolt = edge - hood.BOLTS[2].y
    view.up(
        (edge - TABLE.peek_hood.bottom, layers),
        (edge - TABLE.peek_hood.bottom, layers + hood.HEIGHT),
        edge - 66,
    )
    view.note(
        f"Printed in one piece.\nEvery wall's edge has\na radius of {hood.RADIUS:g}",
        (bolt + 6, layers + 26),
        (edge + 2, layers + 32),
    )
    view.note(
        "Three M4 x 25 screws,\nfrom inside, into\nheat-set inserts",
        (bolt, layers + 6),
        (edge + 2, layers + 14),
    )


def _levelled(made: Parameters, table: list[Part]) -> list[Part]:
    """Turned so that the top is level, with its underside at z = 0."""
    return [
        part._replace(solid=part.solid.translate((0, 0, -APRON_TOP)).rotate((-made.tilt, 0, 0)))
        for part in table
    ]


def _within(table: list[Part], x: Span = _ALL, y: Span = _ALL, z: Span = _ALL) -> list[Part]:
    cropped = [part._replace(solid=part.solid ^ block(x, y, z)) for part in table]
    return [part for part in cropped if not part.solid.is_empty()]
