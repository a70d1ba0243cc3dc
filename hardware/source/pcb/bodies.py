"""Rough 3D shapes, for the render, of the parts that have none in KiCad's library."""

from hardware.source.circuits import BOARD

Block = tuple[float, float, float, float, float, float, str]  # left, right, top, bottom, low, high
_NYLON, _TIN, _BLACK, _BLUE = "0.9 0.88 0.8", "0.7 0.7 0.72", "0.08 0.08 0.08", "0.05 0.2 0.55"
_VRML_UNIT = 2.54


def _shroud(left: float, right: float, top: float, bottom: float, height: float) -> list[Block]:
    return [
        (left, right, top, bottom, 0, 2, _NYLON),
        (left, right, top, top + 0.8, 0, height, _NYLON),
        (left, right, bottom - 0.8, bottom, 0, height, _NYLON),
        (left, left + 0.8, top, bottom, 0, height, _NYLON),
        (right - 0.8, right, top, bottom, 0, height, _NYLON),
    ]


def _pin(x: float, y: float) -> Block:
    return (x - 0.57, x + 0.57, y - 0.57, y + 0.57, -3.5, 10, _TIN)


# By catalogue item, in millimetres from pad 1.
_BODIES: dict[str, list[Block]] = {
    "panel socket": [*_shroud(-2.9, 10.8, -4.5, 5.2, 11), *(_pin(3.96 * n, 0) for n in range(3))],
    "inlet socket": [
        *_shroud(-2.7, 2.7, -2.25, 2.9, 12.8),
        *_shroud(-2.7, 2.7, 2.3, 7.35, 12.8),
        (-1.7, 1.7, 7.35, 8.75, 7, 10.5, _NYLON),
        _pin(0, 0),
        _pin(0, 5.5),
    ],
    "clock": [
        (-1.27, 1.27, -1.27, 19.05, 0, 11, _BLACK),
        (-2.54, 15.24, -2.54, 20.32, 11, 12.6, _BLUE),
        (4, 11.5, 3.5, 13.8, 12.6, 15, _BLACK),
    ],
}


def files() -> dict[str, str]:
    return {
        _file_name(item): "".join(["#VRML V2.0 utf8\n", *map(_vrml, blocks)])
        for item, blocks in _BODIES.items()
    }


def model_path(ref: str) -> str | None:
    item = BOARD[ref].item
    if item == "green lamp":
        return "${KICAD9_3DMODEL_DIR}/LED_THT.3dshapes/LED_D3.0mm_Green.step"
    return f"${{KIPRJMOD}}/{_file_name(item)}" if item in _BODIES else None


def _file_name(item: str) -> str:
    return f"models/{item.replace(' ', '-')}.wrl"


def _vrml(block: Block) -> str:
    left, right, top, bottom, low, high, colour = block
    points = ", ".join(
        " ".join(f"{value / _VRML_UNIT:.3f}" for value in (x, -y, z))
        for x in (left, right)
        for y in (bottom, top)
        for z in (low, high)
    )
    faces = "0 1 3 2 -1 4 6 7 5 -1 0 4 5 1 -1 2 3 7 6 -1 0 2 6 4 -1 1 5 7 3 -1".replace(" ", ",")
    return (
        f"Shape {{ appearance Appearance {{ material Material {{ diffuseColor {colour} }} }}\n"
        f"geometry IndexedFaceSet {{ coord Coordinate {{ point [{points}] }}\n"
        f"coordIndex [{faces}] }} }}\n"
    )
