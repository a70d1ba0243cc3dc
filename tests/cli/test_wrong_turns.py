"""No table, a busy port, a wrong device, a damaged archive: one line each, and nothing lost."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial
from typer.main import get_command

from oracle_host.cli.main import app
from oracle_host.files.places import virtual_port_file
from oracle_host.link import connection
from tests.support import stores


def is_one_line(outcome, code, words):
    return (outcome.code, outcome.out, outcome.err.count("\n")) == (
        code,
        "",
        1,
    ) and words in outcome.err


@pytest.fixture
def usb(monkeypatch):
    ports = []
    monkeypatch.setattr("adafruit_board_toolkit.circuitpython_serial.comports", lambda: ports)

    def plug(device, product="Aaronson Oracle", interface="CircuitPython CDC2 control", pid=0x80F4):
        ports.append(
            SimpleNamespace(
                device=device, product=product, interface=interface, vid=0x239A, pid=pid
            )
        )

    return plug


@pytest.mark.parametrize("command", ["status", "pull", "selftest"])
def test_no_table(oracle, usb, command, data_folder):
    usb("console", interface="CircuitPython CDC control")
    usb("someone's own Pico", product="Pico")
    usb("another board", pid=0x8022)
    assert is_one_line(oracle(command), 3, "No table on USB") and not data_folder.exists()


@pytest.mark.parametrize("product", ["Aaronson Oracle", None])
def test_one_table_is_found_by_itself(oracle, usb, bench, product):
    with bench().serving() as url:
        usb(url, product)
        assert oracle("status").code == 0


def test_several_tables_are_listed_and_none_is_chosen(oracle, usb):
    usb("COM4")
    usb("COM6")
    assert is_one_line(oracle("pull"), 1, "COM4, COM6")


def test_a_running_virtual_table_is_mentioned(oracle, usb, bench, data_folder):
    data_folder.mkdir()
    with bench().serving() as url:
        virtual_port_file().write_text(url, encoding="utf-8")
        assert is_one_line(oracle("status"), 3, f"--port {url}")
        for slip in (url.replace("socket", "http"), url.removeprefix("socket://")):
            assert is_one_line(oracle("pull", "--port", slip), 3, f"--port {url}")
    assert url not in oracle("status").err


def test_help_cuts_no_summary_short(oracle, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "...\n" not in oracle("--help").out.partition("Commands:")[2]


@pytest.mark.parametrize("port", ["no-such-port", "socket://127.0.0.1", "nonsense://x"])
def test_a_port_that_does_not_exist(oracle, port):
    assert is_one_line(oracle("status", "--port", port), 3, f"No table at {port}")


def test_a_device_that_echoes_or_says_nothing(oracle, monkeypatch):
    monkeypatch.setattr(connection, "FIRST_ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in ("loop://", f"socket://127.0.0.1:{silent.getsockname()[1]}"):
            assert is_one_line(oracle("pull", "--port", port), 3, "not a table")


def test_a_virtual_port_that_is_in_use(oracle, bench):
    with bench().serving() as url, serial.serial_for_url(url):
        assert "busy" in oracle("status", "--port", url).err


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_serial_port_that_is_in_use(oracle):
    ours, theirs = os.openpty()
    with serial.Serial(os.ttyname(theirs), exclusive=True):
        assert is_one_line(oracle("status", "--port", os.ttyname(theirs)), 1, "is busy")
    os.close(ours)
    os.close(theirs)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def scribbled(path):
    data = bytearray(path.read_bytes())
    data[-8192:-4096] = b"\xa5" * 4096
    path.write_bytes(data)


def with_sql(sql):
    def change(path):
        with closing(sqlite3.connect(path)) as archive:
            archive.execute(sql)

    return change


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (cut_short, "damaged"),
        (scribbled, "damaged"),
        (lambda path: path.write_bytes(b"table,game\n" * 99), "not an archive"),
        (with_sql("PRAGMA user_version = 99"), "later release"),
        (with_sql("PRAGMA application_id = 7"), "another program"),
    ],
)
def test_a_damaged_archive_is_refused_and_left_alone(bench, ask, oracle, data_folder, harm, words):
    table, path = bench(stores.flash_with(100)), data_folder / "archive.sqlite"
    ask(table, "pull")
    harm(path)
    before = path.read_bytes()
    assert is_one_line(ask(table, "pull"), 2, words) and is_one_line(oracle("verify"), 2, words)
    assert path.read_bytes() == before


def test_no_archive_yet(oracle):
    assert is_one_line(oracle("verify"), 2, "oracle pull")


def commands(group, path=()):
    for name, command in group.commands.items():
        yield from (
            commands(command, (*path, name)) if hasattr(command, "commands") else [(*path, name)]
        )


@pytest.mark.parametrize("command", list(commands(get_command(app))), ids=" ".join)
def test_every_commands_help_has_an_example(oracle, command):
    assert f"oracle {' '.join(command)}" in oracle(*command, "--help").out.partition("Example")[2]


def test_starting_the_command_loads_nothing_heavy():
    code = "import sys, oracle_host.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "matplotlib", "rich", "jinja2", "serial"} & set(loaded.stdout.split())
