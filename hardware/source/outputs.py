"""Every generated file, by its path in the hardware folder."""

import os
import subprocess

from hardware.source import (
    board_picture,
    boards,
    cabinet,
    circuits,
    cut_files,
    desk_case,
    dimensions,
    harness,
    hood,
    joints,
    leads,
    lists,
    netlist,
    pictures,
    pieces,
    power,
    printed,
    protection_report,
    schematic,
    shopping,
    solids,
    strength,
    walls,
)
from hardware.source.parameters import Parameters

PRINTED = ("table/dimensions", "table/joints")
# With their Debian packages.
PROGRAMS = {"dot": "graphviz", "ngspice": "ngspice", "rsvg-convert": "librsvg2-bin"}


def drawn(made: Parameters) -> dict[str, str]:
    """The files that need only Python, and so repeat byte for byte."""
    netlist.check(circuits.DESK, boards.DESK.joints(), "the breadboard")
    netlist.check(circuits.TABLE, leads.joints(), "the table's wiring")
    table = cabinet.parts(made)
    cabinet.check(table)
    table_sheets = pieces.cuttings(made) | walls.cuttings(made)
    desk_sheets = desk_case.cuttings(made)
    for_table = [*shopping.wire(), *shopping.sheets(made, table_sheets), *shopping.timber(table)]
    files = {
        "desk/breadboard.svg": board_picture.desk_board(),
        "desk/schematic.svg": schematic.desk_schematic(),
        "desk/connections.csv": lists.breadboard(),
        "desk/parts.csv": lists.parts(
            [*shopping.bought("desk"), *shopping.sheets(made, desk_sheets)]
        ),
        "pcb/parts.csv": lists.parts([*shopping.board()]),
        "pcb/footprints.csv": lists.footprints(),
        "table/connections.csv": lists.wires(),
        "table/parts.csv": lists.parts([*shopping.bought("table"), *for_table]),
        "table/dimensions.svg": dimensions.drawing(made, table),
        "table/joints.svg": joints.drawing(made, table),
        "power.md": power.budget(),
        "strength.md": strength.report(made, table),
    }
    for name, sheet in leads.SHEETS.items():
        files[f"table/harness-{name}.yml"] = harness.description(sheet)
    for name, cutting in (table_sheets | desk_sheets).items():
        files[f"cut/{name}.dxf"] = cut_files.dxf(cutting)
        files[f"cut/{name}.svg"] = cut_files.svg(cutting)
    return files


def rendered(made: Parameters, files: dict[str, str]) -> dict[str, bytes]:
    """The files whose bytes vary with the fonts, and the versions of PROGRAMS and libraries."""
    texts = protection_report.files() | {
        name.replace(".yml", ".svg"): harness.picture(text)
        for name, text in files.items()
        if name.endswith(".yml")
    }
    return {
        **{name: text.encode() for name, text in texts.items()},
        **{f"{name}.pdf": _pdf(files[f"{name}.svg"]) for name in PRINTED},
        **printed.files(),
        "cut/hood.stl": solids.stl(hood.solid()),
        "table/hood.png": pictures.peek_hood(),
        "table/table.png": pictures.table(cabinet.as_seen(made, cabinet.parts(made))),
        "desk/case.png": pictures.desk(made),
    }


def _pdf(svg: str) -> bytes:
    undated = {**os.environ, "SOURCE_DATE_EPOCH": "0"}
    command = ["rsvg-convert", "--format=pdf"]
    return subprocess.check_output(command, input=svg.encode(), env=undated)
