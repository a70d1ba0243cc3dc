"""What each part looks like. The firmware lights the display, and the prints are the real ones."""

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor
from scipy.ndimage import gaussian_filter, map_coordinates

from hardware.source.console import pieces
from hardware.source.pcb.placement import SIZE
from hardware.source.render import Body, Paint
from hardware.source.shapes import Array, Part, Plane
from oracle.display.layout import WIDTH
from oracle_host import api
from oracle_host.artwork.publish import picture
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import DECK, FACE, PEEK_STRIP, WINDOW

_COLOURS = {
    "steel": "#aeb4bc", "black": "#2a2c31", "white": "#f4f3ef", "amber": "#ffb020",
    "red": "#d0402f", "blue": "#2f6fd0", "filter": "#555a62", "diffuser": "#e9ecef",
    "acrylic": "#9fd0e2", "jar": "#eef6fa", "engraved": "#5a3a1e",
}  # fmt: skip
_OPACITY = {"acrylic": 0.25, "jar": 0.14}
_PRESSES = "LRLLRLRRLRLRRLLRLRLLRRLRLRLLRLRRLRLLRLRLRRLRLLRRLRLRLLRL"  # made up


def rgb(colour: str) -> Array:
    return np.asarray(np.divide(ImageColor.getrgb(colour), 255))


def plain(colour: str) -> Paint:
    return lambda points, _: np.tile(rgb(colour), (len(points), 1))


def wood(plane: Plane, face: str = "#e9cfa3", edge: str = "#6b4a2e") -> Paint:
    """Birch, with edges that the laser has browned."""

    def paint(points: Array, normals: Array) -> Array:
        u, v, _ = plane.local(points).T
        wander = u + 5 * np.sin(v / 61 + u / 37) + 2 * np.sin(v / 23)
        grain = 1 + 0.008 * (np.sin(wander / 1.1) + np.sin(wander / 2.9) + np.sin(wander / 9))
        flat = abs(normals @ plane.out)[:, None] > 0.99
        return np.asarray(np.where(flat, rgb(face), rgb(edge)) * grain[:, None])

    return paint


def decal(plane: Plane, image: Array, corner: tuple[float, float], width: float) -> Paint:
    """`corner` is the image's top left. A negative width turns it upside down."""

    def paint(points: Array, normals: Array) -> Array:
        u, v, _ = plane.local(points).T
        at = np.array([corner[1] - v, u - corner[0]]) * image.shape[1] / width - 0.5
        layers = (map_coordinates(image[..., n], at, order=1, mode="nearest") for n in range(3))
        behind = normals @ plane.out < -0.5
        return np.where(behind[:, None], 0.2, np.column_stack(list(layers)))

    return paint


class Paints:
    def __init__(self) -> None:
        overlay, strip = (_pixels(picture(Exhibit.of(), n, 110)) for n in ("overlay", "peek-strip"))
        board = _pixels((Path(__file__).parents[1] / "pcb/board.png").read_bytes())
        window = WINDOW.left, FACE.bottom - WINDOW.top
        self._decals = {
            "face print": (overlay, (0, FACE.height), FACE.width),
            "deck print": (overlay, (0, FACE.height), DECK.width),
            "peek strip": (
                strip,
                (PEEK_STRIP.width / 2, -PEEK_STRIP.height / 2),
                -PEEK_STRIP.width,
            ),
            "board": (board, pieces.on_board(0, 0), -SIZE),
            "panel": (_dots(np.full((WIDTH, WIDTH, 3), 0.75)), window, WINDOW.width),
            "lit": (_dots(_frame()), window, WINDOW.width),
        }

    def bodies(self, part: Part, lit: bool = False) -> list[Body]:
        name = "lit" if lit and part.name == "filter" else part.name
        if part.look == "print" or name == "lit":
            return [Body(part.solid, decal(part.plane, *self._decals[name]), glows=name == "lit")]
        if part.look == "button":
            dome, bezel = part.solid.split_by_plane((0, 0, 1), part.plane.at(0, 0, 10.01)[2])
            return [Body(dome, plain("#ffffff")), Body(bezel, plain(_COLOURS["black"]))]
        if part.look != "plywood":
            opacity = 0.02 if lit and part.look == "acrylic" else _OPACITY.get(part.look, 1)
            return [Body(part.solid, plain(_COLOURS[part.look]), opacity)]
        depth = part.solid.volume() / part.outline.area() if part.outline else 0
        marks = part.marks.mirror((1, 0)) if part.marked_behind else part.marks
        engraved = part.plane.solid(
            marks, *((-depth - 0.05, -1) if part.marked_behind else (-1, 0.05))
        )
        return [Body(part.solid, wood(part.plane)), Body(engraved, plain(_COLOURS["engraved"]))]


def _pixels(png: bytes) -> Array:
    return np.asarray(np.array(Image.open(BytesIO(png)).convert("RGB")) / 255)


def _frame() -> Array:
    """The middle of a game on the virtual table, as light from 0 to 1."""
    with api.virtual_table(seed=1) as table:
        table.press(_PRESSES)
        table.wait(1)  # until the bands explain the last guess
        levels = np.frombuffer(b"".join(table.pictures()), np.uint8).reshape(-1, WIDTH, 3)
    return np.asarray(levels / levels.max())


def _dots(light: Array) -> Array:
    """Each LED as a soft square on the diffuser."""
    spots = np.kron(light, np.pad(np.ones((14, 14)), 3)[..., None])
    glow = 1.15 * gaussian_filter(spots, (1.2, 1.2, 0)) + 0.16 * gaussian_filter(spots, (6, 6, 0))
    return np.asarray((glow + 0.004).clip(0, 1) ** (1 / 2.2))
