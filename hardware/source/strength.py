"""The sums for a child who climbs on the cabinet, in newtons, millimetres and megapascals."""

from math import log, pi
from typing import NamedTuple

from hardware.source import cabinet, markdown, pieces, sizes
from hardware.source.netlist import DesignError
from hardware.source.parameters import Parameters
from hardware.source.sizes import APRON, APRON_BOTTOM, APRON_TOP, FRAME_THICKNESS, FRAME_WIDTH

DOWN, SIDEWAYS = 1000.0, 400.0
# The characteristic strength, times 0.9 for a short load and over 1.3 for safety.
WOOD = 30 * 0.9 / 1.3
GLUE, ACRYLIC, ANCHOR = 1.5, 35.0, 1000.0
_FOOT_RADIUS = 40.0
_GRAMS_A_ML = {"hardwood": 0.7, "plywood": 0.68, "clear": 1.19, "smoked": 1.19}


class Sum(NamedTuple):
    what: str
    working: str
    load: float
    limit: float
    unit: str = "MPa"


def sums(made: Parameters) -> list[Sum]:
    return [*_weight(made), *_push(made)]


def report(made: Parameters, table: list[cabinet.Part]) -> str:
    for one in sums(made):
        if one.load > one.limit:
            raise DesignError(
                f"too weak: {one.what} ({one.load:.1f} of {one.limit:.1f} {one.unit})"
            )
    kilograms = sum(_GRAMS_A_ML.get(part.material, 0) * part.solid.volume() for part in table) / 1e6
    return markdown.page(
        "strength.md",
        down=DOWN,
        sideways=SIDEWAYS,
        wood=WOOD,
        glue=GLUE,
        acrylic=ACRYLIC,
        weight=markdown.rows(map(_row, _weight(made))),
        push=markdown.rows(map(_row, _push(made))),
        kilograms=kilograms,
        tips=9.81 * kilograms * sizes.inner_depth(made) / 2 / _height(made),
    )


def _weight(made: Parameters) -> list[Sum]:
    span, front = sizes.WIDTH - 2 * APRON, APRON_TOP - APRON_BOTTOM
    back, face = made.materials["back"].thickness, made.materials["face"].thickness
    lintel = sizes.under_top(made, sizes.inner_depth(made)) - sizes.HATCH.bottom
    window = pieces.openings(made)[0].height
    plate = 3 * DOWN / (2 * pi * face**2) * (1.37 * log(2 * window / (pi * _FOOT_RADIUS)) + 1)
    rail = sizes.inner_depth(made) - 2 * FRAME_WIDTH
    return [
        _bending("Front apron", f"{DOWN:g} x {span:g} / 4", DOWN * span / 4, APRON, front),
        _bending(
            "A bearer", f"{DOWN:g} x {span:g} / 4", DOWN * span / 4, APRON, sizes.BEARER_DEPTH
        ),
        _bending(
            "Back wall over the hatch, fixed at both ends",
            f"{DOWN:g} x {sizes.HATCH.width:g} / 8",
            DOWN * sizes.HATCH.width / 8,
            back,
            lintel,
        ),
        _bending(
            "Lower rail, as a step",
            f"{DOWN:g} x {rail:.0f} / 4",
            DOWN * rail / 4,
            FRAME_THICKNESS,
            FRAME_WIDTH,
        ),
        Sum(
            "Glue on one block, with all the load",
            f"{DOWN:g} / ({sizes.BLOCK:g} x {sizes.BEARER_DEPTH - 6:g})",
            DOWN / (sizes.BLOCK * (sizes.BEARER_DEPTH - 6)),
            GLUE,
        ),
        _bolt("One frame bolt in the side apron, with all the load", f"{DOWN:g}", DOWN, APRON),
        Sum(
            "Face over the largest window, as a plate",
            f"3 x {DOWN:g} / (2π x {face:g}²) x (1.37 ln(2 x {window:g} / {_FOOT_RADIUS:g}π) + 1)",
            plate,
            ACRYLIC,
        ),
    ]


def _push(made: Parameters) -> list[Sum]:
    # A sideways push at the front edge twists the box, and the end frames resist as a couple.
    on_frame = max(SIDEWAYS / 2, SIDEWAYS * sizes.depth(made) / (sizes.WIDTH + FRAME_THICKNESS))
    rail = APRON_TOP - FRAME_WIDTH / 2
    moment, working = on_frame / 2 * rail, f"{on_frame / 2:.0f} x {rail:g}"
    cheek = min(sizes.TENON_WIDTH, sizes.TENON_LENGTH)
    low, high = sizes.BACK_BOLT_HEIGHTS
    on_leg, feet = SIDEWAYS / 2, sizes.inner_depth(made) - 2 * FRAME_WIDTH - 50
    pull = on_frame * _height(made) / feet
    return [
        _bending("A tenon", working, moment, sizes.TENON_THICKNESS, sizes.TENON_WIDTH),
        Sum(
            "Glue on a tenon's two cheeks, twisted",
            f"{working} / (2 x 0.208 x {cheek:g}³)",
            moment / (2 * 0.208 * cheek**3),
            GLUE,
        ),
        _bending(
            "A rear leg, below the back wall",
            f"{on_leg:g} x {low:g}",
            on_leg * low,
            FRAME_WIDTH,
            FRAME_THICKNESS,
        ),
        _bolt(
            "A back bolt in the back wall",
            f"{on_leg:g} x {high:g} / {high - low:g}",
            on_leg * high / (high - low),
            made.materials["back"].thickness,
        ),
        Sum(
            "Pull on a floor anchor, ignoring the table's weight",
            f"{on_frame:.0f} x {_height(made):.0f} / {feet:.0f}",
            pull,
            ANCHOR,
            "N",
        ),
        Sum(
            "A bracket's three screws, 4 x 35 in the leg",
            f"{pull:.0f} / (3 x 0.4 x 4 x 35)",
            pull / (3 * 0.4 * 4 * 35),
            WOOD,
        ),
    ]


def _bending(what: str, working: str, moment: float, wide: float, deep: float) -> Sum:
    section = f"({wide:g} x {deep:.0f}² / 6)"
    return Sum(what, f"{working} / {section}", moment / (wide * deep**2 / 6), WOOD)


def _bolt(what: str, working: str, force: float, thickness: float) -> Sum:
    """A bolt in single shear tilts, and so bears on only 0.4 of its hole."""
    area = 0.4 * sizes.BOLT * thickness
    return Sum(what, f"{working} / (0.4 x {sizes.BOLT:g} x {thickness:g})", force / area, WOOD)


def _height(made: Parameters) -> float:
    return sizes.under_top(made, sizes.depth(made)) + sizes.layers(made)


def _row(one: Sum) -> tuple[str, ...]:
    digits = 0 if one.unit == "N" else 1
    figures = (f"{value:.{digits}f} {one.unit}" for value in (one.load, one.limit))
    return one.what, one.working, *figures, f"{one.load / one.limit:.0%}"
