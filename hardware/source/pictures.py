"""Shaded pictures of the table, the peek hood and the desk's case."""

from hardware.source import desk_case, hood, render, solids
from hardware.source.cabinet import Part
from hardware.source.parameters import Parameters
from hardware.source.shapes import Cutting, corners
from hardware.source.view import COLOURS
from oracle_host.exhibit.geometry import Box

_OPENED = {"cover", "cover screw", "hatch", "hatch hook", "lock"}


def table(parts: list[Part]) -> bytes:
    """From the front, from behind, and from below with the cover and the hatch off."""

    def view(without: set[str], *eye: float) -> render.Scene:
        shown = [part for part in parts if part.name not in without]
        return [(render.seen_from(part.solid, *eye), COLOURS[part.material]) for part in shown]

    return render.png(view(set(), -32, 24), view(set(), 152, 20), view(_OPENED, 14, -52))


def peek_hood() -> bytes:
    """As the friend sees it, and as the player does."""
    solid = hood.solid()
    return render.png(
        *([(render.seen_from(solid, *eye), COLOURS["smoked"])] for eye in ((150, 30), (-30, 30))),
        height=400,
    )


def desk(made: Parameters) -> bytes:
    """Its layers, drawn apart."""
    cuttings = desk_case.cuttings(made)

    def plain(*boxes: Box) -> Cutting:
        return Cutting([*map(corners, boxes)], [], [])

    layers = (
        (cuttings["desk-base"], made.materials["desk-base"].thickness, 0, "plywood"),
        (plain(desk_case.BREADBOARD), 9, 6, "white"),
        (plain(desk_case.PANEL), 2, 55, "lamp"),
        (cuttings["desk-spacer"], made.materials["desk-spacer"].thickness, 110, "plywood"),
        (plain(desk_case.PANEL.grown(12)), 0.3, 165, "white"),
        (plain(desk_case.FACE, desk_case.PANEL), 0.3, 220, "dark"),
        (cuttings["desk-face"], made.materials["desk-face"].thickness, 275, "clear"),
    )
    return render.png(
        [
            (
                render.seen_from(solids.sheet(cutting, thick).translate((0, 0, z)), -18, 20),
                COLOURS[kind],
            )
            for cutting, thick, z, kind in layers
        ],
        height=700,
    )
