"""The flags, JSON keys, CSV columns and `api` names in promises.toml are all still there."""

import csv
import gzip
import shutil
import tomllib
from pathlib import Path
from random import Random

import pytest
import typer

from oracle_host import api
from oracle_host.cli.main import app
from oracle_host.virtual import flash

HERE = Path(__file__).parent
PROMISED = tomllib.loads((HERE / "promises.toml").read_text(encoding="utf-8"))
ARCHIVE = ("--archive", "archive.sqlite")


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Made-up people, and an archive with some history."""
    monkeypatch.chdir(tmp_path)
    for name, symbols, count in (("presses.csv", "LR", 48), ("digits.csv", "0123456789", 6)):
        rows = [
            f"p{n // 2},{'ab'[n // 2 % 2]},{''.join(Random(n).choices(symbols, k=100))}"
            for n in range(count)
        ]
        Path(name).write_text("\n".join(["participant,group,sequence", *rows]), encoding="utf-8")
    Path("padding.txt").write_text("7392058461730925814639570284" * 8, encoding="utf-8")
    shutil.copy(HERE / "1.0.0/archive.sqlite", ".")


def keys(value, path=""):
    """A key inside a list of objects reads `rows[].key`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}".removeprefix(".")
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{path}[]")


def test_the_api_keeps_its_names():
    assert set(PROMISED["api"].split()) <= set(api.__all__)


@pytest.mark.parametrize("name", PROMISED["flags"])
def test_a_command_keeps_its_flags(name):
    command = typer.main.get_command(app)
    for word in name.split():
        command = command.commands[word]
    flags = {flag for option in command.params for flag in option.opts}
    assert set(PROMISED["flags"][name].split()) <= flags


@pytest.mark.parametrize("command", PROMISED["json"])
def test_a_command_keeps_its_json_keys_and_csv_columns(oracle, samples, command):
    archive = ARCHIVE * command.startswith(("verify", "decide", "export", "report"))
    printed = oracle(*command.split(), *archive, "--json").json
    assert not set(PROMISED["json"][command].split()) - set(keys(printed))
    for name, columns in PROMISED["csv"].items():
        if name.partition("/")[0] in command.split():
            with Path(name).open(encoding="utf-8-sig", newline="") as file:
                header = next(csv.reader(file))
            assert [column for column in header if column in columns.split()] == columns.split()


def test_the_commands_at_a_table_keep_their_json_keys(bench, ask, samples):
    cells = gzip.decompress((HERE / "1.0.0/flash.bin.gz").read_bytes())[: flash.SIZE]
    table = bench(flash.Flash(bytearray(cells)))
    for command, promised in PROMISED["json_at_a_table"].items():
        archive = ARCHIVE * (command != "selftest")
        printed = ask(table, *command.split(), *archive, "--json").json
        assert not set(promised.split()) - set(keys(printed)), command
