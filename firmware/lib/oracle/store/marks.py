"""The journal's bytes.

Every byte after the header has exactly four ones. A torn write leaves extra ones, so a byte is
either what was meant or no symbol at all. There are 70 such bytes: 64 digits, the four moves,
and the brackets that enclose a mark's digits.
"""

from __future__ import annotations

import struct
from binascii import a2b_base64, b2a_base64

from micropython import const

from oracle.store import checkpoint
from oracle.store.records import ABANDONED, FAULT, FINISHED, MOST_MOVES, STUCK, GameRecord, Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from oracle.checksum import Bytes

HEADER_SIZE = 2 * checkpoint.SIZE  # two copies, so that one bad bit cannot cost the journal

_OPEN = const(0x28)
_CLOSE = const(0x29)
_NO_SYMBOL = const(0xFF)
_MEANINGS = b"\0\1\2\3()ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_SYMBOLS = bytes(byte for byte in range(256) if bin(byte).count("1") == 4)
_ENCODE = bytearray(128)
_DECODE = bytearray(b"\xff" * 256)
for _meaning, _symbol in zip(_MEANINGS, _SYMBOLS):
    _ENCODE[_meaning] = _symbol
    _DECODE[_symbol] = _meaning

MOVES = tuple(_SYMBOLS[move : move + 1] for move in range(4))

# A mark's first byte. The two endings stand for themselves.
_START = const(2)
_DATED_START = const(3)
_SETUP = const(4)
_FAULT = const(5)
_STUCK = const(6)


def setup(machine: int, crowd: int) -> bytes:
    """The machine and crowd table of the games that follow. Written only when they change."""
    return _mark(struct.pack("<BBH", _SETUP, machine, crowd))


def start(seconds: int, dated: bool) -> bytes:
    return _mark(struct.pack("<BI", _DATED_START if dated else _START, seconds))


def end(ending: int, tenths: int) -> bytes:
    return _mark(struct.pack("<BH", ending, tenths))


def fault(text: bytes) -> bytes:
    return _mark(bytes((_FAULT,)) + text)


def stuck(data: bytes) -> bytes:
    return _mark(bytes((_STUCK,)) + data)


def _mark(data: bytes) -> bytes:
    text = b"(" + b2a_base64(data).rstrip(b"=\n") + b")"
    return bytes([_ENCODE[meaning] for meaning in text])


def header(journal: Bytes) -> checkpoint.Checkpoint | None:
    first, second = journal[: checkpoint.SIZE], journal[checkpoint.SIZE : HEADER_SIZE]
    return checkpoint.unpack(first) or checkpoint.unpack(second)


def read(journal: Bytes, number: int) -> Iterator[GameRecord | Note]:
    """The journal's entries, numbered from `number`. A game with no presses takes no number."""
    machine = crowd = 0
    game = GameRecord(number, machine, crowd, 0, False)
    for moves, mark in _stretches(journal):
        game.moves.extend(moves[: MOST_MOVES - len(game.moves)])
        kind, size = (mark[0], len(mark)) if mark else (None, 0)
        if kind in (FINISHED, ABANDONED) and size == 3:
            game.ending, game.tenths = struct.unpack("<BH", mark)
        elif kind == _SETUP and size == 4:
            machine, crowd = mark[1] & 31, mark[2] | mark[3] << 8
        if game.moves:
            yield game
            number += 1
        game = GameRecord(number, machine, crowd, 0, False)
        if kind in (_START, _DATED_START) and size == 5:
            game.start, game.dated = struct.unpack("<BI", mark)[1], kind == _DATED_START
        elif kind in (_FAULT, _STUCK):
            yield Note(number, FAULT if kind == _FAULT else STUCK, mark[1:])


def _stretches(journal: Bytes) -> Iterator[tuple[bytearray, bytes]]:
    """Each run of moves with the whole mark that follows it. The last has an empty mark."""
    decode = _DECODE
    moves = bytearray()
    digits = None
    for symbol in memoryview(journal)[HEADER_SIZE:]:
        meaning = decode[symbol]
        if meaning < 4:
            moves.append(meaning)
            digits = None
        elif meaning == _OPEN:
            digits = bytearray()
        elif meaning == _NO_SYMBOL or digits is None:
            digits = None
        elif meaning != _CLOSE:
            digits.append(meaning)
        else:
            if 1 < len(digits) < 100 and len(digits) % 4 != 1:
                yield moves, a2b_base64(bytes(digits) + b"=" * (-len(digits) % 4))
                moves = bytearray()
            digits = None
    yield moves, b""
