"""A slot's bytes: a checkpoint, the last fault, and one page of the log."""

from __future__ import annotations

import struct

from oracle import checksum
from oracle.drive import SLOT_SIZE
from oracle.store import checkpoint
from oracle.store.records import FAULT, ORIGIN, Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.checksum import Bytes

_FORMAT = "<IIHI56s"  # page number, first game, bytes of records, the fault's game and text
HEAD_SIZE = checkpoint.SIZE + struct.calcsize(_FORMAT)
_BODY_END = SLOT_SIZE - checksum.SIZE
CAPACITY = _BODY_END - HEAD_SIZE
_ORIGIN_START = Note(0, ORIGIN, bytes(checkpoint.ID_SIZE)).pack()[:2]
_ORIGIN_ID_AT = HEAD_SIZE + 6


class Page:
    """A page is written again, into another slot, each time it grows."""

    def __init__(self, totals: checkpoint.Checkpoint, number: int, first_game: int) -> None:
        self.totals = totals
        self.number = number
        self.first_game = first_game
        self.used = 0
        self.fault: Note | None = None

    def records(self, slot: Bytes) -> memoryview:
        return memoryview(slot)[HEAD_SIZE : HEAD_SIZE + self.used]

    def add(self, slot: bytearray, record: bytes) -> None:
        """A record that does not fit is left out. Only a damaged journal can hold so many."""
        if self.used + len(record) <= CAPACITY:
            at = HEAD_SIZE + self.used
            slot[at : at + len(record)] = record
            self.used += len(record)

    def seal(self, slot: bytearray) -> None:
        fault = self.fault or Note(0, FAULT, b"")
        fields = (self.number, self.first_game, self.used, fault.number, fault.data)
        slot[0:HEAD_SIZE] = self.totals.pack() + struct.pack(_FORMAT, *fields)
        slot[_BODY_END:] = checksum.of(memoryview(slot)[:_BODY_END])


def place(slot: Bytes) -> tuple[int, int, int]:
    """A whole slot's sequence, page number and first game: all that start-up needs of most."""
    number, first_game = struct.unpack_from("<II", slot, checkpoint.SIZE)
    return struct.unpack_from("<I", slot, len(checkpoint.MAGIC))[0], number, first_game


def origin(slot: bytearray) -> bytes | None:
    """The table that a whole slot names, if its page is an origin."""
    if slot[HEAD_SIZE : HEAD_SIZE + 2] == _ORIGIN_START:
        return bytes(slot[_ORIGIN_ID_AT : _ORIGIN_ID_AT + checkpoint.ID_SIZE])
    return None


def head(slot: Bytes) -> Page | None:
    """Only the totals are checked here. The rest needs the whole slot's checksum."""
    view = memoryview(slot)
    totals = checkpoint.unpack(view)
    if totals is None or len(view) < HEAD_SIZE:
        return None
    number, first, used, fault_game, fault = struct.unpack_from(_FORMAT, view, checkpoint.SIZE)
    page = Page(totals, number, first)
    page.used = min(used, CAPACITY)
    if fault[0]:
        page.fault = Note(fault_game, FAULT, fault.rstrip(b"\0"))
    return page
