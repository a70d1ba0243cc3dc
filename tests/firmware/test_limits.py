"""The current caps and the flash limit, checked on every frame."""

from random import Random

import pytest

from oracle import machines
from oracle.display import palette
from tests.support import eye
from tests.support.bench import some_presses
from tests.support.stores import flash_with, flash_with_score
from tests.support.watchers import LimitBroken, Watcher


def torment(table, chance):
    """Every pace from a drum roll to a stroll, across a result and a walk-away."""
    table.wait(30_000)
    for every_ms in (50, 83, 125, 170, 210, 260, 330, 400, 530, 0):
        for press in some_presses(20, every_ms):
            table.press(press, every_ms or chance.randint(50, 600), held_ms=25)
    table.wait(30_000)
    table.press(some_presses(25))
    table.wait(10_000)
    table.press("RL", every_ms=450)
    table.wait(3600)
    table.press(some_presses(5))
    table.wait(45_000)


@pytest.mark.parametrize("machine", machines.NAMES)
@pytest.mark.parametrize("layout", ["table", "desk"])
def test_no_pace_breaks_the_flash_limit_or_the_current_caps(bench, layout, machine):
    table = bench(
        flash_with(35, 200), LAYOUT=layout, MACHINE=machine, BRIGHTNESS=100, GAME_LENGTH=200
    )
    desk = layout == "desk"
    watcher = Watcher(palette.full_level(desk), desk).watch(table)
    torment(table, Random(1))
    assert watcher.most_flashing >= 4 and table.pico.resets == []


@pytest.mark.parametrize(("scene", "from_ms"), [("lifetime", 2780), ("demonstration", 0)])
def test_a_fast_game_just_as_the_picture_changes_keeps_the_flash_limit(bench, scene, from_ms):
    for ms in range(from_ms, from_ms + 800, 50):
        table = bench(seed=ms, BRIGHTNESS=100)
        watcher = Watcher(palette.full_level(False)).watch(table)
        while table.pico.table.scene != scene:
            table.run(20)
        table.run(ms)
        table.press(some_presses(14, ms + 1), 90, held_ms=25)
        assert watcher.most_flashing >= 4


def test_the_watcher_notices_a_flashing_panel():
    watcher = Watcher(palette.full_level(False))
    with pytest.raises(LimitBroken, match="too fast"):
        for beat in range(9):
            watcher.see(140 * beat, "GP2", bytes([20 * (beat % 2)] * 60).ljust(768, b"\0"))


@pytest.mark.parametrize("layout", ["table", "desk"])
@pytest.mark.parametrize("presses", ["L" * 200, "L" * 27 + "R" + "L" * 26, "LR" * 100])
def test_the_fullest_pictures_stay_under_the_caps(bench, layout, presses):
    flash = flash_with_score(8_888_888, 8_888_888)
    table = bench(flash, LAYOUT=layout, BRIGHTNESS=100, GAME_LENGTH=200)
    desk = layout == "desk"
    watcher = Watcher(palette.full_level(desk), desk).watch(table)
    table.power_cycle()
    table.wait(4000)
    table.press(presses, every_ms=110)
    table.wait(36_000)
    table.press("S")
    table.wait(35_000)
    assert watcher.most_ma > (350 if desk else 1500)


@pytest.mark.parametrize("layout", ["table", "desk"])
def test_a_scene_that_lights_every_led_is_dimmed_alike_to_the_caps(bench, layout):
    table, desk = bench(LAYOUT=layout, BRIGHTNESS=100), layout == "desk"
    watcher = Watcher(palette.full_level(desk), desk).watch(table)
    table.run(300)
    canvas = table.pico.table._display._canvas
    for panel in range(canvas.panels):
        canvas.paint(b"\xff" * (32 if panel == 0 else 24), 256 * panel, 8, palette.WHITE)
    table.run(100)
    assert watcher.most_ma > (390 if desk else 2700)
    assert len({table.picture(panel)[0] for panel in range(canvas.panels)}) == 1, "a seam shows"
    never_dazzled = bench(LAYOUT=layout, BRIGHTNESS=100)
    for each in (table, never_dazzled):
        each.press("L", every_ms=1000)
    assert any(table.picture(0)) and table.picture(0) == never_dazzled.picture(0)


def test_the_desks_grains_are_visible(bench):
    table = bench(LAYOUT="desk")
    table.press(some_presses(60))
    table.run(1200)
    greys = [led[0] for row in eye.grid(table.picture(0)) for led in row if eye.hue(led) == "w"]
    assert len(greys) > 20 and min(greys) >= 5
