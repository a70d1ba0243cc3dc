import json
import random
from statistics import fmean

import pytest

from oracle.machines.crowd import SHIPPED, crowd_id, unpack
from oracle_host.errors import BadInputError
from oracle_host.files.crowd import load_crowd, save_crowd
from oracle_host.machines import fitting
from oracle_host.machines.regression import BLANK
from oracle_host.machines.scoring import expected_hits
from oracle_host.sequences import read_sequences
from tests.support.tiers import need_recordings


def visitors(count, switching, seed=0, length=20):
    chance = random.Random(seed)
    lines = []
    for _ in range(count):
        presses = [chance.getrandbits(1)]
        while len(presses) < length:
            presses.append(presses[-1] ^ (chance.random() < switching))
        lines.append("".join("LR"[press] for press in presses))
    return lines


@pytest.fixture
def out(tmp_path):
    return tmp_path / "crowd.json"


def test_learns_a_crowd_unlike_the_studies_and_the_gain_holds_on_new_people(oracle, out):
    result = oracle("fit", "-", "-o", out, "--json", stdin="\n".join(visitors(300, 0.3))).json
    assert 0.02 < result["gain_interval"][0] < result["gain"] < result["gain_interval"][1]
    assert result["crowd_id"] == crowd_id(load_crowd(out))
    others = "\n".join(visitors(300, 0.3, seed=1))
    shipped, fitted = (
        oracle("score", "-", "--machine", "veteran", *crowd, "--json", stdin=others).json
        for crowd in ([], ["--crowd", out])
    )
    gain = fitted["mean_accuracy"] - shipped["mean_accuracy"]
    assert gain == pytest.approx(result["gain"], abs=0.025)


def test_a_player_is_never_scored_by_a_fit_that_saw_them(oracle, out):
    """Each repeats one random game, which a fit that had seen it would know by heart."""
    rows = [f"{who},{game}" for who, game in enumerate(visitors(10, 0.5))] * 50
    text = "\n".join(["participant,sequence", *rows])
    result = oracle("fit", "-", "-o", out, "--json", stdin=text).json
    assert (result["players"], result["games"]) == (10, 500)
    seen = oracle("score", "-", "--machine", "veteran", "--crowd", out, "--json", stdin=text).json
    assert result["fitted_accuracy"] < 0.56 < 0.62 < seen["mean_accuracy"]


def test_says_when_the_new_table_is_no_better(oracle, out):
    outcome = oracle("fit", "-", "-o", out, stdin="\n".join(visitors(30, 0.5)))
    assert "not clearly better" in outcome.out
    assert str(out) in outcome.err


def test_players_who_never_vary_still_give_a_table(oracle, out):
    result = oracle("fit", "-", "-o", out, "--fresh", "--json", stdin=("L" * 100 + "\n") * 20).json
    assert result["fitted_accuracy"] == pytest.approx(0.995)


def test_a_large_file_is_sampled_and_the_user_is_told(oracle, out, monkeypatch):
    monkeypatch.setattr(fitting, "MOST_GAMES", 40)
    outcome = oracle("fit", "-", "-o", out, "--json", stdin="\n".join(visitors(90, 0.6)))
    assert (outcome.json["games"], outcome.json["games_found"]) == (40, 90)
    assert "sample of 40 of the 90 games" in outcome.err


def test_the_sample_is_drawn_from_old_and_new_games_alike():
    kept, found = fitting.sample(range(50_000))
    assert (len(set(kept)), found) == (fitting.MOST_GAMES, 50_000)
    assert fmean(kept) == pytest.approx(25_000, rel=0.03)


def test_too_few_games_write_nothing(oracle, out):
    outcome = oracle("fit", "-", "-o", out, stdin="\n".join([*visitors(4, 0.5), "LR"]))
    assert outcome.code == 2
    assert "found 4" in outcome.err
    assert not out.exists()


def test_only_a_crowd_file_is_overwritten(oracle, out, tmp_path):
    games = tmp_path / "games.txt"
    games.write_text("\n".join(visitors(5, 0.5)))
    assert "is not a file that this command wrote" in oracle("fit", games, "-o", games).err
    assert games.read_text().split() == visitors(5, 0.5)
    assert "no folder" in oracle("fit", games, "-o", tmp_path / "absent" / "c.json").err
    save_crowd(out, BLANK, {})
    assert oracle("fit", games, "-o", out).code == 0
    assert load_crowd(out) != BLANK


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a crowd file"),
        ({"version": 2}, "version 2"),
        ({"table": "AQID"}, "3 bytes"),
        ({"table": "é!"}, "damaged"),
        ({"table": None}, "damaged"),
    ],
)
def test_a_bad_crowd_file_is_refused_with_its_cause(out, change, cause):
    save_crowd(out, SHIPPED, {})
    out.write_text(json.dumps(json.loads(out.read_text()) | change))
    with pytest.raises(BadInputError, match=cause):
        load_crowd(out)


def test_a_crowd_file_survives_notepad(out):
    save_crowd(out, SHIPPED, {})
    out.write_text(out.read_text(), encoding="utf-16", newline="\r\n")
    assert load_crowd(out) == SHIPPED


@pytest.fixture
def studies():
    return sorted((need_recordings() / "presses").glob("*.csv"))


def test_the_shipped_table_is_the_fit_to_all_six_studies(oracle, studies, out):
    assert oracle("fit", *studies, "--fresh", "-o", out).code == 0
    assert unpack(load_crowd(out)) == pytest.approx(unpack(SHIPPED), abs=1)


def test_the_veteran_reaches_62_per_cent_on_studies_that_it_has_not_seen(studies):
    accuracies = []
    for study, crowd in zip(studies, fitting.fit_without_each(studies, BLANK), strict=True):
        games = [row.symbols[:100] for row in read_sequences(study).rows]
        accuracies.append(fmean(expected_hits("veteran", g, crowd) / len(g) for g in games))
    assert fmean(accuracies) >= 0.62
