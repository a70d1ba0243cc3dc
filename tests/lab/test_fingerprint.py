import sqlite3
from contextlib import closing
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle_host.lab.fingerprint import distances_between, match_distances, pattern_scores


def test_the_worked_example():
    sequence = bytes([0, 0, 0, 1, 2, 3, 0, 0, 0])
    assert match_distances(sequence, 10, 2)[12].tolist() == [2, 2, 2, 1, 0, 1, 2, 2, 2]
    assert pattern_scores(sequence, 10, 2)[12] == pytest.approx(4 / 9)


@cache
def edits(a, b):
    if not a or not b:
        return len(a) + len(b)
    ways = [edits(a[1:], b) + 1, edits(a, b[1:]) + 1, edits(a[1:], b[1:]) + (a[0] != b[0])]
    if len(a) > 1 and a[:2] == b[:2][::-1]:
        ways.append(edits(a[2:], b[2:]) + 1)
    return min(ways)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=9).map(bytes))
def test_distances_equal_a_search_over_every_start(sequence):
    expected = [
        [
            min(edits(bytes(pattern), sequence[start:stop]) for start in range(stop + 1))
            for stop in range(1, len(sequence) + 1)
        ]
        for pattern in product(range(4), repeat=3)
    ]
    assert match_distances(sequence, 4, 3).tolist() == expected


def test_both_distances():
    first, second = np.array([[3.0, 0]]), np.array([[0, 4.0], [6, 0], [-3, 0], [0, 0]])
    assert distances_between(first, second, cosine=False).tolist() == [[5, 3, 6, 3]]
    assert distances_between(first, second, cosine=True).tolist() == [[1, 0, 2, 1]]


def written_by(habit, seed):
    """Digits that step up by `habit` four times in five."""
    rng = np.random.default_rng([habit, seed])
    steps = np.where(rng.random(300) < 0.8, habit, rng.integers(10, size=300))
    return "".join(map(str, steps.cumsum() % 10))


@pytest.fixture
def identify(oracle, tmp_path):
    def run(questioned, known, *options):
        path = tmp_path / "known.csv"
        path.write_text("\n".join(["participant,sequence", *map(",".join, known)]))
        return oracle("lab", "identify", "-", "--known", path, *options, stdin=questioned)

    return run


KNOWN = [(f"by {habit}", written_by(habit, seed)) for seed in (0, 1) for habit in (1, 3, 7)]


@pytest.mark.parametrize("distance", ["cosine", "euclidean"])
def test_the_author_is_ranked_first(identify, distance):
    questioned = "\n".join(written_by(habit, 2) for habit in (7, 1, 3))
    result = identify(questioned, KNOWN, "--distance", distance, "--top", 2, "--json").json
    rankings = [row["ranking"] for row in result["rows"]]
    assert [first["participant"] for first, _ in rankings] == ["by 7", "by 1", "by 3"]
    assert all(first["distance"] < second["distance"] for first, second in rankings)
    assert (result["authors"], result["held_out"], result["held_out_ranked_first"]) == (3, 6, 6)


def test_a_held_out_sequence_is_not_matched_with_itself(identify):
    mislabelled = [(name, text) for name, (_, text) in zip("abcbca", KNOWN, strict=True)]
    out = identify(written_by(1, 2), mislabelled).out
    assert "0 of 6 known sequences" in out
    assert "may be none of them" in out


def test_an_archive_is_refused_on_either_side(oracle, tmp_path):
    archive, plain = tmp_path / "games.csv", tmp_path / "plain.txt"
    with closing(sqlite3.connect(archive)) as database:
        database.execute("CREATE TABLE games (presses)")
    plain.write_text("LR" * 20)
    for questioned, known in [(archive, plain), (plain, archive)]:
        result = oracle("lab", "identify", questioned, "--known", known)
        assert result.code == 2
        assert "stay anonymous" in result.err


@pytest.mark.parametrize(
    ("questioned", "known", "cause"),
    [
        ("12345", KNOWN, "Row 1 of the questioned sequences has a length of 5"),
        (KNOWN[0][1], [*KNOWN, ("long", "12" * 10_001)], "Split it"),
        (KNOWN[0][1], KNOWN[::3], "only one author"),
        (KNOWN[0][1], [*KNOWN, ("", KNOWN[0][1])], "Row 8 of the known sequences has no author"),
        (KNOWN[0][1], KNOWN * 334, "limit of 2,000"),
    ],
    ids=range(5),
)
def test_refusals(identify, questioned, known, cause):
    result = identify(questioned, known)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
