"""The console, put together in 3D in the guide's order."""

from functools import cache
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.support.tiers import need_module

need_module("manifold3d", "hardware")

from hardware.source import parameters  # noqa: E402
from hardware.source.console import pieces  # noqa: E402
from hardware.source.console.parts import parts  # noqa: E402
from hardware.source.console.steps import BACK, RIGHT, UP, walk  # noqa: E402
from hardware.source.shapes import Solid, circles, cord, grown, joined, rectangle, union  # noqa: E402
from oracle_host.artwork.publish import picture  # noqa: E402
from oracle_host.exhibit.exhibit import Exhibit  # noqa: E402
from oracle_host.exhibit.geometry import LED_PITCH, WINDOW  # noqa: E402

MADE = parameters.read()
THINNEST, THICKEST = (
    MADE._replace(letters=letters, **{key: ends[n] for key, ends in parameters.LIMITS.items()})
    for n, letters in enumerate(("GD", "ID"))
)
EVERY_BUILD = pytest.mark.parametrize(
    "made", [MADE, THINNEST, THICKEST], ids=["default", "thinnest", "thickest"]
)
SPANS = ("base", "deck", "front", "frame", "top", "rail", "sill")
TOUCH = 0.05  # cubic millimetres


@cache
def built(made=MADE):
    console = pieces.Console(made)
    return console, parts(console)


def named(name, made=MADE):
    found = [part for part in built(made)[1] if part.name == name]
    assert found, name
    return found


def solid(name, made=MADE):
    return union(part.solid for part in named(name, made))


def box(solid):
    return np.reshape(solid.bounding_box(), (2, 3))


def struck(moving, way, still):
    """The names of the parts in its way, looking every 3 mm."""
    hit, start = set(), np.zeros(3)
    boxes = np.array([box(part.solid) for part in still])
    for run in way or [start]:
        for share in np.linspace(0, 1, int(np.linalg.norm(run) / 3) + 2):
            at = start + share * run
            low, high = box(moving) + at
            near = ((boxes[:, 0] < high - 1e-6) & (boxes[:, 1] > low + 1e-6)).all(axis=1)
            for part in (still[n] for n in np.flatnonzero(near)):
                if (moving.translate(at) ^ part.solid).volume() > TOUCH:
                    hit.add(part.name)
        start = start + run
    return hit


def bends(part):
    return part.name in ("panel lead", "control lead")


def everything(*but):
    return [part for part in built()[1] if not part.name.startswith(but) and not bends(part)]


@EVERY_BUILD
def test_no_two_parts_overlap(made):
    model = built(made)[1]
    overlaps = {
        (part.name, other)
        for n, part in enumerate(model[:-1])
        for other in struck(part.solid, (), model[n + 1 :])
        if not (bends(part) and other.endswith(("panel lead", "control lead")))
    }
    assert overlaps == set()


@EVERY_BUILD
def test_each_part_can_move_into_place_in_the_guides_order(made):
    blocked, fitted = [], []
    for step, fittings in walk(built(made)[0]):
        for move, moving, still in fittings:
            assert moving and still, move
            fitted = [*still, *moving]
            hit = {name for part in moving for name in struck(part.solid, move.way, still)}
            if hit := hit - ({"panel lead"} if move.what == "control lead" else set()):
                blocked.append((step.name, move.what, hit))
    assert blocked == []
    assert sorted(part.name for part in fitted) == sorted(part.name for part in built(made)[1])


@EVERY_BUILD
def test_only_the_table_screws_enter_the_table(made):
    assert {part.name for part in built(made)[1] if box(part.solid)[0, 2] < -1e-6} == {
        "table screw"
    }


def test_a_piece_that_came_too_late_would_be_noticed():
    sides = [*named("left side"), *named("right side")]
    assert struck(solid("front"), [-50 * BACK], sides) == {"left side", "right side"}


@EVERY_BUILD
@pytest.mark.parametrize("side", ["left side", "right side"])
def test_each_tab_fills_its_slot_and_each_shoulder_meets_the_side(made, side):
    (wall,) = named(side, made)
    inwards = RIGHT if side == "left side" else -RIGHT
    for name in SPANS:
        (piece,) = named(name, made)
        along = piece.plane.matrix[:, 1]
        for way in (along, -along, piece.plane.out, -piece.plane.out, -inwards):
            assert struck(piece.solid.translate(0.2 * way), (), [wall]), (name, way)
        assert box(piece.solid)[:, 0] == pytest.approx([-made.plywood, 380 + made.plywood])


