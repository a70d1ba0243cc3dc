"""Ordinary slips at the laptop, through the real commands. Every game here scores 16 points."""

import re
import sqlite3
from contextlib import closing

import pytest

from oracle_host.archive import database
from oracle_host.archive.tables import read_tables, replacements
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


def replaced(data_folder):
    """How often each table in service has had its Pico replaced."""
    with database.open_archive(data_folder / "archive.sqlite") as archive:
        return {t.id: len(replacements(archive, t)) for t in read_tables(archive) if t.in_use}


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

    numbers = [(int(row["game"]), int(row["repeat"])) for row in exported()]
    assert numbers == [(n, 0) for n in range(1, 51)] + [(n, 1) for n in range(6, 36)]
    assert reported()["games"] == 80
    assert oracle("decide", "open", old.id, 7).code == 2
    if not from_paper:
        assert points(oracle) == (1, {"logged": 1280, "lost": -720})
        assert at(new, "restore", "--yes").code == 0
    assert points(oracle) == (0, {"logged": 1280}) and "to the point" in oracle("verify").out
    assert oracle("decide", "open", old.id, 7, "--repeat", 1).code == 0
    assert reported()["games"] == 29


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
def test_a_restore_at_the_wrong_table_is_put_right(
    at, oracle, reported, data_folder, games_meanwhile
):
    a, b = pico_with(12, 1), pico_with(5, 2)
    at(a, "pull")
    assert f"restore --table {b.id}" in at(b, "restore", "--table", a.id, "--yes").err
    b.play(games_meanwhile)
    at(b, "restore", "--table", b.id, "--yes")
    a.play(2)
    at(a, "pull")

    figures = reported()
    assert games_by_table(figures) == {a.id: 14, b.id: 5 + games_meanwhile}
    assert not figures["questions"]
    assert sum(score_in(figures)) == 16 * figures["games"]
    assert oracle("verify").out.count("agree to the point") == 2
    assert replaced(data_folder) == {a.id: 0, b.id: 0}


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
    assert (b.table, sum(b.score), sum(score_in(figures))) == (b_id, 64, 160)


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
def test_a_replacement_at_the_wrong_table_takes_only_its_own_games(
    at, oracle, reported, mixed_up, said_at_once
):
    a, b, new = mixed_up
    correction = "restore", "--table", a.id, "--yes"
    assert at(new, *correction, "--own-games", "bench").code == 2
    if said_at_once:
        at(new, *correction, "--own-games", "visitors")
    else:
        move, *_ = commands_in(at(new, *correction).err)
        oracle(*move)
        at(new, "restore", "--yes")

    figures = reported()
    assert games_by_table(figures) == {a.id: 8, b.id: 3} and not figures["questions"]
    assert (sum(new.score), sum(score_in(figures)), figures["reconciled"]) == (128, 176, True)


@pytest.mark.parametrize("by_numbers", [True, False])
def test_tables_are_not_joined_the_wrong_way_round(at, oracle, by_numbers):
    old, new = pico_with(3, 1), pico_with(1, 2)
    at(old, "pull")
    said = at(
        new, *(by_hand(old.score) if by_numbers else ("restore", "-y", "--table", old.id))
    ).err
    *command, later, earlier = commands_in(said)[0]

    refusal = oracle(*command, earlier, later)

    assert refusal.code == 2 and commands_in(refusal.err) == [[*command, later, earlier]]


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


@pytest.mark.parametrize("score_was_restored", [False, True])
def test_opening_without_zeroing_shows_the_test_games_points(at, oracle, score_was_restored):
    table = pico_with(2, 1)
    if score_was_restored:
        at(table, *by_hand(table.score))
    table.play(3)
    at(table, "pull")
    oracle("decide", "open", table.id, 4)
    assert points(oracle) == (0, {"bench": 48, "logged": 32})
    assert "In test games" in oracle("verify").out


@pytest.mark.parametrize("answer", ["at once", "later", "bench"])
def test_a_replacement_that_served_a_weekend(at, oracle, reported, answer):
    old, new = pico_with(10, 1), pico_with(4, 2)
    at(old, "pull")
    if answer == "at once":
        at(new, "restore", "--yes", "--own-games", "visitors")
    else:
        visitors, staff, _ = commands_in(at(new, "restore", "--yes", "--table", old.id).err)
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
    assert points(oracle) == (0, {"logged": earned})
    assert oracle("verify", "--ledger").out.count("Lost") == 2


@pytest.mark.parametrize("just_restored", [False, True])
def test_a_loss_is_found_though_the_log_has_overwritten_it(at, oracle, just_restored):
    table = pico_with(10, 1)
    if just_restored:
        at(table, *by_hand((0, 0)))
        table.play(3)
    at(table, "pull")
    due = sum(table.score) + 16 * 40
    table.wipe_journal()
    table.play(40)
    table.overwrite_old_pages()

    assert "has lost" in at(table, "pull").out

    code, sums = points(oracle)
    assert (code, sums["lost"]) == (1, sum(table.score) - due) and sums["overwritten"]
    at(table, "restore", "--yes")
    assert sum(table.score) == due and "cannot be checked" in oracle("verify").out


def test_a_restore_is_found_though_the_log_has_overwritten_it(at, oracle, tmp_path):
    table = pico_with(10, 1)
    at(table, "pull")
    table.play(20)
    player, machine = table.score
    at(table, *by_hand((player + 5, machine)), "--archive", tmp_path / "other.sqlite")
    table.play(30)
    table.overwrite_old_pages()
    at(table, "pull")
    code, sums = points(oracle)
    assert (code, sums["by_hand"], sums["logged"] + sums["overwritten"]) == (0, 5, 16 * 60)


def test_a_journal_erased_by_a_cut_in_a_rollover_is_no_loss(at, oracle):
    table = pico_with(1, 1)
    while not table.store.totals.sequence:
        at(table, "pull")
        table.play(1)
    table.wipe_journal()
    table.play(30)
    table.overwrite_old_pages()
    at(table, "pull")
    code, sums = points(oracle)
    assert (code, sums.keys()) == (0, {"logged", "overwritten"})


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

    def full_disk(*_, **__):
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
