"""The dimensioned drawing: the table from above, the front and the side, and its layers."""

from math import cos, radians, sin

from hardware.source import pieces
from hardware.source.parameters import Parameters
from hardware.source.svg import BLACK, GREY, WHITE, XY, Page
from oracle_host.artwork.geometry import TABLE, Box

HEIGHT = 760.0  # of the face, at the visitor's edge
KNEE_HEIGHT, KNEE_WIDTH = 685.0, 760.0
LEG, WALL, COVER = 40.0, 18.0, 6.0
BUTTON_BODY = 65.0  # an allowance below the face, for the switch and its terminals
_SCALE = 1 / 8
_BLUE, _WOOD, _CLEAR, _AMBER = "#1d5bb5", "#e6cf9f", "#e3eefb", "#ffab2e"
_EDGE: dict[str, str | float] = {"stroke": BLACK, "stroke_width": 0.25}


def drawing(made: Parameters) -> str:
    page = Page(420, 297)
    page.text("The museum table", (14, 14), 7, bold=True)
    page.text("Millimetres. Scale 1:8 on A3, except the layers.", (14, 23), 3.6, GREY)
    _plan(_View(page, (40, 56), "From above, square to the top", 1), made)
    _layers(page, made)
    _cabinet(page, made)
    _front(_View(page, (40, 276), "From the front", -1, 116), made)
    _side(_View(page, (290, 276), "From the side", -1, 133), made)
    return page.svg()


def on_slope(made: Parameters, along: float, above: float = 0) -> XY:
    """Reach from the visitor's edge and height from the floor, of a point on or off the face."""
    tilt = radians(made.tilt)
    return along * cos(tilt) - above * sin(tilt), HEIGHT + along * sin(tilt) + above * cos(tilt)


class _View:
    def __init__(self, page: Page, origin: XY, title: str, down: int, rise: float = 20) -> None:
        self.page, self._origin, self._down = page, origin, down
        page.text(title, (origin[0], origin[1] - rise), 4.4, bold=True)

    def at(self, x: float, y: float) -> XY:
        return self._origin[0] + x * _SCALE, self._origin[1] + self._down * y * _SCALE

    def shape(self, outline: pieces.Outline | Box, fill: str, edged: bool = True) -> None:
        points = pieces.corners(outline) if isinstance(outline, Box) else outline
        self.page.polygon([self.at(*point) for point in points], fill, **(_EDGE if edged else {}))

    def name(self, words: str, at: XY, colour: str = BLACK) -> None:
        self.page.text(words, self.at(*at), 3.2, colour, "middle")

    def across(self, start: XY, end: XY, y: float, words: str = "") -> None:
        self._measure(
            start, end, (start[0], y), (end[0], y), f"{abs(end[0] - start[0]):.0f} {words}"
        )

    def up(self, start: XY, end: XY, x: float, words: str = "") -> None:
        self._measure(
            start, end, (x, start[1]), (x, end[1]), f"{abs(end[1] - start[1]):.0f} {words}"
        )

    def _measure(self, start: XY, end: XY, first: XY, last: XY, words: str) -> None:
        page, (x1, y1), (x2, y2) = self.page, self.at(*first), self.at(*last)
        page.line([self.at(*start), (x1, y1), (x2, y2), self.at(*end)], _BLUE, 0.18)
        for x, y in ((x1, y1), (x2, y2)):
            page.line([(x - 0.8, y + 0.8), (x + 0.8, y - 0.8)], _BLUE, 0.4)
        at = (x1 - 2.3, (y1 + y2) / 2) if x1 == x2 else ((x1 + x2) / 2, y1 - 2.3)
        page.text(words.strip(), at, 3.2, _BLUE, "middle", upright=x1 == x2)


