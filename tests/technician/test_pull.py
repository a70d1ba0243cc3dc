import sqlite3
import time
from contextlib import closing
from itertools import count

import pytest

from oracle.machines import NAMES
from oracle_host import api
from oracle_host.archive.database import open_archive
from oracle_host.link import connection, download
from oracle_host.technician.pull import pull
from oracle_host.virtual.ds3231 import Ds3231
from tests.support import stores
from tests.support.bench import some_presses


@pytest.fixture
def archived(data_folder):
    def query(sql):
        with closing(sqlite3.connect(data_folder / "archive.sqlite")) as archive, archive:
            return archive.execute(sql).fetchall()

    return query


def test_a_pull_is_repeatable_and_erases_nothing(bench, ask, archived, data_folder):
    table, presses = bench(stores.flash_with(150)), some_presses(100)
    table.play(presses)
    cells = bytes(table.flash.cells)
    first, again = ask(table, "pull", "--json"), ask(table, "pull", "--json")
    assert (first.json["new_games"], first.json["missed_games"]) == (151, 0)
    assert (again.json["new_games"], again.json["missed_games"]) == (0, 0)
    assert archived("SELECT presses FROM games WHERE number = 151") == [(presses,)]
    assert str(data_folder) in first.err and table.flash.cells == cells


def test_the_game_in_play_waits_for_the_next_pull(bench, ask, oracle, archived):
    table = bench(GAME_LENGTH=20)
    table.press("LRRL")
    assert ask(table, "pull", "--json").json["new_games"] == 0
    assert oracle("verify", "--json").json["tables"][0]["exact"]
    table.play("L" * 16)
    ask(table, "pull")
    assert archived("SELECT presses, ending FROM games") == [("LRRL" + "L" * 16, "finished")]


@pytest.mark.parametrize("at_slot", [0, 2, 100])
def test_a_rollover_in_mid_pull_loses_nothing(bench, tmp_path, at_slot):
    table = bench(stores.on_the_brink(stores.flash_with(110), 20), GAME_LENGTH=20)
    calls = count()

    def progress(*_):
        if next(calls) == at_slot:
            table.play(some_presses(20))

    with open_archive(tmp_path / "a.sqlite", create=True) as archive:
        result = pull(table.link, archive, progress)
    assert result.missed == [] and result.new_games == table.status().next_to_end - 1


def test_an_interrupted_pull_leaves_the_archive_as_it_was(bench, ask, archived, monkeypatch):
    table = bench(stores.flash_with(50))

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("oracle_host.technician.pull.save_pull", interrupt)
        assert ask(table, "pull").code == 130
    assert archived("SELECT count(*) FROM games") == [(0,)]
    assert ask(table, "pull", "--json").json["new_games"] == 50


def test_a_pull_gets_through_a_line_that_garbles(bench, ask, monkeypatch):
    monkeypatch.setattr(connection, "ASK_AGAIN_SECONDS", 0.05)
    table, pieces = bench(stores.flash_with(50)), count(1)
    receive = table.pico.cable.receive

    def garbled():
        data = receive()
        return data[5:] if data and next(pieces) % 40 == 0 else data

    table.pico.cable.receive = garbled
    assert ask(table, "pull", "--json").json["new_games"] == 50 and next(pieces) > 80


def test_status_warns_before_games_are_overwritten_and_pull_names_them(bench, ask, oracle):
    def problems(flash):
        table = bench(stores.copy_of(flash), GAME_LENGTH=20)
        return [problem["code"] for problem in ask(table, "status", "--json").json["problems"]]

    flash = stores.wrapped_log(2)
    assert problems(flash) == ["games_overwritten"]
    table = bench(stores.copy_of(flash))
    oldest, result = table.status().oldest_game, ask(table, "pull", "--json").json
    assert result["missed"] == [{"first": 1, "last": oldest - 1}]
    assert result["missed_games"] == oldest - 1 and problems(flash) == []
    verdict = oracle("verify", "--json").json
    assert verdict["reconciled"] and verdict["tables"][0]["missing_games"] == oldest - 1
    store, pulled = stores.open_store(flash, 20), table.status().next_to_end
    while store.slots.oldest_game < pulled - 2500:
        stores.store_games(store, 100, 2)
    assert problems(flash) == ["log_nearly_full"]


def test_a_second_pull_reads_only_the_slots_with_news(bench, ask, monkeypatch):
    table, sizes = bench(stores.flash_with(400)), []
    ask(table, "pull")
    read = download._read
    monkeypatch.setattr(download, "_read", lambda *a: sizes.append(a[2]) or read(*a))
    ask(table, "pull")
    assert sizes.count(4096) <= 1


