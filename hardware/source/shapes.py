"""Flat shapes, solids, and the parts that are made of them. Lengths are in millimetres."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple, TypeAlias

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType  # type: ignore[import-not-found]
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.textpath import TextPath
from numpy.typing import NDArray

from hardware.source.netlist import DesignError
from oracle_host.exhibit.theme import FONT_FOLDER

Shape: TypeAlias = CrossSection
Solid: TypeAlias = Manifold
XY = tuple[float, float]
Array = NDArray[np.float64]
Vector = Sequence[float] | Array
FONT = FONT_FOLDER / "SourceSans3-Bold.otf"
SCREW_HOLE = 4.5  # for M4
_CAPITAL = 0.652  # of the font's size
_SEGMENTS = 48


class Plane(NamedTuple):
    """A surface in space. On it, u runs right and v runs up, and w points out of it."""

    matrix: Array

    @staticmethod
    def across(y: float, z: float, degrees: float) -> "Plane":
        """Its u is x, and its v climbs from the level by so many degrees."""
        run, rise = cos(radians(degrees)), sin(radians(degrees))
        return Plane(np.array([[1, 0, 0, 0], [0, run, -rise, y], [0, rise, run, z]]))

    @staticmethod
    def along(x: float) -> "Plane":
        """Its u is y, and its v is z."""
        return Plane(np.array([[0, 0, 1, x], [1, 0, 0, 0], [0, 1, 0, 0]], dtype=float))

    @property
    def out(self) -> Array:
        return self.matrix[:, 2]

    def at(self, u: float, v: float, w: float = 0) -> Array:
        return np.asarray(self.matrix @ [u, v, w, 1])

    def local(self, points: Array) -> Array:
        return np.asarray((points - self.matrix[:, 3]) @ self.matrix[:, :3])

    def moved(self, u: float, v: float, w: float = 0) -> "Plane":
        return Plane(np.column_stack([self.matrix[:, :3], self.at(u, v, w)]))

    def solid(self, shape: Shape, one_w: float, other_w: float) -> Solid:
        slab = shape.extrude(abs(other_w - one_w)).translate((0, 0, min(one_w, other_w)))
        return slab.transform(self.matrix)


class Part(NamedTuple):
    name: str  # shared by parts that are fitted together, such as the four feet
    solid: Solid
    look: str  # for a cut piece, its material
    item: str = ""  # its key in catalogue.toml, if the parts list counts it from here
    plane: Plane = Plane.across(0, 0, 0)
    outline: Shape | None = None  # of a cut piece
    marks: Shape = Shape()  # engraved
    marked_behind: bool = False


def cut_piece(
    name: str,
    material: str,
    plane: Plane,
    thickness: float,
    outline: Shape,
    marks: Iterable[Shape] = (),
    marked_behind: bool = False,
) -> Part:
    """It lies just behind its plane."""
    solid = plane.solid(outline, -thickness, 0)
    return Part(name, solid, material, "", plane, outline, joined(marks), marked_behind)


def rectangle(width: float, height: float, centre: XY = (0, 0), radius: float = 0) -> Shape:
    inner = Shape.square((width - 2 * radius, height - 2 * radius), True).translate(centre)
    return grown(inner, radius) if radius else inner


def circles(diameter: float, *centres: XY) -> Shape:
    circle = Shape.circle(diameter / 2, _SEGMENTS)
    return joined(circle.translate(centre) for centre in centres or [(0, 0)])


def grown(shape: Shape, by: float) -> Shape:
    return shape.offset(by, JoinType.Round, 2, _SEGMENTS)


def ruled(shape: Shape) -> Shape:
    """Its edge, as a line to engrave."""
    return grown(shape, 0.3) - shape


def joined(shapes: Iterable[Shape]) -> Shape:
    return Shape.batch_boolean([Shape(), *shapes], OpType.Add)


def lettering(words: str, height: float, centre: XY = (0, 0), turn: float = 0) -> Shape:
    """`height` is that of a capital. It is centred as type is, so that it matches a print."""
    font = get_font(FONT)
    if lacking := [letter for letter in words if not font.get_char_index(ord(letter))]:
        raise DesignError(f"the font has no {lacking[0]!r}, for {words!r}")
    path = TextPath((0, 0), words, 100, FontProperties(fname=FONT, math_fontfamily="cm"))
    loops = [np.asarray(loop) for loop in path.to_polygons()]
    shape = (Shape(loops) + Shape([loop[::-1] for loop in loops])).simplify(0.05)
    advance = sum(font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance for letter in words)
    centred = shape.translate((-50 * advance / font.units_per_EM, -50 * _CAPITAL))
    return centred.scale([height / 100 / _CAPITAL] * 2).rotate(turn).translate(centre)


def union(solids: Iterable[Solid]) -> Solid:
    return Solid.batch_boolean(list(solids), OpType.Add)


def cord(diameter: float, *stops: Vector) -> Solid:
    ball = Solid.sphere(diameter / 2, 12)
    return union((ball.translate(a) + ball.translate(b)).hull() for a, b in pairwise(stops))