@EVERY_BUILD
def test_every_machine_screw_has_three_millimetres_of_thread_in_a_nut(made):
    model = built(made)[1]
    nuts = [part for part in model if part.item.endswith("nut")]
    held = []
    for screw in (part for part in model if part.item in ("short screw", "long screw")):
        near = [nut for nut in nuts if struck(nut.solid.hull(), (), [screw])]
        gripped = [(nut.solid.hull() ^ screw.solid).volume() / (4 * np.pi) for nut in near]
        assert gripped and min(gripped) > 3, screw.name
        held += near
    assert len(held) == len(nuts)


@EVERY_BUILD
def test_each_square_nut_pulls_on_wood_and_stays_below_the_prints(made):
    for name in ("base", "deck", "frame"):
        (piece,) = named(name, made)
        for nut in named(f"{name} nut", made):
            outwards = RIGHT * np.sign(box(nut.solid)[0, 0] - pieces.MIDDLE)
            assert struck(nut.solid.translate(0.2 * outwards), (), [piece])
            assert piece.plane.local(nut.solid.to_mesh64().vert_properties)[:, 2].max() <= 0


@EVERY_BUILD
def test_no_piece_has_a_web_thinner_than_3_mm(made):
    for part in built(made)[1]:
        if part.outline and part.outline.area() > 1000:
            assert grown(part.outline, -1.5).num_contour() == part.outline.num_contour(), part.name


def test_every_led_shows_through_the_frame_and_the_print():
    console = built()[0]
    leds = rectangle(WINDOW.width - LED_PITCH + 5, WINDOW.height - LED_PITCH + 5, pieces.WINDOW_AT)
    light = console.frame.solid(leds, -MADE.plywood, 60)
    assert struck(light, (), built()[1]) == {"panel", "diffuser", "filter", "face"}
    heights = [box(panel.solid)[0, 2] for panel in named("panel")]
    assert heights == sorted(heights, reverse=True)


def test_tools_and_hands_reach_everything_through_the_hatch():
    console = built()[0]
    opened = everything("hatch", "card (inside)", "peek strip")
    for screw in (*named("board screw"), *named("clip screw"), *named("table screw")):
        head = np.array([*box(screw.solid).mean(axis=0)[:2], box(screw.solid)[1, 2] + 4])
        driver = cord(6, head, head + 40 * UP) + cord(30, head + 55 * UP, head + 90 * UP)
        assert struck(driver, (), opened) == set(), screw.name
    hand = Solid.cube((85, 100, 36), True)
    for switch in named("switch"):
        x, y, _ = box(switch.solid).mean(axis=0)
        way = [11 * UP, 280 * BACK]
        assert struck(hand.translate((x - 20 * np.sign(190 - x), y + 68, 51)), way, opened) == set()
    for at in pieces.FACE_SCREWS:
        turning = console.frame.solid(circles(26, at), -3 * MADE.plywood, -40)
        assert struck(turning, (), opened) == {"wing nut", "face screw"}


def test_every_plug_and_fuse_can_be_pulled():
    console = built()[0]
    headroom = console.base.solid(rectangle(100, 100, pieces.BOARD_AT), 10, 70)
    assert struck(headroom, (), everything("board", "supply lead")) == set()
    for x, y, outwards in ((0, 16.5, RIGHT), (100, 69.4, -RIGHT)):  # the supply's, and USB
        socket = console.base.at(*pieces.on_board(x, y), MADE.plywood + 12)
        plug = cord(14, socket + 8 * outwards, socket + 75 * outwards)
        assert struck(plug, (), everything("supply lead")) == set()


def test_the_display_and_each_switch_come_out_of_the_finished_console():
    ways = {move.what: move.way for step, _ in walk(built()[0]) for move in step.moves}
    opened = ("hatch", "card (inside)", "peek strip")
    for names, undone in (
        (("backplate", "panel"), ("wing nut", "washer")),
        (("switch",), ()),
        (("button nut",), ("switch",)),
    ):
        rest = everything(*opened, *undone, *names)
        for part in (part for name in names for part in named(name)):
            assert struck(part.solid, ways[names[0]], rest) == set(), part.name


