"""The parts of training that need no JAX: splits, batches, calibration and grades."""

import numpy as np
import pytest

from oracle_host.lab.networks.transformer import Transformer
from oracle_host.lab.training import grading
from oracle_host.lab.training.batches import Batches
from oracle_host.lab.training.generators import Generators
from oracle_host.lab.training.people import Study, read_studies, split, with_loans
from oracle_host.lab.training.statistics import auc
from oracle_host.sequences import DIGITS, parse_alphabet
from tests.lab.made_up import generated

NO_ZEROS = parse_alphabet("1-9")


def study_file(path, sequences, rows_each=1):
    lines = [f"p{at // rows_each},{sequence}" for at, sequence in enumerate(sequences)]
    path.write_text("\n".join(["participant,sequence", *lines]), encoding="utf-8")
    return path


def rows_in(studies):
    return {row.tobytes() for study in studies for person in study.people for row in person}


def test_a_person_is_in_exactly_one_fold_with_all_their_rows(tmp_path):
    studies = read_studies([study_file(tmp_path / "a.csv", generated(33, 30), rows_each=3)])
    held_out = []
    for fold in range(5):
        outside, inside = split(studies, fold, 5, seed=0)
        assert not rows_in(outside) & rows_in(inside)
        assert {len(person) for person in inside[0].people} == {3}
        held_out += rows_in(inside)
    assert sorted(held_out) == sorted(rows_in(studies))


def test_a_study_without_zeros_meets_generators_without_zeros(tmp_path):
    studies = read_studies([study_file(tmp_path / "a.csv", generated(5, 50, "123456789"))])
    batch = Batches(Transformer(16, 2), studies, seed=0).draw(40, 60, disguised=0.5)
    assert studies[0].alphabet == NO_ZEROS
    assert batch.is_human.sum() == 40
    for is_human in (0, 1):
        used = batch.inputs["chosen"][batch.is_human == is_human].any(axis=(0, 1))
        assert used.tolist() == [False] + [True] * 9


def test_a_study_is_lent_to_a_narrower_alphabet_without_its_zeros():
    study = Study("a", DIGITS, ((np.array([0, 1, 9] * 10),),))
    _, loan = with_loans([study], [DIGITS, NO_ZEROS])
    assert (loan.alphabet, loan.lent) == (NO_ZEROS, True)
    assert loan.people[0][0].tolist() == [0, 8] * 10


def test_stretches_count_each_person_once_and_join_only_short_rows():
    long_rows, short_rows, too_few = (np.ones(30), np.ones(50)), (np.ones(12),) * 2, (np.ones(19),)
    stretches, shares = Study("a", DIGITS, (long_rows, short_rows, too_few)).stretches(20)
    assert stretches.shape == (4, 20)
    assert shares == pytest.approx([1 / 6, 1 / 6, 1 / 6, 1 / 2])


def test_all_four_generators_take_turns():
    kinds = (np.random.SFC64, np.random.Philox, np.random.PCG64, np.random.MT19937)
    firsts = [np.random.Generator(kind(7)).integers(10, size=20, dtype=np.uint8) for kind in kinds]
    assert np.array_equal(Generators(7).draw(5, 20, 10)[:4], firsts)


def test_auc_weighs_people_and_halves_ties():
    assert auc(np.array([1.0, 3]), np.array([3.0, 1]), np.array([1.0, 2])) == (3 * 0.25 + 1) / 4


def two_bells(apart, seed):
    human, machine = np.random.default_rng(seed).normal([[apart], [0]], 1, (2, 20_000))
    return grading.Scored(Study("a", DIGITS, ()), 20, 50, human, np.full(20_000, 5e-5), machine)


def test_calibration_recovers_the_true_odds_of_two_bell_curves():
    calibrations = grading.calibrate([two_bells(2, seed=0)])
    level = calibrations["0-9"].at(20)
    assert (level.slope, level.intercept) == pytest.approx((2, -2), abs=0.06)
    assert calibrations["0-9"].at(10_000) == level
    (grade,) = grading.grade([two_bells(2, seed=1)], calibrations)
    assert (grade.accuracy, grade.auc) == pytest.approx((0.841, 0.921), abs=0.005)


def test_a_fold_is_calibrated_on_the_others_alone():
    folds = [[two_bells(1, seed=0)], [two_bells(3, seed=1)]]
    slopes = [one["0-9"].at(20).slope for one in grading.calibrate_on_others(folds)]
    assert slopes == pytest.approx([3, 1], abs=0.1)
