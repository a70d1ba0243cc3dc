"""The parts that are bought or printed, as solids in their places.

Their sizes are typical ones, and none was measured.
"""

from collections.abc import Iterator

import numpy as np

from hardware.source.circuits import PANEL_NUMBERS
from hardware.source.console import pieces
from hardware.source.console.pieces import FILMS, MIDDLE, NUT, NUT_THICKNESS, WIDTH, Console
from hardware.source.pcb import placement
from hardware.source.shapes import (
    SCREW_HOLE,
    Array,
    Part,
    Plane,
    Solid,
    circles,
    cord,
    cut_piece,
    rectangle,
    union,
)
from oracle_host.exhibit.geometry import (
    BUTTON_DIAMETER,
    DECK,
    FACE,
    PANEL_DEPTH,
    PANEL_WIDTH,
    PEEK_STRIP,
    WINDOW,
)

SCREWS = {"short screw": 16, "long screw": 30, "wood screw": 25}
FILM = 340.0
JAR, JAR_HEIGHT = 70.0, 85.0
_BOARD = 1.6


def parts(console: Console) -> list[Part]:
    makers = (_fixings, _face, _buttons, _electronics, _leads, _shaker)
    return [*console.pieces, *(part for make in makers for part in make(console))]


def routes(console: Console) -> dict[str, list[Array]]:
    """The way that each lead runs, from the top of its plug, by its socket."""
    board, base, ply = _board(console), console.base, console.made.plywood

    def plug(socket: str, half: float) -> list[Array]:
        x, y = placement.PLACES[socket].at
        return [board.at(*pieces.on_board(x + half, y), w) for w in (18, 34)]

    found = {}
    for n, (u, v) in zip(PANEL_NUMBERS, pieces.PANELS, strict=True):
        port = [console.frame.at(u - 118, v, w) for w in (-28 - 4 * n, -ply - 3)]
        found[f"J{n + 1}"] = [*plug(f"J{n + 1}", 3.96), *port]
    for socket, (u, v), way in zip(("J6", "J7"), pieces.BUTTONS, (-1, 1), strict=True):
        round_by = [base.at(MIDDLE + 62 * way, y, 44) for y in (250, 140)]
        found[socket] = [*plug(socket, 3.75), *round_by, console.cover.at(u, v + 20, -55)]
    lamps = [console.back.at(x, -z, -ply - 12) for x, z in pieces.LAMPS]
    found["J8"] = [*plug("J8", 3.75), console.back.at(MIDDLE, -442, -ply - 8), *lamps]
    found["J9"] = [*plug("J9", 3.75), base.at(pieces.SERVICE_AT[0] + 22, pieces.SERVICE_AT[1], 8)]
    return found


def _rod(plane: Plane, diameter: float, one_w: float, other_w: float) -> Solid:
    return plane.solid(circles(diameter), one_w, other_w)


def _screw(name: str, item: str, head: Plane) -> Part:
    dome = (_rod(head, 7.6, 0, 0.6) + _rod(head, 4, 0, 2.2)).hull()
    return Part(name, dome + _rod(head, 4, 0, -SCREWS[item]), "steel", item)


def _t_nut(name: str, face: Plane, ply: float) -> Part:
    body = _rod(face, 5.4, 0, -ply) + _rod(face, 15, -ply, -ply - 1)
    return Part(name, body - _rod(face, 4.1, 1, -ply - 2), "steel", "t-nut")


def _square_nut(name: str, plane: Plane) -> Part:
    solid = plane.solid(rectangle(NUT, NUT) - circles(4.1), 0, -NUT_THICKNESS)
    return Part(name, solid, "steel", "square nut")


