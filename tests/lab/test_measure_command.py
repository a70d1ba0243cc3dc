import csv
import io
import math

import numpy as np
import pytest

from oracle_host.lab.measures.comparison import effect
from tests.support.tiers import need_recordings

PI = "3141592653589793238462643383279502884197169399375105820974944592307816406286208998"


@pytest.fixture
def measure(oracle):
    return lambda text, *options: oracle("lab", "measure", "-", *options, stdin=text)


def table(*rows, header="participant,sequence"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def switching(changes, length=21):
    """Presses with exactly this many changes of side."""
    return "".join("LR"[min(at, changes) % 2] for at in range(length))


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_json_keeps_the_files_order_and_holds_raw_values(measure):
    result = measure(table(("b", "010100111"), ("a", "LLR"), ("b", "HHHHHHHHT")), "--json").json
    rows = result["rows"]
    assert [(row["row"], row["participant"], row["length"]) for row in rows] == [
        (2, "b", 9),
        (3, "a", 3),
        (4, "b", 9),
    ]
    assert [row["alternation"] for row in rows] == [5 / 8, 1 / 2, 1 / 8]
    assert rows[0]["block_entropy"]["2"] == pytest.approx(1.9056, abs=1e-4)
    assert list(rows[0]["phi"]) == list(rows[0]["percentiles"]["phi"]) == list("234567")


def flat(nested):
    return {
        (key, order): value
        for key, entry in nested.items()
        for order, value in (entry.items() if isinstance(entry, dict) else [(None, entry)])
    }


def test_every_null_has_a_reason_and_nothing_else_has(measure):
    lines = ["5", "27", "777", "01234", "0123456789", "7" * 14]
    for row in measure("\n".join(lines), "--json").json["rows"]:
        values = flat({key: row[key] for key in row["percentiles"]})
        ranks, reasons = flat(row["percentiles"]), flat(row["reasons"])
        assert {key for key in values if None in (values[key], ranks[key])} == set(reasons)
        assert all(reasons.values())
        assert all(ranks[key] is None for key in values if values[key] is None)


def test_percentiles_agree_with_the_binomial(measure):
    rows = measure("\n".join(switching(n) for n in range(21)), "--json").json["rows"]
    for changes, row in enumerate(rows):
        below = sum(math.comb(20, n) for n in range(changes)) + math.comb(20, changes) / 2
        assert row["percentiles"]["alternation"] == pytest.approx(100 * below / 2**20, abs=4)


def test_a_rows_result_does_not_depend_on_its_neighbours(measure):
    long = (PI * 3)[:207]
    together = measure("\n".join([PI, long, PI[:30], long + "12345"]), "--json").json["rows"]
    for row, text in zip(together, [PI, long], strict=False):
        assert {**row, "row": 1} == measure(text, "--json").json["rows"][0]


def test_random_digits_get_even_percentiles_and_few_biases(measure):
    digits = np.random.default_rng(0).integers(10, size=(400, 60))
    rows = measure("\n".join("".join(map(str, row)) for row in digits), "--json").json["rows"]
    for name in ("redundancy", "runs", "evans_rng", "lz76", "compression"):
        assert np.mean([row["percentiles"][name] for row in rows]) == pytest.approx(50, abs=5)
    assert sum(bool(row["biases"]) for row in rows) < 50


@pytest.mark.parametrize(
    ("text", "biases"),
    [
        (PI, []),
        ("LR" * 15, ["too_few_repeats", "patterns"]),
        ("L" * 30, ["favourites", "too_many_repeats", "patterns"]),
        ("0123456789" * 6, ["too_even", "too_few_repeats", "cycling", "counting", "patterns"]),
    ],
)
def test_biases(measure, text, biases):
    assert measure(text, "--json").json["rows"][0]["biases"] == biases


def test_one_sequence_is_shown_in_full_with_a_sentence(measure):
    out = measure("LR" * 15).out
    assert "phi_7" in out
    assert "it has too few repeats and reuses the same short patterns." in out
    assert "judged only from 10" in measure("LRL").out


def test_a_mild_lean_in_each_of_a_persons_rows_adds_up(measure):
    text = table(*[("steady", switching(13))] * 6, ("once", switching(13)))
    steady, once = read_csv(measure(text, "--csv", "-").out)
    assert "too_few_repeats" in steady["biases"]
    assert "too_few_repeats" not in once["biases"]
    assert "1 of 2: has too few repeats." in measure(text).out


def test_csv_has_a_row_a_participant_and_keeps_their_own_columns(measure):
    text = table(
        ("a", 30, 1, "LLLLL"), ("b", 41, 1, "LRLLL"), ("a", 30, 2, "LRLRL"),
        header="participant,age,trial,sequence",
    )  # fmt: skip
    a, b = read_csv(measure(text, "--csv", "-").out)
    assert (a["participant"], a["sequences"], a["age"], a["alternation"]) == ("a", "2", "30", "0.5")
    assert a["coupon"] == "2.0"
    assert "trial" not in a
    assert b["phi_7"] == ""
    assert "phi_7: needs 7 or more symbols" in b["reasons"]
    each = read_csv(measure(text, "--csv", "-", "--each-sequence").out)
    assert [row["trial"] for row in each] == ["1", "1", "2"]


def test_csv_opens_in_excel_with_names_as_text(measure, tmp_path):
    text = table(("=cmd", "@x", "LRL"), ("Zoë", -3, "LRR"), header="participant,+note,sequence")
    assert measure(text, "--csv", tmp_path / "out.csv").code == 0
    written = (tmp_path / "out.csv").read_bytes().decode()
    assert written.startswith("\ufeffparticipant,")
    rows = read_csv(written[1:])
    assert [(row["participant"], row["'+note"]) for row in rows] == [
        ("'=cmd", "'@x"),
        ("Zoë", "-3"),
    ]


def test_csv_replaces_nothing_unasked_and_never_its_input(oracle, tmp_path):
    source, old = tmp_path / "people.txt", tmp_path / "old.csv"
    source.write_text("LRL")
    old.write_text("old")
    assert oracle("lab", "measure", source, "--csv", source, "--yes").code == 2
    (tmp_path / "archive").write_bytes(b"SQLite format 3\0")
    assert oracle("lab", "measure", source, "--csv", tmp_path / "archive", "--yes").code == 2
    assert oracle("lab", "measure", source, "--csv", old).code == 2
    assert (source.read_text(), old.read_text()) == ("LRL", "old")
    assert oracle("lab", "measure", source, "--csv", old, "--yes").code == 0
    assert "alternation" in old.read_text(encoding="utf-8")


def test_first_and_latest(measure):
    rows = measure("LLLL\nLRLLL\nRRL", "--first", 3, "--latest", 2, "--json").json["rows"]
    assert [(row["row"], row["alternation"]) for row in rows] == [(2, 1), (3, 0.5)]


def test_digits_without_a_zero_prompt_for_the_alphabet(measure):
    assert "--alphabet 1-9" in measure(PI.replace("0", "")).err
    assert "--alphabet" not in measure(PI).err


def test_a_very_long_sequence_has_values_but_no_percentiles(measure):
    row = measure("LLR" * 4000, "--json").json["rows"][0]
    assert (row["coupon"], row["percentiles"]["coupon"]) == (3, None)
    assert "10,000" in row["reasons"]["coupon"]


def groups(measure, rows):
    text = table(*rows, header="participant,Group,sequence")
    return measure(text, "--compare", "group", "--json").json["comparison"]


TWO_GROUPS = [(f"p{n}", "high", switching(n)) for n in (12, 14, 16)] + [
    (f"q{n}", "low", switching(n)) for n in (8, 10, 12)
]


def test_effect_sizes(measure):
    found = groups(measure, TWO_GROUPS)["effects"]["alternation"]
    assert found["means"] == pytest.approx([0.7, 0.5])
    assert found["hedges_g"] == pytest.approx(2 * 0.8)
    margin = 1.96 * math.sqrt(2 / 3 + 1.6**2 / 12)
    assert found["interval"] == pytest.approx([1.6 - margin, 1.6 + margin], abs=1e-3)
    assert found["cliffs_delta"] == pytest.approx(8 / 9)


def test_more_rows_from_the_same_people_add_no_certainty(measure):
    assert groups(measure, TWO_GROUPS + TWO_GROUPS[:4] * 3) == groups(measure, TWO_GROUPS)


def test_people_in_both_groups_are_paired_unless_the_files_differ(measure, tmp_path):
    fast, slow = ([(n, switching(n + more)) for n in (4, 8, 12, 16)] for more in (2, 0))
    paired = groups(measure, [(n, "f", s) for n, s in fast] + [(n, "s", s) for n, s in slow])
    (tmp_path / "slow.csv").write_text(table(*slow))
    apart = measure(table(*fast), "--against", tmp_path / "slow.csv", "--json").json["comparison"]
    assert (paired["people_in_both"], apart["people_in_both"]) == (4, 0)
    assert paired["effects"]["alternation"]["interval"][0] > 0
    assert apart["effects"]["alternation"]["interval"][0] < 0


@pytest.mark.parametrize("in_both", [0, 10, 25])
def test_intervals_cover_the_true_effect(in_both):
    draws = np.random.default_rng(0).normal(size=(600, 4, 25))
    covered = 0
    for own, others, first, second in draws:
        shared = np.r_[own[:in_both], others[in_both:]]
        a, b = 0.8 * own + 0.6 * first + 0.5, 0.8 * shared + 0.6 * second
        low, high = effect(a, b, [(at, at) for at in range(in_both)]).interval
        covered += low < 0.5 < high
    assert 0.92 < covered / len(draws) < 0.98


def test_a_comparison_says_what_it_cannot_tell(measure):
    text = table(("a", "x", "LRL"), ("b", "y", "LRLLRL"), header="participant,group,sequence")
    result = measure(text, "--compare", "group")
    assert "needs two people" in result.out
    assert "--first" in result.err
    constant = groups(measure, [(n, n % 2, "LRL") for n in range(4)])["effects"]["alternation"]
    assert (constant["hedges_g"], constant["reason"]) == (None, "does not vary within the groups")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("L" * 100_001, [], "limit of 100,000"),
        ("LRL", ["--compare", "age"], "no column 'age'"),
        ("age,sequence\n1,LR\n2,LR\n3,LR", ["--compare", "age"], "age has 3"),
        ("age,sequence\n1,LR\n,LR", ["--compare", "age"], "Row 3 has no age"),
        ("LRL", ["--compare", "age", "--against", "b.csv"], "only one"),
        ("LRL", ["--against", "-"], "the same"),
        ("LRL", ["--csv", "-", "--json"], "mixed"),
        ("LRL", ["--csv", "nowhere/out.csv"], "no folder nowhere"),
    ],
    ids=range(8),
)
def test_refusals(measure, text, options, cause):
    result = measure(text, *options)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_recorded_people_show_the_known_biases(oracle):
    recordings = need_recordings() / "digits" / "towse2016.csv"
    people = read_csv(oracle("lab", "measure", recordings, "--csv", "-").out)
    for bias in ("too_even", "too_few_repeats", "cycling"):
        assert sum(bias in person["biases"] for person in people) > len(people) / 3
