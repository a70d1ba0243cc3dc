"""Replacing a Pico, through the real commands. Every game here scores 16 points."""

import pytest

from tests.archive.picos import Pico
from tests.archive.test_slips import by_hand, games_by_table, pico_with, points, replaced
from tests.support import stores


def problems(outcome):
    return [problem["code"] for problem in outcome.json["problems"]]


@pytest.mark.parametrize("options", [[], ["--own-games", "visitors"], ["--own-games", "bench"]])
@pytest.mark.parametrize("zeroed", [False, True])
def test_a_table_with_a_history_never_becomes_another_unnamed(at, options, zeroed):
    east, west = pico_with(3, 1), pico_with(1, 2)
    for table in east, west:
        at(table, *(by_hand((0, 0)) if zeroed else ["pull"]))
    score = east.score
    outcome = at(east, "restore", "--yes", *options)
    assert (outcome.code, east.table, east.score) == (2, east.id, score)
    assert "--table" in outcome.err and west.id in outcome.err


def test_a_pico_with_games_is_not_taken_for_a_blank_one(at, oracle):
    old, new = pico_with(3, 1), pico_with(1, 2)
    at(old, "pull")
    refusal = at(new, "restore", "--yes")
    assert (refusal.code, new.table, "--own-games" in refusal.err) == (2, new.id, True)
    assert points(oracle) == (0, {"logged": 48})


def test_a_table_that_was_just_zeroed_can_be_replaced(at, oracle, exported, data_folder):
    old, new = pico_with(3, 1), Pico(2)
    at(old, *by_hand((0, 0)))
    assert at(new, "restore", "--yes").code == 0
    new.play(2)
    at(new, "pull")
    assert [row["bench"] for row in exported()] == ["TRUE"] * 3 + ["FALSE"] * 2
    assert points(oracle) == (0, {"logged": 32}) and replaced(data_folder) == {old.id: 1}


def test_a_zeroed_table_still_counts_as_one_of_two(at):
    zeroed, other, new = pico_with(3, 1), pico_with(2, 2), Pico(3)
    at(zeroed, *by_hand((0, 0)))
    at(other, "pull")
    assert (at(new, "restore", "--yes").code, new.table) == (2, new.id)


@pytest.mark.parametrize("pulled_blank", [False, True])
@pytest.mark.parametrize("own_games", [0, 2])
def test_a_replacement_reads_as_one_table_in_order(
    at, oracle, exported, data_folder, pulled_blank, own_games
):
    old, new = pico_with(1, 1), Pico(2)
    own_id = new.id
    if pulled_blank:
        at(new, "pull")
    at(old, *by_hand((0, 0)))
    played = old.play(3)
    at(old, "pull")
    played += new.play(own_games)
    assert at(new, "restore", "--yes", "--own-games", "visitors").code == 0
    played += new.play(2)
    new.power_on()

    assert at(new, "pull", "--json").json["table"] == old.id and new.id == own_id

    rows = exported()[1:]
    assert [row["presses"] for row in rows] == played
    assert [row["pico"] for row in rows] == [old.id] * 3 + [new.id] * (own_games + 2)
    assert points(oracle) == (0, {"logged": 16 * len(played)})
    assert replaced(data_folder) == {old.id: 1}


@pytest.mark.parametrize("old_is_pulled_first", [True, False])
def test_another_archive_learns_of_it_from_the_pico(
    at, oracle, exported, tmp_path, old_is_pulled_first
):
    old, new, other = pico_with(3, 1), Pico(2), ("--archive", tmp_path / "other.sqlite")
    at(old, "pull", *other)
    at(new, "restore", "--yes", *other)
    new.play(30)
    new.overwrite_old_pages()
    for pico in (old, new) if old_is_pulled_first else (new, old):
        assert "To settle" not in at(pico, "pull").err
    code, sums = points(oracle)
    assert (code, sums["logged"] + sums["overwritten"], len(sums)) == (0, 16 * 33, 2)
    numbers = [int(row["game"]) for row in exported()]
    assert numbers == sorted(set(numbers)) and numbers[-1] == 33


def test_the_old_picos_last_games_count_when_it_is_pulled_late(at, oracle):
    old, new = pico_with(3, 1), Pico(2)
    at(old, "pull")
    old.play(2)
    at(new, "restore", "--yes")
    assert problems(at(old, "pull", "--json")) == ["replaced"]
    assert points(oracle) == (1, {"logged": 80, "lost": -32})
    assert at(old, *by_hand((0, 0))).code == 2
    at(new, "restore", "--yes")
    assert points(oracle) == (0, {"logged": 80})


@pytest.mark.parametrize("games_meanwhile", [0, 2])
def test_the_old_pico_can_be_put_back(at, oracle, data_folder, games_meanwhile):
    old, new = pico_with(3, 1), Pico(2)
    at(old, "pull")
    at(new, "restore", "--yes")
    new.play(games_meanwhile)
    at(new, "pull")
    assert at(old, "restore", "--table", old.id, "--yes").code == 0
    assert "replaced" in problems(at(new, "pull", "--json"))
    assert "replaced" not in problems(at(old, "pull", "--json"))
    assert points(oracle) == (0, {"logged": 48 + 16 * games_meanwhile})
    assert replaced(data_folder) == {old.id: 2}


def test_a_replaced_pico_serves_another_table_and_leaves_its_games_behind(at, reported):
    a, b, new = pico_with(3, 1), pico_with(5, 2), Pico(3)
    for pico in a, b:
        at(pico, "pull")
    at(new, "restore", "--table", a.id, "--yes")
    at(a, "restore", "--table", b.id, "--own-games", "visitors", "--yes")
    for pico in a, new:
        pico.play(1)
        at(pico, "pull")
    figures = reported()
    assert games_by_table(figures) == {a.id: 4, b.id: 6} and not figures["questions"]
    assert (sum(new.score), sum(a.score), figures["reconciled"]) == (64, 96, True)


@pytest.mark.parametrize("named", [False, True])
def test_a_pico_whose_origin_is_damaged_is_told_its_table_again(at, oracle, data_folder, named):
    old, new = pico_with(3, 1), Pico(2)
    at(old, "pull")
    at(new, "restore", "--yes")
    new.play(20)
    new.flash.cells[stores.slot_at(new.origin_slot).start + 2000] ^= 1
    new.power_on()
    assert problems(at(new, "pull", "--json")) == ["table_forgotten"]
    assert at(new, "restore", "--yes", *(["--table", old.id] * named)).code == 0
    assert (new.table, problems(at(new, "pull", "--json"))) == (old.id, [])
    assert points(oracle) == (0, {"logged": 16 * 23}) and replaced(data_folder) == {old.id: 1}


def test_an_id_that_comes_back_after_it_was_continued_has_the_latest_score(at, oracle):
    first, second, third = pico_with(3, 1), pico_with(2, 2), Pico(3)
    old_id = second.id
    at(first, "pull")
    at(second, "restore", "--table", first.id, "--own-games", "visitors", "--yes")
    at(second, *by_hand((0, 0)))
    third.take_id(old_id, (0, 0), 3)
    third.play(4)
    at(third, "pull")
    assert points(oracle) == (0, {"logged": 64})


def test_a_given_score_is_not_matched_to_the_nearer_of_two_tables(at):
    a, b, new = pico_with(3, 1), pico_with(9, 2), Pico(3)
    for pico in a, b:
        at(pico, "pull")
    (question,) = at(new, *by_hand(a.score), "--json").json["questions"]
    assert question["other_table"] is None and len(question["answers"]) == 3
