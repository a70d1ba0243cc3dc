from itertools import combinations
from xml.etree import ElementTree

import pytest

from oracle import machines
from oracle.display.layout import PANEL_LEDS, PLAYER_PANEL, WIDTH, Layout
from oracle.machines.machine import LEFT, RIGHT
from oracle_host.artwork.geometry import GEOMETRIES, LED_PITCH, TABLE, Box
from oracle_host.artwork.overlay import overlay_svg


def group(layout, machine, name):
    return ElementTree.fromstring(overlay_svg(layout, machine)).find(f"*[@id='{name}']")


def names_beside_row(layout, machine, row):
    y = GEOMETRIES[layout].led(row * WIDTH).y
    return {
        text.text
        for text in group(layout, machine, "band-names")
        if abs(float(text.get("y")) - float(text.get("font-size")) / 3 - y) < 0.6 * LED_PITCH
    }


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
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


def test_the_notebook_is_one_even_grid_under_player_and_machine():
    first, last = TABLE.led(0), TABLE.led(2 * PANEL_LEDS - 1)
    assert (last.x - first.x, last.y - first.y) == (310, 150)
    player, machine = (TABLE.led(panel * PANEL_LEDS) for panel in (PLAYER_PANEL, (PLAYER_PANEL + 1)))
    assert player.x < TABLE.top.centre.x < machine.x
    assert player.y == machine.y < first.y


@pytest.mark.parametrize("layout", GEOMETRIES)
def test_the_overlay_prints_at_full_size(layout):
    sheet, top = ElementTree.fromstring(overlay_svg(layout)), GEOMETRIES[layout].top
    assert (sheet.get("width"), sheet.get("height")) == (f"{top.width}mm", f"{top.height}mm")
    assert sheet.get("viewBox") == f"0 0 {top.width} {top.height}"


def test_the_longest_context_is_named_at_the_top():
    assert names_beside_row("table", "notebook", 0) == {"after your last 5 presses"}
    assert names_beside_row("table", "notebook", 11) == {"all your presses"}
    assert names_beside_row("desk", "veteran", 4) == {"last press"}


@pytest.mark.parametrize(
    ("machine", "plays", "name"),
    [
        ("shannon", [(LEFT, RIGHT), (RIGHT, RIGHT)], "you won, switched, then lost"),
        ("shannon", [(LEFT, LEFT), (LEFT, RIGHT)], "you lost, stayed, then won"),
        ("seer", [(LEFT, RIGHT), (RIGHT, RIGHT)], "it lost, stayed, then won"),
    ],
)
def test_a_situation_is_named_beside_the_row_that_shows_it(machine, plays, name):
    memory = machines.create(machine)
    for press, guess in plays:
        memory.learn(press, guess)
    row = Layout(False, memory.rows).band_tops[memory.situation]
    assert names_beside_row("table", machine, row) == {name}


@pytest.mark.parametrize("machine", machines.NAMES)
@pytest.mark.parametrize("layout", GEOMETRIES)
def test_no_divider_crosses_a_band(layout, machine):
    leds, notebook = (
        Layout(layout == "desk", machines.create(machine).rows),
        GEOMETRIES[layout].notebook,
    )
    dividers = group(layout, machine, "dividers")
    assert len(dividers) >= 8
    for divider in dividers:
        row = (float(divider.get("d").split()[1].split("H")[0]) - notebook.top) / LED_PITCH
        assert not any(top < row < top + leds.band_height for top in leds.band_tops)


def test_the_veterans_ring_is_not_called_a_coin():
    assert "coin" in overlay_svg("table", "notebook")
    assert "coin" not in overlay_svg("table", "veteran")
