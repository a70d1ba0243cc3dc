"""The journal in `nvm`, written only into erased bytes, with a copy in RAM to read from."""

from __future__ import annotations

from oracle.store import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.store.checkpoint import Checkpoint

SIZE = 4096
_ERASED = 0xFF
_PAGE = 256
_BLANK_PAGE = b"\xff" * _PAGE
_SPARE = 24  # kept back for writing again after a bad cell


class Journal:
    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm
        self.data = bytearray(nvm[0:SIZE])
        self.used = max(marks.HEADER_SIZE, len(self.data.rstrip(b"\xff")))
        self.in_flash = True  # whether nvm holds all that `data` does
        self.worn = False
        self._spare = _SPARE

    def written(self) -> memoryview:
        return memoryview(self.data)[: self.used]

    def room(self) -> int:
        return SIZE - self.used - self._spare

    def append(self, symbols: bytes) -> None:
        at, size = self.used, len(symbols)
        self.used = end = at + size
        if self.in_flash:
            stored = self._program(at, symbols)
            if stored != symbols:
                if size <= self._spare:
                    # What failed to stick has extra ones, so a reader will pass over it.
                    self._spare -= size
                    self.data[at:end] = stored
                    self.append(symbols)
                    return
                self.in_flash = False
                self.worn = True
        self.data[at:end] = symbols

    def restart(self, start: Checkpoint) -> None:
        """Begin again in RAM. Flash is untouched until `save`."""
        for at in range(0, SIZE, _PAGE):
            self.data[at : at + _PAGE] = _BLANK_PAGE
        self.data[0 : marks.HEADER_SIZE] = start.pack() * 2
        self.used = marks.HEADER_SIZE
        self.in_flash = False
        self._spare = _SPARE

    def save(self) -> None:
        """Erase the sector and write the journal into it."""
        if self._nvm[0] == _ERASED:
            # A torn erase can read as blank, and CircuitPython would then not erase it again.
            self._program(0, b"\0")
        self.in_flash = self._program(0, self.data) == self.data
        self.worn = not self.in_flash

    def _program(self, at: int, data: bytes | bytearray) -> bytearray:
        """Writes, and returns what stuck."""
        end = at + len(data)
        try:
            self._nvm[at:end] = data
        except (OSError, RuntimeError):
            pass
        return self._nvm[at:end]
