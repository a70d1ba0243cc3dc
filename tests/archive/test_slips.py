"""Ordinary slips at the laptop, through the real commands. Every game here scores 16 points."""

import re
import sqlite3
from contextlib import closing

import pytest

from oracle_host.archive import database
from oracle_host.archive.pulls import update_settings
from oracle_host.install.update import kept_in_archive
from oracle_host.technician import restore
from tests.archive.picos import Pico


def pico_with(games, seed):
    pico = Pico(seed)
    pico.play(games)
    return pico


def by_hand(score):
    return "restore", "--player", score[0], "--machine", score[1], "--yes"


def score_in(figures):
    return figures["player_points"], figures["machine_points"]


def points(oracle):
    """Verify's exit code, and its sum for the only table."""
    outcome = oracle("verify", "--json")
    (table,) = outcome.json["tables"]
    totals = {kind: both["player"] + both["machine"] for kind, both in table["points"].items()}
    assert sum(totals.values()) == sum(score_in(table))
    return outcome.code, {kind: total for kind, total in totals.items() if total}


def commands_in(text):
    return [command.split() for command in re.findall(r"oracle (decide [\w ]+)", text)]


@pytest.mark.parametrize("from_paper", [True, False])
def test_a_restore_from_a_stale_archive(at, oracle, exported, reported, tmp_path, from_paper):
    old, new, stale = pico_with(5, 1), Pico(2), ("--archive", tmp_path / "stale.sqlite")
    at(old, "pull", *stale)
    old.play(45)
    at(old, "pull")
    at(new, *(by_hand(old.score) if from_paper else ("restore", "-y")), "--table", old.id, *stale)
    new.play(30)

    assert "30 games reused" in at(new, "pull").err

    assert len({(row["table"], row["game"]) for row in exported()}) == reported()["games"] == 80
    if not from_paper:
        assert points(oracle) == (1, {"logged": 1280, "lost": -720})
        assert at(new, "restore", "--yes").code == 0
    assert sum(new.score) == 1280 and oracle("verify").code == 0
    assert ("to the point" in oracle("verify").out) == from_paper


@pytest.mark.parametrize("old_is_pulled_first", [True, False])
def test_a_score_given_by_numbers_counts_once(at, oracle, reported, tmp_path, old_is_pulled_first):
    old, new = pico_with(20, 1), Pico(2)
    at(new, *by_hand(old.score), "--archive", tmp_path / "borrowed.sqlite")
    new.play(4)
    for pico in (old, new) if old_is_pulled_first else (new, old):
        said = at(pico, "pull").err

    assert (score_in(reported()), len(reported()["tables"])) == (new.score, 2)
    yes, no = commands_in(said)
    assert oracle(*yes).code == 0
    figures = reported()
    assert (score_in(figures), figures["tables"], figures["games"]) == (new.score, [new.id], 24)
    assert points(oracle) == (0, {"logged": 384}) and not figures["questions"]
    oracle("decide", "undo", 1)
    oracle(*no)
    assert sum(score_in(reported())) == 704 and not reported()["questions"]
    assert [d["undone"] for d in oracle("decide", "list", "--json").json["decisions"]] == [1, 0]


@pytest.mark.parametrize("games_meanwhile", [0, 3])
def test_a_restore_at_the_wrong_table_is_put_right(at, oracle, reported, games_meanwhile):
    a, b = pico_with(12, 1), pico_with(5, 2)
    at(a, "pull")
    b_id = b.id
    assert f"restore --table {b_id}" in at(b, "restore", "--yes").err
    b.play(games_meanwhile)
    at(b, "restore", "--table", b_id, "--yes")
    a.play(2)
    at(a, "pull")

    figures = reported()
    assert games_by_table(figures) == {a.id: 14, b_id: 5 + games_meanwhile}
    assert not figures["questions"]
    assert sum(score_in(figures)) == 16 * figures["games"]
    assert oracle("verify").out.count("agree to the point") == 2


def games_by_table(figures):
    return {table["table"]: table["games"] for table in figures["by_table"]}


