import random

import pytest

from oracle.machines import NAMES
from oracle_host.machines.scoring import expected_hits
from tests.support.tiers import need_recordings


def flips(rows, length):
    coin = random.Random(1)
    return "\n".join("".join(coin.choices("LR", k=length)) for _ in range(rows))


def test_the_worked_example_counts_each_coin_as_half(oracle):
    result = oracle("score", "-", "--json", stdin="LLRLLRLLR").json
    assert result["rows"][0]["hits"] == 6
    assert result["mean_accuracy"] == 6 / 9
    assert expected_hits("notebook", bytes([0, 0, 1] * 3)) == 6


@pytest.mark.parametrize(
    ("presses", "won"), [("L", 0.5), ("LL", 0.25), ("LLL", 0.75), ("LLR", 0.25)]
)
def test_games_won_allow_for_every_fall_of_the_coin(oracle, presses, won):
    assert oracle("score", "-", "--json", stdin=presses).json["share_won"] == won


def test_first_cuts_long_rows_and_the_mean_is_over_rows(oracle):
    result = oracle("score", "-", "--first", 4, "--json", stdin="LLLLRLRL\nLL").json
    assert [(row["presses"], row["accuracy"]) for row in result["rows"]] == [(4, 0.75), (2, 0.5)]
    assert result["mean_accuracy"] == 0.625


@pytest.mark.parametrize("machine", NAMES)
def test_a_pattern_is_above_chance(oracle, machine):
    assert "above chance" in oracle("score", "-", "--machine", machine, stdin="LR" * 50).out


def test_other_verdicts(oracle):
    assert "does not differ from chance" in oracle("score", "-", stdin=flips(1, 100)).out
    assert "does not differ from chance" in oracle("score", "-", stdin="L").out
    contrary = b""
    for _ in range(60):
        options = contrary + b"\0", contrary + b"\1"
        contrary = min(options, key=lambda presses: expected_hits("notebook", presses))
    assert "below chance" in oracle("score", "-", stdin="".join(map(str, contrary))).out


@pytest.mark.parametrize(("machine", "rows"), [("notebook", 1000), ("seer", 150)])
def test_coin_flips_are_seldom_called_a_pattern(oracle, machine, rows):
    result = oracle("score", "-", "--machine", machine, "--json", stdin=flips(rows, 60)).json
    assert result["mean_accuracy"] == pytest.approx(0.5, abs=0.01)
    assert 0.005 < sum(row["differs_from_chance"] for row in result["rows"]) / rows < 0.07


def test_a_row_scores_the_same_wherever_it_stands(oracle):
    rows = flips(3, 50).split()
    forward, backward = (
        oracle("score", "-", "--machine", "seer", "--json", stdin="\n".join(order)).json["rows"]
        for order in (rows, rows[::-1])
    )
    assert forward == backward[::-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--machine", "hal"], "Choose from notebook"), (["--crowd", "c.json"], "Only the veteran")],
)
def test_bad_options_are_explained(oracle, arguments, cause):
    outcome = oracle("score", "-", *arguments, stdin="LR")
    assert outcome.code == 2
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("study", "reference"),
    {
        "appelhoff2018": 59.50,
        "boayue2020": 56.99,
        "ellis2019": 72.17,
        "groot2022": 58.66,
        "guseva2024": 58.62,
        "waade2022": 52.21,
    }.items(),
)
def test_the_notebook_gives_the_reference_figures(oracle, study, reference):
    result = oracle("score", need_recordings() / f"presses/{study}.csv", "--first", 100, "--json")
    assert round(100 * result.json["mean_accuracy"], 2) == reference
