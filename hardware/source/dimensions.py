"""The general drawing: the table from above, the front, the side and behind."""

from hardware.source import cabinet, hood, sizes, walls
from hardware.source.cabinet import Part
from hardware.source.parameters import Parameters
from hardware.source.render import seen_from
from hardware.source.sizes import APRON_TOP, FRAME_THICKNESS, HATCH, WIDTH
from hardware.source.solids import block
from hardware.source.svg import BLACK, XY, Page
from hardware.source.view import (
    ABOVE,
    BEHIND,
    BLUE,
    COLOURS,
    FRONT,
    PALE_BLUE,
    RIGHT,
    View,
    heading,
    sheet,
)
from oracle_host.exhibit.geometry import TABLE

_SCALE = 1 / 10
_PANELS = ("notebook, far", "notebook, near", "Player", "Machine")


def drawing(made: Parameters, table: list[Part]) -> str:
    page = sheet(
        "The museum table",
        "Scale 1:10. Round every edge that can be touched to 3, and every corner to 10.",
    )
    for draw, title, origin, rise in (
        (_plan, "From above", (36, 112), 76),
        (_behind, "From behind", (266, 135), 99),
        (_front, "From the front", (36, 272), 106),
        (_side, "Cut through the left button", (292, 272), 106),
    ):
        heading(page, title, (14 if origin[0] < 200 else 166, origin[1] - rise))
        draw(View(page, origin, _SCALE), made, cabinet.as_seen(made, table))
    _timber(page, table)
    return page.svg()


def _plan(view: View, made: Parameters, table: list[Part]) -> None:
    def depth(y_on_top: float) -> float:
        return sizes.on_slope(made, TABLE.top.height - y_on_top, sizes.layers(made))[0]

    view.show(table, ABOVE)
    _in_order(view, table, ABOVE, "face", "window", "button", "face screw", "hood")
    for n, (panel, name) in enumerate(zip(TABLE.panels, _PANELS, strict=True), start=1):
        view.name(f"{n}: {name}", (panel.centre.x, depth(panel.centre.y)))
    for (x, y), name in zip(TABLE.buttons, "LR", strict=True):
        view.name(name, (x, depth(y)))
    (left, y), (right, _) = TABLE.buttons
    back = sizes.depth(made)
    view.across((0, back), (WIDTH, back), back + 75)
    view.across((left, depth(y) - 30), (right, depth(y) - 30), -70)
    view.across((-FRAME_THICKNESS, 0), (WIDTH + FRAME_THICKNESS, 0), -140, "overall")
    view.up((-FRAME_THICKNESS, 0), (-FRAME_THICKNESS, back), -110)
    view.name(f"Button holes: {made.button_hole:g}", (700, -50), BLUE)


def _front(view: View, made: Parameters, table: list[Part]) -> None:
    view.show(table, FRONT)
    _in_order(view, table, FRONT, "window", "hood")
    above = cabinet.on_top(
        made, block((0, WIDTH), (-TABLE.top.height, 0), (0, 50)), sizes.layers(made)
    )
    view.show([p._replace(solid=p.solid ^ above) for p in table if p.name == "button"], FRONT)
    _knees(view, FRONT, (WIDTH / 2, 300))
    _floor(view, -120, WIDTH + 120)
    edge = sizes.on_slope(made, 0, sizes.layers(made))[1]
    half, high = sizes.KNEE_WIDTH / 2 + sizes.KNEE_MARGIN, sizes.KNEE_HEIGHT + sizes.KNEE_MARGIN
    view.across((WIDTH / 2 - half, 90), (WIDTH / 2 + half, 90), 90, "clear")
    view.up((-FRAME_THICKNESS, 0), (0, edge), -110, "to the front edge")
    view.up((WIDTH, 0), (WIDTH, high), WIDTH + 120, "clear")
    view.across((0, 0), (WIDTH, 0), -70, "between the legs")


def _side(view: View, made: Parameters, table: list[Part]) -> None:
    cut = TABLE.buttons[0].x
    beyond = [part._replace(solid=part.solid.trim_by_plane((-1, 0, 0), -cut)) for part in table]
    reach, height = sizes.on_slope(
        made, TABLE.top.height - TABLE.buttons[0].y, sizes.layers(made) + 16
    )
    view.show([part for part in beyond if not part.solid.is_empty()], RIGHT)
    _in_order(view, table, RIGHT, "hood")
    _knees(view, RIGHT, None)
    _sitter(view, (reach, height + 20))
    _floor(view, -720, 640)
    depth = sizes.depth(made)
    peak = sizes.on_slope(
        made, TABLE.top.height - TABLE.peek_hood.centre.y, sizes.layers(made) + hood.HEIGHT
    )[1]
    view.across((0, 0), (sizes.KNEE_DEPTH + sizes.KNEE_MARGIN, 0), -70, "clear")
    view.across((0, APRON_TOP), (reach, height), 980)
    view.name("reach", (165, 980), BLUE)
    view.up((depth, 0), (depth, height), depth + 80, "to the buttons")
    view.up((depth, 0), (depth, peak), depth + 150, "to the top of the hood")
    view.name(f"{made.tilt:g}° slope", (320, 910), BLUE)


