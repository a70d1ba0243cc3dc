"""The log's entries, games and notes, and how a slot packs them."""

from __future__ import annotations

import struct

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from oracle.checksum import Bytes

FINISHED = const(0)
ABANDONED = const(1)
INTERRUPTED = const(2)
ENDINGS = ("finished", "abandoned", "interrupted")

FAULT = const(0)
RESTORE = const(1)
RESTORE_DATA = "<IIII"  # the player's and the machine's points: before, then after
STUCK = const(2)
# The switch (left, right, service), its episodes, their seconds, the time, and whether it is dated.
STUCK_DATA = "<BHIIB"
# Begins the page that says from where the score has been counted. Its data is the table's id.
ORIGIN = const(3)

MOST_MOVES = const(200)
LEFT_HIT, LEFT_MISS, RIGHT_HIT = b"\0", b"\2", b"\3"  # as `move` makes them

_NOTE = const(3)  # in place of an ending
_DATED = const(4)
_NOTE_HEAD = "<BBI"  # flags, length, game number
_GAME_HEAD = _NOTE_HEAD + "HIH"  # then crowd table, start, duration
_NOTE_HEAD_SIZE = struct.calcsize(_NOTE_HEAD)
_GAME_HEAD_SIZE = struct.calcsize(_GAME_HEAD)


def move(press: int, guess: int) -> int:
    return guess << 1 | press


def hits(moves: bytes | bytearray) -> int:
    """The machine's points."""
    return moves.count(LEFT_HIT) + moves.count(RIGHT_HIT)


def game_size(moves: int) -> int:
    return _GAME_HEAD_SIZE + (moves + 3) // 4


class GameRecord:
    def __init__(self, number: int, machine: int, crowd: int, start: int, dated: bool) -> None:
        self.number = number
        self.machine = machine  # a position in machines.NAMES
        self.crowd = crowd  # the crowd table's id, or 0
        self.start = start  # seconds: Unix time if dated, else since power-on; 0 if unknown
        self.dated = dated
        self.ending = INTERRUPTED
        self.tenths = 0  # of a second, from the first press to the last; unknown if interrupted
        self.moves = bytearray()

    def pack(self) -> bytes:
        flags = self.machine << 3 | (_DATED if self.dated else 0) | self.ending
        count = len(self.moves)
        packed = bytearray((count + 3) // 4)
        for turn, a_move in enumerate(self.moves):
            packed[turn >> 2] |= a_move << ((turn & 3) << 1)
        fields = (flags, count, self.number, self.crowd, self.start, self.tenths)
        return struct.pack(_GAME_HEAD, *fields) + packed


class Note:
    """Something that happened to the table, just before the game that took `number`."""

    def __init__(self, number: int, kind: int, data: bytes) -> None:
        self.number = number
        self.kind = kind
        self.data = data

    def pack(self) -> bytes:
        flags = self.kind << 3 | _NOTE
        return struct.pack(_NOTE_HEAD, flags, len(self.data), self.number) + self.data


def unpack(data: Bytes) -> Iterator[GameRecord | Note]:
    """Raises ValueError if the last entry is cut short."""
    at = 0
    while at < len(data):
        if at + _NOTE_HEAD_SIZE > len(data):
            raise ValueError("record cut short")
        flags, count, number = struct.unpack_from(_NOTE_HEAD, data, at)
        is_note = flags & 3 == _NOTE
        end = at + (_NOTE_HEAD_SIZE + count if is_note else game_size(count))
        if end > len(data):
            raise ValueError("record cut short")
        if is_note:
            yield Note(number, flags >> 3, bytes(data[at + _NOTE_HEAD_SIZE : end]))
        else:
            crowd, start, tenths = struct.unpack_from(_GAME_HEAD, data, at)[3:]
            game = GameRecord(number, flags >> 3, crowd, start, bool(flags & _DATED))
            game.ending, game.tenths = flags & 3, tenths
            packed = data[at + _GAME_HEAD_SIZE : end]
            game.moves = bytearray(packed[n >> 2] >> ((n & 3) << 1) & 3 for n in range(count))
            yield game
        at = end
