from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.tell import CONTEXTS
from oracle_host.machines.tells import Tell, mirrored, tell_of
from tests.support.tiers import need_recordings


def count(presses, run):
    return sum(
        presses.startswith(each, at) for each in (run, mirrored(run)) for at in range(len(presses))
    )


@given(st.lists(st.sampled_from(["L", "R", "LR", "LLR", "RRL", "LLLL"]), min_size=20).map("".join))
def test_the_tell_is_the_strongest_candidate_counted_the_slow_way(presses):
    strengths = {}
    for after in CONTEXTS:
        left, right = count(presses, after + "L"), count(presses, after + "R")
        strengths[after] = (left - right) ** 2 / max(1, left + right)
    tell = tell_of(presses)
    assert tell == tell_of(mirrored(presses))
    if max(strengths.values()) <= 6.8:
        assert tell is None
    else:
        assert tell.after == max(strengths, key=strengths.get)
        assert tell.times == count(presses, tell.after + tell.then) > tell.of / 2
        assert tell.of == count(presses, tell.after + "L") + count(presses, tell.after + "R")


def test_a_game_of_under_twenty_presses_has_none():
    assert (tell_of("L" * 19), tell_of("L" * 20)) == (None, Tell("L", "L", 19, 19))


@pytest.mark.parametrize("length", [20, 50, 100, 150, 187, 200])
def test_few_fair_coins_get_one(length):
    chance = Random(length)
    told = sum(tell_of(chance.randbytes(length)) is not None for _ in range(6000))
    assert 0 < told / 6000 <= 0.055


def test_most_recorded_people_get_one(oracle):
    rows = [
        row
        for path in (need_recordings() / "presses").glob("*.csv")
        for row in oracle("score", path, "--first", 100, "--json").json["rows"]
        if row["presses"] == 100
    ]
    assert sum(row["tell"] is not None for row in rows) / len(rows) >= 0.65


def test_score_gives_it_as_data_and_in_words(oracle):
    rows = oracle("score", "-", "--json", stdin="LLRR" * 3 + "LLRLLR" * 4 + "\nLRL\n").json["rows"]
    assert [row["tell"] for row in rows] == [
        {"after": "LL", "then": "R", "times": 14, "of": 14},
        None,
    ]
    assert "after LL or RR, switched sides, 14 times out of 14" in (
        oracle("score", "-", stdin="LLRR" * 3 + "LLRLLR" * 4).out
    )
