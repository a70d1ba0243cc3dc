import struct
from random import Random

import pytest

from oracle.store import records
from tests.support.bench import RESULT_MS, letters, some_presses


def bounce(table, button, closed, chance):
    for level in (closed, not closed, closed, not closed, closed):
        table.hold(button, level)
        table.run(chance.uniform(0.1, 1.2))


def test_bouncing_presses_count_once_each(bench):
    table, chance, presses = bench(), Random(1), some_presses(100)
    for button in presses:
        bounce(table, button, True, chance)
        table.run(26)
        bounce(table, button, False, chance)
        table.run(48)
    assert letters(table.games()[0])[0] == presses and not any(table.status().noisy)


def test_a_held_button_counts_once_and_the_other_still_works(bench):
    table = bench()
    table.hold("L")
    table.run(1000)
    table.press("RR")
    assert sum(table.score()) == 3


@pytest.mark.parametrize(("apart_ms", "counted"), [(0, 0), (3, 0), (30, 2)])
def test_both_in_the_same_instant_count_as_neither(bench, apart_ms, counted):
    table = bench()
    table.hold("R")
    table.run(apart_ms) if apart_ms else None
    table.hold("L")
    table.run(100)
    assert sum(table.score()) == counted
    table.hold("L", False)
    table.hold("R", False)
    table.run(100)
    table.press("LR")
    assert sum(table.score()) == counted + 2


def messages(table):
    seen = set()
    for _ in range(32):
        table.wait(1000)
        seen.add(table.card())
    return seen


def test_a_stuck_button_is_named_ignored_and_recovers(bench):
    table = bench()
    table.hold("R")
    table.wait(40_000)
    assert "R IS / STUCK" in messages(table)
    assert table.status().stuck == [False, True, False] and sum(table.score()) == 1
    table.hold("R", False)
    table.wait(2500)
    assert "R IS / STUCK" not in messages(table)
    table.press("R")
    assert sum(table.score()) == 2


def test_a_button_that_is_down_at_power_on_starts_no_game(bench):
    table = bench()
    table.hold("L")
    table.power_cycle()
    table.wait(11_000)
    assert table.score() == (0, 0) and table.status().stuck[0]


@pytest.mark.parametrize("button", "LR")
def test_an_edge_from_before_the_firmware_started_is_no_press(bench, button):
    table = bench()
    table.pico.power_off()
    table.pico.power_on()
    table.press(button)
    table.wait(3_000)
    assert table.score() == (0, 0)


def test_a_chattering_switch_is_ignored_until_it_calms_down(bench):
    table = bench()
    table.press("L" * 200, every_ms=40, held_ms=20)
    phantoms = sum(table.score())
    assert table.status().stuck[0] and phantoms <= 20
    table.press("RR")
    table.wait(2_000)
    table.press("L")
    assert sum(table.score()) == phantoms + 3 and not table.status().stuck[0]


def test_a_button_works_after_days_of_rest(bench):
    table = bench()
    table.press("L")
    for _ in range(7):
        table.wait(35_000)
        table.pico.skip(4 * 86_400_000)
        table.run(500)
        table.press("L")
    assert sum(table.score()) == 8 and table.pico.resets == []


def test_a_switch_that_chatters_at_a_fingers_pace_is_found_out_in_the_end(bench):
    table = bench()
    table.press("L" * 700, every_ms=70)
    phantoms = sum(table.score())
    table.press("R" + "L" * 100, every_ms=70)
    assert table.status().stuck[0] and phantoms <= 600 and sum(table.score()) <= phantoms + 1


@pytest.mark.parametrize(("strokes", "every_ms"), [(43, 47), (100, 30), (620, 70)])
@pytest.mark.parametrize("meanwhile", ["", "LLRLRRLLLRLL"])
def test_a_drummed_button_is_back_within_three_seconds(bench, strokes, every_ms, meanwhile):
    table = bench(GAME_LENGTH=200)
    table.press("L" * strokes, every_ms, held_ms=every_ms // 2)
    assert not meanwhile or table.status().stuck[0]
    table.press(meanwhile, every_ms=250) if meanwhile else table.wait(3000)
    assert not table.status().stuck[0]
    table.wait(RESULT_MS if strokes > 200 else 0)
    before = table.status().totals.left_presses
    table.press("LLL", every_ms=250)
    assert table.status().totals.left_presses == before + 3


@pytest.mark.parametrize(("period_ms", "width_ms"), [(4, 1), (10, 1), (20, 2), (100, 1.5)])
def test_glitches_on_one_wire_cost_the_other_button_nothing_and_are_reported(
    bench, period_ms, width_ms
):
    table, chance = bench(), Random(1)
    strokes = [(at, "L", width_ms) for at in range(0, 4200, period_ms)]
    strokes += [(200 * turn + 100 * chance.random(), "R", 70) for turn in range(20)]
    edges = [(at + late, not late, button) for at, button, held in strokes for late in (0, held)]
    began = table.pico.ms
    for at, closed, button in sorted(edges):
        if began + at > table.pico.ms:
            table.run(began + at - table.pico.ms)
        table.hold(button, closed)
    status = table.status()
    assert (status.totals.left_presses, status.totals.right_presses) == (0, 20)
    assert list(status.noisy) == [True, False, False]
    table.wait(11_500)
    assert not any(table.status().noisy)


def episodes(table):
    notes = [entry for entry in table.log() if isinstance(entry, records.Note)]
    return [struct.unpack(records.STUCK_DATA, note.data)[:3] for note in notes]


def test_a_button_that_stuck_and_recovered_is_logged_and_is_no_fault(bench):
    table = bench()
    table.hold("R")
    table.wait(40_000)
    table.hold("R", False)
    table.wait(1000)
    table.power_cycle()
    assert episodes(table) == [(1, 1, 30)] and table.status().fault is None


@pytest.mark.parametrize(("freed", "notes"), [(False, []), (True, [(1, 0, 130)])])
def test_a_button_that_stays_stuck_is_logged_before_the_mains_is_cut(bench, freed, notes):
    table = bench()
    table.hold("R")
    table.wait(200_000)
    table.hold("R", not freed)
    table.wait(1000)
    table.power_cycle()
    assert episodes(table) == [(1, 1, 60), *notes]


def test_a_switch_that_fails_all_day_shares_a_note_an_hour(bench):
    table = bench()
    for _ in range(20):
        table.hold("S")
        table.wait(10_500)
        table.hold("S", False)
        table.wait(500)
    assert [count for _, count, _ in episodes(table)] == [1] * 8
    table.pico.skip(3_600_000)
    table.wait(500)
    assert episodes(table)[8][:2] == (2, 12)
