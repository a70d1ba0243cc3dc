"""The cabinet's solid model: what is clear, what can be reached, and what it bears."""

import csv
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.support.tiers import need_module

for module in ("manifold3d", "reportlab"):
    need_module(module, "hardware")

from hardware.source import cabinet, hood, parameters, pieces, sizes, solids, strength, walls  # noqa: E402
from hardware.source.netlist import DesignError  # noqa: E402
from oracle_host.exhibit.geometry import TABLE  # noqa: E402

HARDWARE = Path(__file__).parents[2] / "hardware"
MADE = parameters.read()
PARTS = cabinet.parts(MADE)


def without(*names):
    return [part for part in PARTS if part.name not in names]


def with_thickness(sheet, thickness):
    changed = MADE.materials[sheet]._replace(thickness=thickness)
    return replace(MADE, materials=MADE.materials | {sheet: changed})


@pytest.mark.parametrize("tilt", [9, 10, 12])
def test_no_part_is_within_25_mm_of_the_least_knee_space_or_inside_another(tilt):
    made = replace(MADE, tilt=tilt)
    table = cabinet.parts(made)
    space = solids.block((420 - 405, 420 + 405), (-300, 510), (0, 710))
    assert cabinet.in_the_way(space, table) == []
    cabinet.check(table)
    assert all(one.load <= one.limit for one in strength.sums(made))


def test_a_part_in_the_knee_space_is_named():
    with pytest.raises(DesignError, match="knee space is not clear of the cover screw"):
        cabinet.check(cabinet.parts(with_thickness("cover", 9)))


def test_parts_that_overlap_are_named():
    stray = cabinet.Part("stray", "hardwood", solids.block((-30, -20), (10, 20), (10, 20)))
    with pytest.raises(DesignError, match="the leg and the stray overlap"):
        cabinet.check([*PARTS, stray])


@pytest.mark.parametrize(
    ("fixing", "through"),
    [
        ("frame bolt", ["rail", "side apron"]),
        ("back bolt", ["leg"]),
        ("cover screw", ["batten", "front apron", "side apron"]),
        ("face screw", ["front apron", "side apron"]),
        ("tray screw", ["top"]),
    ],
)
def test_each_fixing_bites_into_its_own_timber_and_nothing_else(fixing, through):
    bitten = [
        cabinet.in_the_way(part.solid, without(fixing)) for part in PARTS if part.name == fixing
    ]
    assert all(bitten)
    assert sorted({name for names in bitten for name in names}) == through


def test_with_the_cover_off_a_driver_reaches_each_tray_and_the_tray_drops_clear():
    others = without("cover", "cover screw", "tray screw")
    for panel in TABLE.panels:
        below = -MADE.materials["trays"].thickness
        for x, y in pieces.tray_screws(panel.centre):
            driver = cabinet.on_top(MADE, solids.rod((x, -y, 0), "z", -250, 12), below)
            assert cabinet.in_the_way(driver, others) == []
        eased = cabinet.on_top(MADE, solids.sheet(pieces.tray(MADE, panel.centre), 6), below - 6)
        way_down = (eased + eased.translate((0, 0, -50))).hull()
        assert cabinet.in_the_way(way_down, others) == []


def test_the_board_and_every_socket_are_reached_through_the_hatch_and_only_with_it_off():
    board, depth = walls.CONTROLLER, sizes.depth(MADE)
    face = sizes.inner_depth(MADE) - sizes.BAY_DEPTH + 6
    spots = (*walls.controller_screws(), board.centre, walls.USB_SOCKET, walls.SERVICE_BUTTON)
    for x, z in spots:
        finger = solids.rod((x, face, z), "y", depth - face + 100, 8)
        blocked = set(cabinet.in_the_way(finger, without("controller's plugs")))
        assert "hatch" in blocked
        assert blocked <= {"hatch", "hatch hook", "lock"}


