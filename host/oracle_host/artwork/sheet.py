"""A printed piece as data: marks on a sheet, in millimetres, with y running down.

Typst draws a sheet for print, and the virtual table's page draws the same sheet in a browser.
"""

from dataclasses import asdict, dataclass, field
from typing import Literal

from oracle_host.exhibit.geometry import Box, Point
from oracle_host.exhibit.language import Words

LINE_HEIGHT = 1.2  # in sizes of the type, before a style's leading


@dataclass(frozen=True)
class Style:
    size: float
    colour: str
    heading: bool = False  # bold, in the theme's font for headings
    above: float = 0  # the space above a paragraph that is not the first, in sizes
    leading: float = 0  # extra space between its lines, in sizes


@dataclass(frozen=True)
class Paragraph:
    words: Words
    style: Style


@dataclass(frozen=True)
class Row:
    """Paragraphs side by side. Only print has these."""

    cells: tuple[Paragraph, ...]
    shares: tuple[float, ...]  # of the width
    gutter: float
    rule: str | None = None  # the colour of a line above it


@dataclass(frozen=True)
class Text:
    """If one text of a group is too big for its box, they all shrink alike, but only so far."""

    group: str
    box: Box
    flow: tuple[Paragraph | Row, ...]
    least_size: float  # for the smallest type in it
    align: Literal["start", "left", "center", "right"] = "start"
    anchor: Literal["top", "middle", "bottom"] = "middle"
    upside_down: bool = False

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [
            paragraph
            for part in self.flow
            for paragraph in (part.cells if isinstance(part, Row) else (part,))
        ]

    @property
    def least_scale(self) -> float:
        return min(1, self.least_size / min(each.style.size for each in self.paragraphs))


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    colour: str
    width: float


@dataclass(frozen=True)
class Area:
    box: Box
    fill: str | None = None
    stroke: str | None = None
    radius: float = 0  # of its corners
    width: float = 0.7  # of its stroke


@dataclass(frozen=True)
class Logo:
    box: Box


Mark = Text | Line | Area | Logo


@dataclass(frozen=True)
class Sheet:
    title: str
    width: float
    height: float
    ground: str
    marks: list[Mark]
    windows: list[Box] = field(default_factory=list)  # left clear of the ground's ink
    bleed: float = 3

    @property
    def texts(self) -> list[Text]:
        return [mark for mark in self.marks if isinstance(mark, Text)]

    def as_json(self) -> dict[str, object]:
        marks = [
            {"kind": type(mark).__name__.lower(), **asdict(mark)}
            | ({"least_scale": mark.least_scale} if isinstance(mark, Text) else {})
            for mark in self.marks
        ]
        return {**vars(self), "marks": marks}


def disc(centre: Point, radius: float, fill: str | None, stroke: str | None = None) -> Area:
    return Area(Box(*centre, 0, 0).grown(radius), fill, stroke, radius)
