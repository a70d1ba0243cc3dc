"""The zip's jobs and the nightly recipes, on this computer. test_zip.py runs them under Wine."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import stores
from tests.support.tiers import need_program
from tools.windows.files.program import launcher

DOCS = Path(__file__).parents[2] / "docs"
NO_TABLE = "/no/such/port"


@pytest.fixture
def opened(monkeypatch):
    files = []
    monkeypatch.setattr("webbrowser.open", lambda file: files.append(Path(file)))
    return files


@pytest.fixture
def table(bench):
    return bench(stores.flash_with(3))


def with_a_fault(table):
    table.pico.hang()
    table.wait(16_000)
    return table


def test_a_table_that_needs_attention_is_still_pulled_and_reported(table, opened, capsys):
    with with_a_fault(table).serving() as url:
        assert launcher.launch(["pull-and-report", "--port", url]) == 4
    screen = capsys.readouterr().out
    assert "3 new games" in screen and "NEEDS ATTENTION" in screen.splitlines()[-1]
    assert [file.name for file in opened] == ["report.html"] and opened[0].exists()

    assert launcher.launch(["pull-and-report", "--port", NO_TABLE]) == 3
    assert "NO GAMES WERE PULLED" in capsys.readouterr().out and len(opened) == 2


def test_the_nightly_job_alerts_once_for_a_fault(table, opened, data_folder):
    with with_a_fault(table).serving() as url:
        assert [launcher.launch(["nightly", "--port", url]) for _ in range(2)] == [4, 0]
    (alert,) = opened
    assert "had a fault" in alert.read_text(encoding="utf-8")
    assert (data_folder / "nightly.log").read_text(encoding="utf-8").count("Pulled") == 2


def test_the_nightly_job_alerts_when_it_crashes(opened, monkeypatch):
    monkeypatch.setattr("oracle_host.cli.main.main", lambda _: 1 / 0)
    assert launcher.launch(["nightly"]) == 1
    assert "ZeroDivisionError" in opened[0].read_text(encoding="utf-8")


def test_a_command_whose_library_is_left_out_says_so(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "left_out", None)
    monkeypatch.setattr("oracle_host.cli.main.main", lambda _: __import__("left_out"))
    assert launcher.launch(["anything"]) == 1
    assert "needs left_out, which the Windows zip leaves out" in capsys.readouterr().err


def test_the_cron_line_prints_only_when_something_is_wrong(table, tmp_path):
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    (line,) = re.findall(r"^0 22 \* \* \* (.+)", manual, re.M)
    assert "%" not in line  # which cron would take for a new line
    command = tmp_path / ".local/bin/oracle"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m oracle_host "$@" --port "$PORT"\n')
    command.chmod(0o755)

    def mail(port):
        variables = os.environ | {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin", "PORT": port}
        shell = [need_program("sh"), "-c", line]
        return subprocess.check_output(shell, env=variables, stderr=subprocess.STDOUT, text=True)

    with with_a_fault(table).serving() as url:
        first, second = mail(url), mail(url)
    assert "had a fault" in first and "3 new games" in first
    assert second == ""
    assert "No table" in mail(NO_TABLE)
