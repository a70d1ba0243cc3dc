"""One view on a workshop drawing: parts seen or cut through, with dimensions and notes."""

from collections.abc import Iterable

from manifold3d import CrossSection  # type: ignore[import-not-found]

from hardware.source.cabinet import Part
from hardware.source.render import seen_from
from hardware.source.svg import BLACK, GREY, XY, Page

BLUE, PALE_BLUE = "#1d5bb5", "#e3eefb"
COLOURS = {
    "hardwood": "#d9b277",
    "plywood": "#efdfb9",
    "steel": "#9aa3ad",
    "clear": "#d6e8f7",
    "dark": "#3a3f49",
    "smoked": "#8b93a1",
    "plastic": "#565c68",
    "white": "#fafafa",
    "lamp": "#ffab2e",
    "board": "#1f7a45",
}
# Degrees round from the front, and above the level. From the right, y runs across the page.
FRONT, RIGHT, BEHIND, ABOVE = (0, 0), (90, 0), (180, 0), (0, 90)
TEXT = 3.0


class View:
    """Its own positions are the table's millimetres, across the page and up it."""

    def __init__(self, page: Page, origin: XY, scale: float, datum: XY = (0, 0)) -> None:
        """`origin` is where on the page the point `datum` lies."""
        self.page, self.scale, self._origin, self._datum = page, scale, origin, datum

    def at(self, x: float, y: float) -> XY:
        across, up = x - self._datum[0], y - self._datum[1]
        return self._origin[0] + across * self.scale, self._origin[1] - up * self.scale

    def show(self, parts: Iterable[Part], eye: XY, cut: float | None = None) -> None:
        """Draws what the eye sees, or only what a cut passes through, so far towards the eye."""
        turned = [(seen_from(part.solid, *eye), part.material) for part in parts]
        if cut is None:
            turned.sort(key=lambda item: round(item[0].bounding_box()[5], 2))
        else:
            turned.sort(key=lambda item: item[1] == "steel")
        for solid, material in turned:
            self.shape(solid.project() if cut is None else solid.slice(cut), COLOURS[material])

    def shape(self, flat: CrossSection, fill: str) -> None:
        outlines = [
            _from_least([self.at(x, y) for x, y in outline])
            for outline in flat.simplify(0.02 / self.scale).to_polygons()
        ]
        if outlines:
            first, *others = sorted(outlines)
            self.page.frame(first, others, fill, stroke=BLACK, stroke_width=0.2)

    def name(self, words: str, at: XY, colour: str = BLACK) -> None:
        self.page.text(words, self.at(*at), TEXT, colour, "middle")

    def note(self, words: str, about: XY, at: XY) -> None:
        """Words at the end of a leader."""
        start, (x, y) = self.at(*about), self.at(*at)
        way = 1 if x >= start[0] else -1
        self.page.line([start, (x, y)], GREY, 0.2)
        self.page.circle(start, 0.5, BLACK)
        for row, line in enumerate(words.splitlines()):
            self.page.text(
                line, (x + way, y + 3.9 * row), TEXT, anchor="start" if way > 0 else "end"
            )

    def across(self, start: XY, end: XY, y: float, words: str = "") -> None:
        self._measure(start, end, (start[0], y), (end[0], y), abs(end[0] - start[0]), words)

    def up(self, start: XY, end: XY, x: float, words: str = "") -> None:
        self._measure(start, end, (x, start[1]), (x, end[1]), abs(end[1] - start[1]), words)

    def _measure(self, start: XY, end: XY, first: XY, last: XY, size: float, words: str) -> None:
        page, (x1, y1), (x2, y2) = self.page, self.at(*first), self.at(*last)
        page.line([self.at(*start), (x1, y1), (x2, y2), self.at(*end)], BLUE, 0.18)
        for x, y in ((x1, y1), (x2, y2)):
            page.line([(x - 0.8, y + 0.8), (x + 0.8, y - 0.8)], BLUE, 0.4)
        at = (x1 - 2.1, (y1 + y2) / 2) if x1 == x2 else ((x1 + x2) / 2, y1 - 2.1)
        page.text(f"{size:.0f} {words}".strip(), at, TEXT, BLUE, "middle", upright=x1 == x2)


def sheet(title: str, note: str) -> Page:
    page = Page(420, 297)
    page.text(title, (14, 14), 7, bold=True)
    page.text(f"Millimetres, to scale on A3. {note}", (14, 22), 3.4, GREY)
    return page


def heading(page: Page, words: str, at: XY) -> None:
    page.text(words, at, 4.2, bold=True)


def _from_least(points: list[XY]) -> list[XY]:
    """The same outline gives the same text, wherever the geometry library chose to start it."""
    points = [(round(x, 2), round(y, 2)) for x, y in points]
    start = points.index(min(points))
    return points[start:] + points[:start]
