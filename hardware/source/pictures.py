"""The guide's pictures, all drawn from the model that is cut."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hardware.source import cut_files, render
from hardware.source.console.steps import Fitting, Step
from hardware.source.paints import Paints, rgb, wood
from hardware.source.render import Body, Camera
from hardware.source.shapes import FONT, Array, Part, Plane, grown, rectangle

_ARROW, _INK, _WASTE = "#e8590c", "#1b1e24", "#e4e4e4"
_STEP_SIZE = (1600, 1200)  # every picture is drawn at twice its size and halved, to smooth it


def finished(parts: list[Part], paints: Paints) -> bytes:
    outside = [part for part in parts if "lead" not in part.name]
    bodies = [body for part in outside for body in paints.bodies(part, lit=True)]
    points = _points(bodies)
    level = Plane.across(0, 0, 0)
    table = level.solid(rectangle(2200, 640, (200, 265)), -28, 0)
    bodies.append(Body(table, wood(Plane(level.matrix[:, [1, 0, 2, 3]]), "#cfc9bf", "#c9c4bc")))
    # A window at the front left, and the rest of the room.
    eyes = [(-30.0 + 4 * (n % 4), 28 + 4 * (n // 4)) for n in range(12)]
    eyes += [(137.5 * n, 20 + 3 * n) for n in range(20)]
    reach = np.vstack([points, [(x, y, 0) for x in (-500, 950) for y in (-150, 580)]])
    lamps = [render.lamp(reach, eye) for eye in eyes]
    camera = Camera(points, (22, 21), (2000, 2000))
    spotlight = np.exp(-(np.hypot(*np.ogrid[-0.8:1.2:2000j, -1:1:2000j]) ** 2))[..., None]
    wall = rgb("#2b3440") + 0.2 * spotlight * rgb("#c8dcff")
    return _png(_image(render.draw(bodies, camera, lamps, wall)), colours=None)


def apart(parts: list[Part], paints: Paints) -> bytes:
    bodies = [body for part in parts for body in paints.bodies(part)]
    return _png(_drawing(bodies, Camera(_points(bodies), (-18, 20), _STEP_SIZE)))


def step(shown: Step, fittings: list[Fitting], paints: Paints) -> bytes:
    """What is added is named and drawn apart, with an arrow to its place."""
    placed: dict[int, tuple[Part, Array]] = {}
    for move, moving, still in fittings:
        placed |= {id(part): (part, np.zeros(3)) for part in still if id(part) not in placed}
        for part in moving:
            placed[id(part)] = part, sum(move.way, placed.get(id(part), (part, np.zeros(3)))[1])
    bodies, framed = [], []
    for part, shift in placed.values():
        for body in paints.bodies(part):
            solid = body.solid.trim_by_plane((0, 0, -1), -shown.cut_at).translate(shift)
            bodies.append(body._replace(solid=solid, paint=_shifted(body.paint, shift)))
            if not shown.close or part.name in [move.what for move in shown.moves]:
                framed += [bodies[-1], body._replace(solid=solid.translate(-shift))]
    camera = Camera(_points(framed), shown.eye, _STEP_SIZE, -90 * shown.lying)
    image = _drawing(bodies, camera)
    pen, labels = ImageDraw.Draw(image), []
    for move, moving, _ in fittings:
        named = [part for part in moving if part.name == move.what]
        for part in named if move.way else ():
            middle = np.reshape(part.solid.bounding_box(), (2, 3)).mean(axis=0)
            runs = np.cumsum([np.zeros(3), *move.way[::-1]], axis=0)
            _arrow(pen, camera.project(middle + placed[id(part)][1] - runs)[:, :2])
        spots = [_spot(part, placed[id(part)][1], camera, shown.cut_at) for part in named]
        words = f"{move.what} x {len(named)}" if len(named) > 1 else move.what
        labels.append((words, max(spots, key=lambda at: abs(at[0] - _STEP_SIZE[0] / 2))))
    _label(pen, labels)
    return _png(image)


def nested(sheets: dict[str, cut_files.Sheet]) -> bytes:
    width, height = cut_files.WIDTH + 20, cut_files.HEIGHT + 50
    image = Image.new("RGB", (6 * width, -(-len(sheets) // 3) * 2 * height), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 48)
    for n, (name, sheet) in enumerate(sheets.items()):
        x, y = 2 * (n % 3 * width + 10), 2 * ((n // 3 + 1) * height - 10)
        pen.rectangle((x, y - 2 * cut_files.HEIGHT, x + 2 * cut_files.WIDTH, y), _WASTE)
        pen.text((x, y - 2 * cut_files.HEIGHT - 12), name, _INK, font, "ls")
        for piece in sheet:
            loops = [loop * (2, -2) + (x, y) for loop in piece.outline.to_polygons()]
            edge, *holes = sorted(loops, key=lambda loop: -np.ptp(loop, axis=0).sum())
            pen.polygon(edge.ravel().tolist(), "#e9cfa3" if "ply" in name else "#cfe6ee", _INK, 2)
            for hole in holes:
                pen.polygon(hole.ravel().tolist(), _WASTE, _INK, 2)
            if piece.outline.area() > 1500:
                middle = np.mean(grown(piece.outline.hull(), -18).to_polygons()[0], axis=0)
                pen.text(tuple(middle * (2, -2) + (x, y)), piece.name, _INK, font, "mm")
    return _png(image)


def _spot(part: Part, shift: Array, camera: Camera, below: float) -> Array:
    """Where a label points: just inside the part's near top corner, which is seldom hidden."""
    corners = render.triangles(part.solid.trim_by_plane((0, 0, -1), -below)).reshape(-1, 3)
    corner = corners[(corners @ (camera.axes[1] + camera.axes[2])).argmax()]
    return camera.project(0.92 * corner + 0.04 * (corners.min(0) + corners.max(0)) + shift)[:2]


