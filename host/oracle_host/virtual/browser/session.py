"""Runs a virtual table in real time until it is told to stop."""

import asyncio
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.files import places
from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.browser.server import serve_page
from oracle_host.virtual.browser.state import open_state
from oracle_host.virtual.browser.table import VirtualTable

PAGE_PORTS = range(8777, 8797)
PAGE_PORT_FILE = "page-port.txt"
SOCKET_PORT = 7777
FRAME_SECONDS = 1 / 60
TALKING_SECONDS = 0.001  # a pull is some 800 questions, each of which waits for a turn

# Given the page's URL and the socket's, once both answer.
Announce = Callable[[str, str], None]


def run(folder: Path, exhibit: Exhibit, announce: Announce) -> None:
    with open_state(folder) as state, closing(Bridge(SOCKET_PORT)) as bridge:
        table = VirtualTable(state, bridge, exhibit)
        asyncio.run(_live(table, folder / PAGE_PORT_FILE, bridge.url, announce))


async def _live(table: VirtualTable, port_file: Path, socket_url: str, announce: Announce) -> None:
    stopping = asyncio.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    table.set_mains(True)
    async with serve_page(table, *_last_port(port_file), *PAGE_PORTS) as server:
        port_file.write_text(f"{server.port}\n", encoding="ascii")
        with _advertised(socket_url):
            announce(server.url, socket_url)
            painted_at = 0.0
            while not stopping.is_set():
                table.catch_up(time.time())
                if not table.talking or time.monotonic() - painted_at >= FRAME_SECONDS:
                    painted_at = time.monotonic()
                    server.refresh()
                await asyncio.sleep(TALKING_SECONDS if table.talking else FRAME_SECONDS)


def _last_port(file: Path) -> list[int]:
    """A page that was left open is waiting there."""
    try:
        return [int(file.read_bytes()) % 65536]
    except (OSError, ValueError):
        return []


@contextmanager
def _advertised(socket_url: str) -> Iterator[None]:
    """The note only improves other commands' hints, so the table can do without it."""
    note = places.virtual_port_file()
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(socket_url + "\n", encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            if note.read_text(encoding="utf-8").strip() == socket_url:  # else a later table's
                note.unlink()
