"""Games through the real loop: switches in, LEDs out."""

import pytest

from oracle import machines
from oracle.store.records import ABANDONED, FINISHED, INTERRUPTED
from oracle_host.machines.replay import first_impossible_guess
from tests.support.bench import letters, some_presses


def test_the_peek_lamps_show_the_guess_that_is_then_scored(bench):
    table, guesses = bench(), ""
    for press in "LLRLLRLLR":
        lamp = table.peek()
        table.press(press)
        guesses += table.marker()[1]
        assert table.marker() == (press, lamp or guesses[0])
    table.run(300)
    hits = sum(a == b for a, b in zip("LLRLLRLLR", guesses, strict=True))
    assert guesses[2:] == "LLLLLLR"
    assert table.scoreboards() == (str(9 - hits), str(hits))


def test_the_coin_falls_both_ways(bench):
    tables = [bench(seed=seed) for seed in range(8)]
    for table in tables:
        table.press("L")
    assert {table.marker()[1] for table in tables} == {"L", "R"}


@pytest.mark.parametrize("machine", machines.NAMES)
def test_a_game_is_logged_as_played_and_outlives_the_power(bench, machine):
    table, presses = bench(MACHINE=machine), some_presses(100)
    began = table.pico.ms
    table.press(presses)
    seconds = (table.pico.ms - began) / 1000
    table.power_cycle()
    (game,) = table.games()
    logged, guesses = letters(game)
    hits = sum(a == b for a, b in zip(logged, guesses, strict=True))
    assert (logged, game.ending, machines.NAMES[game.machine]) == (presses, FINISHED, machine)
    assert game.tenths / 10 == pytest.approx(seconds, abs=0.2)
    assert first_impossible_guess(machines.create(machine), logged, guesses) is None
    table.run(300)
    assert table.scoreboards() == (str(100 - hits), str(hits))


def test_each_game_starts_with_an_empty_notebook(bench):
    table = bench(GAME_LENGTH=20)
    table.play("L" * 20)
    table.play("R" * 20)
    assert letters(table.games()[1])[1][2:] == "R" * 18


def test_the_verdict_stays_five_seconds_however_the_visitor_presses(bench):
    table = bench(GAME_LENGTH=20)
    table.press("L" * 20)
    cards = []
    for press in some_presses(70):
        table.press(press, every_ms=100)
        cards.append(table.card())
    assert cards.count("IT WINS / NOT LUCK") >= 51 and table.peek() == ""
    assert sum(table.score()) == 20


@pytest.mark.parametrize("presses", ["LR", "L", "LLLLRRRR"])
@pytest.mark.parametrize("seconds", [0, 5, 24])
def test_a_new_game_needs_a_pause_and_two_seconds_are_enough(bench, presses, seconds):
    table = bench(GAME_LENGTH=20)
    table.press("LR" * 10)
    table.press((presses * 100)[: 4 * seconds], every_ms=250)
    assert sum(table.score()) == 20
    assert seconds < 24 or table.card() == "FINISHED / LET GO"
    table.wait(1800 if seconds else 6800)
    table.press("L")
    assert sum(table.score()) == 21


@pytest.mark.parametrize("every_ms", [30, 70, 400, 1200])
def test_a_switch_that_fires_by_itself_does_not_lock_out_the_other(bench, every_ms):
    table = bench(GAME_LENGTH=20)
    table.press("LR" * 10)
    table.press("L" * (7300 // every_ms), every_ms, held_ms=15)
    table.press("R")
    assert table.status().totals.right_presses == 11


def test_nor_do_two_such_switches_hold_the_result_for_ever(bench):
    table = bench(GAME_LENGTH=20)
    table.press("LR" * 10)
    table.press("LR" * 41, every_ms=500)
    assert table.status().in_play


@pytest.mark.parametrize("presses", [1, 30])
@pytest.mark.parametrize("idle_ms", [25_200, 26_000, 29_000])
def test_after_a_walk_away_the_points_count_and_a_press_starts_a_game(bench, presses, idle_ms):
    table = bench()
    table.press(some_presses(presses))
    table.wait(idle_ms)
    table.press("R")
    assert [(len(game.moves), game.ending) for game in table.games()] == [(presses, ABANDONED)]
    assert sum(table.status().in_play) == 1 and sum(table.score()) == presses + 1


def test_a_visitor_can_carry_on_with_a_paused_game(bench):
    table = bench()
    table.press("LR")
    table.wait(24_000)
    table.press("L", every_ms=300)
    assert sum(map(int, table.scoreboards())) == 3 and table.card() == ""


@pytest.mark.parametrize("apart_ms", [0, 200])
def test_holding_both_buttons_starts_afresh(bench, apart_ms):
    table = bench()
    table.press(some_presses(30))
    table.wait(6000)
    table.hold("L")
    table.run(apart_ms) if apart_ms else None
    table.hold("R")
    table.run(1400)
    assert table.card() == "PRESS / L OR R" and [g.ending for g in table.games()] == [ABANDONED]
    table.hold("L", False)
    table.hold("R", False)
    table.run(100)
    table.press("L")
    assert sum(table.status().in_play) == 1


def test_holding_one_button_while_the_other_is_jammed_does_not(bench):
    table = bench()
    table.hold("L")
    table.wait(4000)
    table.hold("R")
    table.wait(3000)
    assert sum(table.status().in_play) == 2


def test_a_game_cut_short_keeps_its_points(bench):
    table = bench()
    table.press("LRRLL")
    table.power_cycle()
    table.press("R")
    assert [(letters(game)[0], game.ending) for game in table.games()] == [("LRRLL", INTERRUPTED)]
    assert sum(table.score()) == 6


def test_hits_misses_and_results_sound_different(bench):
    table, tones = bench(GAME_LENGTH=20), {True: set(), False: set()}
    table.press("L", every_ms=150)
    for press in "LLLRLLLLLLRLLLLLLLL":
        hit = table.peek() == press
        table.press(press, every_ms=36)
        tones[hit].add(table.wires.tone)
        table.run(100)
    assert 0 < max(tones[True]) < min(tones[False])
    tune = []
    for _ in range(50):
        table.run(50)
        tune += [table.wires.tone] if table.wires.tone not in (0, *tune) else []
    assert len(tune) == 3 and tune == sorted(tune, reverse=True) and table.wires.tone == 0


def test_sound_can_be_switched_off(bench):
    table = bench(SOUND="off")
    table.press("L", every_ms=36)
    assert table.wires.tone == 0 and sum(table.score()) == 1
