from random import Random

import pytest

from oracle.store.checkpoint import Checkpoint
from oracle_host.virtual.flash import Flash, PowerCut
from tests.support import stores
from tests.support.bench import some_presses


def test_a_replacement_pico_carries_on_the_tables_history(bench, ask, oracle, data_folder):
    old = bench(stores.flash_with(60))
    ask(old, "pull")
    flash = Flash()
    stores.store_games(stores.open_store(flash, seed=2), 45)  # enough bench games to reach a slot
    new = bench(flash, GAME_LENGTH=20)
    assert ask(new, "restore", "--own-games", "bench", stdin="y\n").code == 0
    new.power_cycle()
    assert (new.status().table, new.score()) == (old.status().table, old.score())
    new.play(some_presses(20))
    assert [game.number for game in new.games()][-1] == 61
    assert ask(new, "pull", "--json").json["missed_games"] == 0
    verdict = oracle("verify", "--json").json
    assert verdict["games"] == 106 and [table["exact"] for table in verdict["tables"]] == [True] * 2
    assert ask(new, "status").code == 0
    assert len(oracle("score", data_folder / "archive.sqlite", "--json").json["rows"]) == 61
    report = oracle("report", "-o", data_folder / "report.html", "--json").json
    assert (report["player_points"], report["machine_points"]) == new.score()
    assert (report["games"], report["left_out"]["bench"]) == (61, 45)
    assert ask(new, "restore", "--yes").code != 0 and sum(new.score()) == 6020


def replaced_without_its_games(bench, ask):
    old, flash = bench(stores.flash_with(3)), Flash()
    ask(old, "pull")
    stores.store_games(stores.open_store(flash, seed=2), 2)
    new = bench(flash)
    assert "new to that archive" in ask(new, "pull").err
    assert "new to that archive" not in ask(new, "pull").err
    both = tuple(map(sum, zip(old.score(), new.score(), strict=True)))
    asked = ask(new, "restore", "--table", old.status().table, "--yes")
    assert "add `--own-games visitors`" in asked.err and new.score() == old.score()
    return new, both


@pytest.mark.parametrize("is_named", [True, False])
def test_a_picos_own_games_can_still_be_kept_afterwards(bench, ask, oracle, tmp_path, is_named):
    new, both = replaced_without_its_games(bench, ask)
    named = ("--table", new.status().table) * is_named
    keep = ("restore", *named, "--own-games", "visitors", "--yes")
    assert ask(new, *keep).code == 0 and new.score() == both
    assert ask(new, *keep).code != 0 and new.score() == both
    report = oracle("report", "-o", tmp_path / "report.html", "--json").json
    assert (report["games"], report["reconciled"], report["questions"]) == (5, True, [])
    assert ask(new, "pull", "--check").code == 0


def test_a_decision_that_leaves_points_owing_says_how_to_show_them(bench, ask, oracle):
    new, both = replaced_without_its_games(bench, ask)
    status = new.status()
    assert "short of 200 points" in oracle("decide", "continues", status.table, status.pico).err
    assert ask(new, "restore", "--yes").code == 0 and new.score() == both


def test_zeroing_for_opening_day_keeps_the_bench_games_apart(bench, ask, oracle, data_folder):
    table = bench(stores.flash_with(3), GAME_LENGTH=20)
    assert ask(table, "restore", "--player", 0, "--machine", 0, "--yes").code == 0
    assert table.score() == (0, 0)
    table.run(500)
    table.play(some_presses(20))
    ask(table, "pull")
    verdict = oracle("verify", "--json").json
    assert verdict["games"] == 4 and verdict["tables"][0]["exact"] and sum(table.score()) == 20
    assert len(oracle("score", data_folder / "archive.sqlite", "--json").json["rows"]) == 1


@pytest.mark.parametrize(("short_by", "reported"), [(0, 4), (1, 1)])
def test_giving_the_points_back_undoes_a_zeroing(bench, ask, oracle, tmp_path, short_by, reported):
    table = bench(stores.flash_with(3), GAME_LENGTH=20)
    player, machine = table.score()
    assert "test games" in ask(table, "restore", "--player", 0, "--machine", 0, "--yes").err
    table.run(500)
    table.play(some_presses(20))
    table.run(10_000)
    since = table.score()
    points = ("--player", player + since[0], "--machine", machine + since[1] - short_by)
    assert ask(table, "restore", *points, "--yes").code == 0
    report = oracle("report", "-o", tmp_path / "report.html", "--json")
    assert (report.json["games"], report.json["reconciled"]) == (reported, True)
    assert ("Left out 3 test games" in report.err) == bool(short_by)


def test_an_unreadable_score_is_restored_from_the_archive(bench, ask):
    flash = stores.flash_with(5)
    before = bench(stores.copy_of(flash))
    ask(before, "pull")
    flash.cells[:86] = bytes(86)
    table = bench(flash, seed=2)
    assert ask(table, "restore", "--yes").code == 0
    assert table.score() == before.score() and ask(table, "status").code == 0


def test_a_table_that_fell_behind_is_brought_up_to_the_archive(bench, ask):
    flash = stores.flash_with(50)
    before = bench(stores.copy_of(flash))
    ask(before, "pull")
    flash.cells[:4096] = b"\xff" * 4096
    table = bench(flash)
    ask(table, "pull")
    assert ask(table, "restore", "--yes").code == 0
    assert table.score() == before.score() and table.status().totals.next_game == 51


@pytest.mark.parametrize(("answer", "code"), [("n\n", 1), ("", 2)])
def test_nothing_changes_without_a_yes(bench, ask, answer, code):
    table = bench(stores.flash_with(1))
    assert ask(table, "restore", "--player", 1, "--machine", 2, stdin=answer).code == code
    assert sum(table.score()) == 100


@pytest.mark.parametrize(
    "arguments", [["--player", 5], ["--player", -1, "--machine", 0], [], ["--table", "tff"]]
)
def test_a_restore_that_makes_no_sense_is_refused(bench, ask, arguments):
    assert ask(bench(), "restore", "--yes", *arguments).code == 2


def test_with_several_tables_archived_one_must_be_named(bench, ask):
    tables = [bench(seed=seed) for seed in (1, 2)]
    for table in tables:
        table.press("LRL")
        table.power_cycle()
        ask(table, "pull")
    new, wanted = bench(seed=3), tables[1].status().table
    assert "--table" in ask(new, "restore", "--yes").err
    assert ask(new, "restore", "--yes", "--table", wanted[:6], "--json").json["table"] == wanted


def test_a_game_in_play_is_not_interrupted(bench, ask):
    table = bench()
    table.press("L")
    assert "Someone is playing" in ask(table, "restore", "--player", 0, "--machine", 0, "-y").err


def test_a_cut_during_a_restore_leaves_the_old_score_or_the_new():
    start, scores = stores.flash_with(40), set()
    old = stores.open_store(start).totals
    for operation in range(68 * 2):
        flash = stores.copy_of(start)
        store = stores.open_store(flash)
        new = Checkpoint(b"new name")
        new.player_points = 7
        flash.cut_power_after(operation % 68, Random(operation))
        with pytest.raises(PowerCut):
            store.restore(new)
        after = stores.open_store(flash)
        assert after.totals.table == old.table
        scores.add((after.table, after.totals.player_points))
    assert scores == {(old.table, old.player_points), (b"new name", 7)}
