import subprocess
import sys
from contextlib import closing

import pytest

from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.browser.state import open_state
from oracle_host.virtual.browser.table import VirtualTable
from tests.support.tiers import need_module, need_program

PATIENCE_MS = 60_000  # for a machine that is busy with other tests
PHONE = {"viewport": {"width": 390, "height": 664}}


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
        virtual = VirtualTable(state, bridge, Exhibit.of(), seed=1)
        virtual.set_mains(True)
        virtual.advance(200)
        yield virtual
        virtual.set_mains(False)


@pytest.fixture(scope="module")
def browser():
    need_module("playwright", "test")
    chromium = need_program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page, which may ask for nothing but itself. A file is opened offline."""
    contexts, faults = [], []

    def open_page(url, script="", beside=None, **device):
        options = PHONE | {"offline": url.startswith("file:"), "reduced_motion": "reduce"} | device
        contexts.append(beside.context if beside else browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url == url or faults.append(sent.url))
        page.add_init_script(script)
        page.goto(url)
        page.wait_for_selector(".arcade:enabled")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
