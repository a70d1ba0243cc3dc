import html
import re

import pytest

from oracle_host.curator import charts
from oracle_host.curator.figures import verdicts


@pytest.fixture
def archive(data_folder):
    """Where the commands look when they are given no --archive."""
    return data_folder / "archive.sqlite"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "new" / "report.html"


@pytest.fixture
def report(oracle, file, monkeypatch):
    """The --json figures, and the words on the page."""
    monkeypatch.setattr(verdicts, "COIN_GAMES", 300)

    def run(*options, timezone=("--timezone", "UTC")):
        outcome = oracle("report", "-o", file, "--json", *timezone, *options)
        assert outcome.code == 0, outcome.err
        page = re.sub(r"<(style|script)>.*?</\1>", "", file.read_text("utf-8"), flags=re.S)
        words = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())
        assert not re.search(r"\b(nan|inf|None)\b", words)
        return outcome.json, words

    return run


@pytest.fixture
def no_charts(monkeypatch):
    """They take most of a small report's time."""
    for name in "growth", "daily", "stays", "by_press", "scores", "runs":
        monkeypatch.setattr(charts, name, lambda *_: "")
