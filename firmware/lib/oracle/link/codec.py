"""Frames and requests, for both ends. A frame is one line of base64, so noise costs one line."""

from __future__ import annotations

import struct
from binascii import a2b_base64, b2a_base64

from micropython import const

from oracle import checksum

PROTOCOL = const(1)

STATUS = const(1)
SETTINGS = const(2)
READ = const(3)
SET_CLOCK = const(4)
RESTORE = const(5)
PREDICT = const(6)
SELF_TEST = const(7)
BOOTLOADER = const(8)
SET = const(9)

ANSWER = const(0x80)
REFUSAL = const(0x81)
BUSY = const(0x82)  # ask again when the game is over

READ_REQUEST = "<BIH"  # area, offset, size
CLOCK_REQUEST = "<HBBBBBB"  # UTC year, month, day, hour, minute, second, weekday
SLOTS = const(0)
JOURNAL = const(1)
CROWD = const(2)
WORDS = const(3)
MOST_READ = const(1024)

TAG_SIZE = const(4)
_HEAD_SIZE = 2 + TAG_SIZE
LONGEST_REQUEST = const(320)
LONGEST_ANSWER = const(2048)


class Frame:
    def __init__(self, kind: int, tag: bytes, payload: bytes, protocol: int = PROTOCOL) -> None:
        self.protocol = protocol
        self.kind = kind
        self.tag = tag  # an answer repeats its request's
        self.payload = payload

    def encode(self) -> bytes:
        data = bytes((self.protocol, self.kind)) + self.tag + self.payload
        # The newline in front ends whatever half of a line came before.
        return b"\n" + b2a_base64(data + checksum.of(data))


class Decoder:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._partial = b""

    def feed(self, data: bytes) -> Frame | None:
        """The last whole frame that these bytes complete. Only the latest is ever wanted."""
        lines = (self._partial + data).split(b"\n")
        self._partial = lines.pop()
        if len(self._partial) > self._longest:
            self._partial = b""
        while lines:
            frame = _decode(lines.pop())
            if frame:
                return frame
        return None


def fields(layout: str, request: bytes) -> tuple[int, ...]:
    if len(request) != struct.calcsize(layout):
        raise ValueError("wrong length")
    return struct.unpack(layout, request)


def _decode(line: bytes) -> Frame | None:
    if not line:
        return None
    try:
        data = a2b_base64(line)
    except ValueError:
        return None
    if len(data) < _HEAD_SIZE + checksum.SIZE or not checksum.holds(data):
        return None
    return Frame(data[1], data[2:_HEAD_SIZE], data[_HEAD_SIZE : -checksum.SIZE], data[0])
