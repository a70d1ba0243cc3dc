"""KiCad's project file, with the design rules, and its tables of libraries."""

import json

from hardware.source.circuits import BOARD
from hardware.source.pcb import packages, router, schematic
from hardware.source.pcb.placement import NAME, REVISION, SIGNAL_WIDTH, TITLE
from hardware.source.pcb.sexpr import Node, write

# In millimetres. They are coarse, so that the cheapest two-layer service can make the board.
RULES = {
    "min_clearance": 0.2,
    "min_track_width": 0.25,
    "min_connection": 0.2,
    "min_via_diameter": 0.8,
    "min_via_annular_width": 0.25,
    "min_through_hole_diameter": 0.4,
    "min_hole_clearance": 0.3,
    "min_hole_to_hole": 0.5,
    "min_copper_edge_clearance": 0.5,
    "min_text_height": 1.0,
    "min_text_thickness": 0.15,
}


def files() -> dict[str, str]:
    """All of the project but the board itself."""
    sheet = schematic.draw()
    footprints = [packages.MOUNTING_HOLE, *(packages.package(p).footprint for p in BOARD.values())]
    default_class = {
        "name": "Default",
        "clearance": RULES["min_clearance"],
        "track_width": SIGNAL_WIDTH,
        "via_diameter": router.VIA_DIAMETER,
        "via_drill": router.VIA_DRILL,
        "wire_width": 6,
        "bus_width": 12,
    }
    settings = {
        "board": {"design_settings": {"meta": {"version": 2}, "rules": RULES}},
        "meta": {"filename": f"{NAME}.kicad_pro", "version": 3},
        "net_settings": {"classes": [default_class], "meta": {"version": 4}},
    }
    return {
        f"{NAME}.kicad_pro": json.dumps(settings, indent=2) + "\n",
        f"{NAME}.kicad_sch": sheet.file(["title_block", ["title", TITLE], ["rev", REVISION]]),
        "sym-lib-table": _table("sym", "${KICAD9_SYMBOL_DIR}/%s.kicad_sym", sheet.libraries),
        "fp-lib-table": _table(
            "fp", "${KICAD9_FOOTPRINT_DIR}/%s.pretty", {name.split(":")[0] for name in footprints}
        ),
    }


def _table(kind: str, uri: str, names: set[str]) -> str:
    rows: list[Node] = [
        ["lib", ["name", name], ["type", "KiCad"], ["uri", uri % name]] for name in sorted(names)
    ]
    return "\n".join([f"({kind}_lib_table", "(version 7)", *map(write, rows), ")\n"])
