"""The table's end of the link. It does a little on each call, and never waits for the host."""

from __future__ import annotations

from micropython import const

from oracle.link import codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Protocol

    from oracle.board import Board
    from oracle.buttons import Buttons
    from oracle.clock import Clock
    from oracle.parts import Port
    from oracle.play import Play
    from oracle.settings import Settings
    from oracle.store.store import Store

    # A job yields None while it works, then its answer once.
    Job = Generator[bytes | None, None, None]

    class Served(Protocol):
        """What the requests need of the table."""

        board: Board
        buttons: Buttons
        clock: Clock
        play: Play
        settings: Settings
        store: Store
        crowd: bytes
        fitted_crowd: bytes
        boot_id: int
        first_game_of_boot: int

        @property
        def free_heap(self) -> int: ...
        def follow_settings(self) -> None: ...
        def show_lifetime_score(self) -> None: ...
        def start_self_test(self) -> None: ...


_BITE = const(64)  # bytes taken in at a time


class BusyError(Exception):
    pass


class Link:
    def __init__(self, port: Port, begin: Callable[[int, bytes], Job]) -> None:
        self._port = port
        self._begin = begin
        self._decoder = codec.Decoder(codec.LONGEST_REQUEST)
        self._job: Job | None = None
        self._tag = b""
        self._reply: codec.Frame | None = None
        self._unsent: memoryview | None = None

    def step(self) -> bool:
        """True if there was something to do."""
        port = self._port
        if self._unsent is not None and self._send(self._unsent):
            return True
        if self._reply is not None:
            self._unsent = memoryview(self._reply.encode())
            self._reply = None
        elif self._job is not None:
            self._work(self._job)
        elif port.in_waiting:
            request = self._decoder.feed(port.read(min(port.in_waiting, _BITE)))
            if request and request.kind < codec.ANSWER:
                self._accept(request)
        else:
            return False
        return True

    def _accept(self, request: codec.Frame) -> None:
        self._tag = request.tag
        self._unsent = None
        if request.protocol == codec.PROTOCOL:
            self._job = self._begin(request.kind, request.payload)
        else:
            self._reply = codec.Frame(codec.REFUSAL, self._tag, b"unknown protocol")

    def _work(self, job: Job) -> None:
        try:
            kind, payload = codec.ANSWER, next(job)
        except StopIteration:
            self._job = None
            return
        except BusyError:
            kind, payload = codec.BUSY, b""
        except ValueError as refusal:
            kind, payload = codec.REFUSAL, str(refusal).encode()
        if payload is not None:
            self._reply = codec.Frame(kind, self._tag, payload)

    def _send(self, unsent: memoryview) -> bool:
        sent = (self._port.write(unsent) or 0) if self._port.connected else len(unsent)
        self._unsent = unsent[sent:] if sent < len(unsent) else None
        return sent > 0
