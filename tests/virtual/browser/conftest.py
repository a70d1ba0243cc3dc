import subprocess
import sys
from contextlib import closing

import pytest

from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.browser.state import open_state
from oracle_host.virtual.browser.table import VirtualTable


class Running:
    """A real `oracle play` process."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "oracle_host", "play", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        lines = [self.process.stdout.readline() for _ in range(2)]
        assert all(lines), self.process.stderr.read()
        self.page, self.port = (line.split()[1] for line in lines)

    def kill(self):
        self.process.kill()
        return self.process.communicate()[1]


@pytest.fixture
def play():
    started = []

    def start(*arguments, browser=False):
        started.append(Running(*arguments, *([] if browser else ["--no-browser"])))
        return started[-1]

    yield start
    for running in started:
        if running.process.returncode is None:
            assert "Traceback" not in running.kill()


@pytest.fixture
def bridge():
    with closing(Bridge()) as opened:
        yield opened


@pytest.fixture
def table(tmp_path, bridge):
    """On a manual clock."""
    with open_state(tmp_path / "state") as state:
        virtual = VirtualTable(state, bridge, {}, seed=1)
        virtual.set_mains(True)
        virtual.advance(200)
        yield virtual
        virtual.set_mains(False)
