"""The printed overlay, at full size. It is clear over the LEDs, except for the dividers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from xml.sax.saxutils import escape

from oracle import machines
from oracle.display.layout import CHUTE_X, GRAIN_COLUMNS, WIDTH, Layout
from oracle_host.artwork import wording
from oracle_host.artwork.geometry import GEOMETRIES, LED_PITCH, TABLE, Box, Geometry, Point

GROUND = "#14171d"
INK = "#f1ebdd"
SOFT_INK = "#b4b2ab"
RULE = "#4a4f59"
AMBER = "#ffab2e"
BLUE = "#4fadff"
FONT = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"
_RIM = 2.0  # of clear film around the LEDs, so that the print need not be laid exactly


def overlay_svg(layout: str = "table", machine: str = "notebook") -> str:
    """One user unit is a millimetre. The arguments are the LAYOUT and MACHINE settings."""
    sheet = _Sheet(layout, machine)
    top = sheet.geometry.top
    groups = {
        "ground": sheet.ground(),
        "dividers": sheet.dividers(),
        "band-names": sheet.band_names(),
        "labels": sheet.labels(),
        "buttons": sheet.buttons(),
        "key": sheet.key(),
        "instruction": sheet.instruction(),
    }
    body = "".join(f'<g id="{name}">\n{"".join(parts)}</g>\n' for name, parts in groups.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{top.width:g}mm" '
        f'height="{top.height:g}mm" viewBox="0 0 {top.width:g} {top.height:g}" '
        f'font-family="{FONT}">\n{body}</svg>\n'
    )


class _Sheet:
    def __init__(self, layout: str, machine: str) -> None:
        self.geometry: Geometry = GEOMETRIES[layout]
        self._machine = machine
        self._desk = layout == "desk"
        self._leds = Layout(self._desk, machines.create(machine).rows)
        self._scale = self.geometry.top.width / TABLE.top.width
        self._small = max(5.5, 10 * self._scale)

    def ground(self) -> Iterator[str]:
        windows = [window.grown(_RIM) for window in self.geometry.windows]
        outlines = " ".join(map(_outline, [self.geometry.top, *windows]))
        yield f'<path d="{outlines}" fill="{GROUND}" fill-rule="evenodd"/>\n'
        for window, colour in zip(windows, (RULE, BLUE, AMBER), strict=False):
            yield _stroke(_outline(window), colour, 0.7)

    def dividers(self) -> Iterator[str]:
        """They stop short of the chute, so that the guess is seen to have a way down."""
        leds, notebook = self._leds, self.geometry.notebook
        reach = notebook.left - self.geometry.top.left - (4 if self._desk else 105)
        grains = GRAIN_COLUMNS * LED_PITCH
        for top, next_top in pairwise((*leds.band_tops, leds.floor_y)):
            spare_rows = next_top - top - leds.band_height
            if spare_rows or len(leds.band_tops) * leds.band_height == leds.floor_y:
                y = self._row_edge(next_top - spare_rows / 2)
                for edge, inwards in ((notebook.left, 1), (notebook.right, -1)):
                    start, end = edge - inwards * reach, edge + inwards * grains
                    yield _stroke(f"M{start:g} {y:g}H{end:g}", RULE, 0.45)

    def band_names(self) -> Iterator[str]:
        leds, notebook = self._leds, self.geometry.notebook
        size = 5.5 if self._desk else 12 if leds.band_height > 1 else 9
        gap = _RIM + size / 2
        names = wording.band_names(self._machine, self._desk)
        for top, name in zip(leds.band_tops, names, strict=True):
            y = self._row_edge(top + leds.band_height / 2)
            if name:
                yield _text(name, Point(notebook.left - gap, y), size, anchor="end")
                yield _text(name, Point(notebook.right + gap, y), size, anchor="start")

    def labels(self) -> Iterator[str]:
        geometry, small = self.geometry, self._small
        notebook, hood = geometry.notebook, geometry.peek_hood
        chute = notebook.left + (CHUTE_X + 1) * LED_PITCH
        for words, edge, outwards in (
            (wording.SEALED, notebook.top - _RIM, -1),
            (wording.ring_name(self._machine), notebook.bottom + _RIM, 1),
        ):
            tip, base, half = (
                edge + outwards * small * 0.2,
                edge + outwards * small * 0.6,
                small / 3,
            )
            yield (
                f'<path d="M{chute:g} {tip:g}L{chute - half:g} {base:g}H{chute + half:g}Z" '
                f'fill="{INK}"/>\n'
            )
            yield _text(words, Point(chute, edge + outwards * small * 1.5), small * 1.15)
        # Upside down, for the friend who stands on the far side.
        at = Point(hood.left - small * 0.8, hood.top + small * 0.6)
        words = _text(wording.PEEK, at, small * 0.8, SOFT_INK, anchor="start")
        yield f'<g id="peek-note" transform="rotate(180 {at.x:g} {at.y:g})">{words}</g>\n'
        for side, (name, colour) in enumerate(zip(wording.SIDES, (BLUE, AMBER), strict=True)):
            if geometry.scoreboards:
                board = geometry.scoreboards[side]
                yield _text(name, Point(board.centre.x, board.top - 21), 25, colour, bold=True)
            else:
                bar_end = geometry.led(self._leds.progress.origin + side * (WIDTH - 1))
                at = Point(bar_end.x + (10 if side else -10), bar_end.y)
                yield _text(name, at, 7.5, colour, "start" if side else "end", bold=True)

    def buttons(self) -> Iterator[str]:
        radius = self.geometry.button_diameter / 2
        for side, centre in enumerate(self.geometry.buttons):
            yield _circle(centre, radius * 1.2, "none", RULE)
            at = Point(centre.x + (-2 if side else 2) * radius, centre.y)
            yield _text(wording.BUTTONS[side], at, radius * 1.15, bold=True)

    def key(self) -> Iterator[str]:
        """Each sign is drawn from the very shape that the LEDs show."""
        leds, small, scale = self._leds, self._small, self._scale
        columns = (
            (
                (leds.guess, AMBER, "its guess"),
                (leds.press + leds.button, BLUE, "your press"),
                ((0, 1, 2), SOFT_INK, wording.grain_meaning(self._machine)),
            ),
            ((leds.coin, AMBER, "coin toss"),),
        )
        middle = self.geometry.buttons[0].y
        for x, entries in zip((100 * scale, 615 * scale), columns, strict=True):
            for row, (shape, colour, meaning) in enumerate(entries):
                y = middle + (row - (len(entries) - 1) / 2) * 2.4 * small
                yield from _sign(shape, Point(x, y), small * 0.38, colour)
                yield _text(meaning, Point(x + 1.7 * small, y), small * 1.1, anchor="start")

    def instruction(self) -> Iterator[str]:
        top = self.geometry.top
        at = Point(top.centre.x, top.bottom - max(19, 33 * self._scale))
        yield _text(wording.INSTRUCTION, at, 19 * self._scale)

    def _row_edge(self, rows: float) -> float:
        return self.geometry.notebook.top + rows * LED_PITCH


def _sign(shape: Sequence[int], centre: Point, pitch: float, colour: str) -> Iterator[str]:
    rows, columns = zip(*(divmod(spot, WIDTH) for spot in shape), strict=True)
    middle_row, middle_column = (min(rows) + max(rows)) / 2, (min(columns) + max(columns)) / 2
    for row, column in zip(rows, columns, strict=True):
        x, y = centre.x + (column - middle_column) * pitch, centre.y + (row - middle_row) * pitch
        yield _circle(Point(x, y), pitch * 0.44, colour)


def _outline(box: Box) -> str:
    return f"M{box.left:g} {box.top:g}H{box.right:g}V{box.bottom:g}H{box.left:g}Z"


def _stroke(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>\n'


def _circle(centre: Point, radius: float, fill: str, stroke: str = "none") -> str:
    return (
        f'<circle cx="{centre.x:g}" cy="{centre.y:g}" r="{radius:g}" fill="{fill}" '
        f'stroke="{stroke}" stroke-width="0.7"/>\n'
    )


def _text(
    words: str,
    at: Point,
    size: float,
    colour: str = INK,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    # Centred on `at` by arithmetic, because print shops' programs ignore dominant-baseline.
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{at.x:g}" y="{at.y + 0.34 * size:g}" font-size="{size:g}" fill="{colour}" '
        f'text-anchor="{anchor}"{weight}>{escape(words)}</text>\n'
    )
