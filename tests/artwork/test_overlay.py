from itertools import combinations
from xml.etree import ElementTree

import pytest

from oracle import machines
from oracle.display.layout import PANEL_LEDS, PLAYER_PANEL, WIDTH, Layout
from oracle.machines.machine import LEFT, RIGHT
from oracle_host.artwork.overlay import overlay_svg
from oracle_host.artwork.pieces.overlay import overlay
from oracle_host.artwork.pieces.overlay_plans import plan_for
from oracle_host.artwork.sheet import Line, Logo, Text
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import GEOMETRIES, LED_PITCH, TABLE, Box
from oracle_host.exhibit.language import read_languages


def sheet_for(layout, machine, *languages, phone=False):
    settings = {"LAYOUT": layout, "MACHINE": machine}
    return overlay(Exhibit.of(settings, read_languages(languages)), phone)


def names_beside_row(layout, machine, row, *languages):
    y = GEOMETRIES[layout].led(row * WIDTH).y
    return [
        text.flow[0].words.text
        for text in sheet_for(layout, machine, *languages).texts
        if text.group == "rows" and text.box.top < y < text.box.bottom
    ]


def apart(a, b):
    return min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) < 0.01


@pytest.mark.parametrize("layout", GEOMETRIES)
def test_the_parts_are_on_the_top_and_clear_of_each_other(layout):
    geometry = GEOMETRIES[layout]
    buttons = [
        Box(*centre, 0, 0).grown(geometry.button_diameter / 2) for centre in geometry.buttons
    ]
    parts = [*geometry.panels, *buttons, geometry.peek_hood]
    assert len(geometry.panels) == Layout(layout == "desk", 6).panels
    for part in parts:
        assert 0 < part.left < part.right < geometry.top.right
        assert 0 < part.top < part.bottom < geometry.top.bottom
    for a, b in combinations(parts, 2):
        assert apart(a, b)


def test_the_notebook_is_one_even_grid_under_player_and_machine():
    first, last = TABLE.led(0), TABLE.led(2 * PANEL_LEDS - 1)
    assert (last.x - first.x, last.y - first.y) == (310, 150)
    player, machine = (TABLE.led(panel * PANEL_LEDS) for panel in (PLAYER_PANEL, PLAYER_PANEL + 1))
    assert player.x < TABLE.top.centre.x < machine.x
    assert player.y == machine.y < first.y


@pytest.mark.parametrize("layout", GEOMETRIES)
def test_the_overlay_prints_at_full_size(layout):
    sheet, top = ElementTree.fromstring(overlay_svg(layout)), GEOMETRIES[layout].top
    assert (sheet.get("width"), sheet.get("height")) == (f"{top.width}mm", f"{top.height}mm")
    assert sheet.get("viewBox") == f"0 0 {top.width} {top.height}"


def test_each_band_is_named_once_in_each_language_with_the_longest_context_on_top():
    assert names_beside_row("table", "notebook", 0) == ["your last 5 presses"]
    assert names_beside_row("table", "notebook", 11) == ["any press"]
    assert names_beside_row("desk", "veteran", 4, "de", "en") == [
        "dem letzten Zug",
        "your last press",
    ]


@pytest.mark.parametrize(
    ("machine", "plays", "name"),
    [
        ("shannon", [(LEFT, RIGHT), (RIGHT, RIGHT)], "When you… won, switched, lost"),
        ("shannon", [(LEFT, LEFT), (LEFT, RIGHT)], "When you… lost, stayed, won"),
        ("seer", [(LEFT, RIGHT), (RIGHT, RIGHT)], "When it… lost, stayed, won"),
    ],
)
def test_a_situation_is_named_beside_the_row_that_shows_it(machine, plays, name):
    memory = machines.create(machine)
    for press, guess in plays:
        memory.learn(press, guess)
    row = Layout(False, memory.rows).band_tops[memory.situation]
    (heading,) = (text for text in sheet_for("table", machine).texts if text.group == "heading")
    assert " ".join([heading.flow[0].words.text, *names_beside_row("table", machine, row)]) == name


@pytest.mark.parametrize("machine", machines.NAMES)
@pytest.mark.parametrize("layout", GEOMETRIES)
def test_no_divider_crosses_a_band(layout, machine):
    leds = Layout(layout == "desk", machines.create(machine).rows)
    notebook = GEOMETRIES[layout].notebook
    lines = [mark for mark in sheet_for(layout, machine).marks if isinstance(mark, Line)]
    rows = [(line.points[0].y - notebook.top) / LED_PITCH for line in lines]
    assert len([row for row in rows if row > 0]) >= 8
    for row in rows:
        assert not any(top < row < top + leds.band_height for top in leds.band_tops)


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.parametrize("languages", [("en",), ("fr", "en")])
@pytest.mark.parametrize("machine", ["veteran", "seer"])
@pytest.mark.parametrize("layout", GEOMETRIES)
def test_words_that_fit_their_boxes_can_meet_nothing(layout, machine, languages, phone):
    sheet = sheet_for(layout, machine, *languages, phone=phone)
    geometry = plan_for(layout, phone).geometry
    buttons = [Box(*at, 0, 0).grown(geometry.button_diameter / 2) for at in geometry.buttons]
    boxes = [mark.box for mark in sheet.marks if isinstance(mark, Text | Logo)]
    for box in boxes:
        assert 0 <= box.left < box.right <= sheet.width
        assert 0 <= box.top < box.bottom <= sheet.height
    parts = [*boxes, *geometry.windows, *buttons, geometry.peek_hood]
    assert [(a, b) for a, b in combinations(parts, 2) if not apart(a, b)] == []


@pytest.mark.parametrize(
    ("machine", "said", "unsaid"),
    [
        ("notebook", "coin toss", "other people"),
        ("veteran", "other people", "visitors"),
        ("veteran", "coin toss", "gambled"),
        ("shannon", "coin toss", "last 5"),
        ("seer", "gambled", "last 5"),
    ],
)
def test_the_key_is_true_of_the_machine(machine, said, unsaid):
    words = " ".join(text.flow[0].words.text for text in sheet_for("table", machine).texts)
    assert said in words
    assert unsaid not in words
