"""Games through the real loop: switches in, LEDs out."""

import pytest

from oracle import machines
from oracle.store.records import ABANDONED, FINISHED, INTERRUPTED
from oracle_host.machines.replay import first_impossible_guess
from tests.support.bench import letters, some_presses


def test_the_peek_lamps_show_the_guess_that_is_then_scored(bench):
    table, guesses = bench(), ""
    for press in "LLRLLRLLR":
        guesses += table.peek()
        table.press(press)
        assert table.marker() == (press, guesses[-1])
    table.run(300)
    hits = sum(a == b for a, b in zip("LLRLLRLLR", guesses, strict=True))
    assert guesses[2:] == "LLLLLLR"
    assert table.scoreboards() == (str(9 - hits), str(hits))


def test_the_coin_falls_both_ways(bench):
    assert {bench(seed=seed).peek() for seed in range(8)} == {"L", "R"}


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


def test_presses_are_ignored_for_two_seconds_after_a_game(bench):
    table = bench(GAME_LENGTH=20)
    table.press("LR" * 10 + "L" * 23)
    assert sum(table.score()) == 20 and table.peek() == ""
    table.run(300)
    table.press("L")
    assert sum(table.score()) == 21


def test_a_games_points_are_seen_to_join_the_lifetime_score(bench):
    table = bench(GAME_LENGTH=20)
    table.play("L" * 20)
    before = table.score()[1]
    table.press("L" * 20)
    seen = []
    for _ in range(80):
        table.run(100)
        seen.append(table.scoreboards()[1])
    after = table.score()[1]
    shown = [int(text) for text in seen[5:] if text]
    assert shown[0] == after - before and shown[-1] == after
    assert len({points for points in shown if before < points < after}) >= 5


def test_a_walk_away_is_warned_then_ended_and_its_points_count(bench):
    table = bench()
    table.press("LRRLL")
    table.wait(14_000)
    assert not any(table.picture(2)[:96]) and table.marker()[0] == "L"
    table.wait(2_000)
    assert any(table.picture(2)[:96]) and table.status().in_play
    table.wait(9_500)
    assert [(letters(game)[0], game.ending) for game in table.games()] == [("LRRLL", ABANDONED)]
    assert sum(table.score()) == 5


def test_a_warned_visitor_can_carry_on(bench):
    table = bench()
    table.press("LR")
    table.wait(24_000)
    table.press("L")
    table.wait(10_000)
    assert sum(table.status().in_play) == 3 and not any(table.picture(2)[:96])


def test_a_game_cut_short_keeps_its_points(bench):
    table = bench()
    table.press("LRRLL")
    table.power_cycle()
    table.press("R")
    assert [(letters(game)[0], game.ending) for game in table.games()] == [("LRRLL", INTERRUPTED)]
    assert sum(table.score()) == 6


def test_the_demonstration_moves_and_scores_nothing(bench):
    table = bench()
    table.record_frames()
    table.wait(80_000)  # past the tick counter's first wrap
    assert len({data for ms, _, data in table.frames if ms > 70_000}) > 10
    assert table.score() == (0, 0) and table.scoreboards() == ("0", "0")


def test_hits_misses_and_results_sound_different(bench):
    table, tones = bench(GAME_LENGTH=20), {True: set(), False: set()}
    for press in "LLLLRLLLLLLRLLLLLLLL":
        hit = table.peek() == press
        table.press(press, every_ms=36)
        tones[hit].add(table.wires.tone)
        table.run(100)
    assert 0 < max(tones[True]) < min(tones[False])
    tune = []
    for _ in range(40):
        table.run(50)
        tune += [table.wires.tone] if table.wires.tone not in (0, *tune) else []
    assert len(tune) == 3 and tune == sorted(tune, reverse=True) and table.wires.tone == 0


def test_sound_can_be_switched_off(bench):
    table = bench(SOUND="off")
    table.press("L", every_ms=36)
    assert table.wires.tone == 0 and sum(table.score()) == 1