def _fixings(console: Console) -> Iterator[Part]:
    ply, base = console.made.plywood, console.base
    for name, plane, v in console.screwed:
        axis = plane.moved(0, v, pieces.SCREW_DEPTH).matrix
        for side, x, way in (("left", 0, -1), ("right", WIDTH, 1)):
            edge = Plane(axis[:, [1, 2, 0, 3]] * [way, 1, way, 1]).moved(0, 0, x * way)
            yield _screw(f"{side} screw", "short screw", edge.moved(0, 0, ply))
            yield _square_nut(f"{name} nut", edge.moved(0, 0, -pieces.NUT_DEPTH))
    for x, z in pieces.HATCH_SCREWS:
        yield _t_nut("sill T-nut" if z < 100 else "rail T-nut", console.back.moved(x, -z), ply)
        yield _screw("hatch screw", "short screw", console.back.moved(x, -z, ply))
    for at in (*pieces.BOARD_SCREWS, pieces.CLIP_AT):
        yield _t_nut("base T-nut", base.moved(*at), ply)
    for at in console.letter_screws:
        deck = console.deck.moved(*at).moved(0, pieces.PLAY)
        yield _t_nut("deck T-nut", deck, ply)
        yield _screw("letter screw", "short screw", deck.moved(0, 0, FILMS + ply))
    for at in pieces.BOARD_SCREWS:
        yield _screw("board screw", "short screw", _board(console).moved(*at))
    for at in pieces.TABLE_SCREWS:
        yield _screw("table screw", "wood screw", base.moved(*at))
    clip = rectangle(13, 10, (1.5, 0), 2) - circles(SCREW_HOLE)
    yield Part("clip", base.moved(*pieces.CLIP_AT, ply).solid(clip, 0, 1.5), "white", "lead clip")
    yield _screw("clip screw", "short screw", base.moved(*pieces.CLIP_AT, ply + 1.5))
    for at in pieces.FACE_SCREWS:
        stud = console.frame.moved(*at)
        yield _screw("face screw", "long screw", stud.moved(0, 0, FILMS + console.made.acrylic))
        yield _square_nut("face nut", stud.moved(0, 0, -ply))
        wings = stud.solid(circles(8) + rectangle(21, 2) - circles(4.1), -3 * ply, -3 * ply - 9)
        yield Part("wing nut", wings, "steel", "wing nut")


def _face(console: Console) -> Iterator[Part]:
    frame, ply, at = console.frame, console.made.plywood, pieces.WINDOW_AT
    for n, name in enumerate(("diffuser", "filter")):
        film = frame.solid(rectangle(FILM, FILM, at), 0.1 * n, 0.1 * n + 0.1)
        yield Part(name, film, name, plane=frame)
    paper = rectangle(WIDTH, FACE.height, FACE.centre) - circles(5, *pieces.FACE_SCREWS)
    paper -= rectangle(WINDOW.width, WINDOW.height, at)
    yield Part("face print", frame.solid(paper, 0.2, FILMS), "print", plane=frame)
    # Its plane starts where the face's would if the two prints were unfolded.
    deck = console.deck.moved(0, pieces.PLAY + DECK.height)
    paper = rectangle(WIDTH, DECK.height, (MIDDLE, DECK.height / 2))
    paper -= pieces.button_hole(console.made, *pieces.BUTTONS)
    paper -= circles(SCREW_HOLE, *console.letter_screws)
    solid = deck.solid(paper.translate((0, -DECK.height)), 0, FILMS)
    yield Part("deck print", solid, "print", plane=deck)
    for at in pieces.PANELS:  # with a millimetre of foam tape
        panel = frame.solid(rectangle(PANEL_WIDTH, PANEL_DEPTH, at), -ply, 3.2 - ply)
        yield Part("panel", panel, "print", plane=frame)
    card = console.back.solid(rectangle(210, 297, (MIDDLE, -240)), -0.3, 0)
    yield Part("card (inside)", card, "white")
    outside = console.back.moved(MIDDLE, -433, ply)
    strip = outside.solid(rectangle(PEEK_STRIP.width, PEEK_STRIP.height), 0, 0.2)
    yield Part("peek strip", strip, "print", plane=outside)


def _buttons(console: Console) -> Iterator[Part]:
    hole, under = console.made.button_hole, -console.made.acrylic - FILMS - console.made.plywood
    for at in pieces.BUTTONS:
        top = console.cover.moved(*at)
        bezel = (_rod(top, BUTTON_DIAMETER, 0, 7) + _rod(top, BUTTON_DIAMETER - 5, 0, 10)).hull()
        dome = union(_rod(top, d, 9, w) for d, w in ((50, 13), (47, 15), (38, 17), (20, 18.3)))
        body = bezel + dome.hull() + _rod(top, hole - 0.4, 0, -38) - _rod(top, 14, -10, -39)
        pips = top.solid(circles(3.5, (0, -20), (0, 20)), 0, -4)
        yield Part("button", body + pips, "button", plane=top)
        nut = top.solid(circles(hole + 12) - circles(hole), under, under - 9)
        yield Part("button nut", nut, "black")
        holder = top.solid(rectangle(20, 34), -38, -72) + _rod(top, 10, -16, -38)
        yield Part("switch", holder, "black")  # in its holder, with the lamp


def _board(console: Console) -> Plane:
    return console.base.moved(0, 0, console.made.plywood + _BOARD)


def _block(console: Console, ref: str, box: tuple[float, ...], heights: tuple[float, ...]) -> Solid:
    """`box` is its width and depth on the board, and its centre's way from pad 1."""
    (x, y), (width, depth, right, down) = placement.PLACES[ref].at, box
    shape = rectangle(width, depth, pieces.on_board(x + right, y + down))
    return _board(console).solid(shape, *heights)


