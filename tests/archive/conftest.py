import csv
from contextlib import nullcontext

import pytest


@pytest.fixture
def at(oracle, monkeypatch):
    """Runs a real command with this Pico plugged in."""

    def run(pico, *arguments):
        monkeypatch.setattr("oracle_host.link.connection.connect", lambda _: nullcontext(pico))
        return oracle(*arguments)

    return run


@pytest.fixture
def exported(oracle, tmp_path):
    def rows(*options):
        assert oracle("export", tmp_path / "out", "--games-only", *options).code == 0
        with (tmp_path / "out/games.csv").open(newline="") as file:
            return list(csv.DictReader(file))

    return rows


@pytest.fixture
def reported(oracle, tmp_path, monkeypatch):
    """The report's --json figures, without the wait for its charts."""
    monkeypatch.setattr("oracle_host.curator.page.render", lambda report, look: "")
    monkeypatch.setattr("oracle_host.curator.report.find_verdicts", lambda games: None)
    return lambda *options: oracle("report", "-o", tmp_path / "r.html", "--json", *options).json
