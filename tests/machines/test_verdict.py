import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.machines import NAMES
from oracle.verdict import BARS, FEWEST_PRESSES, ONE_IN, RULE, Weighing, bar, judge
from oracle_host.errors import BadInputError
from oracle_host.exhibit.verdict_figures import CAUGHT_AS_HUMAN, FAKE_SPOTTED
from oracle_host.machines.scoring import expected_hits
from oracle_host.machines.tells import Tell, mirrored, tell_of, verdict_of
from tests.support.tiers import need_recordings
from tools.fit_verdict import SHIPPED, evidence, evidence_of_coins

CANDIDATES = ("", "L", "LL", "RL", "LLL", "LRL", "RRL", "RLL")
PIECES = ["L", "R", "LR", "LLR", "RRL", "LLLL", "RRRRR"]
GAMES = st.lists(st.sampled_from(PIECES), min_size=20, max_size=60).map("".join)
COIN = "LRRRLLRLRRRRRLRLLLLRRLLRLLLRLRRLLLLLRRRL"


def own(presses, run):
    return sum(presses.startswith(run, at) for at in range(len(presses)))


def pooled(presses, after, then):
    return own(presses, after + then) + (own(presses, mirrored(after + then)) if after else 0)


def strength(presses, after):
    left, right = pooled(presses, after, "L"), pooled(presses, after, "R")
    return (left - right) ** 2 / max(1, left + right)


def with_habits(chance, length):
    """A player with a lean of their own after each run of up to five presses."""
    leans = [chance.betavariate(3, 3) for _ in range(1 << chance.randrange(6))]
    presses, history = bytearray(), 0
    for _ in range(length):
        presses.append(chance.random() < leans[history])
        history = (2 * history + presses[-1]) % len(leans)
    return bytes(presses)


@given(GAMES)
def test_a_tell_comes_only_with_human_and_is_the_strongest_candidate(presses):
    found = verdict_of(presses)
    strongest = max(strength(presses, after) for after in CANDIDATES)
    assert found.tell == tell_of(presses)
    assert bool(found.tell) == (found.verdict == "human" and strongest > 4)
    if found.tell:
        assert strength(presses, found.tell.after) == strongest


@given(GAMES)
def test_a_tell_is_true_of_the_players_own_presses(presses):
    if tell := judge(bytes(map("LR".index, presses))).tell:
        assert tell_of(presses) == Tell(tell.after, tell.then, tell.times, tell.of)
        after, then, other = tell.after, tell.then, mirrored(tell.then)
        assert tell.own_times == own(presses, after + then) > own(presses, after + other)
        assert tell.own_of == tell.own_times + own(presses, after + other)
        assert tell.times == pooled(presses, after, then) > pooled(presses, after, other)
        assert tell.of == tell.times + pooled(presses, after, other)


@given(GAMES)
def test_swapping_the_buttons_changes_no_verdict(presses):
    one, other = verdict_of(presses), verdict_of(mirrored(presses))
    assert (one.verdict, one.one_in, one.evidence) == (other.verdict, other.one_in, other.evidence)


@pytest.mark.parametrize("rights", [78, 100])
def test_mostly_one_side_is_a_favourite_side(rights):
    for seed in range(20):
        presses = "".join(Random(seed).sample("R" * rights + "L" * (100 - rights), 100))
        assert tell_of(presses) == Tell("", "R", rights, 100)


def test_a_game_of_under_twenty_presses_has_no_verdict():
    assert (verdict_of(""), verdict_of("L" * 19), tell_of("L" * 19)) == (None, None, None)
    assert tell_of("L" * 20) == Tell("", "L", 20, 20)


def test_other_letters_are_refused():
    with pytest.raises(BadInputError, match="'H' is neither"):
        verdict_of("LR" + "HT" * 20)


def test_only_the_lowest_bit_of_a_move_is_read():
    moves = bytes(press | 2 * turn for turn, press in enumerate(with_habits(Random(3), 100)))
    assert verdict_of(moves) == verdict_of(bytes(move & 1 for move in moves))


def test_the_steps_are_a_few_presses_each_and_end_with_the_verdict():
    weighing = Weighing(bytes(200))
    unfinished = [weighing.verdict for _ in weighing.steps()]
    assert len(unfinished) > 100 and not any(unfinished) and weighing.verdict.human


def test_the_arrays_that_set_the_bars_give_the_firmwares_evidence():
    chance = Random(0)
    games = [with_habits(chance, 200) for _ in range(60)] + [bytes(200), b"\0\1" * 100]
    games += [bytes(chance.choices((0, 1), k=200)) for _ in range(60)]
    on_arrays = evidence(np.array([list(game) for game in games], np.int32), [SHIPPED])[0]
    for game, found in zip(games, on_arrays, strict=True):
        for length in (20, chance.randrange(21, 200), 200):
            assert judge(game[:length]).evidence == found[length]


