import statistics

import pytest

from oracle.machines import NAMES
from oracle_host.machines.intervals import mean_interval


def duel(oracle, a, b, games, plays=100, seed=0):
    return oracle("duel", a, b, "--games", games, "--plays", plays, "--seed", seed, "--json").json


def test_shannon_beats_seer(oracle):
    result = duel(oracle, "shannon", "seer", 4000)
    low, high = result["interval"]
    assert 0.560 < low < result["share"] < high < 0.575
    assert result["games_won"] + result["games_drawn"] + result["games_lost"] == 4000
    assert result["games_won"] > result["games_lost"]


def test_the_recipe_beats_shannon_three_to_one_from_either_side(oracle):
    assert duel(oracle, "recipe", "shannon", 2, 10_000)["share"] == pytest.approx(0.75, abs=0.012)
    assert duel(oracle, "shannon", "recipe", 200)["share"] == pytest.approx(0.28, abs=0.015)


@pytest.mark.parametrize("machine", NAMES)
def test_nothing_beats_a_fair_coin(oracle, machine):
    assert duel(oracle, machine, "coin", 200)["share"] == pytest.approx(0.5, abs=0.012)


def test_the_seed_decides_the_duel(oracle):
    shares = [duel(oracle, "seer", "notebook", 20, seed=seed)["share"] for seed in (1, 1, 2)]
    assert shares[0] == shares[1] != shares[2]


def test_a_few_games_get_no_interval(oracle):
    assert duel(oracle, "seer", "coin", 1)["interval"] is None
    assert "too few games" in oracle("duel", "seer", "coin", "--games", 4).out
    assert "95% interval" in oracle("duel", "seer", "coin", "--games", 5).out


@pytest.mark.parametrize(("count", "student"), [(5, 2.776), (10, 2.262), (121, 1.980)])
def test_the_interval_matches_students_table(count, student):
    low, high = mean_interval(range(count))
    error = statistics.stdev(range(count)) / count**0.5
    assert (high - low) / 2 / error == pytest.approx(student, rel=0.003)


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["hal"], "coin, recipe"), (["coin", "--plays", 10**9], "at most")]
)
def test_a_duel_that_cannot_be_held_is_refused(oracle, arguments, cause):
    outcome = oracle("duel", "seer", *arguments)
    assert outcome.code == 2
    assert cause in outcome.err
