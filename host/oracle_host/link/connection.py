"""One open port: a request, its answer, and asking again when the line drops one."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Protocol

import serial

from oracle.link import codec
from oracle_host.errors import NoTableError, OracleError
from oracle_host.link.discovery import find_table, running_virtual_table

BAUD_RATE = 115_200  # any will do but 1200, which sends a Pico to its bootloader
FIRST_ANSWER_SECONDS = 8.0
ANSWER_SECONDS = 30.0
ASK_AGAIN_SECONDS = 2.0


class BusyError(OracleError):
    def __init__(self) -> None:
        super().__init__("Someone is playing, so nothing was changed. Try again after the game.")


class RefusedError(OracleError):
    pass


class NoPermissionError(OracleError):
    pass


class Port(Protocol):
    """Reading returns whatever has arrived, without waiting."""

    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> object: ...


class Connection:
    def __init__(self, port: Port, name: str) -> None:
        self.name = name
        self._port = port
        self._decoder = codec.Decoder(codec.LONGEST_ANSWER)
        self._answered = False

    def ask(self, kind: int, payload: bytes = b"", repeatable: bool = True) -> bytes:
        request = codec.Frame(kind, os.urandom(codec.TAG_SIZE), payload)
        try:
            answer = self._exchange(request, repeatable)
        except OSError:
            raise self._silence("closed the connection") from None
        if answer is None:
            raise self._silence("does not answer")
        self._answered = True
        if answer.protocol != codec.PROTOCOL:
            raise OracleError(f"The table speaks protocol {answer.protocol}. Update this tool.")
        if answer.kind == codec.BUSY:
            raise BusyError
        if answer.kind != codec.ANSWER:
            raise RefusedError(f"The table refused: {answer.payload.decode(errors='replace')}.")
        return answer.payload

    def _exchange(self, request: codec.Frame, repeatable: bool) -> codec.Frame | None:
        ask_at = time.monotonic()
        give_up_at = ask_at + (ANSWER_SECONDS if self._answered else FIRST_ANSWER_SECONDS)
        patience = ASK_AGAIN_SECONDS
        while (now := time.monotonic()) < give_up_at:
            if now >= ask_at:
                self._port.write(request.encode())
                ask_at = now + patience if repeatable else give_up_at
                patience *= 2
            data = self._port.read(4096)
            frame = self._decoder.feed(data)
            if frame and frame.tag == request.tag and frame.kind >= codec.ANSWER:
                return frame
            if not data:
                time.sleep(0.001)
        return None

    def _silence(self, what: str) -> OracleError:
        if self._answered:
            return OracleError(f"The table on {self.name} {what}. Check the cable and try again.")
        return NoTableError(
            f"{self.name} {what}, so it is busy or is not a table's data port. "
            "Close other programs that use it, check the port's name, and try again."
        )


@contextmanager
def connect(port_name: str | None) -> Iterator[Connection]:
    name = port_name or find_table()
    port = _open(name)
    try:
        yield Connection(port, name)
    finally:
        # pyserial sleeps for 0.3 s after it has closed a socket, which nobody need wait for.
        closer = Thread(target=port.close, daemon=True)
        closer.start()
        closer.join(0.02 if "://" in name else None)


def _open(name: str) -> serial.SerialBase:
    try:
        return serial.serial_for_url(name, BAUD_RATE, timeout=0, write_timeout=5, exclusive=True)
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None)
        # Windows reports a port that is in use as access denied, and only in the message.
        if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            raise OracleError(f"{name} is busy. Close the program that has it open.") from None
        if number == errno.EACCES:
            raise NoPermissionError(
                f"No permission to open {name}. Join the dialout group "
                "(sudo usermod -aG dialout $USER), then log in again."
            ) from None
        raise NoTableError(f"No table at {name}. {_where_else(name)}") from None


def _where_else(name: str) -> str:
    if ":" not in name:
        return "Leave out --port to search USB."
    if virtual := running_virtual_table():
        return f"For the virtual one, use --port {virtual}"
    return "Is `oracle play` running?"
