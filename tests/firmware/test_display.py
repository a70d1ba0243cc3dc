from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import settings
from oracle.display import palette
from oracle.display.bands import leds as scaled
from oracle.display.canvas import wiring
from oracle.display.layout import Layout, Region
from oracle_host.virtual import leds
from tests.support import eye
from tests.support.bench import PANEL_PINS, some_presses


def notebook(table):
    """Sixteen rows of 32: `a` amber, `b` blue, `:` soft blue, `o` a grain, `O` white."""
    colours = palette.colours(False, 80)
    names = dict.fromkeys(colours, ".") | {
        colours[palette.GRAIN]: "o",
        colours[palette.WHITE]: "O",
        colours[palette.AMBER]: "a",
        colours[palette.BLUE]: "b",
        colours[palette.SOFT_BLUE]: ":",
    }
    return [
        "".join(names[int.from_bytes(led)] for led in row) for row in eye.grid(table.notebook())
    ]


def test_the_bands_show_the_presses_the_counts_and_the_fall_that_made_the_guess(bench):
    table = bench()
    table.press("LLRLLRLLR")
    table.run(1200)
    assert notebook(table)[:12] == [
        "::.............OO...............",  # after LLRLL: one R
        "::.............OO..o............",
        "::..............................",
        "::.................o............",
        "..............................::",
        "...................o..........::",
        "bb...............aaO............",  # after LL: two R, so the token stops and tips right
        "bb...............aaO............",
        "bb..........o......o............",  # after L: three L, two R
        "bb.........oo......o............",
        "..........ooo......o............",  # in all: six L, two R
        "..........ooo......o............",
    ]


def test_the_side_that_took_the_point_is_marked(bench):
    table, marked = bench(), set()
    for press in "LLLLRRL":
        table.press(press, every_ms=300)
        hit = len(set(table.marker())) == 1
        assert table.badges() == (("", "+1") if hit else ("+1", ""))
        marked.add(hit)
    assert marked == {True, False}


def test_the_bottom_row_fills_as_the_game_goes_on(bench):
    table, filled = bench(GAME_LENGTH=64), []
    for count in (1, 15, 16, 31):
        table.press(some_presses(count))
        table.run(300)
        filled.append(notebook(table)[15].count("O"))
    assert filled == [1, 8, 16, 31] and set(eye.hues(table.notebook())[15]) == {"w"}


def test_nothing_on_the_panels_gives_away_the_sealed_guess(bench):
    pictures = {}
    for seed in range(12):
        table = bench(seed=seed)
        table.press("L", every_ms=1200)
        if table.marker()[1] == "L":
            pictures[table.peek()] = dict(table.wires.pixels)
    assert pictures["L"] == pictures["R"]


def test_the_two_old_machines_draw_their_situations(bench):
    table = bench(MACHINE="shannon")
    table.press(some_presses(80))
    table.run(1200)
    rows = [y for y, row in enumerate(notebook(table)[:12]) if set(row[3:13] + row[19:29]) - {"."}]
    assert rows == [0, 1, 3, 4, 6, 7, 9, 10]


COIN = ["..aa..", ".a..a.", "..aa.."]
PEOPLE = [".a..a.", "aaaaaa", ".a..a."]


def landing(table):
    return [row[13:19] for row in notebook(table)[12:15]]


def test_the_veterans_first_guess_is_shown_as_a_coin_and_its_second_as_other_people(bench):
    table = bench(MACHINE="veteran")
    for sign in (COIN, PEOPLE):
        table.press("L", every_ms=1200)
        assert landing(table) == sign


def test_when_seer_gambles_against_its_lean_the_guess_lands_on_the_coin(bench):
    table, gambles = bench(MACHINE="seer"), 0
    for press in some_presses(60, 2):
        table.press(press, every_ms=1100)
        why, guess = table.pico.table.play.game.why, "LR".index(table.marker()[1])
        followed = why.decider >= 0 and why.grains[2 * why.decider + guess] > 0
        gambles += why.decider >= 0 and not followed
        assert (landing(table) == COIN) == (not followed)
    assert gambles


@pytest.mark.parametrize("rows", [6, 8])
@pytest.mark.parametrize("desk", [False, True])
def test_no_two_widgets_share_an_led(desk, rows):
    pairs = [value for value in vars(Layout(desk, rows)).values() if isinstance(value, tuple)]
    regions = [*vars(Layout(desk, rows)).values(), *(each for pair in pairs for each in pair)]
    spots = [
        (region.left + x, region.top + y)
        for region in regions
        if isinstance(region, Region)
        for x, y in product(range(region.width), range(region.height))
    ]
    assert len(set(spots)) == len(spots) > 200


@given(st.integers(0, 200), st.integers(0, 200), st.integers(1, 16))
def test_a_lean_of_one_shows_at_any_scale(left, right, scale):
    lit = scaled(left, right, scale)
    assert (lit[0] > lit[1], lit[0] < lit[1]) == (left > right, left < right)
    assert (lit[0] > 0, lit[1] > 0) == (left > 0, right > 0)
    assert max(lit) <= max(2, -(-max(left, right) // scale))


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


def test_the_service_button_runs_the_self_test_and_then_the_table_plays_again(bench):
    table = bench()
    table.press("S", every_ms=500)
    assert [eye.words(table.picture(n)) for n in range(4)] == [f"NO. {n}" for n in (1, 2, 3, 4)]
    table.wait(3000)
    assert [n for n in range(256) if any(table.wires.pixels["GP2"][3 * n :][:3])] == [*range(12)]
    table.wait(6000)
    assert eye.lettering(table.picture(0)) == [("R G B", "R G B")]
    table.wait(11_000)
    table.hold("R")
    table.wait(500)
    assert (eye.words(table.picture(0)), table.peek()) == ("- R", "R")
    table.hold("R", False)
    table.wait(9500)
    assert eye.words(table.picture(0)) == "V" + table.status().firmware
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
    table.wait(4500)
    assert any(table.scoreboards())


@pytest.mark.parametrize("desk", [False, True])
def test_every_colour_keeps_its_hue_at_every_brightness(desk):
    for brightness in range(10, 101):
        hues = [eye.hue(rgb.to_bytes(3)) for rgb in palette.colours(desk, brightness)]
        assert "".join(hues) == ".wwwaaabbRGB"
