import time

import pytest

from oracle_host.virtual.ds3231 import Ds3231
from tests.support import stores
from tests.support.bench import edited


def codes(outcome):
    assert outcome.code == (4 if outcome.json["problems"] else 0)
    return [problem["code"] for problem in outcome.json["problems"]]


def test_a_healthy_table(bench, ask, data_folder):
    table = bench()
    table.press("LLLLR")
    facts = ask(table, "status", "--json").json
    assert (facts["player_points"], facts["machine_points"]) == table.score()
    assert (facts["left_presses"], facts["right_presses"], facts["virtual"]) == (4, 1, True)
    outcome = ask(table, "status")
    assert outcome.code == 0 and "Player {}, Machine {}".format(*table.score()) in outcome.out
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ({"installed": False}, "not_installed", "oracle install"),
        ({"BRIGHTNESS": 999}, "bad_settings", "BRIGHTNESS"),
    ],
)
def test_a_table_that_is_set_up_wrongly(bench, ask, options, code, words):
    table = bench(**options)
    assert codes(ask(table, "status", "--json")) == [code] and words in ask(table, "status").out


def test_a_stuck_button(bench, ask):
    table = bench()
    table.hold("L")
    table.wait(11_000)
    assert codes(ask(table, "status", "--json")) == ["left_stuck"]


def test_a_silent_button_is_reported_across_nights_until_it_is_heard(bench, ask):
    table = bench()
    for _ in range(5):
        assert codes(ask(table, "status", "--json")) == []
        table.press("L" * 100, every_ms=60)
        table.power_cycle()
    assert codes(ask(table, "status", "--json")) == ["right_silent"]
    table.press("R")
    assert codes(ask(table, "status", "--json")) == []


def test_a_fault_needs_attention_until_it_is_pulled(bench, ask):
    table = bench()
    table.pico.hang()
    table.wait(16_000)
    assert codes(ask(table, "status", "--json")) == ["fault"]
    ask(table, "pull")
    outcome = ask(table, "status")
    assert outcome.code == 0 and "watchdog" in outcome.out


def test_an_unreadable_score_is_not_reported_as_a_number(bench, ask):
    flash = stores.flash_with(2)
    flash.cells[:86] = bytes(86)
    outcome = ask(bench(flash), "status", "--json")
    assert codes(outcome) == ["score_lost"] and outcome.json["player_points"] is None


def test_a_table_that_has_gone_backwards(bench, ask):
    flash = stores.flash_with(50)
    ask(bench(stores.copy_of(flash)), "pull")
    flash.cells[:4096] = b"\xff" * 4096
    assert codes(ask(bench(flash), "status", "--json")) == ["score_behind"]


def test_a_table_that_nobody_has_played_for_weeks(bench, ask, monkeypatch):
    table = bench(stores.flash_with(1))
    now = time.time
    for days in (0, 7, 13):
        monkeypatch.setattr(time, "time", lambda days=days: now() + days * 86_400)
        assert codes(ask(table, "status", "--json")) == []
        ask(table, "pull")
    monkeypatch.setattr(time, "time", lambda: now() + 15 * 86_400)
    assert codes(ask(table, "status", "--json")) == ["no_games"]


def test_a_clock_that_has_gone_is_missed(bench, ask):
    table = bench(stores.flash_with(1), clock_chip=Ds3231)
    ask(table, "pull")
    table.wires.clock_chip = None
    table.power_cycle()
    assert codes(ask(table, "status", "--json")) == ["clock_failed"]


def test_a_second_fault_needs_attention_though_it_is_not_noted_in_flash(bench, ask, monkeypatch):
    table, now = bench(), time.time
    for hours in (0, 1):
        monkeypatch.setattr(time, "time", lambda hours=hours: now() + hours * 3600)
        table.pico.hang()
        table.wait(16_000)
        assert codes(ask(table, "status", "--json")) == ["fault"]
        ask(table, "pull")


def test_a_table_that_went_backwards_and_played_on_is_still_reported(bench, ask):
    flash = stores.flash_with(50)
    ask(bench(stores.copy_of(flash)), "pull")
    flash.cells[:4096] = b"\xff" * 4096
    stores.store_games(stores.open_store(flash), 30, 20)
    table = bench(flash)
    assert "16 games reused" in ask(table, "pull").err
    assert codes(ask(table, "status", "--json")) == ["score_behind"]
    ask(table, "restore", "--player", 2800, "--machine", 2800, "--yes")
    assert codes(ask(table, "status", "--json")) == []


def test_selftest_agrees_leaves_the_score_alone_and_starts_the_lights(bench, ask):
    table = bench(stores.flash_with(1))
    score, outcome = table.score(), ask(table, "selftest", "--json")
    table.run(300)
    assert (outcome.code, outcome.json["mismatches"], table.score()) == (0, 0, score)
    assert table.card() == "NO. 1 / NO. 2 / NO. 3 / NO. 4"


def test_selftest_finds_a_predictor_that_differs(bench, ask):
    table = bench(files=edited("machines/notebook.py", "right >= 2", "right >= 3"))
    outcome = ask(table, "selftest", "--json")
    assert outcome.code == 1 and outcome.json["machines"][0]["mismatches"] > 0
