"""The Pico's id and the table's totals at one moment. It heads the journal and every slot."""

from __future__ import annotations

import struct

from micropython import const

from oracle import checksum
from oracle.store.records import LEFT_HIT, LEFT_MISS, hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.checksum import Bytes

MAGIC = b"ORC\x01"  # the last byte is the flash format's version
ID_SIZE = const(8)
_FORMAT = "<4sI8sIIIIIhB"
SIZE = struct.calcsize(_FORMAT) + checksum.SIZE
_LONGEST_STREAK = const(30_000)


class Checkpoint:
    def __init__(self, table: bytes) -> None:
        self.sequence = 0  # rises with every rollover
        self.table = table
        self.player_points = self.machine_points = 0
        self.next_game = 1
        self.left_presses = self.right_presses = 0
        self.streak = 0  # presses in a row in games on one button only; negative for Left
        self.score_lost = False

    def count(self, moves: bytes | bytearray) -> None:
        """Adds one game's moves."""
        left = moves.count(LEFT_HIT) + moves.count(LEFT_MISS)
        right = len(moves) - left
        guessed = hits(moves)
        self.machine_points += guessed
        self.player_points += len(moves) - guessed
        self.left_presses += left
        self.right_presses += right
        run = 0 if left and right else right - left
        streak = self.streak + run if self.streak * run > 0 else run
        self.streak = max(-_LONGEST_STREAK, min(_LONGEST_STREAK, streak))

    def copy(self) -> Checkpoint:
        twin = unpack(self.pack())
        assert twin
        return twin

    def pack(self) -> bytes:
        data = struct.pack(
            _FORMAT,
            MAGIC,
            self.sequence,
            self.table,
            self.player_points,
            self.machine_points,
            self.next_game,
            self.left_presses,
            self.right_presses,
            self.streak,
            int(self.score_lost),
        )
        return data + checksum.of(data)


def is_marked(data: Bytes) -> bool:
    """Whether this firmware, in any version, seems to have written here."""
    return bytes(data[:3]) == MAGIC[:3]


def unpack(data: Bytes) -> Checkpoint | None:
    if len(data) < SIZE or bytes(data[:4]) != MAGIC or not checksum.holds(data[:SIZE]):
        return None
    fields = struct.unpack_from(_FORMAT, data)
    point = Checkpoint(fields[2])
    point.sequence = fields[1]
    point.player_points, point.machine_points, point.next_game = fields[3:6]
    point.left_presses, point.right_presses, point.streak = fields[6:9]
    point.score_lost = bool(fields[9])
    return point
