"""Shannon's machine and SEER, each against its rule written again with plain lists."""

from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.machines import create
from oracle.machines.machine import COIN, EVEN, LEFT, RIGHT, Why, toss

games = st.lists(
    st.binary(max_size=200).map(lambda data: [(byte & 1, byte >> 1) for byte in data]),
    min_size=1,
    max_size=3,
)


def situation(plays, wins, turn):
    return wins[turn - 2], plays[turn - 2] != plays[turn - 1], wins[turn - 1]


def visits(plays, wins):
    """The earlier turns that were in the same situation as the coming one."""
    turns = defaultdict(list)
    for turn in range(2, len(plays)):
        turns[situation(plays, wins, turn)].append(turn)
    return turns[situation(plays, wins, len(plays))] if len(plays) >= 2 else []


def shannon_odds(presses, guesses):
    wins = [press != guess for press, guess in zip(presses, guesses, strict=True)]
    changes = [presses[turn] != presses[turn - 1] for turn in visits(presses, wins)]
    if len(changes) < 2 or changes[-1] != changes[-2]:
        return EVEN
    return 4 * (presses[-1] ^ changes[-1])


def seer_odds(presses, guesses):
    wins = [press == guess for press, guess in zip(presses, guesses, strict=True)]
    turns = visits(guesses, wins)
    counter = 0
    for turn in turns:
        counter = max(-3, min(3, counter + (1 if presses[turn] == guesses[turn - 1] else -1)))
    if counter == 0:
        return EVEN
    follows = {0: 2, 1: 3, 2: 4}[sum(wins[turn] for turn in turns[-2:])]
    return follows if guesses[-1] ^ (counter < 0) == RIGHT else 4 - follows


@pytest.mark.parametrize(("name", "rule"), [("shannon", shannon_odds), ("seer", seer_odds)])
@given(games=games)
def test_follows_its_rule_game_after_game(name, rule, games):
    machine = create(name)
    for game in games:
        presses, guesses = [], []
        for press, noise in game:
            assert machine.odds() == rule(presses, guesses)
            guesses.append(toss(machine.odds(), noise))
            presses.append(press)
            machine.learn(press, guesses[-1])
        machine.reset()


@pytest.mark.parametrize("name", ["shannon", "seer"])
@given(games=games)
def test_the_grains_point_where_the_guess_goes(name, games):
    machine, why = create(name), Why()
    for turn, (press, noise) in enumerate(games[0]):
        odds = machine.odds()
        machine.explain(why)
        assert max(why.grains) <= machine.most_grains
        assert (why.consulted == COIN) == (turn < 2)
        assert why.decider == (COIN if odds == EVEN else why.consulted)
        if odds != EVEN:
            side = RIGHT if odds > EVEN else LEFT
            assert why.grains[2 * why.decider + side] > 0 == why.grains[2 * why.decider + 1 - side]
        machine.learn(press, toss(odds, noise))


@pytest.mark.parametrize(
    ("name", "presses", "guesses", "row"),
    [
        ("shannon", (0, 0), (0, 0), 0),  # the player lost, stayed, lost
        ("shannon", (0, 1), (0, 0), 3),  # the player lost, switched, won
        ("shannon", (0, 0), (1, 0), 4),  # the player won, stayed, lost
        ("seer", (0, 0), (0, 0), 5),  # SEER won, stayed, won
        ("seer", (0, 0), (0, 1), 6),  # SEER won, switched, lost
    ],
)
def test_rows_are_in_the_order_of_the_printed_overlay(name, presses, guesses, row):
    machine, why = create(name), Why()
    for press, guess in zip(presses, guesses, strict=True):
        machine.learn(press, guess)
    machine.explain(why)
    assert why.consulted == row
