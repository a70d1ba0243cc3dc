"""Each measure against its published values, and the arithmetic that they share."""

import math
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle_host.lab.measures.catalogue import MEASURES
from oracle_host.lab.measures.measuring import measure_people
from tests.support.tiers import need_module

GINSBURG_1994 = (
    "25789104239679214053254235679803569821876209756791"
    "03459801732035766576980243987640318970232388720359"
)
EVANS_1978_1 = (
    "60472398510368412975610438509312678345197832645087"
    "23598761208346958176240532845079648132708652169840"
)
EVANS_1978_2 = (
    "02465742106543102698754321065489549992109876532649"
    "87568721021548710393469876901248210567828102643210"
)
RANDSEQR = (
    "17510442667103323138256286046602254368125455166883"
    "43144626137253528442430430347345224732508147624704"
)
RANDSEQR_PHI = ["-0.47715", "-1.80184", "0.76219", "-0.49505", "-1.45857", "-2.50246"]


def measure_batch(symbols, alphabet_size):
    symbols, whole = symbols.astype(np.uint8), np.array([symbols.shape[1]])
    return {one.name: one.take(symbols, alphabet_size, whole)[:, 0] for one in MEASURES}


def measured(text, alphabet_size):
    batch = measure_batch(np.array([[int(digit) for digit in text]]), alphabet_size)
    return {name: values[0] for name, values in batch.items()}


@pytest.mark.parametrize(
    ("text", "alphabet_size", "published"),
    [
        ("010100111", 2, {"block_entropy_2": "1.9056"}),
        ("1001111011000010", 2, {"lz76": "6"}),
        (GINSBURG_1994, 10, {"redundancy": "1.1820", "coupon": "19.8", "repetition_gap": "8.0"}),
        (GINSBURG_1994, 10, {"turning_points": "70.4082", "runs": "1.76", "evans_rng": "0.34"}),
        (EVANS_1978_1, 10, {"turning_points": "94.8980", "evans_rng": "0.216"}),
        (EVANS_1978_2, 10, {"turning_points": "62.7551", "evans_rng": "0.427"}),
        (RANDSEQR, 9, {"redundancy": "2.411093", "coupon": "31.66667"}),
        (RANDSEQR, 9, {"repetition_gap": "7.0", "adjacency": "20.0"}),
        (RANDSEQR, 9, {f"phi_{k}": value for k, value in enumerate(RANDSEQR_PHI, start=2)}),
    ],
)
def test_published_values(text, alphabet_size, published):
    values = measured(text, alphabet_size)
    for name, figure in published.items():
        assert f"{values[name]:.{len(figure.partition('.')[2])}f}" == figure, name


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("00101", "alternation", 3 / 4),
        ("00100", "repetition_gap", 1),
        ("0010", "repetition_gap", 1.5),
        ("01110", "turning_points", 50),
        ("0100", "coupon", 2),
        ("0000", "lz76", 2),
        ("0000", "redundancy", 100),
    ],
)
def test_values_worked_out_on_paper(text, name, expected):
    assert measured(text, 2)[name] == expected


def test_rgcalc_adjacency_also_steps_from_the_last_symbol_to_the_first():
    rows = measure_people(["4 5 9 10 3", "4 5 9 10 1"], "1-10").rows
    assert [(row.adjacency, row.adjacency_rgcalc) for row in rows] == [(40, 60), (40, 40)]


def test_repetition_compresses_better_than_a_persons_digits():
    assert measured("01" * 50, 10)["compression"] < measured(EVANS_1978_1, 10)["compression"] / 4


@settings(max_examples=15)
@given(st.integers(2, 10), st.integers(1, 24), st.integers(0, 1000))
def test_measuring_all_prefixes_at_once_equals_measuring_each_alone(size, length, seed):
    symbols = np.random.default_rng(seed).integers(size, size=(3, length), dtype=np.uint8)
    lengths = np.arange(1, length + 1)
    alone = [measure_batch(symbols[1:2, :cut], size) for cut in lengths]
    for measure in MEASURES:
        np.testing.assert_allclose(
            measure.take(symbols, size, lengths)[1],
            [values[measure.name][0] for values in alone],
            atol=1e-9,
            err_msg=measure.name,
        )


def test_a_batch_too_large_for_one_pass_keeps_its_order():
    symbols = np.random.default_rng(1).integers(2, size=(700, 100))
    changes = (np.diff(symbols) != 0).mean(axis=1)
    assert measure_batch(symbols, 2)["alternation"] == pytest.approx(changes)


def complexity(oracle, text, *options):
    rows = oracle("lab", "measure", "-", "--json", *options, stdin=text).json["rows"]
    return [
        row["algorithmic_complexity"] or row["reasons"]["algorithmic_complexity"] for row in rows
    ]


def test_algorithmic_complexity_has_its_published_values_without_importing_pybdm(oracle):
    need_module("pybdm", "complexity")
    lines = ["0" * 12, "01" * 6, "1" * 12, "0" * 36 + "101", "0" * 11]
    assert complexity(oracle, "\n".join(lines)) == [
        pytest.approx(25.610414, abs=1e-6),
        pytest.approx(26.9907, abs=1e-4),
        pytest.approx(25.610414, abs=1e-6),
        pytest.approx(25.610414 + math.log2(3), abs=1e-6),
        "needs 12 or more symbols",
    ]
    assert "pybdm" not in sys.modules


def test_a_large_table_is_loaded_only_when_asked_for(oracle):
    need_module("pybdm", "complexity")
    assert "--complexity" in complexity(oracle, "1" * 12, "--alphabet", "1-9")[0]
    asked = complexity(oracle, "3" * 12, "--alphabet", "1-4", "--complexity")
    assert asked == [pytest.approx(24.95743)]


def test_algorithmic_complexity_says_what_it_lacks(oracle, monkeypatch):
    assert complexity(oracle, GINSBURG_1994) == ["no table is published for 10 symbols"]
    monkeypatch.setitem(sys.modules, "pybdm", None)
    assert "[complexity]" in complexity(oracle, "0" * 12)[0]
