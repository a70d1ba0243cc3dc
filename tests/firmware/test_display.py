from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import machines, settings
from oracle.display import font, palette
from oracle.display.bands import leds as scaled
from oracle.display.canvas import wiring
from oracle_host.virtual import leds
from tests.support.bench import PANEL_PINS, edited, read_text, some_presses
from tests.support.stores import flash_with, open_store
from tests.support.watchers import LimitBroken, Watcher


def notebook(table):
    """Sixteen rows of 32: `.` dark, `a` amber, `b` blue, `o` a grain, `O` a bright one."""
    colours = palette.colours(False, 80)
    names = dict.fromkeys(colours, ".") | {
        colours[palette.GRAIN]: "o",
        colours[palette.BRIGHT]: "O",
        colours[palette.AMBER]: "a",
        colours[palette.BLUE]: "b",
    }
    rgb = table.picture(0) + table.picture(1)
    text = "".join(names[int.from_bytes(rgb[at : at + 3])] for at in range(0, len(rgb), 3))
    return [text[at : at + 32] for at in range(0, 512, 32)]


def test_the_bands_show_the_counts_and_the_fall_that_made_the_guess(bench):
    table = bench()
    table.press("LLRLLRLLR")
    table.run(1200)
    assert [row[9:23] for row in notebook(table)[:12]] == [
        "......OO......",  # after LLRLL: one R
        "......OO..o...",
        "..............",
        "..........o...",
        "..............",
        "..........o...",
        "........aaO...",  # after LL: two R, so the token stops and tips right
        "........aaO...",
        "...o......o...",  # after L: three L, two R
        "..oo......o...",
        ".ooo......o...",  # in all: six L, two R
        ".ooo......o...",
    ]


def test_hit_and_miss_differ_in_shape_and_not_only_in_colour(bench):
    table, faces = bench(), {}
    for press in "LLLRRL":
        hit = table.peek() == press
        table.press(press, every_ms=900)
        rows = [row[:5] if press == "L" else row[-5:] for row in notebook(table)[12:]]
        faces[hit] = "".join(rows).replace("a" if hit else "b", "#")
    assert faces[True] != faces[False] and set(faces[True] + faces[False]) == {".", "#"}


def test_nothing_on_the_panels_gives_away_the_sealed_guess(bench):
    pictures = {}
    for seed in range(12):
        table = bench(seed=seed)
        first_guess = table.peek()
        table.press("L", every_ms=1200)
        if first_guess == "L":
            pictures[table.peek()] = dict(table.wires.pixels)
    assert pictures["L"] == pictures["R"]


def test_the_two_old_machines_draw_their_situations(bench):
    table = bench(MACHINE="shannon")
    table.press(some_presses(80))
    table.run(1200)
    rows = [
        y for y, row in enumerate(notebook(table)[:12]) if set(row[:13] + row[19:]) & {"o", "O"}
    ]
    assert rows == [0, 1, 3, 4, 6, 7, 9, 10]