def _plan(view: _View, made: Parameters) -> None:
    top, book, (left, right) = TABLE.top, TABLE.notebook, TABLE.buttons
    view.shape(top, "#f1efe8")
    view.shape(TABLE.peek_hood, GREY)
    for n, (panel, name) in enumerate(
        zip(TABLE.panels, ("notebook", "notebook", "Player", "Machine"), strict=True)
    ):
        view.shape(panel, "#3a3f49")
        view.name(f"Panel {n + 1}: {name}", panel.centre, WHITE)
    for centre, name in zip(TABLE.buttons, "LR", strict=True):
        view.page.circle(view.at(*centre), TABLE.button_diameter / 2 * _SCALE, WHITE, **_EDGE)
        view.name(name, centre)
    rim = TABLE.button_diameter / 2
    view.across((0, 0), (top.right, 0), -50)
    view.up((0, 0), (0, top.bottom), -60)
    view.across((left.x, left.y + rim), (right.x, right.y + rim), top.bottom + 70)
    view.up((right.x + rim, right.y), (top.right, top.bottom), top.right + 60)
    view.up((book.right, book.top), (book.right, book.bottom), top.right + 60)
    view.up((book.right, book.bottom), (top.right, top.bottom), top.right + 120)
    view.name(f"Button holes: {made.button_hole:g}", (140, left.y), _BLUE)


def _front(view: _View, made: Parameters) -> None:
    width, back = TABLE.top.width, on_slope(made, TABLE.top.height)[1]
    knees = Box((width - KNEE_WIDTH) / 2, 0, KNEE_WIDTH, KNEE_HEIGHT)
    view.shape(knees, _CLEAR, edged=False)
    view.name("Knee space: keep it clear", knees.centre, _BLUE)
    for x in (0, width - LEG):
        view.shape(Box(x, 0, LEG, KNEE_HEIGHT), _WOOD)
    view.shape(Box(0, KNEE_HEIGHT, width, HEIGHT - KNEE_HEIGHT), _WOOD)
    view.shape(Box(0, HEIGHT, width, back - HEIGHT), "#f1efe8")
    for x, y in TABLE.buttons:
        height = on_slope(made, TABLE.top.height - y)[1]
        view.shape(Box(x - TABLE.button_diameter / 2, height, TABLE.button_diameter, 16), WHITE)
    view.page.line([view.at(-100, 0), view.at(width + 100, 0)], BLACK, 0.5)
    view.across((knees.left, 160), (knees.right, 160), 160)
    view.up((0, 0), (0, HEIGHT), -60)
    view.up((width, 0), (width, KNEE_HEIGHT), width + 70)
    view.across((0, 0), (LEG, 0), -60)


def _side(view: _View, made: Parameters) -> None:
    length, rim = TABLE.top.height, TABLE.button_diameter / 2
    layers = made.materials["face"].thickness + made.materials["top"].thickness
    (depth, back), button = on_slope(made, length), length - TABLE.buttons[0].y

    def sloping(start: float, end: float, low: float, high: float) -> pieces.Outline:
        outline = pieces.corners(Box(start, low, end - start, high - low))
        return tuple(on_slope(made, *corner) for corner in outline)

    view.shape(Box(0, 0, depth, KNEE_HEIGHT), _CLEAR, edged=False)
    for x in (0, depth - LEG):
        view.shape(Box(x, 0, LEG, KNEE_HEIGHT), _WOOD)
    view.shape(Box(LEG, 150, depth - 2 * LEG, LEG), _WOOD)
    _sitter(view, on_slope(made, button, 30))
    view.shape(((0, KNEE_HEIGHT), (depth, KNEE_HEIGHT), (depth, back), (0, HEIGHT)), _WOOD)
    view.shape(sloping(0, length, -layers, 0), WHITE)
    view.shape(sloping(button - rim, button + rim, 0, 16), WHITE)
    view.shape(sloping(button - 14, button + 14, -BUTTON_BODY, -layers), GREY)
    hood = TABLE.peek_hood
    view.shape(sloping(length - hood.bottom, length - hood.top, 0, pieces.HOOD_HEIGHT), GREY)
    view.page.line([view.at(-620, 0), view.at(depth + 250, 0)], BLACK, 0.5)
    view.across((0, 0), (depth, 0), -60, "deep, all of it knee space")
    view.across((0, HEIGHT), on_slope(made, button, 16), 960)
    view.name("reach", (175, 960), _BLUE)
    view.up((depth, 0), (depth, KNEE_HEIGHT), depth + 70)
    view.up((depth, 0), on_slope(made, button), depth + 140, "to the buttons")
    view.up((depth, 0), (depth, back), depth + 210, "at the back")
    view.name(f"{made.tilt:g}° slope", (330, 875), _BLUE)


