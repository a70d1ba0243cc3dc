"""Never a wrong reading, and never advice that leads to one."""

import re
import shlex
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
import typer

from oracle_host import api
from oracle_host.cli.main import app
from oracle_host.errors import BadInputError
from tests.sequences import exports
from tests.sequences.exports import Case

ORACLE = typer.main.get_command(app)  # once, since building it takes longer than reading a file
FILES = Path(__file__).parent / "cases"


def saved(name, options="", cause="", shape=(), is_advised=False):
    """For these, the right reading is known by its lengths."""
    return Case((FILES / name).read_text(encoding="utf-8"), options, cause, shape, is_advised)


CASES = exports.CASES | {
    "form": saved("form-head-tail.csv", shape=(12,) * 20),
    "ascii": saved("matlab-ascii.txt", shape=(20,) * 3),
    "buttons": saved("jspsych-buttons.csv", "--where task=choice", "task", (20, 20), True),
    "survey": saved(
        "jspsych-survey-row.csv",
        "--where trial_type=html-keyboard-response",
        "trial_type",
        (20, 20),
        True,
    ),
    "row id": saved(
        "username-and-row-id.csv", "--participant username", "id and username", (20,) * 6
    ),
    "shown": saved("shown-sequence.csv", "--response response", "sequence and response", (12, 12)),
}
REFUSED = [name for name, case in CASES.items() if case.options]
COMMANDS = [
    "score {}",
    "fit {} -o crowd.json",
    "lab measure {}",
    "lab judge {}",
    "lab explain {}",
    "lab scan {}",
    "lab identify {} --known {}",
    "lab train {} -o weights",
]


class Read(BaseException):
    """Ends a command once it has read its input, since the rest is slow and tested elsewhere."""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives what the real command read, or else its refusal."""

    def stop(*arguments, **options):
        raise Read(api.read_sequences(*arguments, **options))

    def running(command, text, options=""):
        Path("data.csv").write_text(text, encoding="utf-8")
        try:
            words = shlex.split(f"{command.replace('{}', 'data.csv')} {options}")
            ORACLE.main(words, standalone_mode=False)
        except Read as read:
            return read.args[0]
        except BadInputError as error:
            return str(error)

    monkeypatch.chdir(tmp_path)
    for command in (
        "machines",
        "lab.measure",
        "lab.judge",
        "lab.explain",
        "lab.scan",
        "lab.identify",
    ):
        module = import_module(f"oracle_host.cli.{command}")
        monkeypatch.setattr(
            module, "read", lambda files, alphabet, layout, *_: stop(files, alphabet, **layout)
        )
    monkeypatch.setattr("oracle_host.cli.lab.train._need_train_extra", lambda: None)
    monkeypatch.setattr("oracle_host.lab.training.people.read_sequences", stop)
    return running


def is_right(rows, case):
    if isinstance(case.people, tuple):
        return tuple(len(row.symbols) for row in rows) == case.people
    found = ((row.participant, "".join("LR"[bit] for bit in row.symbols)) for row in rows)
    return sorted(found, key=str) == sorted(case.people, key=str)


def advice_in(message):
    """Every option that has a value, which a placeholder in capitals is not."""
    words = re.findall(r"""--[a-z]+ (?:"[^"]*"|'[^']*'|[^A-Z\s]\S*)""", message)
    return " ".join(words)


@pytest.mark.parametrize("name", CASES)
def test_each_study_has_its_right_reading(run, name):
    case = CASES[name]
    rows = run("lab measure {}", case.text, case.options)
    assert not isinstance(rows, str), rows
    assert is_right(rows, case)


@pytest.mark.parametrize("name", REFUSED)
def test_a_doubt_is_a_refusal_that_names_its_cause(run, name):
    case = CASES[name]
    message = run("score {}", case.text)
    assert isinstance(message, str) and re.search(case.cause, message)
    assert bool(advice_in(message)) == case.is_advised, message


@pytest.mark.parametrize("command", COMMANDS)
def test_following_any_advice_gives_the_right_reading(oracle, run, command):
    options = set(re.findall("--[a-z]+", oracle(*command.split(" {")[0].split(), "-h").out))
    followed = 0
    # Every command shares the reader and its advice, so one of them tries the other cases.
    for name in (one for one in REFUSED if CASES[one].is_advised or "measure" in command):
        case, given = CASES[name], "--alphabet presses" * ("scan" in command)
        message = run(command, case.text, given)
        assert set(re.findall("--[a-z]+", message)) <= options, name
        if advice := advice_in(message):
            followed += 1
            assert is_right(run(command, case.text, f"{given} {advice}"), case), (name, advice)
    assert followed > 10


@pytest.mark.parametrize("command", COMMANDS)
def test_what_no_option_can_read_gets_no_advice(run, command):
    message = run(command, (FILES / "otree-json-log.csv").read_text())
    assert "JSON cell" in message and "trial_log_json" in message and not advice_in(message)
    with closing(sqlite3.connect("other.sqlite")) as other:
        other.execute("CREATE TABLE notes (text)")
    assert "--" not in run(command.replace("{}", "other.sqlite"), "")


def test_advice_that_another_input_could_not_follow_is_withheld(oracle, tmp_path):
    (tmp_path / "clean.txt").write_text("\n".join(exports.PRESSES))
    mixed = FILES / "jspsych-buttons.csv"
    assert advice_in(oracle("lab", "measure", "-", stdin=mixed.read_text()).err)
    assert not advice_in(oracle("lab", "measure", mixed, "--against", tmp_path / "clean.txt").err)
    assert not advice_in(
        oracle("fit", mixed, tmp_path / "clean.txt", "-o", tmp_path / "c.json").err
    )


def test_a_refusal_shows_each_column_with_a_few_values(oracle):
    lines = oracle("score", FILES / "username-and-row-id.csv").err.splitlines()
    assert lines[2].split() == ["2", "'username'", "'ana',", "'ben'"]
    with pytest.raises(BadInputError, match=r"2 'username' \('ana', 'ben'\)"):
        api.read_sequences(FILES / "username-and-row-id.csv")


@pytest.mark.parametrize("where", ["task=choice", ["Task = CHOICE", "6=other"], {"task": "choice"}])
def test_a_program_gives_where_in_any_form(where):
    rows = api.read_sequences(FILES / "jspsych-buttons.csv", where=where)
    assert [(row.participant, len(row.symbols)) for row in rows] == [("a1", 20), ("b2", 20)]


def test_an_alternator_saved_by_response_still_alternates(oracle, tmp_path):
    text = exports.trials("id,round,choice", "{p},{n},{r}", people=[("ana", "LR" * 50)])
    (tmp_path / "sorted.csv").write_text(exports.resorted(text, "choice"))
    command = "lab", "measure", tmp_path / "sorted.csv", "--json"
    advice = advice_in(oracle(*command).err)
    assert oracle(*command, *advice.split()).json["rows"][0]["alternation"] == 1
