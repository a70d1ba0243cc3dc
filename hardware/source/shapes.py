"""Flat shapes, in millimetres, with y running down."""

from math import cos, pi, sin
from typing import NamedTuple

from hardware.source.svg import XY
from oracle_host.exhibit.geometry import Box, Point

Outline = tuple[XY, ...]
GAP = 6.0  # between pieces on a sheet


class Circle(NamedTuple):
    centre: Point
    diameter: float


class Cutting(NamedTuple):
    """One sheet of material."""

    outlines: list[Outline]
    holes: list[Circle]
    marks: list[Outline]  # engraved

    @property
    def extent(self) -> Box:
        return bounds([point for outline in self.outlines for point in outline])


def corners(box: Box) -> Outline:
    return (
        (box.left, box.top),
        (box.right, box.top),
        (box.right, box.bottom),
        (box.left, box.bottom),
    )


def rounded(box: Box, radius: float) -> Outline:
    return tuple(
        (x - radius * cos(angle), y - radius * sin(angle))
        for quarter, (x, y) in enumerate(corners(box.grown(-radius)))
        for angle in ((quarter + step / 6) * pi / 2 for step in range(7))
    )


def around(centre: XY, width: float, height: float) -> Box:
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


def moved(outline: Outline, right: float, down: float) -> Outline:
    return tuple((x + right, y + down) for x, y in outline)


def bounds(points: list[XY]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