@EVERY_BUILD
def test_no_gap_lets_in_a_5_mm_finger(made):
    outer = (*SPANS, "left side", "right side", "hatch", "face", "deck cover", "supply lead")
    table = Solid.cube((900, 900, 10)).translate((-200, -200, -10))
    shell = union([table, *(solid(name, made) for name in (*outer, "button", "letter screw"))])

    def closed(cut, inside):
        free = rectangle(2000, 2000) - grown(cut, 2.5)
        (room,) = (room for room in free.decompose() if (room ^ circles(1, inside)).area())
        return room.area() < 250_000

    levels = (3, 16, 17, 75, 250, 405, 470)
    assert [z for z in levels if not closed(shell.slice(z), (200, 285))] == []
    upright = shell.rotate((0, -90, 0))
    across = (3, 35, 110, 190, 297, 377)
    assert [x for x in across if not closed(upright.slice(x), (-200, 260))] == []
    assert not closed((shell - solid("hatch", made)).slice(250), (200, 285))


def test_the_coin_tumbles_but_cannot_be_swallowed_or_carried_off():
    jar, coin = box(solid("jar")), box(solid("coin"))
    across, thick = np.ptp(coin, axis=0)[[0, 2]]
    assert across > 44.5  # the gauge for small balls in toys; that for small parts is 31.7
    assert np.hypot(across, thick) + 10 < np.ptp(jar, axis=0).min() - 9
    assert struck(solid("cord"), [20 * RIGHT], named("right side"))


@EVERY_BUILD
def test_the_raised_letters_stand_proud_in_holes_of_their_own_shape(made):
    (cover,) = named("deck cover", made)
    for letter in named("letter", made):
        assert box(letter.solid)[1, 2] - box(cover.solid)[1, 2] >= 1
        for way in (RIGHT, -RIGHT, BACK, -BACK):
            assert struck(letter.solid.translate(0.3 * way), (), [cover])


def test_each_raised_letter_hides_its_printed_one():
    overlay = Image.open(BytesIO(picture(Exhibit.of(), "overlay", 50.8))).convert("RGB")
    rows, columns = np.nonzero(np.array(overlay)[..., 0] > 200)
    ink = np.column_stack([columns + 0.5, overlay.height - rows - 0.5]) / 2
    for letter, centre in zip(MADE.letters, pieces.LETTERS, strict=True):
        raised, _ = pieces.raised_letter(letter, centre)
        near = ink[(abs(ink - centre) < 27).all(axis=1)]
        printed = joined(rectangle(0.5, 0.5, at) for at in near)
        assert printed.area() > 0.7 * raised.area()
        assert (printed - raised).area() < 1


@EVERY_BUILD
def test_nothing_that_a_child_can_pull_or_twist_relies_on_glue(made):
    for letter in named("letter", made):
        lifted = letter.solid.translate(0.2 * UP)
        assert sum(bool(struck(lifted, (), [screw])) for screw in named("letter screw", made)) == 2
    for name, stops in (("button", ["deck cover"]), ("rivet", ["lid", "jar"])):
        for part in named(name, made):
            axis = box(part.solid if name == "button" else solid("jar", made)).mean(axis=0)
            turned = part.solid.translate(-axis).rotate((0, 0, 3)).translate(axis)
            assert all(struck(turned, (), named(stop, made)) for stop in stops), name


def test_the_fit_test_is_one_of_the_consoles_joints():
    plate, key = pieces.fit_test(MADE)
    ply = MADE.plywood
    stood = key.solid.transform([[0, 1, 0, -15.5], [0, 0, 1, 15 + ply / 2], [1, 0, 0, 0]])
    assert not struck(stood, (), [plate])
    assert all(struck(stood.translate(0.2 * way), (), [plate]) for way in (RIGHT, BACK, -UP))
    z = 15 + ply / 2 + pieces.SCREW_DEPTH
    screw = cord(4, (-3, z, -ply), (-3, z, 14 - ply))
    assert (screw ^ (stood + plate.solid)).volume() < TOUCH
