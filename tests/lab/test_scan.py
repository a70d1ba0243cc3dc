import textwrap
from itertools import pairwise, product

import numpy as np
import pytest

from oracle_host.lab import scan
from tests.lab.made_up import A_PERSON, generated

BEFORE, AFTER = generated(2, 400)
PADDED = BEFORE + A_PERSON + AFTER


def scanned(oracle, text):
    return oracle("lab", "scan", "-", "--json", stdin=text).json


def test_a_person_spliced_into_random_digits_is_marked(oracle):
    found = scanned(oracle, PADDED)
    (stretch,) = found["stretches"]
    assert (stretch["first"], stretch["last"]) == pytest.approx((401, 500), abs=20)
    assert stretch["digits"] == PADDED[stretch["first"] - 1 : stretch["last"]]
    assert not found["uneven"]


def test_random_digits_are_left_almost_unmarked(oracle):
    stretches = scanned(oracle, generated(1, 5000)[0])["stretches"]
    assert sum(len(stretch["digits"]) for stretch in stretches) < 50


def test_padding_may_fill_the_text_from_end_to_end(oracle):
    (stretch,) = scanned(oracle, "1234567890" * 4)["stretches"]
    assert (stretch["first"], stretch["last"]) == (1, 40)


def test_groups_of_five_on_many_lines_read_as_one_text(oracle):
    typed = "\r\n".join(textwrap.wrap(" ".join(textwrap.wrap(PADDED, 5)), 60))
    assert scanned(oracle, typed) == scanned(oracle, PADDED)


def test_the_text_underlines_exactly_the_marked_digits(oracle, tmp_path):
    outcome = oracle("lab", "scan", "-", "-o", tmp_path / "map.png", stdin=PADDED)
    underlined = "".join(
        digit
        for above, below in pairwise(outcome.out.splitlines())
        for digit, mark in zip(above, below, strict=False)
        if mark == "^"
    )
    assert underlined == scanned(oracle, PADDED)["stretches"][0]["digits"]
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("symbols", ["0001112223456789", "12345"])
def test_an_uneven_cipher_brings_a_warning_however_much_is_marked(oracle, symbols):
    outcome = oracle("lab", "scan", "-", stdin=generated(1, 800, symbols)[0])
    assert "far from uniform" in outcome.err


@pytest.mark.parametrize("text, cause", [("12345", "at least 20"), (BEFORE + "X", "'X'")])
def test_refusals_name_their_cause(oracle, text, cause):
    outcome = oracle("lab", "scan", "-", stdin=text)
    assert outcome.code == 2
    assert cause in outcome.err


def test_smoothing_equals_a_sum_over_every_way_to_mark_the_text():
    evidence = np.array([-1.0, 3, 3, -0.5, 3, 2, -3])
    moves = np.array([[1 - scan.STARTS, scan.STARTS], [scan.ENDS, 1 - scan.ENDS]])
    ways = np.array(list(product([0, 1], repeat=len(evidence))))
    at_first = np.where(ways[:, 0], scan.STARTS, scan.ENDS)
    likelihood = at_first * moves[ways[:, :-1], ways[:, 1:]].prod(axis=1) * np.exp(ways @ evidence)
    assert scan.smooth(evidence) == pytest.approx(likelihood @ ways / likelihood.sum())
