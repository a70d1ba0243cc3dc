"""The journal in `nvm`, written only into erased bytes. If those fail, it carries on in RAM."""

from __future__ import annotations

from oracle.store import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.store.checkpoint import Checkpoint

SIZE = 4096
_ERASED = 0xFF
_SPARE = 24  # kept back for writing again after a bad cell


class Journal:
    def __init__(self, nvm: bytearray) -> None:
        self._nvm = self._cells = nvm
        self.used = max(marks.HEADER_SIZE, len(nvm[0:SIZE].rstrip(b"\xff")))
        self.worn = False
        self._spare = _SPARE

    def in_flash(self) -> bool:
        return self._cells is self._nvm

    def room(self) -> int:
        return SIZE - self.used - self._spare

    def read(self, offset: int = 0, size: int = SIZE) -> bytearray:
        return self._cells[min(offset, self.used) : min(offset + size, self.used)]

    def append(self, symbols: bytes) -> None:
        at, size = self.used, len(symbols)
        self.used = at + size
        if _program(self._cells, at, symbols):
            return
        if size <= self._spare:
            # What failed to stick has extra ones, so a reader will pass over it.
            self._spare -= size
            self.append(symbols)
        else:
            self.worn = True
            self.leave_flash()
            self._cells[at : at + size] = symbols

    def leave_flash(self) -> None:
        self._cells = self._cells[0:SIZE]

    def restart(self, start: Checkpoint) -> None:
        """Begin again in RAM. Flash is untouched until `save`."""
        self._cells = bytearray(start.pack() * 2 + b"\xff" * (SIZE - marks.HEADER_SIZE))
        self.used = marks.HEADER_SIZE
        self._spare = _SPARE

    def save(self) -> None:
        """Erase the sector and move the journal into it."""
        if self._nvm[0] == _ERASED:
            # A torn erase can read as blank, and CircuitPython would then not erase it again.
            _program(self._nvm, 0, b"\0")
        if _program(self._nvm, 0, self._cells):
            self._cells = self._nvm
        else:
            self.worn = True


def _program(cells: bytearray, at: int, data: bytes | bytearray) -> bool:
    """Whether the data stuck. CircuitPython does not check."""
    end = at + len(data)
    try:
        cells[at:end] = data
    except (OSError, RuntimeError):
        return False
    return cells[at:end] == data
