"""Reads CircuitPython's UF2 file, checking that it is the right one, and writes ours."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from oracle_host.errors import BadInputError

FLASH_ADDRESS = 0x10000000
NVM_OFFSET = 0xFF000
DRIVE_OFFSET = 0x100000
SECTOR = 4096
BOARD = b"raspberry_pi_pico"
VERSIONS = (9, 10)
MOST_BYTES = 8 << 20

_BLOCK = struct.Struct("<8I476sI")
_PAYLOAD = 256
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_RP2040 = 0xE48BFF56
_RP2350_FAMILIES = range(0xE48BFF57, 0xE48BFF5C)
_BANNER = re.compile(rb"Adafruit CircuitPython ((\d+)\.[!-~]+) on [\d-]+; ([ -~]+?) with ")
_ADVICE = "Download version 9 or 10 from https://circuitpython.org/board/raspberry_pi_pico/"


@dataclass(frozen=True)
class CircuitPython:
    version: str
    image: bytes


def read_circuitpython(path: Path) -> CircuitPython:
    try:
        with path.open("rb") as file:
            return _identify(_blocks(file.read(MOST_BYTES + 1)))
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}. {_ADVICE}") from None
    except ValueError as cause:
        raise BadInputError(f"{path} {cause}. {_ADVICE}") from None


def encode(regions: dict[int, bytes]) -> bytes:
    """Regions are by flash offset. The boot ROM mishandles part of a sector, so each is padded."""
    pieces = []
    for offset, data in sorted(regions.items()):
        padded = data + b"\xff" * (-len(data) % SECTOR)
        pieces += [
            (offset + at, padded[at : at + _PAYLOAD]) for at in range(0, len(padded), _PAYLOAD)
        ]
    return b"".join(
        _BLOCK.pack(
            *(*_MAGIC[:2], _HAS_FAMILY, FLASH_ADDRESS + offset, _PAYLOAD),
            *(number, len(pieces), _RP2040, payload, _MAGIC[2]),
        )
        for number, (offset, payload) in enumerate(pieces)
    )


@dataclass(frozen=True)
class _Block:
    offset: int
    total: int
    family: int
    payload: bytes


def _blocks(data: bytes) -> list[_Block]:
    if len(data) > MOST_BYTES:
        raise ValueError(f"is over {MOST_BYTES >> 20} MiB, too large to be for a Pico")
    if not data.startswith(b"UF2\n"):
        raise ValueError("is not a UF2 file")
    if len(data) % _BLOCK.size:
        raise ValueError("is cut short")
    blocks = []
    for first, second, _, address, size, _, total, family, payload, end in _BLOCK.iter_unpack(data):
        if (first, second, end) != _MAGIC:
            raise ValueError("is damaged")
        blocks.append(_Block(address - FLASH_ADDRESS, total, family, payload[:size]))
    return blocks


def _identify(blocks: list[_Block]) -> CircuitPython:
    content = b"".join(block.payload for block in blocks)
    banner = _BANNER.search(content)
    board = re.search(rb"BOARD=(\w+)", content)
    families = {block.family for block in blocks}
    if families != {_RP2040} or (board and board[1] != BOARD):
        unnamed = "a Pico 2 (RP2350)" if families & set(_RP2350_FAMILIES) else "another board"
        name = banner[3].decode() if banner else unnamed
        raise ValueError(f"is for {name}, and only the original Raspberry Pi Pico will do")
    if len(blocks) != blocks[0].total:
        raise ValueError("is cut short")
    if not (banner and board):
        raise ValueError("is not CircuitPython")
    if int(banner[2]) not in VERSIONS:
        raise ValueError(f"is CircuitPython {banner[1].decode()}")
    if not all(0 <= block.offset <= NVM_OFFSET - len(block.payload) for block in blocks):
        raise ValueError("holds more than CircuitPython, so it may be one that this command built")
    image = bytearray(b"\xff" * max(block.offset + len(block.payload) for block in blocks))
    for block in blocks:
        image[block.offset : block.offset + len(block.payload)] = block.payload
    return CircuitPython(banner[1].decode(), bytes(image))