def _behind(view: View, made: Parameters, table: list[Part]) -> None:
    _in_order(view, table, BEHIND, "hood", "face", "top", "leg", "frame bolt", "packing strip")
    _in_order(view, table, BEHIND, "back wall", "back bolt", "hatch", "trunking")
    view.page.circle(view.at(-walls.LOCK.x, walls.LOCK.y), 11 * _SCALE, COLOURS["steel"])
    _floor(view, -WIDTH - 120, 120)
    low, high = sizes.BACK_BOLT_HEIGHTS
    view.up((FRAME_THICKNESS, 0), (FRAME_THICKNESS, sizes.BACK_BOTTOM), 110)
    view.up((FRAME_THICKNESS, low), (FRAME_THICKNESS, high), 110)
    view.note(
        "Locked hatch: board, fuses,\nUSB and service button",
        (-HATCH.left - 40, HATCH.top + 15),
        (-470, 620),
    )
    view.note("Trunking for the supply's lead", (-WIDTH + 8, 300), (-720, 300))


def _knees(view: View, eye: XY, label: XY | None) -> None:
    """The space that is kept clear, and dashed inside it the least that a wheelchair user needs."""
    for margin, style in (
        (sizes.KNEE_MARGIN, {"fill_opacity": 0.55}),
        (0, {"stroke_dasharray": "1.5 1"}),
    ):
        left, low, right, high = seen_from(cabinet.knee_space(margin), *eye).project().bounds()
        points = [
            view.at(x, y) for x, y in ((left, low), (right, low), (right, high), (left, high))
        ]
        view.page.polygon(
            points, PALE_BLUE if margin else "none", stroke=BLUE, stroke_width=0.2, **style
        )
    if label:
        least = f"{sizes.KNEE_WIDTH:g} x {sizes.KNEE_HEIGHT:g} x {sizes.KNEE_DEPTH:g} deep"
        view.name("Knee space. Dashed: the least needed,", label, BLUE)
        view.name(least, (label[0], label[1] - 45), BLUE)


def _in_order(view: View, table: list[Part], eye: XY, *names: str) -> None:
    """For parts on the slope, which cannot be sorted by their nearest points."""
    for name in names:
        view.show([part for part in table if part.name == name], eye)


def _floor(view: View, left: float, right: float) -> None:
    view.page.line([view.at(left, 0), view.at(right, 0)], BLACK, 0.5)


def _timber(page: Page, table: list[Part]) -> None:
    left, top = 335, 36
    heading(page, "Oak, finished sizes", (left, top))
    for row, ((name, size), count) in enumerate(cabinet.timber(table).items()):
        y = top + 8 + 5 * row
        page.text(f"{count}", (left + 2, y), 3.2, anchor="end")
        page.text(name.capitalize(), (left + 5, y), 3.2)
        page.text(" x ".join(map(str, size)), (left + 62, y), 3.2, anchor="end")
    note = (
        "A rail's length includes its tenons. Saw the side aprons to the slope, and bevel the top "
        "edge of everything that the top rests on. The plywood and acrylic pieces are in the cut "
        "folder, and the joints are on the second sheet."
    )
    page.paragraph(note, (left, y + 6), 66, 3.2)


def _sitter(view: View, hand: XY) -> None:
    """A seated adult, to give the scale."""
    hip, shoulder, ink = (-300, 540), (-290, 1000), "#b9bec7"
    view.page.circle(view.at(-380, 300), 300 * view.scale, "none", stroke=ink, stroke_width=1.2)
    for limb, width in (
        (((-420, 880), (-400, 455), (60, 455), (130, 60)), 14),
        (((130, 50), (131, 50)), 100),
        ((hip, (130, 570), (200, 130), (310, 110)), 95),
        ((hip, shoulder), 150),
        ((shoulder, (-190, 810), hand), 50),
    ):
        view.page.line([view.at(*joint) for joint in limb], ink, width * view.scale)
    view.page.circle(view.at(-275, 1180), 90 * view.scale, ink)
