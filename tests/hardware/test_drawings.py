"""The committed drawings are what the sources draw today, and can be built from."""

import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from io import StringIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.tiers import need_module, need_program

for module in ("ezdxf", "manifold3d", "pypdf", "reportlab", "schemdraw", "wireviz"):
    need_module(module, "hardware")

import ezdxf  # noqa: E402
from pypdf import PdfReader  # noqa: E402

from hardware.source import (  # noqa: E402
    circuits,
    cut_files,
    desk_case,
    outputs,
    parameters,
    pieces,
    schematic,
    walls,
)
from hardware.source.netlist import DesignError  # noqa: E402
from hardware.source.sheet import Sheet  # noqa: E402
from oracle.display.layout import PANEL_LEDS  # noqa: E402
from oracle_host.exhibit.geometry import TABLE, Box  # noqa: E402

ROOT = Path(__file__).parents[2]
HARDWARE = ROOT / "hardware"
MADE = parameters.read()
STALE = "out of date: run `make hardware`"


@pytest.fixture(scope="module")
def drawn():
    return outputs.drawn(MADE)


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    """The folder that the real command writes for a larger button hole."""
    for program in outputs.PROGRAMS:
        need_program(program)
    folder = tmp_path_factory.mktemp("variant")
    happ = folder / "happ.toml"
    happ.write_text(committed("cut.toml").replace("hole = 24.0", "hole = 28.6"), "utf-8-sig")
    command = [sys.executable, "-m", "hardware.source", "--parameters", happ, "--output", folder]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": "7"}, check=True)
    return folder


def committed(name):
    return (HARDWARE / name).read_text(encoding="utf-8")


def words(svg):
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return " ".join("".join(text.itertext()) for text in texts).split()


def cut(sheet, made=MADE):
    """Reads a DXF back, as boxes in the visitor's view: the outline, then everything cut in it."""
    cutting = (pieces.cuttings(made) | walls.cuttings(made) | desk_case.cuttings(made))[sheet]
    document = ezdxf.read(StringIO(cut_files.dxf(cutting)))
    assert document.units == ezdxf.units.MM
    assert not document.audit().has_errors
    left, bottom, boxes = cutting.extent.left, cutting.extent.bottom, []
    for shape in document.modelspace().query('*[layer=="CUT"]'):
        if shape.dxftype() == "CIRCLE":
            x, y, _ = shape.dxf.center
            boxes.append(Box(left + x, bottom - y, 0, 0).grown(shape.dxf.radius))
        else:
            assert shape.closed
            xs, ys = zip(*shape.vertices(), strict=True)
            boxes.append(
                Box(left + min(xs), bottom - max(ys), max(xs) - min(xs), max(ys) - min(ys))
            )
    return boxes


def inside(box, other):
    across = other.left <= box.left and box.right <= other.right
    return across and other.top <= box.top and box.bottom <= other.bottom


def gap(one, other):
    across = max(one.left - other.right, other.left - one.right)
    return max(across, one.top - other.bottom, other.top - one.bottom)


def test_the_committed_files_are_up_to_date(drawn):
    assert [name for name, text in drawn.items() if committed(name) != text] == [], STALE


@pytest.mark.parametrize("name", outputs.PRINTED)
def test_each_pdf_is_its_drawing_at_true_size(name, drawn):
    (page,) = PdfReader(HARDWARE / f"{name}.pdf").pages
    svg = drawn[f"{name}.svg"]
    size = [float(ElementTree.fromstring(svg).get(way)[:-2]) for way in ("width", "height")]
    assert [points * 25.4 / 72 for points in page.mediabox[2:]] == pytest.approx(size, abs=0.1)
    printed = page.extract_text().replace("\ufb01", "fi").replace("\ufb02", "fl")
    assert Counter("".join(printed.split())) == Counter("".join(words(svg))), STALE


