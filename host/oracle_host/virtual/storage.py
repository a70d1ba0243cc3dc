"""Stand-ins for `nvm` and the drive. They refuse what a Pico refuses, and any unsafe write."""

import errno
import io
import tomllib

from oracle.drive import SLOT_COUNT, SLOT_FILE
from oracle_host.virtual.flash import NVM, SECTOR, SLOTS, Flash


class UnsafeWrite(BaseException):
    """A Pico would allow it, but it would touch the FAT or a directory."""


class Nvm:
    def __init__(self, flash: Flash) -> None:
        self._flash = flash

    def __len__(self) -> int:
        return SECTOR

    def __getitem__(self, index: int | slice) -> int | bytearray:
        start, size = self._span(index)
        data = self._flash.read(NVM + start, size)
        return bytearray(data) if isinstance(index, slice) else data[0]

    def __setitem__(self, index: int | slice, value: int | bytes) -> None:
        start, size = self._span(index)
        data = bytes([value] if isinstance(value, int) else value)
        if len(data) != size:
            raise ValueError("Slice and value different lengths.")
        if self._flash.read(NVM + start, size) == b"\xff" * size:
            self._flash.program(NVM + start, data)
            return
        sector = bytearray(self._flash.read(NVM, SECTOR))
        sector[start : start + size] = data
        self._flash.erase(NVM)
        self._flash.program(NVM, bytes(sector))

    def _span(self, index: int | slice) -> tuple[int, int]:
        span = range(SECTOR)[index]
        if isinstance(span, int):
            return span, 1
        if span.step != 1:
            raise NotImplementedError("only slices with step=1 (aka None) are supported")
        return span.start, len(span)


class SlotFile:
    def __init__(self, flash: Flash) -> None:
        self._flash = flash
        self._position = 0
        self._cached: tuple[int, bytes] | None = None

    def seek(self, position: int) -> None:
        if not 0 <= position <= SLOT_COUNT * SECTOR:
            raise UnsafeWrite("seeking past the end grows the file")
        self._position = position

    def readinto(self, buffer: bytearray) -> int:
        self.sync()
        data = self._flash.read(SLOTS + self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def write(self, data: bytes) -> int:
        if len(data) != SECTOR or self._position % SECTOR or self._position >= SLOT_COUNT * SECTOR:
            raise UnsafeWrite("not one whole slot")
        self.sync()
        self._cached = (SLOTS + self._position, bytes(data))
        self._position += SECTOR
        return SECTOR

    def sync(self) -> None:
        if self._cached:
            (offset, data), self._cached = self._cached, None
            self._flash.erase(offset)
            self._flash.program(offset, data)

    def close(self) -> None:
        raise UnsafeWrite("closing or flushing rewrites the directory")

    flush = close


class Drive:
    """With `installed` false, it is a stock CIRCUITPY drive that the code was copied to."""

    def __init__(self, files: dict[str, bytes], flash: Flash, installed: bool) -> None:
        self._files = files
        self._slot_file = SlotFile(flash) if installed else None
        self.hidden = False

    def open(self, path: str, mode: str = "r") -> SlotFile | io.BytesIO:
        if mode != "rb" and not self.hidden:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if path == SLOT_FILE and self._slot_file and mode == "r+b":
            return self._slot_file
        if mode != "rb":
            raise UnsafeWrite(f"opening {path} as {mode}")
        return io.BytesIO(self._content(path))

    def stat(self, path: str) -> tuple[int, ...]:
        is_slots = path == SLOT_FILE and self._slot_file
        size = SLOT_COUNT * SECTOR if is_slots else len(self._content(path))
        return (0x8000, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        return (SECTOR if self._slot_file else 512,) * 2 + (0,) * 8

    def sync(self) -> None:
        if self._slot_file:
            self._slot_file.sync()

    def getenv(self, key: str) -> str | int | None:
        """Like CircuitPython's, it reads one flat line, and only a string or an integer."""
        for line in self._files.get("/settings.toml", b"").decode(errors="replace").splitlines():
            if line.partition("=")[0].strip() == key:
                value: str | int = tomllib.loads(line)[key]
                if type(value) not in (str, int):
                    raise ValueError("Invalid byte")
                return value
        return None

    def _content(self, path: str) -> bytes:
        if path not in self._files:
            raise OSError(errno.ENOENT, "No such file/directory")
        return self._files[path]
