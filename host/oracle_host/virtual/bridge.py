"""Offers a table's data port as a loopback socket, to one program at a time."""

import socket
from contextlib import suppress

HOST = "127.0.0.1"


def listen(*ports: int) -> socket.socket:
    """On loopback only: the first of these ports that is free, or else any."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server((HOST, port))
    return socket.create_server((HOST, 0))


class Bridge:
    def __init__(self, usual_port: int = 0) -> None:
        self._listener = listen(usual_port)
        self._listener.setblocking(False)
        self.url = f"socket://{HOST}:{self._listener.getsockname()[1]}"
        self._client: socket.socket | None = None
        self._unsent = b""

    @property
    def connected(self) -> bool:
        return self._client is not None

    def exchange(self, from_table: bytes) -> bytes:
        """Never waits. Returns what the program has sent to the table."""
        to_table = self._serve(self._client, from_table) if self._client else b""
        with suppress(BlockingIOError, ConnectionError):
            caller, _ = self._listener.accept()
            if self._client:
                caller.close()
            else:
                caller.setblocking(False)
                caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._client = caller
        return to_table

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _serve(self, client: socket.socket, from_table: bytes) -> bytes:
        self._unsent = (self._unsent + from_table)[-65536:]
        try:
            with suppress(BlockingIOError):
                if self._unsent:
                    self._unsent = self._unsent[client.send(self._unsent) :]
            data = client.recv(4096)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        # A web page can send HTTP to any local port, and must not reach the table that way.
        if not data or data.startswith((b"GET ", b"POST ", b"HEAD ", b"OPTIONS ")):
            self._hang_up()
            return b""
        return data

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client, self._unsent = None, b""
