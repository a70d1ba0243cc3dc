"""Every generated file, by its path in the hardware folder."""

import os
import subprocess

from hardware.source import (
    board_picture,
    boards,
    circuits,
    cut_files,
    dimensions,
    harness,
    leads,
    lists,
    netlist,
    pieces,
    power,
    schematic,
)
from hardware.source.cabinet_card import cabinet_card
from hardware.source.parameters import Parameters
from hardware.source.wall_label import wall_label
from oracle_host.artwork.overlay import overlay_svg

PRINTED = ("print/overlay", "print/wall-label", "print/cabinet-card", "table/dimensions")
PROGRAMS = {"dot": "graphviz", "rsvg-convert": "librsvg2-bin"}  # and their Debian packages


def drawn(made: Parameters) -> dict[str, str]:
    """The files that need only Python, and so repeat byte for byte."""
    netlist.check(circuits.DESK, boards.DESK.joints(), "the breadboard")
    netlist.check(circuits.TABLE, [*boards.TABLE.joints(), *leads.joints()], "the table's wiring")
    files = {
        "desk/breadboard.svg": board_picture.desk_board(),
        "desk/schematic.svg": schematic.desk_schematic(),
        "table/board.svg": board_picture.table_board(),
        "table/schematic.svg": schematic.table_schematic(),
        "table/dimensions.svg": dimensions.drawing(made),
        "power.md": power.budget(),
        "print/overlay.svg": overlay_svg(),
        "print/wall-label.svg": wall_label(),
        "print/cabinet-card.svg": cabinet_card(),
    }
    for build in circuits.CIRCUITS:
        files[f"{build}/parts.csv"] = lists.parts(build, made)
        files[f"{build}/connections.csv"] = lists.connections(build)
    for name, sheet in leads.SHEETS.items():
        files[f"table/harness-{name}.yml"] = harness.description(sheet)
    for name, cutting in pieces.cuttings(made).items():
        files[f"cut/{name}.dxf"] = cut_files.dxf(cutting)
        files[f"cut/{name}.svg"] = cut_files.svg(cutting)
    return files


def rendered(files: dict[str, str]) -> dict[str, bytes]:
    """What PROGRAMS make of those. The bytes vary with their versions and with the fonts."""
    pictures = {
        name.replace(".yml", ".svg"): harness.picture(text).encode()
        for name, text in files.items()
        if name.endswith(".yml")
    }
    return pictures | {f"{name}.pdf": _pdf(files[f"{name}.svg"]) for name in PRINTED}


def _pdf(svg: str) -> bytes:
    undated = {**os.environ, "SOURCE_DATE_EPOCH": "0"}
    command = ["rsvg-convert", "--format=pdf"]
    return subprocess.check_output(command, input=svg.encode(), env=undated)
