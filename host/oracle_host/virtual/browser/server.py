"""Serves the page, and talks to it over a WebSocket. Loopback only, and only to its own page."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from jinja2 import Template
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from oracle import machines, settings
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.theme import FONT_FOLDER
from oracle_host.virtual.bridge import HOST, listen
from oracle_host.virtual.browser.state import CHOICES
from oracle_host.virtual.browser.table import SWITCHES, VirtualTable
from oracle_host.virtual.browser.view import lights, top, top_as_svg

_PAGE = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".otf": "font/otf",
}
_HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_LONGEST_MESSAGE = 256
_PATIENCE_SECONDS = 1  # with a silent connection, which would otherwise hold up Ctrl-C


class PageServer:
    def __init__(self, table: VirtualTable, port: int) -> None:
        self.url = f"http://{HOST}:{port}/"
        self._table = table
        self._hosts = (f"{HOST}:{port}", f"localhost:{port}")
        files = [*_PAGE.iterdir(), *FONT_FOLDER.iterdir()]
        self._files = {f"/{path.name}": path for path in files if path.suffix in _TYPES}
        self._files["/"] = self._files["/index.html"]
        self._pages: set[asyncio.Event] = set()

    def refresh(self) -> None:
        """A page that is slow to listen skips to the latest picture."""
        for stale in self._pages:
            stale.set()

    def answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket open."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or hosts[0] not in self._hosts or {*origins} - {f"http://{hosts[0]}"}:
            return connection.respond(HTTPStatus.FORBIDDEN, f"Open {self.url} instead.\n")
        path = request.path.partition("?")[0]
        if path == "/wires":
            return None
        if path not in self._files:
            return connection.respond(HTTPStatus.NOT_FOUND, f"The table is at {self.url}\n")
        file = self._files[path]
        body = _worded(file, self._table.exhibit) if file.suffix == ".html" else file.read_bytes()
        about = {"Content-Type": _TYPES[file.suffix], "Content-Length": str(len(body))}
        return Response(HTTPStatus.OK, "OK", Headers(about | _HEADERS), body)

    async def attend(self, page: ServerConnection) -> None:
        stale, held = asyncio.Event(), set[str]()
        self._pages.add(stale)
        try:
            async with asyncio.TaskGroup() as tasks:  # a failure in either ends the connection
                painter = tasks.create_task(self._keep_painted(page, stale))
                await self._listen(page, held)
                painter.cancel()
        finally:
            self._pages.remove(stale)
            for switch in held:
                self._table.set_switch(switch, False)

    async def _listen(self, page: ServerConnection, held: set[str]) -> None:
        with suppress(ConnectionClosed):
            async for message in page:
                if not self._obey(message, held):
                    await page.close(CloseCode.UNSUPPORTED_DATA, "not a control of the table")
                    break

    async def _keep_painted(self, page: ServerConnection, stale: asyncio.Event) -> None:
        wants_sheets = page.request is not None and page.request.path.endswith("?sheets")
        shown: dict[str, object] = {}
        laid_out = None
        with suppress(ConnectionClosed):
            while True:
                stale.clear()
                now = lights(self._table)
                changes = {key: now[key] for key in now if now[key] != shown.get(key)}
                if laid_out is not self._table.exhibit:
                    laid_out = self._table.exhibit
                    changes["top"] = (top if wants_sheets else top_as_svg)(laid_out)
                if changes:
                    await page.send(json.dumps(changes))
                shown = now
                await stale.wait()

    def _obey(self, message: str | bytes, held: set[str]) -> bool:
        match message.split():
            case [("close" | "open") as move, str(switch)] if switch in SWITCHES:
                (held.add if move == "close" else held.discard)(switch)
                self._table.set_switch(switch, move == "close")
            case ["close", "both"]:
                held.update(("left", "right"))
                self._table.close_both()
            case ["mains", ("on" | "off") as position]:
                self._table.set_mains(position == "on")
            case [str(key), str(value)] if key in CHOICES and value in settings.WORDS[key][0]:
                self._table.choose(key, value)
            case _:
                return False
        return True


def _worded(template: Path, exhibit: Exhibit) -> bytes:
    def say(entry: str, **blanks: str) -> str:
        return exhibit.words(exhibit.languages[0], entry, **blanks).text

    page: Template = Template(template.read_text(encoding="utf-8"), autoescape=True)
    return page.render(
        say=say, languages=exhibit.languages, letters=exhibit.letters, machines=machines.NAMES
    ).encode()


@asynccontextmanager
async def serve_page(table: VirtualTable, usual_port: int = 0) -> AsyncIterator[PageServer]:
    listener = listen(usual_port)
    server = PageServer(table, listener.getsockname()[1])
    # Browsers open spare connections and drop them, which the library would report as failures.
    log = logging.getLogger(__name__)
    log.addFilter(lambda record: record.msg != "opening handshake failed")
    async with serve(
        server.attend,
        sock=listener,
        process_request=server.answer,
        compression=None,
        max_size=_LONGEST_MESSAGE,
        open_timeout=_PATIENCE_SECONDS,
        close_timeout=_PATIENCE_SECONDS,
        logger=log,
    ):
        yield server
