import importlib
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from oracle_host.lab import weights_file
from oracle_host.lab.networks.transformer import Transformer
from oracle_host.lab.training.recipe import RECIPES
from tests.lab.made_up import even_handed, generated, restless
from tests.support.tiers import need_module

need_module("jax", "train")


@pytest.fixture(autouse=True)
def small_recipes(monkeypatch):
    """The real networks, with little to read."""
    few = {"human_windows": 8, "generated_windows": 8}
    digits = replace(RECIPES["digits"], network=Transformer(8, 2), learning_rate=0.02, **few)
    monkeypatch.setitem(RECIPES, "digits", digits)
    monkeypatch.setitem(RECIPES, "presses", replace(RECIPES["presses"], **few))
    monkeypatch.setattr("oracle_host.lab.training.fit._WATCHED_WINDOWS", 8)
    monkeypatch.setattr("oracle_host.lab.training.grading._GENERATED_SYMBOLS", 2000)
    jax = importlib.import_module("jax")
    jax.config.update("jax_disable_most_optimizations", True)  # compiling is most of the time


def study(folder, sequences):
    path = folder / "class.txt"
    path.write_text("\n".join(sequences), encoding="utf-8")
    return path


def test_it_learns_a_new_alphabet_that_judge_can_then_use(oracle, tmp_path):
    people, out = study(tmp_path, even_handed(12, 40, "123456")), tmp_path / "out"
    options = ["--steps", 80, "--folds", 2, "--keep-folds", "--json"]
    outcome = oracle("lab", "train", people, "-o", out, *options)
    assert outcome.code == 0, outcome.err
    assert set(outcome.json) == {"weights", "rows"}
    keys = {"study", "alphabet", "length", "people", "accuracy", "auc", "generated_called_human"}
    assert set(outcome.json["rows"][0]) == keys
    assert min(row["auc"] for row in outcome.json["rows"]) > 0.95
    assert (out / "digits-curves.png").read_bytes().startswith(b"\x89PNG")
    assert weights_file.load("digits", out / "fold-2").provenance["fold"] == 1

    others = "\n".join(even_handed(1, 40, "123456", seed=1) + generated(1, 40, "123456"))
    judged = oracle(
        "lab", "judge", "-", "--alphabet", "1-6", "--weights", out, "--json", stdin=others
    )
    assert [row["verdict"] for row in judged.json["rows"]] == ["human", "generator"]


def test_a_seed_gives_the_same_weights_and_a_sweep_keeps_its_best_trial(oracle, tmp_path):
    people = study(tmp_path, restless(4, 100))

    def train(name, *options):
        small = ["--steps", 10, "--folds", 2]
        outcome = oracle("lab", "train", people, "-o", tmp_path / name, *small, *options)
        assert outcome.code == 0, outcome.err
        return weights_file.load("presses", tmp_path / name), outcome.err

    first, again, other = train("a")[0], train("b")[0], train("c", "--seed", 1)[0]
    assert np.array_equal(first.weights["first.matrix"], again.weights["first.matrix"])
    assert not np.array_equal(first.weights["first.matrix"], other.weights["first.matrix"])

    swept, log = train("d", "--sweep", 2)
    trials = [line.split(": ")[1] for line in log.splitlines() if line.startswith("Trial")]
    assert len(set(trials)) == 2
    assert f"learning_rate {swept.provenance['recipe']['learning_rate']:.3g}," in min(trials)


@pytest.mark.parametrize("model", ["published", "gru"])
def test_the_other_models_can_be_swept_trained_and_used(oracle, tmp_path, monkeypatch, model):
    kind = f"digits-{model}"
    monkeypatch.setitem(RECIPES, kind, replace(RECIPES[kind], human_windows=8, generated_windows=8))
    for number, sequence in enumerate(restless(8, 40)):  # a file a person, a response a row
        digits = sequence.translate(str.maketrans("LR", "19"))
        (tmp_path / f"p{number}.csv").write_text("\n".join(["said", *digits]))
    options = ["--model", model, "--response", "said", "--steps", 30, "--folds", 2, "--sweep", 1]
    options += ["--alphabet", "1-9"]
    outcome = oracle("lab", "train", tmp_path, "-o", tmp_path / "out", *options, "--json")
    assert outcome.code == 0, outcome.err
    assert outcome.json["weights"] == [str(tmp_path / "out" / f"{kind}.npz")]
    assert (outcome.json["rows"][0]["people"], outcome.json["rows"][0]["auc"] > 0.95) == (8, True)

    own = ["-", "--weights", tmp_path / "out", "--alphabet", "1-9", "--json"]
    judged = oracle("lab", "judge", *own, stdin="1991" * 10).json
    assert (judged["model"], judged["rows"][0]["verdict"]) == (model, "human")
    assert (
        oracle("lab", "explain", *own, stdin="1991" * 10).code == {"published": 0, "gru": 2}[model]
    )


def test_people_held_out_have_no_say_in_when_to_stop(tmp_path, monkeypatch):
    from oracle_host.lab.training import people, train

    seen = []
    monkeypatch.setattr(train, "fit", lambda _, *groups: seen.extend(groups[:2]))
    trained, held_out = train.fold_of(
        people.read_studies([study(tmp_path, generated(20, 20))]), 0, 2, 0
    )
    train.fit_unseen(RECIPES["digits-gru"], trained, held_out, seed=0)
    used = [{person[0].tobytes() for person in group[0].people} for group in (*seen, trained)]
    assert used[0] | used[1] == used[2] and not used[0] & used[1]


def test_too_few_people_are_refused_before_anything_is_written(oracle, tmp_path):
    outcome = oracle("lab", "train", study(tmp_path, generated(3, 40)), "-o", tmp_path / "out")
    assert outcome.code == 2
    assert "3 people with 20 symbols or more" in outcome.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["digits.npz", "digits-curves.png"])
def test_a_file_of_another_kind_is_refused_before_any_training(oracle, tmp_path, name):
    with closing(sqlite3.connect(tmp_path / name)) as database:
        database.execute("CREATE TABLE precious (games)")
    before = (tmp_path / name).read_bytes()
    outcome = oracle("lab", "train", study(tmp_path, generated(9, 40)), "-o", tmp_path)
    assert outcome.code == 2 and f"{name} is already there" in outcome.err
    assert (tmp_path / name).read_bytes() == before


def test_without_the_extra_it_says_what_to_install(oracle, monkeypatch):
    monkeypatch.setattr("oracle_host.cli.lab.train.find_spec", lambda name: None)
    assert 'pip install ".[train]"' in oracle("lab", "train", "people.csv", "-o", "out").err