def test_the_command_draws_a_variant_and_repeats_itself_byte_for_byte(variant, drawn):
    differing = {name for name in drawn if (variant / name).read_bytes() != drawn[name].encode()}
    holed = {f"cut/{sheet}.{kind}" for sheet in ("face", "top") for kind in ("dxf", "svg")}
    assert holed <= differing <= holed | {"table/dimensions.svg"}
    fresh, kept = (
        re.split(r"(\d+\.?\d*)", (at / "protection.md").read_text("utf-8"))
        for at in (variant, HARDWARE)
    )
    assert kept[::2] == fresh[::2], STALE
    assert [*map(float, kept[1::2])] == pytest.approx(
        [*map(float, fresh[1::2])], rel=0.06, abs=0.11
    ), STALE
    for picture in variant.glob("table/harness-*.svg"):
        kept = committed(f"table/{picture.name}")
        assert Counter(words(picture.read_bytes())) == Counter(words(kept)), STALE
    written, kept = ({p.relative_to(at) for p in at.glob("*/*.*")} for at in (variant, HARDWARE))
    assert {
        path for path in kept - written if path.parts[0] not in ("source", "pcb", "__pycache__")
    } == {Path("desk/settings.toml")}


def test_a_schematic_that_disagrees_with_the_netlist_is_refused(monkeypatch):
    wrong = circuits.DESK["R5"]._replace(nets={"1": "DATA_1", "2": "LEFT"})
    monkeypatch.setitem(circuits.DESK, "R5", wrong)
    with pytest.raises(DesignError, match="the schematic shorts DIN_1 to LEFT"):
        schematic.desk_schematic()


def test_a_wire_that_ends_nowhere_is_refused():
    sheet = Sheet({})
    sheet.pen(0, 0).tag("5V").wire()
    with pytest.raises(DesignError, match="ends nowhere"):
        sheet.svg()


@pytest.mark.parametrize("sheet", ["face", "top", "back", "cover", "hatch", "desk-base"])
@pytest.mark.parametrize(
    "made", [MADE, replace(MADE, button_hole=28.6, pip_hole=3, panel_width=325)]
)
def test_no_cut_comes_within_3_mm_of_another_or_of_the_edge(sheet, made):
    outline, *cuts = cut(sheet, made)
    assert all(inside(box.grown(3), outline) for box in cuts)
    assert min(gap(*pair) for pair in combinations(cuts, 2)) >= 3


def test_every_led_is_under_a_window_and_clear_of_its_ledge():
    windows = [box for box in cut("top")[1:] if box.width > 100]
    for spot in range(len(TABLE.panels) * PANEL_LEDS):
        led = Box(*TABLE.led(spot), 0, 0).grown(2.5)
        assert sum(inside(led, window.grown(-6)) for window in windows) == 1


def test_the_layers_holes_line_up():
    def holes(sheet, diameter):
        boxes = [box for box in cut(sheet) if box.width == pytest.approx(diameter)]
        return {(round(box.centre.x, 1), round(box.centre.y, 1)) for box in boxes}

    assert holes("face", MADE.button_hole) == holes("top", MADE.button_hole) == set(TABLE.buttons)
    assert holes("face", MADE.lamp_hole) == set(TABLE.peek_lamps)
    assert holes("top", pieces.SCREW_HOLE) == holes("face", 5.5)
    trays = [pieces.tray(MADE, panel.centre) for panel in TABLE.panels]
    assert holes("top", pieces.T_NUT_HOLE) == {hole.centre for tray in trays for hole in tray.holes}
    assert holes("desk-face", 4.5) == holes("desk-spacer", 4.5) < holes("desk-base", 4.5)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("button_hole = 24.0", 'button_hole = "big"', "button_hole must be a number from 10 to"),
        ("button_hole = 24.0", "button_hole = nan", "button_hole must be a number"),
        ("button_hole = 24.0", "", "lacks button_hole"),
        ("tilt = 10.0", "tilt = 10\ncolour = 1", "unknown key, colour"),
        ("panel_depth = 80.0", "panel_depth = 90", "panel_depth must be a number from 75 to 80"),
        ("thickness = 9.0", "thickness = 6", "as thick as a ledge and a filter"),
        ("0.0\npip_spacing = 44.0", "3\npip_spacing = 25", "pips inside button_hole"),
        ("tilt = 10.0", "tilt =", "line"),
    ],
)
def test_parameters_that_cannot_be_built_are_named(old, new, complaint, tmp_path):
    path = tmp_path / "cut.toml"
    path.write_text(committed("cut.toml").replace(old, new), encoding="utf-8")
    with pytest.raises(DesignError, match=complaint):
        parameters.read(path)
