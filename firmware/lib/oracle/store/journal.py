"""The journal in `nvm`, written only into erased bytes. If those fail, its copy in RAM goes on."""

from __future__ import annotations

from micropython import const

from oracle.store import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.checksum import Bytes
    from oracle.store.checkpoint import Checkpoint

_SIZE = const(4096)
_ERASED = const(0xFF)
_PIECE = const(256)  # so that a rollover needs only one large block of heap, for its slot
_SPARE = const(24)  # kept back for writing again after a bad cell


class Journal:
    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm
        self._copy = nvm[0:_SIZE]
        self.used = max(marks.HEADER_SIZE, len(self._copy.rstrip(b"\xff")))
        self._found_blank = self._copy.count(b"\xff") == _SIZE
        self.in_flash = True  # whether nvm holds all that the copy does
        self.worn = False
        self._spare = _SPARE

    def written(self) -> memoryview:
        return memoryview(self._copy)[: self.used]

    def room(self) -> int:
        return _SIZE - self.used - self._spare

    def append(self, symbols: bytes) -> None:
        at, size = self.used, len(symbols)
        self.used = end = at + size
        if self.in_flash:
            self._program(at, symbols)
            stored = self._nvm[at:end]
            if stored != symbols and size <= self._spare:
                # A byte that failed to program has extra ones, so a reader will skip it.
                self._spare -= size
                self._copy[at:end] = stored
                self.append(symbols)
                return
            self.in_flash = stored == symbols
            self.worn = not self.in_flash
        self._copy[at:end] = symbols

    def restart(self, start: Checkpoint) -> None:
        """Begin again in RAM. Flash is untouched until `save`."""
        blank = b"\xff" * _PIECE
        for at in range(0, _SIZE, _PIECE):
            self._copy[at : at + _PIECE] = blank
        self._copy[0 : marks.HEADER_SIZE] = start.pack() * 2
        self.used = marks.HEADER_SIZE
        self.in_flash = False
        self._spare = _SPARE

    def save(self) -> None:
        """Erase the sector and write the journal into it."""
        nvm, copy = self._nvm, self._copy
        if nvm[0] == _ERASED:
            # A torn erase can read as blank, and CircuitPython would then not erase it again.
            self._program(0, b"\0")
        self._program(0, copy)
        pieces = range(0, _SIZE, _PIECE)
        self.in_flash = all(nvm[at : at + _PIECE] == copy[at : at + _PIECE] for at in pieces)
        self.worn = not self.in_flash

    def begin(self) -> None:
        """A new table's first save, which is quick, because nothing has ever been erased."""
        if self._found_blank:
            self._found_blank = False
            header = self._copy[0 : self.used]
            self._program(0, header)
            self.in_flash = self._nvm[0 : self.used] == header
        if not self.in_flash:
            self.save()

    def _program(self, at: int, data: Bytes) -> None:
        try:
            self._nvm[at : at + len(data)] = data
        except (OSError, RuntimeError):
            pass  # every write is read back, and that finds the failure
