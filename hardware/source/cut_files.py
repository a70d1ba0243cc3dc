"""Nests pieces on sheets, and writes each sheet as DXF and SVG. Red is cut and blue is engraved."""

from io import StringIO
from typing import NamedTuple

import numpy as np
from ezdxf import colors, options, units  # type: ignore[attr-defined]
from ezdxf.filemanagement import new
from manifold3d import JoinType  # type: ignore[import-not-found]
from PIL import Image, ImageDraw
from scipy.signal import correlate

from hardware.source.shapes import XY, Array, Part, Shape, grown
from hardware.source.svg import Page

WIDTH, HEIGHT = 600, 400
_MARGIN, _GAP = 2, 2.5  # to the sheet's edge, and between pieces
_HAIRLINE = 0.1


class Laid(NamedTuple):
    name: str
    outline: Shape  # the laser's path: outside the piece by half the kerf
    marks: Shape


Sheet = list[Laid]


def sheets(parts: list[Part], kerf: float) -> dict[str, Sheet]:
    """By material and number, such as plywood-1. The largest piece is laid first."""
    nested: dict[str, Sheet] = {}
    for material in ("plywood", "acrylic"):
        pieces = [_flat(part, kerf) for part in parts if part.look == material]
        waiting = sorted(pieces, key=lambda piece: -round(piece.outline.hull().area()))
        while waiting:
            number = 1 + sum(name.startswith(material) for name in nested)
            nested[f"{material}-{number}"], waiting = _fill(waiting)
    return nested


def dxf(sheet: Sheet) -> str:
    options.write_fixed_meta_data_for_testing = True  # no dates or random ids
    document = new("R2010", units=units.MM)
    for layer, colour, loops in zip(
        ("ENGRAVE", "CUT"), (colors.BLUE, colors.RED), _loops(sheet), strict=True
    ):
        document.layers.add(layer, color=colour)
        for loop in loops:
            document.modelspace().add_lwpolyline(loop, close=True, dxfattribs={"layer": layer})
    # Left to itself, ezdxf lists these in the order of a set, which changes from run to run.
    for name in sorted(document.entitydb.dxf_types_in_use()):
        document.classes.add_class(name)
    text = StringIO()
    document.write(text)
    return text.getvalue()


def svg(sheet: Sheet) -> str:
    page = Page(WIDTH, HEIGHT, ground=None)
    for colour, loops in zip(("#0000ff", "#ff0000"), _loops(sheet), strict=True):
        for loop in loops:
            points = ((x, HEIGHT - y) for x, y in loop)
            page.polygon(points, "none", stroke=colour, stroke_width=_HAIRLINE)
    return page.svg()


def _loops(sheet: Sheet) -> tuple[list[Array], list[Array]]:
    """To engrave, and to cut. The smallest are cut first, before what holds them can drop."""
    marks = [loop.round(2) for piece in sheet for loop in piece.marks.to_polygons()]
    cuts = [loop.round(2) for piece in sheet for loop in piece.outline.to_polygons()]
    return marks, sorted(cuts, key=lambda loop: round(np.ptp(loop, axis=0).prod()))


def _flat(part: Part, kerf: float) -> Laid:
    assert part.outline
    outline = part.outline.mirror((1, 0)) if part.marked_behind else part.outline
    return Laid(part.name, outline.offset(kerf / 2, JoinType.Miter).simplify(0.01), part.marks)


def _fill(pieces: list[Laid]) -> tuple[Sheet, list[Laid]]:
    """Lays each piece as far left as it fits, on a millimetre grid. Returns the rest too."""
    sheet, rest = [], []
    taken = np.zeros((HEIGHT - 2 * _MARGIN, WIDTH - 2 * _MARGIN))
    for piece in pieces:
        places: list[tuple[int, int, int, XY]] = []
        for turn in (-90, 90, 0, 180):
            turned = piece.outline.rotate(turn)
            left, bottom, right, top = turned.bounds()
            size = int(top - bottom) + 2, int(right - left) + 2
            if size[0] <= taken.shape[0] and size[1] <= taken.shape[1]:
                covered = _raster(turned.translate((-left, -bottom)), size)
                for x, y in np.argwhere(correlate(taken, covered, "valid", "fft").T < 0.5)[:1]:
                    places.append((x + size[1], len(places), turn, (x - left, y - bottom)))
        if not places:
            rest.append(piece)
            continue
        *_, turn, shift = min(places)
        outline, marks = (shape.rotate(turn).translate(shift) for shape in piece[1:])
        taken += _raster(grown(outline, _GAP), taken.shape)
        margin = (_MARGIN, _MARGIN)
        sheet.append(Laid(piece.name, outline.translate(margin), marks.translate(margin)))
    assert sheet, f"{rest[0].name} is larger than a sheet"
    return sheet, rest


def _raster(shape: Shape, size: tuple[int, ...]) -> Array:
    """Solid, with its holes filled in: a piece cut from another's hole can drop out of line."""
    image = Image.new("1", (size[1], size[0]))
    for loop in shape.to_polygons():
        ImageDraw.Draw(image).polygon(loop.ravel().tolist(), fill=1)
    return np.array(image, dtype=float)