@pytest.mark.parametrize("own_games", ["visitors", "bench"])
def test_going_back_undoes_what_a_wrong_restore_decided(at, reported, own_games):
    a, b = pico_with(6, 1), pico_with(3, 2)
    at(a, "pull")
    b_id = b.id
    at(b, "restore", "--own-games", own_games, "--yes")
    b.play(1)

    assert "Undid decision 1" in at(b, "restore", "--table", b_id, "--yes").err

    figures = reported()
    assert games_by_table(figures) == {a.id: 6, b_id: 4} and not figures["questions"]
    assert (b.id, sum(b.score), sum(score_in(figures))) == (b_id, 64, 160)


@pytest.fixture
def mixed_up(at):
    """Two tables, and a replacement for the first that has served as the second."""
    a, b, new = pico_with(6, 1), pico_with(3, 2), Pico(3)
    for pico in a, b:
        at(pico, "pull")
    at(new, "restore", "--table", b.id, "--yes")
    new.play(2)
    return a, b, new


@pytest.mark.parametrize("said_at_once", [True, False])
def test_a_replacement_with_the_wrong_id_takes_only_its_own_games(
    at, oracle, reported, mixed_up, said_at_once
):
    a, b, new = mixed_up
    correction = "restore", "--table", a.id, "--yes"
    assert at(new, *correction, "--own-games", "bench").code == 2
    if said_at_once:
        at(new, *correction, "--own-games", "visitors")
    else:
        move, _ = commands_in(at(new, *correction).err)
        oracle(*move)
        at(new, "restore", "--yes")

    figures = reported()
    assert games_by_table(figures) == {a.id: 8, b.id: 3} and not figures["questions"]
    assert (sum(new.score), sum(score_in(figures)), figures["reconciled"]) == (128, 176, True)


def test_no_restore_is_advised_for_points_that_may_be_another_tables(at, oracle, mixed_up):
    _, b, new = mixed_up
    at(new, "pull")
    for said in at(b, "pull").out, oracle("verify").out:
        assert "short of 32 points" in said and "`oracle restore`" not in said


@pytest.mark.parametrize("by_numbers", [True, False])
def test_tables_are_not_joined_the_wrong_way_round(at, oracle, by_numbers):
    old, new = pico_with(3, 1), pico_with(1, 2)
    at(old, "pull")
    said = at(new, *(by_hand(old.score) if by_numbers else ("restore", "--yes"))).err
    *command, later, earlier = commands_in(said)[0]

    refusal = oracle(*command, earlier, later)

    assert refusal.code == 2 and commands_in(refusal.err) == [[*command, later, earlier]]


def test_a_retired_id_has_no_say_in_a_new_picos_settings(at, data_folder):
    old, new = pico_with(3, 1), pico_with(1, 2)
    at(old, "pull")
    at(new, "restore", "--yes")
    with database.open_archive(data_folder / "archive.sqlite") as archive:
        update_settings(archive, old.id, {"NAME": "East hall"})
        assert kept_in_archive(archive, None).settings == {"NAME": "East hall"}


def test_two_picos_in_service_under_one_id_are_told_apart(at, oracle, reported):
    a, b = pico_with(12, 1), pico_with(5, 2)
    at(a, "pull")
    b_id = b.id
    at(b, "restore", "--yes")
    for pico in b, a:
        pico.play(4)
        said = at(pico, "pull").err
    (move,) = (command for command in commands_in(said) if "move" in command)
    assert oracle(*move[:-1], b_id).code == 0
    assert {t["table"]: t["games"] for t in reported()["by_table"]} == {a.id: 16, b_id: 9}


def test_a_typo_while_undoing_a_zeroing(at, oracle, reported):
    table = pico_with(9, 1)
    player, machine = table.score
    (undo,) = commands_in(at(table, *by_hand((0, 0))).err)
    at(table, *by_hand((player + 1, machine)))
    assert reported()["games"] == 0
    assert "Undid decision 1" in at(table, *by_hand((player, machine))).err
    assert reported()["games"] == 9 and points(oracle) == (0, {"logged": 144})
    assert oracle(*undo).code == 2


def test_the_opening_can_be_undone_and_set_again(at, oracle, exported):
    table = pico_with(3, 1)
    at(table, *by_hand((0, 0)))
    table.play(2)
    at(table, "pull")
    for command, bench in [(["list"], 3), (["undo", 1], 0), (["open", table.id[:5], 2], 1)]:
        assert oracle("decide", *command).code == 0
        assert [row["bench"] for row in exported()] == ["TRUE"] * bench + ["FALSE"] * (5 - bench)
        assert oracle("verify").code == 0