def _sitter(view: _View, hand: XY) -> None:
    """A seated adult, to give the scale."""
    hip, shoulder, ink = (-300, 540), (-290, 1000), "#b9bec7"
    view.page.circle(view.at(-380, 300), 300 * _SCALE, "none", stroke=ink, stroke_width=1.2)
    for limb, width in (
        (((-420, 880), (-400, 455), (60, 455), (130, 60)), 14),
        (((130, 50), (131, 50)), 100),
        ((hip, (130, 570), (200, 130), (310, 110)), 95),
        ((hip, shoulder), 150),
        ((shoulder, (-190, 810), hand), 50),
    ):
        view.page.line([view.at(*joint) for joint in limb], ink, width * _SCALE)
    view.page.circle(view.at(-275, 1180), 90 * _SCALE, ink)


def _layers(page: Page, made: Parameters) -> None:
    """A slice through the edge of a window, at three times life size."""
    left, y, zoom = 206.0, 26.0, 3
    page.text("The layers at a window's edge, 3:1", (left, 16), 4.4, bold=True)
    thick = {name: material.thickness * zoom for name, material in made.materials.items()}
    top = y + thick["face"] + 1
    backing = top + thick["top"]
    ledge = Box(left + 30, top + thick["filters"], 15, thick["ledges"])
    layers = (
        (Box(left, y, 100, thick["face"]), _CLEAR, f"Face: {made.materials['face']}"),
        (Box(left, top - 1, 100, 1), BLACK, "Printed overlay"),
        (
            Box(ledge.left, top, 70, thick["filters"] - 1),
            GREY,
            f"Filter: {made.materials['filters']}",
        ),
        (Box(ledge.left, ledge.top - 1, 70, 1), WHITE, "Diffuser film"),
        (Box(left + 51, backing - 6, 49, 6), _AMBER, "LED panel, taped down"),
        (
            Box(left + 8, backing, 92, thick["backing"]),
            _WOOD,
            f"Backing: {made.materials['backing']}",
        ),
    )
    for box, fill, words in layers:
        page.box(box, fill, **_EDGE)
        page.line([(box.right + 1, box.centre.y), (box.right + 6, box.centre.y)], GREY, 0.2)
        page.text(words, (box.right + 8, box.centre.y), 3.2)
    for box, name in ((Box(left, top, 30, thick["top"]), "Top"), (ledge, "Ledge")):
        page.box(box, _WOOD, **_EDGE)
        page.paragraph(
            f"{name}\n{box.height / zoom:g} mm", (box.left + 3, box.centre.y - 4), 12, 3.2
        )


def _cabinet(page: Page, made: Parameters) -> None:
    layers = made.materials["face"].thickness + made.materials["top"].thickness
    floor = KNEE_HEIGHT + COVER + layers / cos(radians(made.tilt))
    depth, back = on_slope(made, TABLE.top.height)
    low, high, between = HEIGHT - floor, back - floor, TABLE.top.width - 2 * WALL
    timber = (
        f"Two sides: {WALL:g} thick, {depth:.0f} long, rising from {low:.0f} to {high:.0f}",
        f"Front: {between:g} x {low:.0f}. Back: {between:g} x {high:.0f}. Bevel both to the slope",
        f"Cover: {COVER:g} thick, {TABLE.top.width:g} x {depth:.0f}, notched for the legs",
        f"Four legs: {LEG:g} square, rebated for the walls, and run up to the top",
        f"Two side rails: {LEG:g} square, {depth - 2 * LEG:.0f} between the legs",
    )
    page.text("The cabinet", (290, 97), 4.4, bold=True)
    for row, line in enumerate(timber):
        page.text(line, (290, 104 + 5 * row), 3.2)