@pytest.mark.parametrize("push", [(3, 0, 0), (-3, 0, 0), (0, 3, 0), (0, 0, 5), (0, 0, -3)])
def test_the_locked_hatch_moves_too_little_to_unhook(push):
    moving = ("hatch", "hatch hook", "lock")
    hatch = solids.union([part.solid for part in PARTS if part.name in moving])
    assert "back wall" not in cabinet.in_the_way(hatch, without(*moving))
    assert "back wall" in cabinet.in_the_way(hatch.translate(push), without(*moving))
    hooked = min(part.solid.bounding_box()[2] for part in PARTS if part.name == "hatch hook")
    assert hooked + push[2] < sizes.HATCH.top - 3


def test_the_hood_is_one_piece_within_its_footprint_and_blunt_from_every_side():
    solid, box = hood.solid(), TABLE.peek_hood
    assert len(solid.decompose()) == 1
    assert solid.bounding_box() == pytest.approx(
        (box.left, -box.bottom, 0, box.right, -box.top, hood.HEIGHT), abs=0.01
    )
    # Rolling a 5 mm ball round the inside of each cross-section reaches all of it, corners too.
    for height in range(13, int(hood.HEIGHT) - 5, 3):
        section = solid.slice(height)
        assert section.offset(-5).offset(5).area() > 0.995 * section.area()
    profile = solid.rotate((0, 90, 0)).project()
    profile += profile.mirror((1, 0))  # where it meets the face is no edge
    assert (profile - profile.offset(-5).offset(5.1)).area() < 0.01


@pytest.mark.parametrize(
    ("eye", "sees"),
    [
        ((-50, 1900), False),
        ((-300, 1100), False),
        ((200, 1700), False),
        ((950, 1500), True),
        ((800, 1050), True),
    ],
)
def test_the_friend_sees_the_peek_lamps_and_the_player_does_not(eye, sees):
    for x, y in TABLE.peek_lamps:
        lamp = cabinet.on_top(MADE, solids.rod((x, -y, 4), "z", 2, 2), sizes.layers(MADE))
        sight = (lamp + solids.rod((x, *eye), "z", 2, 2)).hull()
        assert cabinet.in_the_way(sight, PARTS) == ([] if sees else ["hood"])


def test_the_committed_hood_is_this_one_and_is_watertight():
    record = np.dtype([("normal", "<3f4"), ("corners", "<(3,3)f4"), ("spare", "<u2")])
    faces = np.frombuffer((HARDWARE / "cut/hood.stl").read_bytes(), record, offset=84)["corners"]
    volume = np.linalg.det(faces.astype(float)).sum() / 6
    assert volume == pytest.approx(hood.solid().volume(), rel=1e-3), "run `make hardware`"
    edges = Counter((*face[n], *face[n - 1]) for face in faces.tolist() for n in range(3))
    assert all(edges[edge[3:] + edge[:3]] == count for edge, count in edges.items())


def test_the_sums_agree_with_one_worked_by_hand():
    (apron,) = (one for one in strength.sums(MADE) if one.what == "Front apron")
    assert apron.load == pytest.approx(200_000 / 12_403, rel=1e-3)


def test_a_face_too_thin_to_stand_on_is_refused():
    with pytest.raises(DesignError, match="too weak: Face over the largest window"):
        strength.report(with_thickness("face", 3), PARTS)


def test_the_parts_list_buys_the_models_fixings():
    with (HARDWARE / "table/parts.csv").open(encoding="utf-8-sig", newline="") as file:
        bought = {row["part"]: row["quantity"] for row in csv.DictReader(file)}
    used = Counter(part.name for part in PARTS)
    on_bulkhead = len(walls.controller_screws()) + 1
    wanted = {
        "Screw for the trays, cover, board and lead clip": used["tray screw"]
        + used["cover screw"]
        + on_bulkhead,
        "Screw for the face and the hood": used["face screw"] + used["hood bolt"],
        "T-nut for the trays, board and lead clip": used["tray screw"] + on_bulkhead,
        "Insert for the face and the cover": used["face screw"] + used["cover screw"],
        "Insert for the hood": used["hood bolt"],
        "Bolt for the end frames": used["frame bolt"],
        "Bolt for the back wall": used["back bolt"],
        "T-nut for the bolts": used["frame bolt"] + used["back bolt"],
        "Floor bracket": used["floor bracket"],
    }
    assert {name: int(bought[name]) for name in wanted} == wanted
