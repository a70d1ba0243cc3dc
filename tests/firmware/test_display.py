from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import settings
from oracle.display import palette
from oracle.display.bands import leds as scaled
from oracle.display.canvas import wiring
from oracle.machines.machine import CROWD
from oracle_host.virtual import leds
from tests.support import eye
from tests.support.bench import PANEL_PINS, some_presses


def bands(table):
    """Rows 14 to 25: `a` amber, `o` a grain, `O` a grain that lost the decision."""
    colours = palette.colours(False, 80)
    names = dict.fromkeys(colours, ".") | {
        colours[palette.GREY]: "o",
        colours[palette.WHITE]: "O",
        colours[palette.AMBER]: "a",
    }
    rows = eye.grid(table.display())[14:26]
    return ["".join(names[int.from_bytes(led)] for led in row[5:27]) for row in rows]


def test_the_bands_show_the_counts_and_the_fall_that_made_the_guess(bench):
    table = bench()
    table.press("LLRLLRLLR")
    table.run(1200)
    assert bands(table) == [
        "......................",
        ".............o........",  # after LLRLL: one R
        "......................",
        ".............o........",
        "......................",
        ".............o........",
        "...........aa.........",
        "...........aaaa.......",  # after LL: two R, so the ball stops and tips right
        "......................",
        "......ooo....oo.......",  # after L: three L, two R
        "......................",
        "...oooooo....oo.......",  # in all: six L, two R
    ]


def test_each_press_says_who_scored_and_how_many_are_left(bench):
    table, said = bench(GAME_LENGTH=64), set()
    for played, press in enumerate("LLLLRRL", 1):
        table.press(press, every_ms=350)
        hit, picture = len(set(table.marker())) == 1, table.display()
        assert eye.line(picture, 8) == ("GOT YOU" if hit else "FOOLED IT")
        assert eye.line(picture, 27) == f"{64 - played} TO GO"
        assert ("w" in eye.hues(picture)[3][18:], "w" in eye.hues(picture)[3][:14]) == (
            hit,
            not hit,
        )
        rows = eye.hues(picture)[18:23]
        letters = ["".join(row[edge] for row in rows).strip(".")[:1] for edge in (0, 31)]
        expected = dict(zip(table.marker(), "ba", strict=True))
        assert letters == [expected.get(side, "") for side in "LR"]
        said.add(hit)
    assert said == {True, False}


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
    rows = [y for y, row in enumerate(bands(table)) if set(row[:9] + row[13:]) - {"."}]
    assert rows == [1, 2, 3, 5, 6, 8, 9, 11]


def test_the_veteran_says_when_other_people_decided(bench):
    table = bench(MACHINE="veteran")
    for press in some_presses(40):
        table.press(press)
        game = table.pico.table.play.game
        if game.presses >= 10 and game.why.decider == CROWD:
            break
    guess = table.marker()[1]
    table.wait(4000)
    assert f"IT SAID {guess} / AS MOST / PEOPLE DO" in table.card()


def test_when_seer_gambles_against_its_lean_no_band_lights(bench):
    table, gambles = bench(MACHINE="seer"), 0
    for press in some_presses(60, 2):
        table.press(press, every_ms=1100)
        why, guess = table.pico.table.play.game.why, "LR".index(table.marker()[1])
        followed = why.decider >= 0 and why.grains[2 * why.decider + guess] > 0
        gambles += why.decider >= 0 and not followed
        assert any("a" in row[:9] + row[13:] for row in bands(table)) == followed
    assert gambles


@given(st.integers(0, 200), st.integers(0, 200))
def test_a_lean_of_one_shows_at_any_scale(left, right):
    lit = scaled(left, right)
    assert (lit[0] > lit[1], lit[0] < lit[1]) == (left > right, left < right)
    assert (lit[0] > 0, lit[1] > 0) == (left > 0, right > 0) and max(lit) <= 9
    assert max(left, right) > 9 or lit == (left, right)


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
    assert "ALL TIME" in table.card()
    table.press("L")
    assert sum(table.score()) == 1


def test_a_second_press_of_the_service_button_ends_the_self_test(bench):
    table = bench()
    table.press("SS", every_ms=500)
    assert "ALL TIME" in table.card()


def test_the_score_comes_back_when_only_the_panels_lost_power(bench):
    table = bench()
    table.wires.pixels.clear()
    table.wait(4500)
    assert table.card()


@pytest.mark.parametrize("desk", [False, True])
def test_every_colour_keeps_its_hue_at_every_brightness(desk):
    for brightness in range(10, 101):
        hues = [eye.hue(rgb.to_bytes(3)) for rgb in palette.colours(desk, brightness)]
        assert "".join(hues) == ".wwwaabbRGB"
