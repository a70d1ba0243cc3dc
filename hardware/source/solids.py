"""Solids, in millimetres, made with manifold3d."""

import struct

import numpy as np
from manifold3d import CrossSection, Manifold, OpType  # type: ignore[import-not-found]
from numpy.typing import NDArray

from hardware.source.shapes import Cutting, Outline

Span = tuple[float, float]
XYZ = tuple[float, float, float]
_SEGMENTS = 24


def block(x: Span, y: Span, z: Span) -> Manifold:
    low, high = zip(*map(sorted, (x, y, z)), strict=True)
    return Manifold.cube(np.subtract(high, low)).translate(low)


def rod(start: XYZ, axis: str, length: float, diameter: float) -> Manifold:
    """Along x, y or z. A negative length runs backwards."""
    turn = {"x": (0, 90, 0), "y": (-90, 0, 0), "z": (0, 0, 0)}[axis]
    upright = Manifold.cylinder(abs(length), diameter / 2, quality=_SEGMENTS)
    return upright.translate((0, 0, min(0, length))).rotate(turn).translate(start)


def sheet(cutting: Cutting, thickness: float) -> Manifold:
    """The first outline, less everything cut in it. The cutting's y becomes -y."""
    outline, *cuts = map(_flat, cutting.outlines)
    for (x, y), diameter in cutting.holes:
        cuts.append(CrossSection.circle(diameter / 2, _SEGMENTS).translate((x, -y)))
    return CrossSection.batch_boolean([outline, *cuts], OpType.Subtract).extrude(thickness)


def union(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)


def triangles(solid: Manifold) -> NDArray[np.float64]:
    mesh = solid.to_mesh()
    return np.array(mesh.vert_properties[mesh.tri_verts, :3], dtype=float)


def normals(faces: NDArray[np.float64]) -> NDArray[np.float64]:
    crossed = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    return np.array(crossed / np.linalg.norm(crossed, axis=1, keepdims=True).clip(1e-12))


def stl(solid: Manifold) -> bytes:
    faces = triangles(solid)
    records = (
        struct.pack("<12fH", *normal, *face.flat, 0)
        for normal, face in zip(normals(faces), faces, strict=True)
    )
    return struct.pack("<80sI", b"millimetres", len(faces)) + b"".join(records)


def _flat(outline: Outline) -> CrossSection:
    points = np.array(outline, dtype=float) * (1, -1)
    return CrossSection([points]) + CrossSection([points[::-1]])  # whichever way round it runs