def test_without_a_clock_only_games_since_power_on_are_dated(bench, ask, archived):
    table = bench(GAME_LENGTH=20)
    table.play(some_presses(20))
    table.power_cycle()
    table.play(some_presses(20))
    table.pico.skip(3_600_000)
    ask(table, "pull")
    (before,), (since,) = archived("SELECT started FROM games ORDER BY number")
    assert before is None and since == pytest.approx(time.time() - 3604, abs=30)


def test_a_pull_sets_the_clock_and_games_are_then_dated_across_cuts(bench, ask, archived):
    table = bench(GAME_LENGTH=20, clock_chip=Ds3231)
    table.play(some_presses(20))
    table.power_cycle()
    assert ask(table, "status", "--json").json["problems"][0]["code"] == "clock_unset"
    ask(table, "pull")
    set_at = time.time()
    table.pico.power_off()
    table.run(86_400_000)
    table.power_on()
    table.play(some_presses(20))
    table.wires.clock_chip.lose_battery()
    table.power_cycle()
    table.play(some_presses(20))
    table.power_cycle()
    ask(table, "pull")
    unset, dated, flat = (row[0] for row in archived("SELECT started FROM games ORDER BY number"))
    assert unset is None and flat is None and dated == pytest.approx(set_at + 86_400, abs=30)


def test_a_computer_with_a_wrong_date_dates_nothing(bench, ask, archived, monkeypatch):
    table = bench(GAME_LENGTH=20, clock_chip=Ds3231)
    table.play(some_presses(20))
    monkeypatch.setattr(time, "time", lambda: 1_262_304_000)
    assert "date is wrong" in ask(table, "pull").out
    assert archived("SELECT started FROM games") == [(None,)] and table.status().clock == "unset"


def test_a_clock_that_stops_answering_is_reported_and_play_goes_on(bench):
    table = bench(GAME_LENGTH=20, clock_chip=lambda now: Ds3231(now, 1_800_000_000))
    table.wires.clock_chip.answering = False
    table.play(some_presses(20))
    assert table.status().clock == "failed" and table.games()[0].dated


def test_one_archive_serves_several_tables_and_verifies_every_machine(bench, ask, oracle):
    for seed, machine in enumerate(NAMES):
        table = bench(seed=seed, MACHINE=machine)
        table.play(some_presses(100, seed))
        ask(table, "pull")
    verdict = oracle("verify", "--json")
    assert (verdict.code, verdict.json["games"], verdict.json["mismatches"]) == (0, 4, 0)
    assert [table["exact"] for table in verdict.json["tables"]] == [True] * 4


@pytest.mark.parametrize(
    ("tampering", "mismatches"),
    [
        ("presses = guesses, player_points = 0, machine_points = 100", 1),
        ("machine_points = machine_points + 1", 1),
        ("machine = 'shannon'", 1),
        ("guesses = 'LR?'", 1),
    ],
)
def test_verify_finds_a_game_that_was_altered(bench, ask, oracle, archived, tampering, mismatches):
    ask(bench(stores.flash_with(3)), "pull")
    archived(f"UPDATE games SET {tampering} WHERE number = 2")
    verdict = oracle("verify", "--json")
    assert (verdict.code, verdict.json["mismatches"]) == (1, mismatches)
    assert "Game 2 " in oracle("verify").out


def test_a_pull_need_not_wait_for_verify(bench, ask, monkeypatch):
    monkeypatch.setattr("oracle_host.archive.database.BUSY_SECONDS", 0)
    ask(bench(stores.flash_with(3)), "pull")
    other, codes = bench(seed=2), []

    def pull_meanwhile(done, total):
        if (done, total) == (1, 3):
            codes.append(ask(other, "pull").code)

    assert api.verify(progress=pull_meanwhile).sound and codes == [0]


def test_verify_finds_a_score_that_its_games_do_not_make(bench, ask, oracle, archived):
    ask(bench(stores.flash_with(3)), "pull")
    archived("UPDATE pulls SET player_points = player_points + 1")
    outcome = oracle("verify")
    assert outcome.code == 1 and "DOES NOT RECONCILE" in outcome.out


def test_a_game_under_a_number_already_taken_is_kept(bench, ask, oracle, archived):
    start = stores.flash_with(2)
    for presses in ("L" * 20, "R" * 20):
        table = bench(stores.copy_of(start), GAME_LENGTH=20)
        table.play(presses)
        ask(table, "pull")
    assert archived("SELECT presses FROM games WHERE number = 3") == [("L" * 20,), ("R" * 20,)]
    assert oracle("verify", "--json").json["clashes"] == 1


def test_the_archive_is_a_file_of_sequences(bench, ask, oracle, data_folder):
    ask(bench(stores.flash_with(3)), "pull")
    for command in (["score"], ["lab", "measure"], ["lab", "judge"]):
        assert len(oracle(*command, data_folder / "archive.sqlite", "--json").json["rows"]) == 3
