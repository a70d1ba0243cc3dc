"""The slots: which hold what, and writing one without endangering any other."""

from __future__ import annotations

import os
import struct
from array import array

from micropython import const

from oracle import checksum
from oracle.drive import SLOT_COUNT, SLOT_SIZE
from oracle.store import checkpoint, page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedRandom

    from oracle.store.page import Page

_WRITE_ATTEMPTS = const(8)  # even the slowest erases then end before the watchdog's timeout
_BLOCK_SIZE = const(512)

# A slot's state, in the order in which slots are taken for writing.
_DAMAGED = const(0)
_SUPERSEDED = const(1)
_UNUSED = const(2)
_LIVE = const(3)
_WORN = const(4)  # it failed a write since power-on
_SETTINGS = const(5)
_ORIGIN = const(6)  # the latest origin, which the log never overwrites

# A slot may hold the settings that were changed over the link, in place of a page of the log.
_SETTINGS_MAGIC = b"SET\x01"
_SETTINGS_HEAD = "<4sIH"  # the magic, a count that rises with every write, the length of the text
_SETTINGS_AT = const(10)


class Slots:
    def __init__(self, file: BufferedRandom | None) -> None:
        self._file = file
        self.present = file is not None
        self.newest: Page | None = None
        # The latest totals that any slot shows, even one whose games are damaged.
        self.last_seen: checkpoint.Checkpoint | None = None
        self._newest_slot = -1
        self._states = bytearray([_UNUSED] * SLOT_COUNT)
        self._pages = array("L", [0] * SLOT_COUNT)
        self._first_games = array("L", [0] * SLOT_COUNT)
        self.oldest_game = self.spare = self.damaged = 0
        self.table: bytes | None = None  # as the latest origin names it
        self._origin = (0, -1)  # its sequence and slot
        self.settings = b""
        self._settings_count, self._settings_slot = 0, -1
        if self.present:
            self._scan()

    @property
    def newest_is_origin(self) -> bool:
        return self.newest is not None and self._newest_slot == self._origin[1]

    def read(self, offset: int, into: bytearray) -> bool:
        if self._file is None:
            return False
        try:
            self._file.seek(offset)
            return self._file.readinto(into) == len(into)
        except OSError:
            return False

    def _load(self, slot: int, buffer: bytearray) -> bool:
        """Whether the slot is whole."""
        return self.read(slot * SLOT_SIZE, buffer) and checksum.holds(buffer)

    def load_newest(self, buffer: bytearray) -> bool:
        return self.newest is not None and self._load(self._newest_slot, buffer)

    def load_recent(self, age: int, buffer: bytearray) -> Page | None:
        """The page that is so many before the newest, if it is whole."""
        number = self.newest.number - age if self.newest else 0
        for slot, held in enumerate(self._pages):
            if held == number and self._states[slot] == _LIVE and self._load(slot, buffer):
                return page.head(buffer)
        return None

    def write(self, new: Page, buffer: bytearray) -> bool:
        new.seal(buffer)
        slot = self._store(buffer)
        if slot is not None:
            if self.newest and self.newest.number == new.number:
                self._states[self._newest_slot] = _SUPERSEDED
            self._index(slot, new.number, new.first_game)
            self.newest, self._newest_slot = new, slot
            self._see_origin(slot, new.totals.sequence, buffer)
        self._take_stock()
        return slot is not None

    def write_settings(self, text: bytes) -> bool:
        buffer = bytearray(SLOT_SIZE)
        head = struct.pack(_SETTINGS_HEAD, _SETTINGS_MAGIC, self._settings_count + 1, len(text))
        buffer[0 : _SETTINGS_AT + len(text)] = head + text
        buffer[SLOT_SIZE - checksum.SIZE :] = checksum.of(memoryview(buffer)[: -checksum.SIZE])
        slot = self._store(buffer) if self.present else None
        if slot is not None:
            self._see_settings(slot, buffer)
        self._take_stock()
        return slot is not None

    def _see_origin(self, slot: int, sequence: int, buffer: bytearray) -> None:
        table = page.origin(buffer)
        if table and sequence > self._origin[0]:
            if self.table and self._states[self._origin[1]] == _ORIGIN:
                self._states[self._origin[1]] = _LIVE
            self._states[slot] = _ORIGIN
            self.table, self._origin = table, (sequence, slot)

    def _see_settings(self, slot: int, buffer: bytearray) -> None:
        _, count, length = struct.unpack_from(_SETTINGS_HEAD, buffer)
        self._states[slot] = _SUPERSEDED
        if count > self._settings_count:
            if self._settings_count:
                self._states[self._settings_slot] = _SUPERSEDED
            self._states[slot] = _SETTINGS
            self._settings_count, self._settings_slot = count, slot
            self.settings = bytes(buffer[_SETTINGS_AT : _SETTINGS_AT + length])

    def _store(self, buffer: bytearray) -> int | None:
        """Writes to a slot that holds nothing still needed, and that reads it back."""
        for attempt in range(_WRITE_ATTEMPTS):
            # A slot that wore out on an earlier day looks damaged, so only one of those is tried.
            slot = self._least_needed(_SUPERSEDED if attempt else _DAMAGED)
            if slot is None or self._program(slot, buffer):
                return slot
            self._states[slot] = _WORN
        return None

    def _program(self, slot: int, buffer: bytearray) -> bool:
        assert self._file
        try:
            self._file.seek(slot * SLOT_SIZE)
            self._file.write(buffer)
            os.sync()
        except OSError:
            return False
        piece = bytearray(_BLOCK_SIZE)
        return all(
            self.read(slot * SLOT_SIZE + at, piece) and piece == buffer[at : at + _BLOCK_SIZE]
            for at in range(0, SLOT_SIZE, _BLOCK_SIZE)
        )

    def _scan(self) -> None:
        buffer = bytearray(SLOT_SIZE)
        holders: dict[int, tuple[int, int]] = {}  # page number: (sequence, slot)
        for slot in range(SLOT_COUNT):
            buffer[0] = 0
            if self.read(slot * SLOT_SIZE, buffer) and not checkpoint.is_marked(buffer):
                if buffer.startswith(_SETTINGS_MAGIC) and checksum.holds(buffer):
                    self._see_settings(slot, buffer)
                continue
            if not (buffer.startswith(checkpoint.MAGIC) and checksum.holds(buffer)):
                self._states[slot] = _DAMAGED
                self._see(checkpoint.unpack(buffer))
                continue
            sequence, number, first_game = page.place(buffer)
            self._index(slot, number, first_game)
            self._see_origin(slot, sequence, buffer)
            this = (sequence, slot)
            rival = holders.get(number, this)
            holders[number] = max(this, rival)
            if rival != this:
                self._states[min(this, rival)[1]] = _SUPERSEDED
        if holders:
            self._newest_slot = max(holders.values())[1]
            self.newest = page.head(buffer) if self._load(self._newest_slot, buffer) else None
            self._see(self.newest.totals if self.newest else None)
        self._take_stock()

    def _see(self, totals: checkpoint.Checkpoint | None) -> None:
        if totals and (self.last_seen is None or totals.sequence > self.last_seen.sequence):
            self.last_seen = totals

    def _index(self, slot: int, number: int, first_game: int) -> None:
        self._states[slot] = _LIVE
        self._pages[slot] = number
        self._first_games[slot] = first_game

    def _take_stock(self) -> None:
        # Pages further back than the log is long belong to the table that this Pico was before.
        horizon = self.newest.number - SLOT_COUNT if self.newest else 0
        self.oldest_game = self.spare = self.damaged = 0
        for slot, state in enumerate(self._states):
            if state == _LIVE and self._pages[slot] <= horizon:
                state = self._states[slot] = _UNUSED
            if state == _LIVE:
                first = self._first_games[slot]
                self.oldest_game = min(self.oldest_game or first, first)
            elif state in (_DAMAGED, _WORN):
                self.damaged += 1
            elif state < _LIVE:
                self.spare += 1

    def _least_needed(self, from_state: int) -> int | None:
        states, pages = self._states, self._pages
        best = None
        for slot, state in enumerate(states):
            if not from_state <= state < _WORN or slot == self._newest_slot:
                continue
            older = best is not None and state == states[best] and pages[slot] < pages[best]
            if best is None or state < states[best] or older:
                best = slot
        return best