def _shifted(paint: render.Paint, by: Array) -> render.Paint:
    return lambda points, normals: paint(points - by, normals)


def _points(bodies: list[Body]) -> Array:
    points = np.concatenate([render.triangles(body.solid).reshape(-1, 3) for body in bodies])
    return np.vstack(
        [points[:: len(points) // 4000 + 1], points[points.argmin(0)], points[points.argmax(0)]]
    )


def _drawing(bodies: list[Body], camera: Camera) -> Image.Image:
    return _image(render.draw(bodies, camera, [], rgb("white")))


def _arrow(pen: ImageDraw.ImageDraw, stops: Array) -> None:
    pen.line(stops.ravel().tolist(), _ARROW, 4, "curve")
    last = next(stop for stop in stops[::-1] if np.hypot(*stop - stops[-1]) > 1)
    tip, back = complex(*stops[-1]), complex(*last - stops[-1])
    head = [tip, *(tip + back / abs(back) * complex(24, side) for side in (-9, 9))]
    pen.polygon([(at.real, at.imag) for at in head], _ARROW)


def _label(pen: ImageDraw.ImageDraw, labels: list[tuple[str, Array]]) -> None:
    """Down the nearer edge of the picture, each with a line to its part."""
    font, lowest = ImageFont.truetype(FONT, 38), {False: 0.0, True: 0.0}
    for words, (x, y) in sorted(labels, key=lambda label: label[1][1]):
        right = bool(x > _STEP_SIZE[0] / 2)
        lowest[right] = max(y - 90, lowest[right] + 56)
        at, anchor = ((_STEP_SIZE[0] - 16) if right else 16, lowest[right]), "rm" if right else "lm"
        box = pen.textbbox(at, words, font, anchor)
        pen.line([(box[0] - 8 if right else box[2] + 8, at[1]), (x, y)], _INK, 2)
        pen.circle((x, y), 6, _INK)
        pen.text(at, words, _INK, font, anchor, stroke_width=5, stroke_fill="white")


def _image(colours: Array) -> Image.Image:
    return Image.fromarray((255 * colours).round().astype(np.uint8))


def _png(image: Image.Image, colours: int | None = 96) -> bytes:
    small, file = image.reduce(2), BytesIO()
    if colours:
        small = small.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2)
    small.save(file, "png", optimize=True)
    return file.getvalue()
