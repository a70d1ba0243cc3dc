"""Draws solids in perspective, with a z-buffer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from hardware.source.shapes import Array, Solid

Indices = NDArray[np.int64]
Paint = Callable[[Array, Array], Array]  # from points and their normals, to colours from 0 to 1
_SHADOW_MAP = 900


class Body(NamedTuple):
    solid: Solid
    paint: Paint
    opacity: float = 1
    glows: bool = False


class Camera:
    """It frames some points, from so many degrees round to the right and above the level."""

    def __init__(
        self, points: Array, eye: tuple[float, float], size: tuple[int, int], roll: float = 0
    ) -> None:
        turn = Rotation.from_euler("yzx", [roll, -eye[0], eye[1] - 90], degrees=True)
        self.axes, self.size = turn.as_matrix(), size
        self.position = points.mean(axis=0) + 3 * np.ptp(points, axis=0).max() * self.axes[2]
        self._scale, self._shift = np.ones(3), np.zeros(3)
        seen = self.project(points)[:, :2]
        zoom = 0.86 * min(size / np.ptp(seen, axis=0))
        self._scale = np.array([zoom, zoom, zoom * 1000])
        self._shift[:2] = (size - zoom * (seen.min(axis=0) + seen.max(axis=0))) / 2

    def project(self, points: Array) -> Array:
        """Column, row and nearness. What is flat in space is flat in these too."""
        x, y, z = np.moveaxis((points - self.position) @ self.axes.T, -1, 0)
        return np.asarray(np.stack([x / -z, y / z, 1 / -z], axis=-1) * self._scale + self._shift)

    def unproject(self, seen: Array) -> Array:
        x, y, nearness = np.moveaxis((seen - self._shift) / self._scale, -1, 0)
        ray = np.stack([x, -y, -np.ones_like(x)], axis=-1)
        return np.asarray((ray / nearness[..., None]) @ self.axes + self.position)


def triangles(solid: Solid) -> Array:
    mesh = solid.to_mesh64()
    return np.array(mesh.vert_properties[mesh.tri_verts, :3], dtype=float)


def draw(bodies: list[Body], camera: Camera, lamps: list[Camera], ground: Array) -> Array:
    """Rows of colours. With lamps it has shadows, and without them its edges are drawn in."""
    picture = np.ones((camera.size[1], camera.size[0], 3)) * ground
    in_front = np.zeros(picture.shape[:2])
    for opaque in (True, False):
        layer = [body for body in bodies if (body.opacity == 1) == opaque]
        if not layer:
            continue
        meshes = [triangles(body.solid) for body in layer]
        faces = np.concatenate(meshes)
        face, nearness = _nearest(faces, camera)
        rows, columns = seen = np.nonzero(nearness > in_front)
        points = camera.unproject(np.column_stack([columns, rows, nearness[seen]]))
        normals = _normals(faces)[face[seen]]
        owners = np.repeat(np.arange(len(layer)), [len(mesh) for mesh in meshes])[face[seen]]
        if lamps and opaque:
            light = 0.5 + 0.95 * _lit(points, normals, faces, lamps)
        else:
            light = 0.7 + 0.36 * (normals @ (camera.axes.T @ [-0.35, 0.6, 0.72])).clip(0)
        for n, body in enumerate(layer):
            own = owners == n
            colour = body.paint(points[own], normals[own]) * (1 if body.glows else light[own, None])
            # Clear plastic shows most where the eye grazes it.
            grazing = (1 - abs(normals[own] @ camera.axes[2]))[:, None] ** 3
            share = (body.opacity * (1 + 5 * grazing)).clip(0, 1)
            picture[rows[own], columns[own]] += share * (colour - picture[rows[own], columns[own]])
        if not lamps:
            signs = np.full((*face.shape, 5), -9, dtype="f4")
            signs[seen] = np.column_stack([normals, owners, (points * normals).sum(axis=1) / 40])
            for axis in (0, 1):
                steps = abs(np.diff(signs, axis=axis, prepend=signs.take([0], axis)))
                flat = steps[..., :3].max(axis=2) < 0.001
                picture[(steps[..., :4].max(axis=2) > 0.45) | flat & (steps[..., 4] > 0.02)] *= 0.35
        in_front = nearness
    return picture.clip(0, 1)


def lamp(points: Array, eye: tuple[float, float]) -> Camera:
    return Camera(points, eye, (_SHADOW_MAP, _SHADOW_MAP))


def _lit(points: Array, normals: Array, faces: Array, lamps: list[Camera]) -> Array:
    """Each point asks a little way along its surface, which softens the shadows' edges."""
    wander = np.random.default_rng(0).normal(0, 6, points.shape)
    lifted, light = points + 4 * normals, np.zeros(len(points))  # or a surface would shade itself
    for n, source in enumerate(lamps):
        _, nearest = _nearest(faces, source)
        seen = source.project(lifted + np.cross(normals, np.roll(wander, 7 * n, axis=0)))
        column, row = seen[:, :2].round().astype(int).clip(0, _SHADOW_MAP - 1).T
        beyond = (abs(seen[:, :2] - _SHADOW_MAP / 2) > _SHADOW_MAP / 2 - 1).any(axis=1)
        light += (normals @ source.axes[2]).clip(0) * (beyond | (seen[:, 2] > nearest[row, column]))
    return light / len(lamps)


def _normals(faces: Array) -> Array:
    crossed = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    return np.array(crossed / np.linalg.norm(crossed, axis=1, keepdims=True).clip(1e-12))


def _nearest(solid_faces: Array, camera: Camera) -> tuple[Indices, Array]:
    """For each pixel, the index of the face that is seen and its nearness, or 0 for none."""
    (width, height), faces = camera.size, camera.project(solid_faces)
    normals = _normals(faces)
    facing = np.flatnonzero(normals[:, 2] < -1e-6)
    ys = faces[facing, :, 1]
    which, row = _ranges(ys.min(axis=1), ys.max(axis=1), height)
    face = facing[which]
    start, end = faces[face], np.roll(faces, 1, axis=1)[face]
    with np.errstate(divide="ignore", invalid="ignore"):
        along = (row[:, None] - start[..., 1]) / (end[..., 1] - start[..., 1])
        crossings = start[..., 0] + along * (end[..., 0] - start[..., 0])
    crossings[~((along >= 0) & (along <= 1))] = np.nan
    span, column = _ranges(np.nanmin(crossings, axis=1), np.nanmax(crossings, axis=1), width)
    face, row = face[span], row[span]
    offsets = (faces[:, 0] * normals).sum(axis=1)
    near = (offsets[face] - normals[face, 0] * column - normals[face, 1] * row) / normals[face, 2]
    nearness, seen = np.zeros((height, width)), np.zeros((height, width), dtype=int)
    np.maximum.at(nearness, (row, column), near)
    won = near == nearness[row, column]
    seen[row[won], column[won]] = face[won]
    return seen, nearness


def _ranges(low: Array, high: Array, limit: int) -> tuple[Indices, Indices]:
    """Every whole number from each low to its high, and which pair it came from."""
    first, last = (np.ceil(end).clip(0, limit).astype(int) for end in (low, high))
    counts = last - first
    which = np.repeat(np.arange(len(first)), counts)
    return which, first[which] + np.arange(len(which)) - (counts.cumsum() - counts)[which]
