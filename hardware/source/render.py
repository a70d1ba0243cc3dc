"""Shaded pictures of solid parts, with their edges drawn in."""

from io import BytesIO

import numpy as np
from manifold3d import Manifold  # type: ignore[import-not-found]
from numpy.typing import NDArray
from PIL import Image, ImageColor

from hardware.source import solids

Scene = list[tuple[Manifold, str]]  # solids and their colours, looked at down the z axis
_MARGIN = 60  # in pixels
_LIGHT = np.array([-0.35, 0.6, 0.72])


def png(*views: Scene, height: int = 750) -> bytes:
    """The views side by side. They are drawn at twice the size and halved, to smooth them."""
    picture = Image.fromarray(np.hstack([_view(view, 2 * height) for view in views])).reduce(2)
    file = BytesIO()
    picture.save(file, "png")
    return file.getvalue()


def seen_from(solid: Manifold, round_by: float, above_by: float) -> Manifold:
    """Turned for an eye that is so many degrees round from the front, and above the level."""
    return solid.rotate((0, 0, -round_by)).rotate((above_by - 90, 0, 0))


def _view(coloured: Scene, height: int) -> NDArray[np.uint8]:
    meshes = [solids.triangles(solid) for solid, _ in coloured]
    faces = np.concatenate(meshes)
    owners = np.repeat(np.arange(len(meshes)), [len(mesh) for mesh in meshes])
    normals = solids.normals(faces)
    facing = normals[:, 2] > 1e-4
    faces, owners, normals = faces[facing], owners[facing], normals[facing]
    faces -= faces.min(axis=(0, 1))
    faces = faces * (height - 2 * _MARGIN) / faces[..., 1].max() + _MARGIN
    nearest = _nearest_faces(faces, normals, (height, int(faces[..., 0].max()) + _MARGIN))

    colours = np.array([ImageColor.getrgb(colour) for _, colour in coloured])[owners]
    shaded = colours * (0.62 + 0.42 * (normals @ _LIGHT).clip(0))[:, None]
    pixels = np.vstack([shaded, [255, 255, 255]])[nearest]
    # An edge is where the part changes, or the way that its surface faces.
    signs = np.vstack([np.column_stack([normals, owners]), [0, 0, 0, -1]]).astype("f4")[nearest]
    for axis in (0, 1):
        pixels[abs(signs - np.roll(signs, 1, axis)).max(axis=2) > 0.45] *= 0.45
    return np.array(pixels.clip(0, 255)[::-1], dtype=np.uint8)


def _nearest_faces(
    faces: NDArray[np.float64], normals: NDArray[np.float64], size: tuple[int, int]
) -> NDArray[np.int64]:
    """A z-buffer: for each pixel, the index of the face that is seen, or -1."""
    face, row = _ranges(faces[..., 1].min(axis=1), faces[..., 1].max(axis=1))
    start, end = faces[face], np.roll(faces, 1, axis=1)[face]
    with np.errstate(divide="ignore", invalid="ignore"):
        along = (row[:, None] - start[..., 1]) / (end[..., 1] - start[..., 1])
        crossings = start[..., 0] + along * (end[..., 0] - start[..., 0])
    crossings[~((along >= 0) & (along <= 1))] = np.nan
    span, column = _ranges(np.nanmin(crossings, axis=1), np.nanmax(crossings, axis=1))
    face, row = face[span], row[span]
    offsets = (faces[:, 0] * normals).sum(axis=1)
    z = (offsets[face] - normals[face, 0] * column - normals[face, 1] * row) / normals[face, 2]
    buffer = np.full(size, -1)
    np.maximum.at(buffer, (row, column), (z * 16).astype(int) * len(faces) + face)
    return np.where(buffer < 0, -1, buffer % len(faces))


def _ranges(
    low: NDArray[np.float64], high: NDArray[np.float64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every whole number from each low to its high, and which pair it came from."""
    first = np.ceil(low).astype(int)
    counts = np.ceil(high).astype(int) - first
    which = np.repeat(np.arange(len(first)), counts)
    return which, first[which] + np.arange(len(which)) - (counts.cumsum() - counts)[which]
