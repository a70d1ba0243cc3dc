import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from oracle_host.lab import weights_file
from oracle_host.sequences import Limits
from tests.lab.made_up import A_PERSON, even_handed, generated, restless


def chances(oracle, sequences, *options):
    outcome = oracle("lab", "judge", "-", "--json", *options, stdin="\n".join(sequences))
    assert outcome.code == 0, outcome.err
    return np.array([row["p_human"] for row in outcome.json["rows"]])


def test_a_published_person_is_called_human_with_the_odds_of_being_right(oracle):
    outcome = oracle("lab", "judge", "-", stdin=A_PERSON)
    assert outcome.out.startswith("Human. Probability of a person: >0.99.")
    assert "At 100 digits, 9" in outcome.out


@pytest.mark.parametrize("alphabet, symbols", [("0-9", "0123456789"), ("1-9", "123456789")])
@pytest.mark.parametrize("length, count, most", [(20, 3000, 0.08), (100, 200, 0.03)])
def test_few_generated_sequences_are_called_human(oracle, alphabet, symbols, length, count, most):
    p_human = chances(oracle, generated(count, length, symbols), "--alphabet", alphabet)
    assert np.mean(p_human > 0.5) <= most


@pytest.mark.parametrize("alphabet, symbols", [("0-9", "0123456789"), ("1-9", "123456789")])
def test_using_up_every_digit_in_turn_is_called_human(oracle, alphabet, symbols):
    p_human = chances(oracle, even_handed(50, 60, symbols), "--alphabet", alphabet)
    assert np.mean(p_human > 0.5) > 0.9


@pytest.mark.parametrize("pattern", ["7", "12", "0123456789", "9876543210", "L", "LR", "LLRR"])
def test_a_bare_pattern_is_no_generator(oracle, pattern):
    alphabet = "0-9" if pattern.isdigit() else "presses"
    assert chances(oracle, [(pattern * 40)[:40]], "--alphabet", alphabet)[0] > 0.9


@pytest.mark.parametrize("alphabet, symbols", [("0-9", "0123456789"), ("1-9", "123456789")])
def test_the_published_model_is_shipped_and_tells_the_two_apart(oracle, alphabet, symbols):
    options = "--alphabet", alphabet, "--model", "published"
    assert np.mean(chances(oracle, generated(1000, 20, symbols), *options) > 0.5) < 0.12
    assert np.mean(chances(oracle, even_handed(50, 60, symbols), *options) > 0.5) > 0.9


def test_the_numbers_one_to_ten_are_judged_in_their_order(oracle):
    numbers = " ".join(str(int(digit) + 1) for digit in A_PERSON[:20])
    assert chances(oracle, [numbers], "--alphabet", "1-10") == chances(oracle, [A_PERSON[:20]])


def test_left_and_right_are_judged_alike(oracle):
    games = restless(5, 60)
    mirrored = [game.translate(str.maketrans("LR", "RL")) for game in games]
    assert chances(oracle, games) == pytest.approx(chances(oracle, mirrored), abs=1e-5)


def test_a_verdict_does_not_depend_on_the_other_rows(oracle):
    rows = [generated(1, length, seed=length)[0] for length in (33, 20, 33, 250, 21)]
    alone = [chances(oracle, [row])[0] for row in rows]
    assert chances(oracle, rows) == pytest.approx(alone, rel=1e-3)


def test_first_judges_only_the_start(oracle):
    text = A_PERSON[:30] + generated(1, 300)[0]
    assert chances(oracle, [text], "--first", 30) == chances(oracle, [text[:30]])
    assert chances(oracle, [text])[0] < 0.5


def test_longer_sequences_are_judged_more_surely(oracle):
    rows = oracle("lab", "judge", "-", "--json", stdin=f"{A_PERSON[:20]}\n{A_PERSON}").json["rows"]
    assert 0.85 < rows[0]["accuracy_at_length"] < rows[1]["accuracy_at_length"] < 1


def test_a_short_row_keeps_its_place_without_a_verdict(oracle):
    table = f"participant,sequence\nAda,123\nBo,{A_PERSON}\n"
    outcome = oracle("lab", "judge", "-", "--json", stdin=table)
    verdicts = [(row["participant"], row["verdict"]) for row in outcome.json["rows"]]
    assert verdicts == [("Ada", None), ("Bo", "human")]
    assert "1 of 2 rows" in outcome.err
    assert "too short" in oracle("lab", "judge", "-", stdin=table).out


