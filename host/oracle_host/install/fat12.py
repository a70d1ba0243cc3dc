"""Writes a FAT12 drive whose clusters are the flash's erase sectors, with the slots at its end."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from oracle.drive import SLOT_COUNT, SLOT_FILE, SLOT_SIZE
from oracle_host.errors import OracleError

SECTOR = 512
CLUSTER = SLOT_SIZE
DRIVE_SIZE = 1 << 20
RESERVED_SECTORS = 15  # with one of FAT and eight of root, the clusters start on an erase sector
ROOT_ENTRIES = 128
ENTRY = 32
FIRST_CLUSTER = 2
DATA_START = (RESERVED_SECTORS + 1) * SECTOR + ROOT_ENTRIES * ENTRY
CODE_CLUSTERS = (DRIVE_SIZE - DATA_START) // CLUSTER - SLOT_COUNT

_LABEL = b"CIRCUITPY  "
_READ_ONLY, _VOLUME, _DIRECTORY, _LONG_NAME = 0x01, 0x08, 0x10, 0x0F
_END_OF_CHAIN = 0xFFF
_DATE = (2026 - 1980) << 9 | 1 << 5 | 1  # fixed, so that the same files give the same image
_LETTERS_AN_ENTRY = 13


@dataclass
class _Folder:
    children: dict[str, "_Folder | bytes | None"] = field(default_factory=dict)  # None: the slots


def build(files: Mapping[str, bytes], read_only: frozenset[str] = frozenset()) -> bytes:
    """The drive up to the end of its last cluster of code. `read_only` holds file names."""
    root = _Folder()
    for path, content in {**files, SLOT_FILE: None}.items():
        *folders, name = PurePosixPath(path).parts[1:]
        folder = root
        for part in folders:
            child = folder.children.setdefault(part, _Folder())
            assert isinstance(child, _Folder)
            folder = child
        folder.children[name] = content
    volume = _Volume(read_only)
    listing = _entry(_LABEL, _VOLUME, 0, 0) + volume.listing(root, 0)
    if len(volume.clusters) > CODE_CLUSTERS or len(listing) > ROOT_ENTRIES * ENTRY:
        raise OracleError(
            f"The firmware needs {len(volume.clusters)} clusters of 4 KiB and only "
            f"{CODE_CLUSTERS} fit beside the log. Remove or merge some files."
        )
    head = _boot_sector().ljust(RESERVED_SECTORS * SECTOR, b"\0") + volume.fat() + listing
    return head.ljust(DATA_START, b"\0") + b"".join(volume.clusters)


class _Volume:
    def __init__(self, read_only: frozenset[str]) -> None:
        self.clusters: list[bytes] = []
        self._read_only = read_only
        self._chains = [
            range(FIRST_CLUSTER + CODE_CLUSTERS, FIRST_CLUSTER + CODE_CLUSTERS + SLOT_COUNT)
        ]

    def listing(self, folder: _Folder, its_cluster: int) -> bytes:
        entries = b""
        for number, (name, child) in enumerate(sorted(folder.children.items()), 1):
            flags = _READ_ONLY if name in self._read_only else 0
            if isinstance(child, _Folder):
                flags, start, size = _DIRECTORY, self._add_folder(child, its_cluster), 0
            elif child is None:
                start, size = self._chains[0].start, SLOT_COUNT * CLUSTER
            else:
                start, size = self._fill(self._reserve(len(child)), child), len(child)
            short = _short_name(name, number)
            entries += b"".join(_long_name(name, short)) + _entry(short, flags, start, size)
        return entries

    def fat(self) -> bytes:
        links = {0: 0xFF8, 1: _END_OF_CHAIN}
        for chain in self._chains:
            links |= {at: at + 1 if at + 1 in chain else _END_OF_CHAIN for at in chain}
        return sum(link << 12 * at for at, link in links.items()).to_bytes(SECTOR, "little")

    def _add_folder(self, folder: _Folder, parent: int) -> int:
        entries = 2 + sum(1 + -(-len(name) // _LETTERS_AN_ENTRY) for name in folder.children)
        chain = self._reserve(entries * ENTRY)
        dots = _entry(b".", _DIRECTORY, chain.start, 0) + _entry(b"..", _DIRECTORY, parent, 0)
        return self._fill(chain, dots + self.listing(folder, chain.start))

    def _reserve(self, size: int) -> range:
        start = FIRST_CLUSTER + len(self.clusters)
        self._chains.append(range(start, start + -(-size // CLUSTER)))
        self.clusters += [b""] * len(self._chains[-1])
        return self._chains[-1]

    def _fill(self, chain: range, data: bytes) -> int:
        for index, cluster in enumerate(chain):
            piece = data[index * CLUSTER : (index + 1) * CLUSTER]
            self.clusters[cluster - FIRST_CLUSTER] = piece.ljust(CLUSTER, b"\0")
        return chain.start if chain else 0


def _boot_sector() -> bytes:
    geometry = struct.pack(
        "<HBHBHHBHHHII",
        *(SECTOR, CLUSTER // SECTOR, RESERVED_SECTORS),
        *(1, ROOT_ENTRIES, DRIVE_SIZE // SECTOR),  # one FAT
        *(0xF8, 1, 63, 255, 0, 0),  # a fixed disk, with one sector of FAT
    )
    volume = struct.pack("<BxBI", 0x80, 0x29, 0x4F52434C) + _LABEL + b"FAT12   "
    return (b"\xeb\xfe\x90MSDOS5.0" + geometry + volume).ljust(SECTOR - 2, b"\0") + b"\x55\xaa"


def _entry(short_name: bytes, flags: int, start: int, size: int) -> bytes:
    return struct.pack(
        "<11sB4xHH4xHHI", short_name.ljust(11), flags, _DATE, _DATE, _DATE, start, size
    )


def _short_name(name: str, number: int) -> bytes:
    path = PurePosixPath(name.upper())
    tail = f"~{number}"
    return f"{path.stem[: 8 - len(tail)] + tail:8}{path.suffix[1:4]:3}".encode("ascii")


def _long_name(name: str, short_name: bytes) -> Iterator[bytes]:
    check = 0
    for byte in short_name:
        check = ((check & 1) << 7 | check >> 1) + byte & 0xFF
    count = -(-len(name) // _LETTERS_AN_ENTRY)
    text = (name + "\0").encode("utf-16-le").ljust(2 * count * _LETTERS_AN_ENTRY, b"\xff")
    for index in reversed(range(count)):
        part = text[2 * index * _LETTERS_AN_ENTRY :]
        order = index + 1 | (0x40 if index == count - 1 else 0)
        yield struct.pack("<B10sBxB12s2x4s", order, part, _LONG_NAME, check, part[10:], part[22:])
