from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.machines import create
from oracle.machines.crowd import SHIPPED, check, crowd_id, pack, unpack
from oracle.machines.machine import COIN, CROWD, EVEN, LEFT, RIGHT, Why

sequences = st.binary(max_size=200).map(lambda data: tuple(byte & 1 for byte in data))


def votes(presses):
    """The vote for a switch before each press but the first, from the rule in the manual."""
    weights, seen = unpack(SHIPPED), Counter()
    for turn, press in enumerate(presses):
        contexts = [presses[turn - length : turn] for length in range(min(turn, 5) + 1)]
        if turn:
            last = presses[turn - 1]
            moves = "".join(str(a ^ b) for a, b in pairwise(presses[:turn][-7:]))
            vote = 256 * weights[11 + int("1" + moves, 2)]
            for length, context in enumerate(contexts):
                mirror = tuple(1 - side for side in context)
                alone = seen[context, last], seen[context, 1 - last]
                pooled = alone[0] + seen[mirror, 1 - last], alone[1] + seen[mirror, last]
                for kind, (stays, switches) in enumerate((alone, pooled)):
                    lean = 256 * (switches - stays) // (switches + stays + 8)
                    vote += weights[2 * length + kind] * lean
            yield vote
        seen.update((context, press) for context in contexts)


def odds_of(machine, presses):
    machine.reset()
    for press in presses:
        yield machine.odds()
        machine.learn(press, press)


@given(st.lists(sequences.filter(len), min_size=1, max_size=3))
def test_follows_its_rule_game_after_game(games):
    veteran = create("veteran")
    for presses in games:
        expected = [
            4 * (last ^ (vote > 0)) if vote else EVEN
            for last, vote in zip(presses, votes(presses), strict=False)
        ]
        assert list(odds_of(veteran, presses)) == [EVEN, *expected]


@given(sequences)
def test_shows_the_notebooks_grains_and_a_decider_that_leans_to_the_guess(presses):
    veteran, notebook, why, notebook_why = create("veteran"), create("notebook"), Why(), Why()
    for press in presses:
        odds = veteran.odds()
        veteran.explain(why)
        notebook.explain(notebook_why)
        assert why.grains == notebook_why.grains
        assert (why.decider == COIN) == (odds == EVEN)
        if why.decider >= 0:
            side = RIGHT if odds > EVEN else LEFT
            assert why.grains[2 * why.decider + side] > why.grains[2 * why.decider + 1 - side]
        veteran.learn(press, press)
        notebook.learn(press, press)


@pytest.mark.parametrize(
    ("band_weights", "decider"),
    [({}, CROWD), ({2: 900, 4: 100}, 4), ({2: 100, 4: 900}, 3), ({2: -1}, CROWD)],
)
def test_the_band_that_pushes_hardest_decides(band_weights, decider):
    weights = [band_weights.get(at, 0) for at in range(12)] + [100] * 127
    veteran, why = create("veteran", pack(weights)), Why()
    list(odds_of(veteran, [LEFT, RIGHT] * 10))
    assert veteran.odds() == 0
    veteran.explain(why)
    assert why.decider == decider


def test_the_shipped_table_is_the_one_that_logged_games_name():
    assert len(SHIPPED) <= 400
    assert crowd_id(SHIPPED) == crowd_id(b"") == 35368
    assert crowd_id(pack([1] * 139)) != crowd_id(SHIPPED)


@pytest.mark.parametrize(
    ("crowd", "cause"),
    [
        (b"", "0 bytes"),
        (SHIPPED[:-1], "282 bytes"),
        (b"\2" + SHIPPED[1:], "version 2"),
        (SHIPPED[:9] + bytes([SHIPPED[9] ^ 1]) + SHIPPED[10:], "checksum"),
    ],
    ids=["empty", "short", "newer", "flipped"],
)
def test_a_bad_table_is_refused_with_its_cause(crowd, cause):
    with pytest.raises(ValueError, match=cause):
        check(crowd)