@pytest.mark.parametrize(
    "text, options, cause",
    [
        (A_PERSON[:19], [], "at least 20"),
        (A_PERSON, ["--first", 5], "Raise --first"),
        ("123456" * 5, ["--alphabet", "1-6"], "know 0-9 and 1-9, not 1-6"),
        (A_PERSON, ["--weights", "nowhere"], "nowhere is missing"),
        (A_PERSON, ["--model", "gru"], "oracle lab train --model gru"),
        (A_PERSON, ["--model", "best"], "default, published, gru"),
    ],
)
def test_refusals_name_their_cause(oracle, text, options, cause):
    outcome = oracle("lab", "judge", "-", *options, stdin=text)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


def test_too_many_symbols_are_refused(oracle, monkeypatch):
    monkeypatch.setattr("oracle_host.lab.judge.LIMITS", Limits(symbols=99))
    assert "over the limit of 99" in oracle("lab", "judge", "-", stdin=A_PERSON).err


def test_digits_without_a_zero_prompt_for_the_alphabet(oracle):
    text = generated(1, 100, "123456789")[0]
    assert "--alphabet 1-9" in oracle("lab", "judge", "-", stdin=text).err
    assert "--alphabet" not in oracle("lab", "judge", "-", "--alphabet", "1-9", stdin=text).err


def test_judging_imports_nothing_from_the_train_extra():
    command = [sys.executable, "-X", "importtime", "-m", "oracle_host", "lab", "judge", "-"]
    done = subprocess.run(command, input=A_PERSON, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"jax", "optax", "optuna", "scipy", "matplotlib"}


def test_restless_players_are_told_from_coins(oracle):
    players, coins = restless(100, 100), generated(300, 100, "LR")
    assert np.mean(chances(oracle, coins) > 0.5) < 0.2
    assert np.mean(chances(oracle, players) > 0.5) > 0.9


def rewritten(folder, header=None, arrays=None):
    with np.load(weights_file.SHIPPED / "digits.npz") as shipped:
        contents = dict(shipped)
    contents["header"] = json.dumps(json.loads(str(contents["header"])) | (header or {}))
    np.savez(folder / "digits.npz", **(contents | (arrays or {})))
    return folder


@pytest.mark.parametrize(
    "header, arrays, cause",
    [
        ({"version": 2}, {}, "newer version"),
        ({"kind": "presses"}, {}, "not for digits"),
        ({"network": {"width": 10**9, "heads": 2}}, {}, "damaged"),
        ({"network": {"width": 32, "heads": 5}}, {}, "damaged"),
        ({"calibrations": {"0-9": []}}, {}, "damaged"),
        ({}, {"places": np.zeros(3)}, "damaged"),
        ({}, {"verdict.bias": np.array([np.nan])}, "damaged"),
    ],
)
def test_unusable_weights_are_refused(oracle, tmp_path, header, arrays, cause):
    folder = rewritten(tmp_path, header, arrays)
    outcome = oracle("lab", "judge", "-", "--weights", folder, stdin=A_PERSON)
    assert outcome.code == 2
    assert cause in outcome.err


def test_a_weights_file_cannot_run_code(oracle, tmp_path):
    witness = tmp_path / "ran"

    class Touch:
        def __reduce__(self):
            return witness.touch, ()

    rewritten(tmp_path, arrays={"places": np.array([Touch()])})
    (tmp_path / "bare.npz").write_bytes(pickle.dumps(Touch()))
    for name in ("digits.npz", "bare.npz"):
        assert oracle("lab", "judge", "-", "--weights", tmp_path / name, stdin=A_PERSON).code == 2
    assert not witness.exists()


@pytest.mark.parametrize("kind", ["digits", "presses", "digits-published"])
def test_every_study_in_the_shipped_weights_is_credited(kind):
    credits_page = (weights_file.SHIPPED / "README.md").read_text(encoding="utf-8")
    studies = weights_file.load(kind).provenance["studies"]
    assert studies
    assert all(f"| {kind.split('-')[0]} | `{one['study']}` |" in credits_page for one in studies)
