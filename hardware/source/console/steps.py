"""The order of assembly. The guide's pictures are drawn from it, and the tests walk it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hardware.source.console.parts import parts
from hardware.source.console.pieces import Console
from hardware.source.shapes import Array, Part

RIGHT, BACK, UP = np.eye(3)


class Move(NamedTuple):
    """Fits the parts of one name, with all that has been fitted to them, onto another."""

    what: str
    way: tuple[Array, ...]  # the straight runs that would take it off again; none if it bends
    onto: str


class Step(NamedTuple):
    name: str
    eye: tuple[float, float]  # degrees round to the right from the front, and above the level
    moves: tuple[Move, ...]
    lying: bool = False  # on its left side
    close: bool = False  # the picture frames only what is added
    cut_at: float = 1000  # the picture leaves out what is higher


class Fitting(NamedTuple):
    move: Move
    moving: list[Part]
    still: list[Part]


def steps(console: Console) -> list[Step]:
    out = console.frame.out

    def move(what: str, *way: Array, onto: str = "left side") -> Move:
        return Move(what, way, onto)

    return [
        Step("base", (-25, -32), (
            move("base T-nut", -50 * UP, onto="base"), move("foot", -50 * UP, onto="base"),
        )),
        Step("t-nuts", (-40, -16), (
            *(move(f"{name} T-nut", -70 * BACK, onto=name) for name in ("sill", "rail")),
            move("deck T-nut", -50 * UP, onto="deck"),
        )),
        Step("square-nuts", (155, 24), (
            move("base nut", 45 * UP, onto="base"),
            move("deck nut", -25 * UP, onto="deck"),
            move("frame nut", -45 * out, onto="frame"),
        )),
        Step("deck", (50, 20), (
            move("rib", 55 * UP, onto="base"), move("deck", 130 * UP, onto="base"),
        )),
        Step("left-side", (-55, 35), (move("base", 90 * RIGHT),), lying=True),
        Step("walls", (-140, 40), tuple(
            move(name, 110 * RIGHT) for name in ("front", "frame", "top", "rail", "sill")
        ), lying=True),
        Step("right-side", (-140, 35), (
            move("right side", 90 * RIGHT), move("right screw", 160 * RIGHT),
        ), lying=True),
        Step("left-screws", (-52, 18), (move("left screw", -70 * RIGHT),)),
        Step("face", (66, 12), (
            move("diffuser", 90 * out), move("filter", 190 * out), move("face print", 290 * out),
            move("face", 390 * out), move("face screw", 470 * out), move("face nut", -130 * out),
        )),
        Step("buttons", (28, 24), (
            move("deck print", 45 * UP), move("deck cover", 100 * UP), move("button", 200 * UP),
        ), close=True),
        Step("letters", (15, 40), (
            move("letter", 45 * UP), move("letter screw", 100 * UP),
        ), close=True),
        Step("switches", (158, 16), (
            move("button nut", -32 * UP, 250 * BACK),
            move("switch", -22.5 * UP, 30 * BACK, 12 * UP, 56 * BACK, 30 * UP, 230 * BACK),
        ), cut_at=140),
        Step("board", (165, 42), (
            move("spacer", 30 * UP), move("board", 75 * UP), move("board screw", 130 * UP),
            move("service button", 60 * UP), move("piezo", 30 * UP),
        ), cut_at=70),
        Step("peek-lamps", (160, -12), (move("peek lamp", -14 * BACK, -70 * UP),)),
        Step("coin", (62, 16), (
            move("jar washer", -100 * UP, onto="jar"), move("coin", -55 * UP, onto="jar"),
            move("lid", -90 * UP, onto="jar"), move("rivet", onto="jar"), move("jar"), move("cord"),
        ), close=True),
        Step("panels", (48, 12), (move("panel", 330 * out, onto="backplate"),)),
        Step("display", (140, 14), (
            move("backplate", -25 * out, -20 * UP, 260 * BACK),
            move("washer", -18 * out, -30 * UP, 340 * BACK),
            move("wing nut", -18 * out, -30 * UP, 400 * BACK),
        )),
        Step("leads", (172, 34), (
            move("panel lead"), move("control lead"), move("clip spacer"), move("clip"),
            move("supply lead"), move("clip screw", 60 * UP),
        ), cut_at=230),
        Step("table", (165, 42), (move("table screw", 60 * UP),), cut_at=70),
        Step("hatch", (140, 16), (
            move("card (inside)", onto="hatch"), move("peek strip", onto="hatch"),
            move("hatch", 170 * BACK), move("hatch screw", 240 * BACK),
        )),
    ]  # fmt: skip


def walk(console: Console) -> Iterator[tuple[Step, list[Fitting]]]:
    built: dict[str, list[Part]] = defaultdict(list)
    for part in parts(console):
        built[part.name].append(part)
    for step in steps(console):
        fittings = []
        for move in step.moves:
            fittings.append(Fitting(move, built.pop(move.what), built[move.onto]))
            built[move.onto] = [*built[move.onto], *fittings[-1].moving]
        yield step, fittings
