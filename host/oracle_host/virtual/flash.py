"""NOR flash as the Pico has it: erased by the sector, programmed only from ones to zeros."""

from collections import Counter
from collections.abc import Callable
from mmap import mmap
from random import Random

from oracle.drive import SLOT_COUNT, SLOT_SIZE

SECTOR = SLOT_SIZE
PAGE = 256
NVM = 0  # the table's own flash, gathered together: the nvm sector, then the slots
SLOTS = SECTOR
SIZE = SLOTS + SLOT_COUNT * SECTOR
ERASE_MS = 45.0
PROGRAM_MS = 0.4
_BLANK_SECTOR = b"\xff" * SECTOR


class PowerCut(BaseException):
    """Not an Exception, so that no firmware handler can outlive the power."""


class Flash:
    def __init__(self, cells: bytearray | mmap | None = None) -> None:
        self.cells = bytearray(b"\xff" * SIZE) if cells is None else cells
        self.erases: Counter[int] = Counter()  # by sector number
        self.operations = 0
        self.worn: dict[int, int] = {}  # offset: bits that no longer program
        self.wait: Callable[[float], None] = lambda ms: None
        self._cut: tuple[int, Random] | None = None

    def cut_power_after(self, operations: int, chance: Random) -> None:
        """Lets that many operations finish, and tears the next."""
        self._cut = (self.operations + operations, chance)

    def read(self, offset: int, size: int) -> bytes:
        return bytes(self.cells[offset : offset + size])

    def erase(self, offset: int) -> None:
        self.erases[offset // SECTOR] += 1
        self._change(offset, _BLANK_SECTOR)
        self.wait(ERASE_MS)

    def program(self, offset: int, data: bytes) -> None:
        """One operation for each 256-byte page that the data touches."""
        while data:
            size = min(len(data), PAGE - offset % PAGE)
            wanted = _number(self.read(offset, size)) & _number(data[:size])
            for at, bits in self.worn.items():
                if offset <= at < offset + size:
                    wanted |= (bits & self.cells[at]) << 8 * (at - offset)
            self._change(offset, wanted.to_bytes(size, "little"))
            self.wait(PROGRAM_MS)
            offset, data = offset + size, data[size:]

    def _change(self, offset: int, wanted: bytes) -> None:
        size = len(wanted)
        cut = self._cut
        self.operations += 1
        if cut is None or cut[0] >= self.operations:
            self.cells[offset : offset + size] = wanted
            return
        self._cut = None
        old = _number(self.read(offset, size))
        torn = old ^ ((old ^ _number(wanted)) & _bits_that_made_it(8 * size, cut[1]))
        self.cells[offset : offset + size] = torn.to_bytes(size, "little")
        raise PowerCut


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _bits_that_made_it(bits: int, chance: Random) -> int:
    """None, all, a run from either end, or a scattering that is anything from thin to thick."""
    everything = (1 << bits) - 1
    if chance.random() < 0.4:
        some = (1 << chance.randint(0, bits)) - 1
    else:
        some = everything
        for _ in range(chance.choice((1, 1, 2, 4, 8, 12))):
            some &= chance.getrandbits(bits)
    return some if chance.random() < 0.5 else everything ^ some
