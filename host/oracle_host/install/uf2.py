"""Reads CircuitPython's UF2 file, checking that it is the right one, and writes ours."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.install.compiler import CIRCUITPYTHON_VERSIONS

FLASH_ADDRESS = 0x10000000
NVM_OFFSET = 0xFF000
DRIVE_OFFSET = 0x100000
SECTOR = 4096
BOARD = b"raspberry_pi_pico"
TESTED_VERSIONS = ("9.2.2", "10.0.3")  # those that tests/rig has run
MOST_BYTES = 8 << 20
SAFE_MODE_DELAY = b"CIRCUITPY_SAFE_MODE_DELAY"
PICO_2_REASON = (
    "Its chip is an RP2350, on which the table's firmware has never been run, "
    "even in an emulator. Use an original Pico"
)

_BLOCK = struct.Struct("<8I476sI")
_PAYLOAD = 256
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_RP2040 = 0xE48BFF56
_RP2350_FAMILIES = range(0xE48BFF57, 0xE48BFF5C)
_BANNER = re.compile(rb"Adafruit CircuitPython ((\d+)\.[!-~]+) on [\d-]+; ([ -~]+?) with ")
# The Pico SDK's "binary info": a header near the start, which points to a list of entries.
_INFO_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{8}).{4}\x90\xa3\x1a\xe7", re.DOTALL)
_DRIVE_ENTRY = b"\x07\x00CP"  # a block device of CircuitPython's: then its name and its offset
_PICO_W = b"raspberry_pi_pico_w"
_ADVICE = (
    f"Download version {TESTED_VERSIONS[-1]} from the previous versions at "
    "https://circuitpython.org/board/raspberry_pi_pico/"
)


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


def cautions(circuitpython: CircuitPython) -> list[str]:
    """What is worth knowing about a file that is accepted."""
    version, notes = circuitpython.version, []
    if version not in TESTED_VERSIONS:
        notes.append(
            f"The table has not been tested on CircuitPython {version}, only on "
            f"{' and '.join(TESTED_VERSIONS)}. Afterwards, run `oracle selftest` and play a game."
        )
    if SAFE_MODE_DELAY not in circuitpython.image:
        notes.append(
            f"With CircuitPython {version}, a power flicker just after switch-on can leave the "
            "table dark until it is switched off and on. Nothing is lost."
        )
    if _drive_offset(circuitpython.image) is None:
        notes.append("This file does not say where its drive is, so the usual place is assumed.")
    return notes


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
    name = banner[3].decode() if banner else "another board"
    if families & set(_RP2350_FAMILIES):
        raise ValueError(f"is for {name if banner else 'a Pico 2'}. {PICO_2_REASON}")
    if board and board[1] == _PICO_W:
        raise ValueError(
            f"is for {name}, and leaves too small a drive for the table's log. A Pico W is "
            "reported to run the plain Pico's file, though the table has not been tested on one"
        )
    if families != {_RP2040} or (board and board[1] != BOARD):
        raise ValueError(f"is for {name}, and only the original Raspberry Pi Pico will do")
    if len(blocks) != blocks[0].total:
        raise ValueError("is cut short")
    if not (banner and board):
        raise ValueError("is not CircuitPython")
    # A major version's .mpy format is settled only when it is released.
    if int(banner[2]) not in CIRCUITPYTHON_VERSIONS or b".0.0-" in banner[1]:
        raise ValueError(
            f"is CircuitPython {banner[1].decode()}, which is not known to load the table's "
            "compiled files (.mpy version 6)"
        )
    if not all(0 <= block.offset <= NVM_OFFSET - len(block.payload) for block in blocks):
        raise ValueError("holds more than CircuitPython, so it may be one that this command built")
    image = bytearray(b"\xff" * max(block.offset + len(block.payload) for block in blocks))
    for block in blocks:
        image[block.offset : block.offset + len(block.payload)] = block.payload
    if (offset := _drive_offset(bytes(image))) not in (DRIVE_OFFSET, None):
        raise ValueError(
            f"keeps its drive at {offset:#x}, and the table's score and log need it at "
            f"{DRIVE_OFFSET:#x}"
        )
    return CircuitPython(banner[1].decode(), bytes(image))


def _drive_offset(image: bytes) -> int | None:
    """Where in flash CircuitPython says its drive starts, as `picotool info` would read it."""
    if header := _INFO_HEADER.search(image, 0, SECTOR):
        start, end = (address - FLASH_ADDRESS for address in struct.unpack("<II", header[1]))
        for at in range(max(start, 0), min(end, len(image)), 4):
            entry = image[_word(image, at) - FLASH_ADDRESS :][:12]
            if entry.startswith(_DRIVE_ENTRY):
                return _word(entry, 8) % FLASH_ADDRESS  # an offset or an address
    return None


def _word(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4], "little")
