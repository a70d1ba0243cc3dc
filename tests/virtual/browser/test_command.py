import http.client
import signal
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from oracle.drive import WORDS_FILE
from oracle.machines.crowd import SHIPPED, pack, unpack
from oracle.settings import default
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.files import places
from oracle_host.files.crowd import save_crowd
from oracle_host.link import connection, requests
from oracle_host.virtual.bridge import listen
from oracle_host.virtual.browser.session import PAGE_PORTS
from oracle_host.virtual.browser.state import FLASH_FILE, open_state

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and scripts")


def get(running, path="/", **headers):
    client = http.client.HTTPConnection(urlsplit(running.page).netloc)
    client.request("GET", path, headers=headers)
    with client.getresponse() as response:
        return response.status


def wires(running, **options):
    return connect(running.page.replace("http", "ws") + "wires", proxy=None, **options)


def ask(running, request):
    with connection.connect(running.port) as link:
        return request(link)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@posix_only
@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_it_stops_quietly_and_withdraws_its_port(play, stop, code):
    # Tests started as a shell's background job ignore Ctrl-C, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    running = play()
    assert places.virtual_port_file().read_text(encoding="utf-8").strip() == running.port
    with wires(running):
        running.process.send_signal(stop)
        out, err = running.process.communicate(timeout=60)
    assert (running.process.returncode, out, err.count("\n")) == (code, "", 1)
    assert not places.virtual_port_file().exists()


@posix_only
def test_it_opens_the_browser(play, tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n', encoding="utf-8")
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    running = play(browser=True)
    eventually(
        lambda: opened.exists() and opened.read_text(encoding="utf-8") == running.page + "\n"
    )


def test_a_second_table_needs_its_own_folder_and_takes_free_ports(play, oracle, tmp_path):
    first = play()
    refused = oracle("play", "--no-browser")
    assert (refused.code, refused.out) == (1, "")
    assert "Another `oracle play`" in refused.err
    second = play("--state", tmp_path / "second")
    assert get(first) == get(second) == 200
    assert first.page != second.page
    assert ask(first, requests.status).table != ask(second, requests.status).table


def test_only_its_own_page_is_served(play):
    running = play()
    port = urlsplit(running.page).port
    assert urlsplit(running.page).hostname == urlsplit(running.port).hostname == "127.0.0.1"
    assert get(running, Host=f"localhost:{port}") == 200
    assert get(running, Host=f"museum.example:{port}") == 403
    assert get(running, Origin="http://museum.example") == 403
    assert get(running, "/../state.py") == 404
    for origin in ("http://museum.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"), wires(running, origin=origin):
            pass


def test_a_page_that_leaves_or_talks_nonsense_lets_go_of_its_button(play):
    running = play()
    for nonsense in ('["switch", "middle", true]', '["choose", "MACHINE", "hal"]', "", "7", "[]"):
        with wires(running) as page:
            page.send('["switch", "left", true]')
            page.send(nonsense)
            with pytest.raises(ConnectionClosed):
                list(page)
    with connection.connect(running.port) as link:
        eventually(lambda: sum(requests.status(link).in_play or ()) == 5)
        eventually(lambda: not any(requests.status(link).held))


def test_a_table_comes_back_where_its_page_is_waiting(play):
    with ExitStack() as busy:
        for port in PAGE_PORTS:
            busy.enter_context(listen(port))
        first = play()
    first.kill()
    assert play().page == first.page


def test_machine_and_layout_are_remembered_but_files_are_for_one_run(play, tmp_path):
    settings, crowd = tmp_path / "settings.toml", tmp_path / "crowd.json"
    settings.write_text('GAME_LENGTH = 30\nMACHINE = "seer"\nLAYOUT = "desk"\n', encoding="utf-8")
    refitted = pack([0 for _ in unpack(SHIPPED)])
    save_crowd(crowd, refitted, {})
    for arguments, length, table in (
        (("--settings", settings, "--crowd", crowd, "--machine", "Veteran"), "30", refitted),
        ((), "100", SHIPPED),
    ):
        running = play(*arguments)
        with connection.connect(running.port) as link:
            used = requests.settings(link)
            assert (used["MACHINE"], used["LAYOUT"], used["GAME_LENGTH"]) == (
                "veteran",
                "desk",
                length,
            )
            assert requests.crowd(link) == table
        running.kill()


def test_an_archived_table_is_played_without_taking_its_name(play, oracle, bench):
    words = words_file(read_languages(["fr"]))
    with bench(files={WORDS_FILE: words}, NAME="East hall", GAME_LENGTH=30).serving() as port:
        assert oracle("pull", "--port", port).code == 0
    running = play("--table", "East hall", "--machine", "seer")
    used = ask(running, requests.settings)
    assert (used["GAME_LENGTH"], used["MACHINE"], used["NAME"]) == ("30", "seer", default("NAME"))
    with wires(running) as page:
        assert "Appuyez sur G ou D" in page.recv()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("--machine", "hal"), "notebook/veteran/shannon/seer"),
        (("--layout", "wall"), "table/desk"),
        (("--words", "klingon"), "de, en, es, fr"),
        (("--theme", "missing.toml"), "missing.toml"),
        (("--crowd", "missing.json"), "oracle fit"),
        (("--settings", "missing.toml"), "missing.toml"),
        (("--state", __file__), "Give --state a folder"),
    ],
)
def test_a_bad_option_gets_one_line(oracle, arguments, advice):
    outcome = oracle("play", "--no-browser", *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert advice in outcome.err


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:5000], "damaged"),
        (lambda data: data[5000:], "damaged"),
        (lambda data: bytes(len(data)), "damaged"),
        (lambda data: b"[1, 2]", "not a virtual table"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "version 2"),
    ],
)
def test_a_spoilt_state_file_is_refused_and_left_alone(oracle, tmp_path, spoil, cause):
    with open_state(tmp_path):
        file = tmp_path / FLASH_FILE
    spoilt = spoil(file.read_bytes())
    file.write_bytes(spoilt)
    outcome = oracle("play", "--no-browser", "--state", tmp_path)
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err
    assert file.read_bytes() == spoilt
