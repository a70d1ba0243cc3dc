"""A picture of the desk's breadboard, hole by hole."""

from math import dist

from hardware.source import pico
from hardware.source.boards import COLUMNS, LEGS, LINKS, RAILS, WIRES, Hole, net
from hardware.source.circuits import DESK
from hardware.source.svg import BLACK, GREY, WHITE, XY, Page
from oracle_host.exhibit.geometry import Box

PITCH = 5.0  # about twice life size
_ROWS = {"T+": 0, "T-": 1, "B+": 18, "B-": 19}
_ROWS |= {row: 4 + n for n, row in enumerate("jihgf")}
_ROWS |= {row: 11 + n for n, row in enumerate("edcba")}
_RED, _BLUE, _GREEN, _METAL = "#d0312d", "#2468c8", "#1c8c4a", "#8d939b"
_SIGNAL_COLOURS = (_BLUE, _GREEN, "#8a3fc0", "#0e8f9b", "#a06a00", "#c2337f")
_BOWS = (0, 0, 20, -8)  # how far each wire sags, to miss the ends of the others


def desk_board() -> str:
    page = Page(360, 205)
    page.text("The desk build", (10, 9), 5.5, bold=True)
    _strips(page)
    _links(page)
    _wires(page)
    chips = {"U1": _pico, "U2": _shifter, "LED1": _panel}
    by_letter = {"S": _button, "C": _capacitor, "R": _resistor}
    for ref, legs in LEGS.items():
        (chips.get(ref) or by_letter[ref[0]])(page, ref, legs)
    page.text("Any hole of a rail will do. Bridge any gap in a rail's middle.", (10, 187), 4)
    page.text("Go by the marks on the back of the panel, and use its DIN end.", (10, 194), 4)
    return page.svg()


def _colour(name: str, number: int = 0) -> str:
    return {"GND": BLACK, "5V": _RED}.get(name, _SIGNAL_COLOURS[number % len(_SIGNAL_COLOURS)])


def _strips(page: Page) -> None:
    outline = _around([Hole("T+", 1), Hole("B-", COLUMNS)], 1.9 * PITCH, 1.5 * PITCH)
    page.box(outline, "#f6f4ee", rx=3, stroke="#c9c5b9", stroke_width=0.4)
    for column in range(1, COLUMNS + 1):
        for ends in ("ae", "fj"):
            strip = [_at(Hole(row, column)) for row in ends]
            page.line(strip, "#e7e2d3", 3.2)
    for row in _ROWS:
        (left, y), (right, _) = _at(Hole(row, 1)), _at(Hole(row, COLUMNS))
        if len(row) == 2:
            page.line([(left, y), (right, y)], "#f3cfcb" if "+" in row else "#ccdaf0", 3.2)
            page.text(RAILS.get(row, ""), (outline.right + 1.5, y), 3, bold=True)
        for x in (left - 6.5, right + 6.5):
            page.text(row, (x, y), 2.9, GREY, "middle")
        dots = {"stroke_dasharray": f"0.01 {PITCH - 0.01}"}
        page.line([(left, y), (right + 0.1, y)], "#a5a196", 1.3, **dots)
    for column in range(1, COLUMNS + 1):
        x = _at(Hole("a", column))[0]
        under_a_lead = column in [leg.column for leg in LEGS["LED1"].values()]
        for y in (outline.top + 3, outline.bottom - 3)[under_a_lead:]:
            page.text(str(column), (x, y), 2.6, GREY, "middle", bold=column % 5 == 0)


def _links(page: Page) -> None:
    for strip, rail in LINKS:
        colour = _colour(RAILS[rail.row])
        page.line([_at(strip), _at(rail)], colour, 1.3)
        for hole in (strip, rail):
            page.circle(_at(hole), 1.2, colour)


def _wires(page: Page) -> None:
    for number, (wire, bow) in enumerate(zip(WIRES, _BOWS, strict=True), start=1):
        colour = _colour(net(wire[0]), number)
        start, end = map(_at, wire)
        pull = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + bow
        page.curve(start, pull, end, WHITE, 1.6)
        page.curve(start, pull, end, colour, 0.9)
        for at in (start, end):
            page.circle(at, 2.3, colour, stroke=WHITE, stroke_width=0.3)
            page.text(str(number), at, 2.7, WHITE, "middle", bold=True)


