"""Games through the real loop: switches in, LEDs out."""

import pytest

from oracle import machines
from oracle.store.records import ABANDONED, FINISHED, INTERRUPTED
from oracle_host.machines.replay import first_impossible_guess
from tests.support.bench import BUTTONS, QUESTION_MS, letters, some_presses
from tests.support.stores import flash_with, on_the_brink, open_store, store_games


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
    assert table.all_time_points() == (str(100 - hits), str(hits))


def test_each_game_starts_with_an_empty_notebook(bench):
    table = bench(GAME_LENGTH=20)
    table.play("L" * 20)
    table.play("R" * 20)
    assert letters(table.games()[1])[1][2:] == "R" * 18


@pytest.mark.parametrize("every_ms", [100, 1600, 2200, 3200, 6500])
def test_no_press_starts_a_game_before_the_tell_has_been_seen(bench, every_ms):
    table, cards = bench(GAME_LENGTH=20), []
    table.press("L" * 20)
    for at in range(100, 6600, 100):
        table.press("LR"[at // 100 % 2], every_ms=100) if at % every_ms == 0 else table.run(100)
        cards.append(table.card())
    assert sum("CAUGHT!" in card for card in cards) >= 28
    assert sum("YOU KEPT / PRESSING / L / 20 OF 20" in card for card in cards) >= 28
    assert sum(table.score()) == 20 and table.peek() == ""


@pytest.mark.parametrize("presses", ["LR", "L", "LLLLRRRR"])
@pytest.mark.parametrize("seconds", [0, 5, 24])
def test_a_new_game_needs_a_pause_and_two_seconds_are_enough(bench, presses, seconds):
    table = bench(GAME_LENGTH=20)
    table.press("LR" * 10)
    table.press((presses * 100)[: 4 * seconds], every_ms=250)
    assert sum(table.score()) == 20
    assert seconds < 24 or table.card() == "GAME / OVER / LET GO"
    table.wait(1800 if seconds else 6900)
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


def paused_game(bench, presses=99, idle_ms=QUESTION_MS):
    table = bench()
    table.press(some_presses(presses))
    table.wait(idle_ms)
    return table


@pytest.mark.parametrize("idle_ms", [QUESTION_MS, 24_000])
@pytest.mark.parametrize("answer", ["R", "RL"])
def test_right_goes_on_with_a_paused_game_and_scores_nothing(bench, idle_ms, answer):
    table = paused_game(bench, 30, idle_ms)
    table.press(answer)
    table.run(500)
    assert sum(map(int, table.scoreboards())) == sum(table.score()) == 30
    table.press("L")
    assert sum(table.status().in_play) == 31


@pytest.mark.parametrize("answer", ["L", "LR"])
def test_left_starts_a_new_game_without_scoring_in_the_old_or_showing_its_result(bench, answer):
    table = paused_game(bench)
    table.press(answer)
    table.run(500)
    assert table.card() == "PRESS / 100 / TIMES AT / RANDOM"
    assert [(len(game.moves), game.ending) for game in table.games()] == [(99, ABANDONED)]
    table.press("L")
    assert sum(table.status().in_play) == 1


@pytest.mark.parametrize("idle_ms", [4000, 8500, 9300])
def test_a_press_before_the_question_could_be_read_is_a_move(bench, idle_ms):
    table = paused_game(bench, 30, idle_ms)
    table.press("L")
    assert sum(table.status().in_play) == 31


def test_two_children_who_each_hold_a_button_do_not_end_their_game(bench):
    table = paused_game(bench, 30, 500)
    table.hold("L")
    table.run(200)
    table.hold("R")
    table.wait(4000)
    assert sum(table.status().in_play) == 32


@pytest.mark.parametrize("erase", [1, 2])
@pytest.mark.parametrize("slow_work", ["rollover", "repair"])
def test_a_press_wholly_inside_a_flash_erase_counts(bench, slow_work, erase):
    flash = on_the_brink(flash_with(1), 100)
    if slow_work == "repair":
        store_games(open_store(flash), 1)
    table = bench(flash)
    if slow_work == "rollover":
        table.press("LRR" * 33)
        table.wait(24_000)
    before, erases, spend = sum(table.score()), [], table.flash.wait

    def wait(ms):
        erases.extend([ms] * (ms > 40))
        if ms > 40 and len(erases) == erase:
            table.wires.fallen.add(BUTTONS["R"])
        spend(ms)

    table.flash.wait = wait
    table.wait(5000)
    assert len(erases) == 2 and sum(table.score()) == before + 1
    assert sum(table.status().in_play) == 1 and table.marker()[0] == "R"


def test_an_old_glitch_is_not_taken_for_a_press_in_a_rollover(bench):
    table = bench(on_the_brink(flash_with(1), 100))
    table.press("LRR" * 33)
    table.wait(24_000)
    table.wires.fallen.add(BUTTONS["R"])
    erased = sum(table.flash.erases.values())
    table.run(4000)
    assert sum(table.flash.erases.values()) > erased and not table.status().in_play


def test_a_game_cut_short_keeps_its_points(bench):
    table = bench()
    table.press("LRRLL")
    table.power_cycle()
    table.press("R")
    assert [(letters(game)[0], game.ending) for game in table.games()] == [("LRRLL", INTERRUPTED)]
    assert sum(table.score()) == 6


def test_hits_misses_and_each_verdict_sound_different(bench):
    table, tones = bench(GAME_LENGTH=20), {True: set(), False: set()}
    table.press("L", every_ms=150)
    for press in "LLLRLLLLLLRLLLLLLLL":
        hit = table.peek() == press
        table.press(press, every_ms=36)
        tones[hit].add(table.wires.tone)
        table.run(100)
    assert 0 < max(tones[True]) < min(tones[False])
    caught = tune(table)
    assert len(caught) == 3 and caught == sorted(caught, reverse=True)
    table.wait(5000)
    table.press("LLLLRRRRLRLLRRLRRLRL")
    table.run(100)
    passed = tune(table)
    assert len(passed) == 4 and passed == sorted(passed) and table.wires.tone == 0


def tune(table):
    notes = []
    for _ in range(50):
        table.run(50)
        notes += [table.wires.tone] if table.wires.tone not in (0, *notes) else []
    return notes


def test_sound_can_be_switched_off(bench):
    table = bench(SOUND="off")
    table.press("L", every_ms=36)
    assert table.wires.tone == 0 and sum(table.score()) == 1
