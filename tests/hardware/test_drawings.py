"""The committed drawings are what the sources draw today, and can be cut from."""

import os
import subprocess
import sys
from collections import Counter
from io import StringIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.support.tiers import need_module

for module in ("ezdxf", "manifold3d"):
    need_module(module, "hardware")

import ezdxf  # noqa: E402

from hardware.source import cut_files, outputs, parameters  # noqa: E402
from hardware.source.console.parts import parts  # noqa: E402
from hardware.source.console.pieces import Console  # noqa: E402
from hardware.source.netlist import DesignError  # noqa: E402
from hardware.source.shapes import grown  # noqa: E402

ROOT = Path(__file__).parents[2]
HARDWARE = ROOT / "hardware"
MADE = parameters.read()
SHEETS = sorted(path.relative_to(HARDWARE).as_posix() for path in HARDWARE.glob("*/cut/*.dxf"))


def committed(name):
    return (HARDWARE / name).read_text(encoding="utf-8")


def loops(name):
    document = ezdxf.read(StringIO(committed(name)))
    assert document.units == ezdxf.units.MM
    assert not document.audit().has_errors
    lines = document.modelspace().query('*[layer=="CUT"]')
    assert all(line.closed for line in lines)
    return [np.array(list(line.vertices())) for line in lines]


def test_the_command_writes_the_committed_files(tmp_path):
    command = [sys.executable, "-m", "hardware.source", "--no-pictures", "--output", tmp_path]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": "7"}, check=True)

    def files(folder):
        found = (
            path for top in ("console", "desk", "print") for path in folder.glob(f"{top}/**/*.*")
        )
        drawn = (path for path in found if path.suffix not in (".png", ".toml"))
        return {path.relative_to(folder): path.read_bytes() for path in drawn}

    fresh, kept = files(tmp_path), files(HARDWARE)
    stale = [name for name in fresh | kept if fresh.get(name) != kept.get(name)]
    assert stale == [], "Run `make hardware`."


@pytest.mark.parametrize("name", SHEETS)
def test_each_sheet_fits_the_laser_and_its_svg_is_its_dxf(name):
    points = np.concatenate(loops(name))
    assert (points > 1).all() and (points < (599, 399)).all()
    page = ElementTree.fromstring(committed(name.replace(".dxf", ".svg")))
    assert (page.get("width"), page.get("height")) == ("600mm", "400mm")
    red = " ".join(line.get("points") for line in page if line.get("stroke") == "#ff0000")
    drawn = np.array([point.split(",") for point in red.split()], dtype=float)
    assert np.allclose(drawn * (1, -1) + (0, 400), points, atol=0.011)


def test_every_piece_is_nested_once_apart_from_the_others_and_larger_by_the_kerf():
    pieces = [part for part in parts(Console(MADE)) if part.outline]
    sheets = cut_files.sheets(pieces, 0.5)
    laid = [piece for sheet in sheets.values() for piece in sheet]
    assert Counter(piece.name for piece in laid) == Counter(part.name for part in pieces)
    for sheet in sheets.values():
        for one, other in combinations([grown(piece.outline, 0.4) for piece in sheet], 2):
            assert (one ^ other).is_empty()
    (face,) = (piece.outline for piece in laid if piece.name == "face")
    sizes = sorted(sorted(np.ptp(loop, axis=0)) for loop in face.to_polygons())
    assert np.allclose(sizes, [*[(4.5, 4.5)] * 4, (379.5, 420.5)], atol=0.03)
    for piece in laid:
        assert (piece.marks - piece.outline.hull()).is_empty(), piece.name
        unnamed = piece.marks.is_empty() and piece.outline.area() > 2000
        assert unnamed == (piece.name in ("face", "deck cover")), piece.name


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("button_hole = 24.0", 'button_hole = "big"', "button_hole must be a number from 20 to"),
        ("button_hole = 24.0", "button_hole = nan", "button_hole must be a number"),
        ("button_hole = 24.0", "", "button_hole is missing"),
        ("kerf = 0.2", "kerf = 0.2\ncolour = 1", "colour is unknown"),
        ("plywood = 6.0", "plywood = 3", "plywood must be a number from 5 to 6.5"),
        ("plywood = 6.0", "plywood = 5,8", "line 3"),
        ('"LR"', '"L"', "letters must be two letters"),
        ('"LR"', '"Lª"', "the letter 'ª' has no room for two screws"),
        ('"LR"', '"左右"', "the font has no '[左右]'"),
    ],
)
def test_parameters_that_cannot_be_built_are_named(old, new, complaint, tmp_path):
    path = tmp_path / "cut.toml"
    path.write_text(committed("cut.toml").replace(old, new), encoding="utf-8-sig")
    with pytest.raises(DesignError, match=complaint):
        outputs.drawn(parameters.read(path))
