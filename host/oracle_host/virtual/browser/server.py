"""Serves the page, and talks to it over a WebSocket. Loopback only, and only to its own page."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from oracle_host.virtual.bridge import HOST, listen
from oracle_host.virtual.browser import page as pages
from oracle_host.virtual.browser.table import VirtualTable

_HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-store",
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "frame-ancestors 'none'",
}
_LONGEST_MESSAGE = 12 * pages.LONGEST_LIST + 100  # two lists, with every letter escaped
_PATIENCE_SECONDS = 1  # with a silent connection, which would otherwise hold up Ctrl-C


class PageServer:
    def __init__(self, table: VirtualTable, port: int) -> None:
        self.url = f"http://{HOST}:{port}/"
        self.port = port
        self._table = table
        self._hosts = (f"{HOST}:{port}", f"localhost:{port}")
        self._html = pages.html(table.exhibit).encode()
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
        if path != "/":
            return connection.respond(HTTPStatus.NOT_FOUND, f"The table is at {self.url}\n")
        headers = Headers(_HEADERS | {"Content-Length": str(len(self._html))})
        return Response(HTTPStatus.OK, "OK", headers, self._html)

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
                self._table.console.set_switch(switch, False)

    async def _listen(self, page: ServerConnection, held: set[str]) -> None:
        with suppress(ConnectionClosed):
            async for text in page:
                try:
                    message = json.loads(text)
                    reply = self._table.obey(message)
                except (ValueError, TypeError):
                    await page.close(CloseCode.UNSUPPORTED_DATA, "not a control of the table")
                    break
                if message[0] == "switch":
                    (held.add if message[2] else held.discard)(message[1])
                if reply:
                    await page.send(json.dumps(reply))

    async def _keep_painted(self, page: ServerConnection, stale: asyncio.Event) -> None:
        shown: dict[str, object] = {}
        with suppress(ConnectionClosed):
            while True:
                stale.clear()
                if changes := self._table.changes(shown):
                    await page.send(json.dumps(changes))
                await stale.wait()


@asynccontextmanager
async def serve_page(table: VirtualTable, *ports: int) -> AsyncIterator[PageServer]:
    listener = listen(*ports)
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
