import doctest
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from oracle_host import api
from tests.support.stores import flash_with

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_pages_examples_run_and_print_nothing_else(bench, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with bench().serving() as port:
        outcome = doctest.testfile(str(PAGE), module_relative=False, globs={"port": port})
    assert capsys.readouterr() == ("", "") and outcome.attempted > 20


def test_the_page_names_every_function():
    functions = [name for name in api.__all__ if name.islower()]
    assert [name for name in functions if f"{name}(" not in PAGE.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("oracle_host.api", {"matplotlib", "jax", "optax", "optuna", "typst", "typer"}),
        ("oracle_host.cli.main", {"matplotlib", "numpy", "scipy", "typst"}),
    ],
)
def test_importing_loads_nothing_heavy(module, unwanted):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert module in loaded.stdout.decode().split()
    assert not unwanted & set(loaded.stdout.decode().split())


def test_a_results_fields_are_the_commands_json_keys(bench, ask, oracle, tmp_path):
    table, page = bench(flash_with(2)), tmp_path / "report.html"
    with table.serving() as port, api.connect(port) as connected:
        results = connected.status(), connected.pull(), connected.set({"SOUND": False})
    results += api.export(tmp_path), api.report(page)
    printed = [ask(table, *words, "--json") for words in (["status"], ["pull"], ["set", "NAME="])]
    printed += oracle("export", tmp_path, "--json"), oracle("report", "-o", page, "--json")
    for result, outcome in zip(results, printed, strict=True):
        assert [field.name for field in fields(result) if field.repr] == list(outcome.json)
    assert all(hasattr(api.verify(), key) for key in oracle("verify", "--json").json)


def test_a_virtual_table_says_when_it_ignored_a_press():
    with api.virtual_table({"game_length": 20}) as table:
        answers = table.press("L" * 21)
        assert sum(answer.guessed for answer in answers) == table.status().machine_points
    assert answers[-1].guess is None and answers[-2].guess == "L"
