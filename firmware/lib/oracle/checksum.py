"""The CRC-32 that follows every block in flash, in memory and on the link."""

from __future__ import annotations

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    Bytes = bytes | bytearray | memoryview

SIZE = 4


def of(data: Bytes) -> bytes:
    return struct.pack("<I", crc32(data))


def holds(block: Bytes) -> bool:
    """Whether a block ends with the checksum of the rest."""
    view = memoryview(block)
    return len(view) > SIZE and of(view[:-SIZE]) == bytes(view[-SIZE:])