def _pico(page: Page, ref: str, legs: dict[str, Hole]) -> None:
    body = _around(list(legs.values()), 2.6, 2.6)
    page.box(body, "#1f7a45", rx=1.5)
    page.box(Box(body.left - 3, body.centre.y - 5, 11, 10), "#c5c9cf", rx=1)
    page.text("USB", (body.left + 2.5, body.centre.y), 3, BLACK, "middle")
    page.text(f"{ref} {DESK[ref].value}", body.centre, 4, WHITE, "middle", bold=True)
    for pin, hole in legs.items():
        x, y = _at(hole)
        used = pin in DESK[ref].nets
        page.circle((x, y), 1.4, "#f0cf62")
        at, anchor = ((x, y - 2.5), "start") if hole.row == "c" else ((x, y + 2.5), "end")
        ink = WHITE if used else "#8fc4a3"
        page.text(pico.NAMES[int(pin)], at, 2.7, ink, anchor, bold=used, upright=True)


def _shifter(page: Page, ref: str, legs: dict[str, Hole]) -> None:
    body = _around(list(legs.values()), 2.2, -1.5)
    for hole in legs.values():
        page.circle(_at(hole), 1.5, _METAL)
    page.box(body, BLACK, rx=0.8)
    page.circle((body.left, body.centre.y), 2, "#f6f4ee")
    name = f"{ref} {DESK[ref].value}"
    page.text(name, (body.centre.x + 1, body.centre.y), 3.3, WHITE, "middle")


def _button(page: Page, ref: str, legs: dict[str, Hole]) -> None:
    body = _around(list(legs.values()), 2.2, -1)
    for row in "ef":
        for hole in legs.values():
            page.circle(_at(Hole(row, hole.column)), 1.5, _METAL)
    page.box(body, BLACK, rx=1)
    page.circle(body.centre, 5, WHITE)
    page.text(DESK[ref].value[0], body.centre, 6, BLACK, "middle", bold=True)
    page.text(ref, (body.left - 1.5, body.centre.y), 3.3, BLACK, "end", bold=True)


def _capacitor(page: Page, ref: str, legs: dict[str, Hole]) -> None:
    middle = _leads(page, legs)
    page.circle(middle, 2.3, "#f2b84b", stroke=BLACK, stroke_width=0.2)
    page.text(ref, middle, 2.6, BLACK, "middle", bold=True)


def _resistor(page: Page, ref: str, legs: dict[str, Hole]) -> None:
    (x, y), (start, end) = _leads(page, legs), map(_at, legs.values())
    upright = start[0] == end[0]
    body = Box(x - 2, y - 5.5, 4, 11) if upright else Box(x - 5.5, y - 2, 11, 4)
    page.box(body, "#e6cf9f", rx=1.4, stroke=BLACK, stroke_width=0.2)
    page.text(ref, (x, y), 2.8, BLACK, "middle", bold=True, upright=upright)


def _panel(page: Page, ref: str, legs: dict[str, Hole]) -> None:
    body = Box(_at(Hole("a", 31))[0], 8, 128, 32)
    page.box(body, BLACK, rx=1)
    for row in range(8):
        y = body.top + 2 + 4 * row
        dots = {"stroke_dasharray": "0.01 3.99"}
        page.line([(body.left + 2, y), (body.right - 1.9, y)], "#e9e6dc", 2.2, **dots)
    page.text(f"{ref}: the 8 x 32 panel, shown small", (body.left - 3, 24), 4, anchor="end")
    for pin, hole in legs.items():
        x, y = _at(hole)
        colour = _GREEN if pin == "DIN" else _colour(pin)
        page.line([(x, body.bottom), (x, body.bottom + 3)], colour, 1.3)
        page.text(pin, (x, body.bottom + 8.5), 3.4, colour, "middle", bold=True, upright=True)
        page.line([(x, body.bottom + 14), (x, y)], colour, 1.3)
        page.circle((x, y), 1.6, colour)


def _leads(page: Page, legs: dict[str, Hole]) -> XY:
    """Draws a two-legged part's legs, and returns where its body goes: clear of the rails."""
    start, end = (_at(hole) for hole in sorted(legs.values(), key=lambda leg: leg.on_rail))
    page.line([start, end], _METAL, 0.8)
    for at in (start, end):
        page.circle(at, 1.1, _METAL)
    share = 1.5 * PITCH / dist(start, end) if start[0] == end[0] else 0.5
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _at(hole: Hole) -> XY:
    return 14 + hole.column * PITCH, 72 + _ROWS[hole.row] * PITCH


def _around(holes: list[Hole], beside: float, above: float) -> Box:
    xs, ys = zip(*map(_at, holes), strict=True)
    width, height = max(xs) - min(xs) + 2 * beside, max(ys) - min(ys) + 2 * above
    return Box(min(xs) - beside, min(ys) - above, width, height)