@given(st.integers(0, 200), st.integers(0, 200), st.integers(1, 16))
def test_a_lean_of_one_shows_at_any_scale(left, right, scale):
    lit = scaled(left, right, scale)
    assert (lit[0] > lit[1], lit[0] < lit[1]) == (left > right, left < right)
    assert (lit[0] > 0, lit[1] > 0) == (left > 0, right > 0)
    assert max(lit) <= max(2, -(-max(left, right) // scale))


def test_a_score_too_long_for_eight_digits_is_shown_in_thousands():
    assert (font.number(99_999_999), font.number(123_456_789)) == ("99999999", "123456K")


@pytest.mark.parametrize(("corner", "path"), list(product(settings.CORNERS, settings.PATHS)))
def test_wiring_starts_in_its_corner_and_follows_its_path(corner, path):
    spots = sorted(range(256), key=wiring(corner, path).__getitem__)
    x, y = [spot % 32 for spot in spots], [spot // 32 for spot in spots]
    assert (x[0], y[0]) == (31 * ("right" in corner), 7 * ("bottom" in corner))
    assert (x[1] == x[0]) == ("columns" in path)
    jumps = [abs(x[n] - x[n - 1]) + abs(y[n] - y[n - 1]) for n in range(1, 256)]
    assert (max(jumps) == 1) == ("snake" in path)


def test_one_replacement_panel_can_be_wired_differently(bench):
    odd = "bottom-right snake-rows BGR"
    usual, table = bench(), bench(PANEL_3=odd)
    assert leds.picture(table.wires.pixels[PANEL_PINS[2]], odd) == usual.picture(2)
    assert table.picture(2) != usual.picture(2) and table.picture(3) == usual.picture(3)


def test_the_desk_plays_on_one_panel_and_shows_the_totals_in_turn(bench):
    table = bench(LAYOUT="desk", GAME_LENGTH=20)
    table.play("L" * 20)
    table.power_cycle()
    seen = []
    for _ in range(2):
        table.run(200)
        seen.append(read_text(table.picture(0)))
        table.run(1500)
    assert seen == [str(points) for points in table.score()]
    assert list(table.wires.pixels) == PANEL_PINS[:1]


def torment(table, chance):
    """Every pace from a drum roll to a stroll, across a result and a walk-away."""
    table.wait(3000)
    for every_ms in (50, 83, 125, 170, 210, 260, 330, 400, 530, 0, 0):
        for press in some_presses(20, every_ms):
            table.press(press, every_ms or chance.randint(50, 600), held_ms=25)
    table.wait(36_000)


@pytest.mark.parametrize("machine", machines.NAMES)
@pytest.mark.parametrize("layout", ["table", "desk"])
def test_no_pace_breaks_the_flash_limit_or_the_current_caps(bench, layout, machine):
    table = bench(LAYOUT=layout, MACHINE=machine, BRIGHTNESS=100, GAME_LENGTH=200)
    desk = layout == "desk"
    watcher = Watcher(palette.full_level(desk), desk).watch(table)
    torment(table, Random(1))
    assert watcher.most_flashing >= 4 and table.pico.resets == []


def test_the_watcher_notices_a_display_without_its_beat(bench):
    table = bench(files=edited("display/story.py", "BEAT_MS = 530", "BEAT_MS = 0"))
    Watcher(palette.full_level(False) * 0.8).watch(table)
    with pytest.raises(LimitBroken, match="too fast"):
        torment(table, Random(1))


@pytest.mark.parametrize("layout", ["table", "desk"])
@pytest.mark.parametrize("presses", ["L" * 200, "L" * 27 + "R" + "L" * 26, "LR" * 100])
def test_the_fullest_pictures_stay_under_the_caps(bench, layout, presses):
    flash = flash_with(1)
    store = open_store(flash)
    store.totals.player_points = store.totals.machine_points = 88_888_888
    store.journal.restart(store.totals)
    store.journal.save()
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


def test_the_service_button_runs_the_self_test_and_then_the_table_plays_again(bench):
    table = bench()
    table.press("S", every_ms=500)
    assert [read_text(table.picture(n)) for n in range(4)] == [f"NO. {n}" for n in (1, 2, 3, 4)]
    table.wait(3000)
    assert [n for n in range(256) if any(table.wires.pixels["GP2"][3 * n :][:3])] == [*range(12)]
    table.wait(6000)
    assert read_text(table.picture(0)) == "R G B"
    table.wait(11_000)
    table.hold("R")
    table.wait(500)
    assert (read_text(table.picture(0)), table.peek()) == ("-     R", "R")
    table.hold("R", False)
    table.wait(9500)
    assert read_text(table.picture(0)) == "V" + table.status().firmware
    table.wait(3500)
    assert table.scoreboards() == ("0", "0")
    table.press("L")
    assert sum(table.score()) == 1


def test_a_second_press_of_the_service_button_ends_the_self_test(bench):
    table = bench()
    table.press("SS", every_ms=500)
    assert table.scoreboards() == ("0", "0")


def test_the_score_comes_back_when_only_the_panels_lost_power(bench):
    table = bench()
    table.wires.pixels.clear()
    table.wait(6000)
    assert table.scoreboards() == ("0", "0")