def test_coins_are_as_rare_as_it_says_at_every_length():
    count = 10_000
    coins = evidence_of_coins(count, 2, [SHIPPED], 300)[0]
    for level, one_in in enumerate(ONE_IN):
        passed = [
            (coins[:, length] > bar(BARS, level, length)).sum()
            for length in range(FEWEST_PRESSES, 301)
        ]
        expected = count / one_in
        assert expected / 2 < np.mean(passed) < expected
        assert max(passed) < expected + 2.2 * expected**0.5  # for 1 in 20, that is 5.5%


def test_each_rarity_starts_at_its_bar():
    chance = Random(4)
    found = [judge(with_habits(chance, 100)) for _ in range(300)]
    bars = next(row[1:] for row in BARS if row[0] == 100)
    for each in found:
        assert each.one_in == (1, *ONE_IN)[sum(each.evidence > height for height in bars)]
    assert {each.one_in for each in found} == {1, *ONE_IN}


def test_a_slight_lean_is_caught_in_a_long_sequence_and_a_coin_is_not():
    chance = Random(5)
    assert verdict_of(chance.randbytes(20_000)).verdict == "coin"
    switches = [chance.random() < 0.48 for _ in range(20_000)]
    assert tell_of(bytes((np.cumsum(switches) % 2).tolist())).of == 19_999


def test_most_who_choose_one_side_seven_times_in_ten_are_caught_and_told_so():
    chance = Random(6)
    games = (bytes(chance.random() < 0.7 for _ in range(100)) for _ in range(400))
    tells = [found.tell for found in map(judge, games) if found.human]
    assert len(tells) >= 0.8 * 400
    assert sum((tell.after, tell.then) == ("", "R") for tell in tells) >= 0.95 * len(tells)


def test_no_game_passes_in_which_the_notebook_scores_65():
    chance = Random(7)
    games = (with_habits(chance, 100) for _ in range(600))
    won = [game for game in games if expected_hits("notebook", game) >= 65]
    assert len(won) > 100 and all(judge(game).human for game in won)


def test_a_changed_rule_has_a_new_number():
    """Archives keep verdicts by RULE. If this fails, raise it, and then note the new sums."""
    found = [judge(with_habits(Random(length), length)) for length in range(20, 201)]
    told = sum(each.tell.own_times for each in found if each.tell)
    sums = sum(each.evidence for each in found), sum(each.one_in for each in found), told
    assert (RULE, sums) == (1, (47989, 37944, 4684))


def test_the_figures_that_visitors_are_given_are_those_in_the_manual():
    page = (Path(__file__).parents[2] / "docs/machines.md").read_text(encoding="utf-8")
    lengths, caught, spotted = (
        list(map(int, re.findall(r"\d+", re.search(rf"\| {label}.*", page)[0])))
        for label in ("Presses", "Of those, called human", "Picked as more human")
    )
    assert dict(zip(lengths, caught, strict=True)) == CAUGHT_AS_HUMAN
    assert dict(zip(lengths, spotted, strict=True)) == FAKE_SPOTTED


def test_most_recorded_people_are_caught_and_have_a_tell(oracle):
    rows = [
        row
        for path in (need_recordings() / "presses").glob("*.csv")
        for row in oracle("score", path, "--first", 100, "--json").json["rows"]
        if row["presses"] == 100
    ]
    caught = [row for row in rows if row["verdict"] == "human"]
    assert len(caught) >= 0.72 * len(rows)
    assert sum(row["tell"] is not None for row in caught) >= 0.95 * len(caught)


@pytest.mark.parametrize("machine", NAMES)
def test_score_gives_the_same_verdict_whichever_machine_plays(oracle, machine):
    lines = f"{'LLRR' * 10}\n{COIN}\nLRL\n"
    rows = oracle("score", "-", "--machine", machine, "--json", stdin=lines).json["rows"]
    tell = {"after": "LL", "then": "R", "times": 19, "of": 19}
    assert [(row["verdict"], row["one_in"], row["tell"]) for row in rows] == [
        ("human", 1000, tell),
        ("coin", 1, None),
        (None, None, None),
    ]


@pytest.mark.parametrize(
    ("presses", "words"),
    [
        ("LLRR" * 10, "human. At most 1 coin in 1,000 plays like this."),
        ("LLRR" * 10, "after LL or RR, switched sides, 19 times out of 19"),
        ("R" * 30, "favoured Right, 30 times out of 30"),
        (COIN, "passes as a coin"),
        ("LRL", "at least 20 presses"),
        (f"{'LLRR' * 10}\n{COIN}\nLRL\n", "Caught as human: 1 of 2"),
    ],
)
def test_score_gives_it_in_words(oracle, presses, words):
    assert words in oracle("score", "-", stdin=presses).out