def _electronics(console: Console) -> Iterator[Part]:
    board = _board(console)
    bare = rectangle(placement.SIZE, placement.SIZE, pieces.BOARD_AT, placement.CORNER_RADIUS)
    fitted = [
        board.solid(bare - circles(4.3, *pieces.BOARD_SCREWS), -_BOARD, 0),
        _block(console, "J1", (13, 10, -5.5, 0), (0, 11)),
        _block(console, "U1", (52, 21, -24, 8.9), (0, 15)),
        _block(console, "F1", (7, 16, -1.7, 5), (0, 18)),
        *(_block(console, f"F{n}", (7, 16, 1.7, -5), (0, 18)) for n in range(2, 7)),
    ]
    yield Part("board", union(fitted), "print", plane=board)
    service = console.base.solid(rectangle(28, 16, pieces.SERVICE_AT), 0, 11)
    yield Part("service button", service, "black")
    yield Part("piezo", _rod(console.base.moved(*pieces.PIEZO_AT), 12, 0, 7), "black")
    for x, z in pieces.LAMPS:
        lamp = console.back.moved(x, -z, -console.made.plywood)
        yield Part("peek lamp", _rod(lamp, 5, 0, 7.6) + _rod(lamp, 5.8, 0, -8), "amber")


def _leads(console: Console) -> Iterator[Part]:
    for n, (socket, route) in enumerate(routes(console).items()):
        box = (13.7, 9.7, 3.96, 0.4) if n < 4 else (12.4, 5.8, 3.75, 0.5)
        solid = _block(console, socket, box, (0, 18)) + cord(3.5, *route)
        yield Part("panel lead" if n < 4 else "control lead", solid, "red" if n < 4 else "blue")
    x, y = placement.PLACES["J1"].at
    plug = [_board(console).at(*pieces.on_board(x - by, y), 6.5) for by in (18, 50, 68)]
    z = pieces.LEAD_Z + 0.6
    clip = console.base.at(pieces.LEAD_X, pieces.CLIP_AT[1] - 6, console.made.plywood)
    out = [console.back.at(pieces.LEAD_X, -z, w) for w in (-12, 12)]
    trailing = console.back.at(pieces.LEAD_X, -2.5, 70)
    lead = cord(11, *plug[:2]) + cord(4.5, *plug[1:], clip, *out, trailing)
    yield Part("supply lead", lead, "black")


def _shaker(console: Console) -> Iterator[Part]:
    """A jar that stands on its lid."""
    ply, lid = console.made.plywood, Plane.across(75, 0, 0).moved(WIDTH + 95, 0)
    jar = (_rod(lid, JAR, 2, JAR_HEIGHT - 5) + _rod(lid, JAR - 8, 2, JAR_HEIGHT)).hull()
    jar -= _rod(lid, JAR - 9, 0, JAR_HEIGHT - 1) + _rod(lid, 4, 0, JAR_HEIGHT + 1)
    across = Plane.along(WIDTH + 95).moved(75, 6.5)  # through the lid's skirt and the jar's neck
    drilled, skirt = _rod(across, 3.3, -JAR, JAR), JAR / 2 + 1.5
    yield Part("jar", jar - drilled, "jar")
    cap = _rod(lid, 2 * skirt, 0, 12) - _rod(lid, JAR + 0.2, 2, 12)
    yield Part("lid", cap - drilled, "black")
    for w in (-1, 1):
        head = _rod(across, 6.4, w * skirt, w * (skirt + 1))
        yield Part("rivet", head + _rod(across, 3.2, w * skirt, w * (skirt - 8)), "steel", "rivet")
    yield pieces.coin(console.made.letters[0], lid.moved(0, 0, 2 + ply), ply)
    washer = circles(pieces.WASHER) - circles(SCREW_HOLE)
    yield cut_piece("jar washer", "plywood", lid.moved(0, 0, JAR_HEIGHT - 1), ply, washer)
    start, end = np.array([WIDTH + ply + 3, *pieces.TETHER]), lid.at(0, 0, JAR_HEIGHT + 3)
    pulls = start + np.array([55, 0, 5]), end + np.array([0, 0, 55])
    curve = [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * pulls[0] + t * pulls[1]) + t**3 * end
        for t in np.linspace(0, 1, 16)
    ]
    knots = np.array([WIDTH - 5, *pieces.TETHER]), lid.at(0, 0, JAR_HEIGHT - ply - 6)
    tied = union(Solid.sphere(4.5, 16).translate(knot) for knot in knots)
    yield Part("cord", tied + cord(3, knots[0], *curve, knots[1]), "black")
