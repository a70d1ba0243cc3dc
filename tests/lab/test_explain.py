import numpy as np
import pytest

from oracle_host.lab.attention import flow, rollout
from oracle_host.lab.explain import silenced_models
from oracle_host.lab.judge import model_for
from oracle_host.sequences import DIGITS
from tests.lab.made_up import A_PERSON, generated

FIRST, SECOND = np.array([[[0.8, 0.2], [0.4, 0.6]]]), np.array([[[0.5, 0.5], [0.2, 0.8]]])
COUNTING = "80469" + "123456789" + "470713"


def explained(oracle, text, *options):
    return oracle("lab", "explain", "-", "--json", *options, stdin=text).json


def test_rollout_and_flow_match_a_worked_example():
    assert rollout(FIRST, SECOND) == pytest.approx(np.array([[0.725, 0.275], [0.27, 0.73]]))
    assert flow(FIRST, SECOND)[0] == pytest.approx([0.95, 0.35])


def test_the_parts_add_up_to_the_verdict_of_judge(oracle):
    found = explained(oracle, COUNTING)
    judged = oracle("lab", "judge", "-", "--json", stdin=COUNTING).json["rows"][0]["p_human"]
    intercept = model_for(DIGITS).calibrations["0-9"].at(20).intercept
    log_odds = sum(found["importance"]["evidence"]) + found["class_token"] + intercept
    assert found["p_human"] == judged == pytest.approx(1 / (1 + np.exp(-log_odds)), abs=1e-5)
    assert np.sum(found["attention"], axis=-1) == pytest.approx(1, abs=1e-5)


def test_the_evidence_points_at_a_counting_run_and_masking_it_matters(oracle):
    found = explained(oracle, COUNTING)
    assert 5 < np.argmax(found["importance"]["evidence"]) < 14
    assert found["masking"]["evidence"] > found["masking"]["random"] > 0


@pytest.mark.parametrize("model, lead", [("default", "evidence"), ("published", "occlusion")])
def test_a_method_that_beats_chance_leads_and_the_others_are_labelled(oracle, model, lead):
    found = explained(oracle, COUNTING, "--model", model)
    assert list(found["importance"]) == [lead, "attention", "rollout", "flow"]
    assert (found["model"], found["beats_chance"]) == (model, [lead])
    assert found["masking"][lead] > found["masking"]["random"]
    assert np.sum(found["attention"], axis=-1) == pytest.approx(1, abs=1e-5)
    lines = oracle("lab", "explain", "-", "--model", model, stdin=COUNTING).out.splitlines()
    first, *others = (line.strip() for line in lines if line.strip().endswith("chance"))
    assert first.startswith(lead) and first.endswith("beats chance")
    assert [line.endswith("worse than chance") for line in others] == [True] * 3


@pytest.mark.parametrize("model", ["default", "published"])
def test_attention_finds_the_repeats_behind_a_verdict_of_generator(oracle, model):
    found = explained(oracle, "83005927714961148825", "--model", model)
    assert found["p_human"] < 0.5 and "attention" in found["beats_chance"]
    assert found["masking"]["attention"] > found["masking"]["random"]


def test_occlusion_is_the_fall_in_log_odds_when_one_digit_is_redrawn(oracle):
    def log_odds(texts):
        options = "--model", "published", "--json"
        rows = oracle("lab", "judge", "-", *options, stdin="\n".join(texts)).json["rows"]
        return np.mean([np.log(row["p_human"] / (1 - row["p_human"])) for row in rows])

    redrawn = [f"{COUNTING[:7]}{digit}{COUNTING[8:]}" for digit in range(10)]
    found = explained(oracle, COUNTING, "--model", "published")["importance"]["occlusion"]
    assert found[7] == pytest.approx(log_odds([COUNTING]) - log_odds(redrawn), abs=0.01)


def test_a_silenced_head_has_no_say_and_the_others_do():
    silenced = silenced_models(model_for(DIGITS))[1, 0]
    network, window = silenced.network, np.array([list(map(int, COUNTING))])

    def logit_with_scrambled_values(head):
        bias, size = (
            silenced.weights["1.query_key_value.bias"].copy(),
            network.width // network.heads,
        )
        bias[2 * network.width + head * size :][:size] += 3
        weights = silenced.weights | {"1.query_key_value.bias": bias}
        return network.forward(np, weights, network.encode(window, DIGITS)).logit[0]

    before = silenced.logits(window, DIGITS)[0]
    assert logit_with_scrambled_values(0) == pytest.approx(before, abs=1e-4)
    assert logit_with_scrambled_values(1) != pytest.approx(before, abs=1e-2)


def test_the_row_and_window_can_be_chosen(oracle):
    found = explained(oracle, f"{generated(1, 40)[0]}\n{A_PERSON}", "--row", 2, "--start", 81)
    assert found["digits"] == A_PERSON[80:]


def test_the_most_telling_window_is_the_default(oracle):
    text = A_PERSON[:50] + "1234567890" * 2 + A_PERSON[50:]
    assert 45 <= explained(oracle, text)["start"] <= 55


def test_it_draws_a_picture_and_a_failed_run_leaves_it(oracle, tmp_path):
    path = tmp_path / "why.svg"
    outcome = oracle("lab", "explain", "-", "-o", path, stdin=COUNTING)
    assert "rollout" in outcome.out
    drawn = path.read_text(encoding="utf-8")
    assert all(words in drawn for words in ("Rollout", "Flow", "Layer 2, head 4"))
    assert oracle("lab", "explain", "-", "-o", path, stdin=b"").code == 2
    assert path.read_text(encoding="utf-8") == drawn


@pytest.mark.parametrize(
    "text, options, cause",
    [
        ("LR" * 20, [], "no attention"),
        ("12345", [], "at least 20"),
        (A_PERSON, ["--start", 82], "--start 81 or less"),
        (A_PERSON, ["--row", 7], "Row 7 holds no sequence"),
        (A_PERSON, ["-o", "why.docx"], ".png"),
        (A_PERSON, ["-o", "nowhere/why.png"], "no folder nowhere"),
    ],
)
def test_refusals_name_their_cause(oracle, text, options, cause):
    outcome = oracle("lab", "explain", "-", *options, stdin=text)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
