"""A page of SVG, in millimetres, with y running down."""

from collections.abc import Iterable
from xml.sax.saxutils import escape

from oracle_host.exhibit.geometry import Box

XY = tuple[float, float]
BLACK, GREY, WHITE = "#1b1e24", "#6b7078", "#ffffff"
_FONT = "Helvetica, Arial, sans-serif"


class Page:
    def __init__(self, width: float, height: float, ground: str | None = WHITE) -> None:
        self.width, self.height = width, height
        self._elements: list[str] = []
        if ground:
            self.box(Box(0, 0, width, height), ground)

    def add(self, tag: str, words: str = "", **attributes: str | float) -> None:
        written = "".join(
            f' {name.replace("_", "-")}="{value if isinstance(value, str) else _short(value)}"'
            for name, value in attributes.items()
        )
        self._elements.append(f"<{tag}{written}" + (f">{escape(words)}</{tag}>" if words else "/>"))

    def box(self, box: Box, fill: str, **style: str | float) -> None:
        size = {"x": box.left, "y": box.top, "width": box.width, "height": box.height}
        self.add("rect", "", **size, fill=fill, **style)

    def circle(self, at: XY, radius: float, fill: str, **style: str | float) -> None:
        self.add("circle", "", cx=at[0], cy=at[1], r=radius, fill=fill, **style)

    def polygon(self, points: Iterable[XY], fill: str, **style: str | float) -> None:
        self.add("polygon", "", points=_points(points), fill=fill, **style)

    def line(self, points: Iterable[XY], colour: str, width: float, **style: str | float) -> None:
        self._stroke(f"M{_points(points)}", colour, width, style)

    def curve(self, start: XY, pull: XY, end: XY, colour: str, width: float) -> None:
        self._stroke(f"M{_points([start])}Q{_points([pull, end])}", colour, width, {})

    def text(
        self,
        words: str,
        at: XY,
        size: float,
        colour: str = BLACK,
        anchor: str = "start",
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """`at` is level with the middle of a capital. Upright text reads from the bottom up."""
        style: dict[str, str | float] = {"font_size": size, "fill": colour, "text_anchor": anchor}
        if bold:
            style["font_weight"] = "bold"
        if upright:
            style["transform"] = f"rotate(-90 {_points([at])})"
        self.add("text", words, x=at[0], y=at[1] + 0.35 * size, **style)

    def svg(self) -> str:
        width, height = _short(self.width), _short(self.height)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONT}" stroke-linecap="round" '
            'stroke-linejoin="round">'
        )
        return "\n".join([opening, *self._elements, "</svg>\n"])

    def _stroke(self, path: str, colour: str, width: float, style: dict[str, str | float]) -> None:
        self.add("path", "", d=path, fill="none", stroke=colour, stroke_width=width, **style)


def _short(number: float) -> str:
    return f"{round(number, 2) + 0:g}"


def _points(points: Iterable[XY]) -> str:
    return " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