@pytest.mark.parametrize("answer", ["at once", "later", "bench"])
def test_a_replacement_that_served_a_weekend(at, oracle, reported, answer):
    old, new = pico_with(10, 1), pico_with(4, 2)
    at(old, "pull")
    if answer == "at once":
        at(new, "restore", "--yes", "--own-games", "visitors")
    else:
        visitors, staff, _ = commands_in(at(new, "restore", "--yes").err)
        assert (reported()["games"], len(reported()["questions"])) == (14, 1)
        oracle(*(staff if answer == "bench" else visitors))
        assert at(new, "restore", "--yes").code == (2 if answer == "bench" else 0)
    figures, games = reported(), 10 if answer == "bench" else 14
    assert (figures["games"], sum(new.score), figures["tables"]) == (games, 16 * games, [old.id])
    assert figures["reconciled"] and not figures["questions"]


@pytest.mark.parametrize("games_since", [1, 30])
def test_lost_points_are_counted_and_given_back(at, oracle, games_since):
    table = pico_with(10, 1)
    at(table, "pull")
    table.wipe_journal()
    lost = 160 - sum(table.score)
    table.play(games_since)
    at(table, "pull")
    earned = 160 + 16 * games_since

    assert lost and points(oracle) == (1, {"logged": earned, "lost": -lost})
    told = oracle("verify", "--json").json["tables"][0]
    assert told["unlogged_player_points"] + told["unlogged_machine_points"] == -lost
    at(table, "restore", "--yes")
    assert points(oracle) == (0, {"logged": earned, "lost": -lost, "by_hand": lost})
    assert "Set by hand" in oracle("verify", "--ledger").out


def test_the_cure_for_a_lost_score_leaves_verify_content(at, oracle):
    table = pico_with(3, 1)
    at(table, "pull")
    table.flash.cells[:90] = bytes(90)
    table.power_on()
    table.play(2)
    assert table.store.totals.score_lost and at(table, "restore", "--yes").code == 0
    assert points(oracle) == (0, {"logged": 80})


def test_a_page_that_was_unreadable_fills_its_gap_later(at, oracle):
    table = pico_with(30, 1)
    cells = bytes(table.flash.cells)
    table.overwrite_old_pages()
    at(table, "pull")
    assert points(oracle)[1].keys() == {"logged", "overwritten"}
    table.flash.cells[:] = cells
    at(table, "pull")
    assert points(oracle) == (0, {"logged": 480})


def test_a_restore_that_cannot_be_recorded_is_not_made(at, data_folder, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    old, new = pico_with(2, 1), Pico(2)
    at(old, "pull")
    with closing(sqlite3.connect(data_folder / "archive.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert (at(new, "restore", "--yes").code, new.score) == (1, (0, 0))
    assert (at(new, "restore", "--yes").code, new.score) == (0, old.score)


def test_a_restore_that_fails_afterwards_says_that_it_was_made(at, oracle, monkeypatch):
    old, new = pico_with(2, 1), Pico(2)
    at(old, "pull")

    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(restore, "pull", full_disk)
    outcome = at(new, "restore", "--yes")
    assert (outcome.code, "now shows" in outcome.err, new.score) == (1, True, old.score)
    at(new, "pull")
    assert points(oracle) == (0, {"logged": 32})


@pytest.mark.parametrize("harm", ["a zeroed sector", "a flipped bit"])
def test_every_command_refuses_a_damaged_index(at, data_folder, tmp_path, harm):
    table, path = pico_with(60, 1), data_folder / "archive.sqlite"
    at(table, "pull")
    with closing(sqlite3.connect(path)) as archive:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_games_1'"
        end = archive.execute(query).fetchone()[0] * 4096
    data = bytearray(path.read_bytes())
    if harm == "a zeroed sector":
        data[end - 1024 : end - 512] = bytes(512)
    else:
        data[end - 38] ^= 0x10
    path.write_bytes(data)
    for command in (
        ["pull"],
        ["verify"],
        ["export", tmp_path / "out"],
        ["report", "-o", tmp_path / "out.html"],
        ["score", path],
        ["decide", "list"],
        by_hand((0, 0)),
    ):
        outcome = at(table, *command)
        assert (outcome.code, "damaged" in outcome.err) == (2, True), command
    assert path.read_bytes() == data and not list(tmp_path.glob("out*"))
