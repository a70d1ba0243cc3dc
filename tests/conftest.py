import io
import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from oracle_host.cli.main import main
from tests.support.bench import Bench

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the real user's archive."""
    monkeypatch.setenv("ORACLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def bench():
    """Makes virtual tables, and switches them off afterwards."""
    made = []

    def make(*arguments, **options):
        made.append(Bench(*arguments, **options))
        return made[-1]

    yield make
    for table in made:
        table.pico.power_off()


@pytest.fixture
def ask(oracle):
    """Runs a command against a table, through its socket."""

    def run(table, command, *arguments, **options):
        with table.serving() as url:
            return oracle(command, "--port", url, *arguments, **options)

    return run


@pytest.fixture
def oracle(capsys, monkeypatch):
    """Runs the real command in this process."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
