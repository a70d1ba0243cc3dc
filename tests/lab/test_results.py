"""Each command's library function returns what the command prints with --json."""

import json

import pytest

from oracle_host.cli.output import as_json
from oracle_host.errors import BadInputError
from oracle_host.lab.explain import explain_row
from oracle_host.lab.fingerprint import identify_authors
from oracle_host.lab.judge import judge_people
from oracle_host.lab.measures.measuring import measure_people
from oracle_host.lab.scan import scan_text
from oracle_host.machines.fitting import fit
from oracle_host.machines.scoring import score_people
from oracle_host.machines.umpire import duel
from oracle_host.sequences import read_sequences
from tests.lab.made_up import A_PERSON, generated, restless

CALLS = {
    "score presses.txt --machine veteran --first 20": lambda: score_people(
        restless(5, 30), "veteran", 20
    ),
    "duel shannon seer --games 6": lambda: duel("shannon", "seer", games=6),
    "fit presses.txt -o crowd.json": lambda: fit("presses.txt", "crowd.json"),
    "lab judge digits.csv": lambda: judge_people(read_sequences("digits.csv")),
    "lab explain digits.csv": lambda: explain_row(read_sequences("digits.csv")),
    "lab scan digits.csv": lambda: scan_text([A_PERSON, *generated(1, 30)]),
    "lab identify digits.csv --known digits.csv": lambda: identify_authors(
        *[read_sequences("digits.csv")] * 2
    ),
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "presses.txt").write_text("\n".join(restless(5, 30)))
    (tmp_path / "digits.csv").write_text(f"id,sequence\na,{A_PERSON}\nb,{generated(1, 30)[0]}")


@pytest.mark.parametrize("command", CALLS)
def test_a_result_has_the_keys_and_values_of_the_json(oracle, capsys, command):
    result = CALLS[command]()
    assert capsys.readouterr() == ("", "")
    assert json.loads(json.dumps(as_json(result))) == oracle(*command.split(), "--json").json


def test_plain_strings_can_be_measured():
    found = measure_people(["LRRLRLLRLRRLRLRLLRRL", "LLRR"])
    assert [row.alternation for row in found.rows] == pytest.approx([14 / 19, 1 / 3])
    assert found.rows[-1:] == [found.rows[1]]


@pytest.mark.parametrize("people", [[], [""], ["LRXL"], ["0192"]])
def test_a_program_gets_the_same_errors_as_a_command(people):
    with pytest.raises(BadInputError):
        score_people(people)
