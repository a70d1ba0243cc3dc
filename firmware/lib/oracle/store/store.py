"""The lifetime score and the log: recovery at start-up, a byte a press, and rollover."""

from __future__ import annotations

import os
import struct

from micropython import const

from oracle.drive import SLOT_COUNT, SLOT_SIZE
from oracle.store import checkpoint, marks, page, records
from oracle.store.checkpoint import Checkpoint
from oracle.store.records import FAULT, ORIGIN, RESTORE, RESTORE_DATA, STUCK, Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from oracle.store.journal import Journal
    from oracle.store.records import GameRecord
    from oracle.store.slots import Slots

_GAMES_BEFORE_REPEAT = const(100)  # until then the same fault is not noted again
_MARKS_OF_A_GAME = len(marks.setup(0, 0) + marks.start(0, False) + marks.end(0, 0))


class Store:
    def __init__(
        self, journal: Journal, slots: Slots, game_length: int, machine: int, crowd: int
    ) -> None:
        """Rebuilds the score from flash, and writes nothing."""
        self.meanwhile: Callable[[], None] = lambda: None  # called between the steps of slow work
        self.journal = journal
        self.slots = slots
        self.set_up(game_length, machine, crowd)
        self._first_game = 0  # in the journal
        self._packed_size = 0  # of the journal's entries, as a slot would hold them
        self._move_count = 0
        self.log_failing = self._fell_back = False
        self.fault = slots.newest.fault if slots.newest else None
        self.totals = self._recover()
        if not slots.present:
            journal.in_flash = False

    @property
    def saving(self) -> bool:
        return self.slots.present and not (self.journal.worn and self.log_failing)

    @property
    def table(self) -> bytes:
        """The Pico's own id, unless it continues another's table."""
        return self.slots.table or self.totals.table

    def set_up(self, game_length: int, machine: int, crowd: int) -> None:
        """Between games only."""
        self.machine = machine
        self._game_length = game_length
        self._setup = marks.setup(machine, crowd)
        self._setup_written = False
        self._moves = bytearray(game_length)  # of the game in play, which `totals` leaves out

    def start_game(self, seconds: int, dated: bool) -> None:
        self.make_ready()
        # Each is a write of its own, so nothing whole can follow a torn one.
        if not self._setup_written:
            self.journal.append(self._setup)
            self._setup_written = True
        self.journal.append(marks.start(seconds, dated))
        self.totals.next_game += 1

    def add_move(self, press: int, guess: int) -> None:
        self._moves[self._move_count] = move = records.move(press, guess)
        self._move_count += 1
        self.journal.append(marks.MOVES[move])

    def moves(self) -> bytearray:
        """The moves of the game in play."""
        return self._moves[: self._move_count]

    def end_game(self, ending: int, tenths: int) -> None:
        self.journal.append(marks.end(ending, tenths))
        self._count(self.totals, self.moves())
        self._move_count = 0

    def totals_now(self) -> Checkpoint:
        totals = self.totals.copy()
        if self._move_count:
            totals.count(self.moves())
        return totals

    def recent_entries(self, pages: int) -> Iterator[GameRecord | Note | None]:
        """The journal's, then those of the newest pages. None stands for a slow step."""
        yield from self._entries()
        buffer = bytearray(SLOT_SIZE)
        for age in range(pages):
            yield None
            found = self.slots.load_recent(age, buffer)
            yield None
            if found and found.totals.table == self.totals.table:
                yield from records.unpack(found.records(buffer))

    def note_fault(self, text: bytes) -> None:
        """Between games only. Without games between them faults are not noted, so that a
        reset loop writes nothing."""
        last, number = self.fault, self.totals.next_game
        if last and number - last.number < (_GAMES_BEFORE_REPEAT if last.data == text else 1):
            return
        self.fault = self._note(marks.fault(text), FAULT, text)

    def note_stuck(self, data: bytes) -> None:
        """Between games only."""
        self._note(marks.stuck(data), STUCK, data)

    def _note(self, mark: bytes, kind: int, data: bytes) -> Note:
        self.make_ready(len(mark))
        self.journal.append(mark)
        note = Note(self.totals.next_game, kind, data)
        self._packed_size += len(note.pack())
        return note

    def make_ready(self, note_size: int = 0) -> None:
        """Between games only. Afterwards the journal can take a whole game, and such a note."""
        journal, length = self.journal, self._game_length
        if self._fell_back:
            # Only the archive can tell whether points were lost, however late it is to hear.
            self._fell_back = False
            self._write_origin(self.totals, self.table, b"")
        full = (
            journal.room() < note_size + _MARKS_OF_A_GAME + length
            or page.CAPACITY - self._packed_size < note_size + records.game_size(length)
        )
        unsaved = self.slots.present and not journal.in_flash
        # A loss must reach a slot before the damaged journal, its only evidence, is erased.
        must_record_loss = self.totals.score_lost and not (self.slots.newest or self.log_failing)
        if full or (unsaved and (self._packed_size or must_record_loss)):
            self.log_failing = not self._write_games()
            self._restart_journal()
        elif unsaved and not (journal.worn or self.slots.last_seen):
            journal.begin()
        elif unsaved and not journal.worn:
            self._restart_journal()

    def restore(self, totals: Checkpoint) -> bool:
        """Between games only. The Pico keeps its id, and continues the table that `totals` names.

        One slot write replaces the totals and logs that it did.
        """
        self.make_ready()
        if self._packed_size:
            if not self._write_games():
                return False
            self._restart_journal()
        old, new = self.totals, totals.copy()
        new.table = old.table
        points = (old.player_points, old.machine_points, new.player_points, new.machine_points)
        note = Note(new.next_game, RESTORE, struct.pack(RESTORE_DATA, *points))
        if not self._write_origin(new, totals.table, note.pack()):
            return False
        self.totals = new
        self._restart_journal()
        return True

    def _recover(self) -> Checkpoint:
        journal, slots = self.journal, self.slots
        start = marks.header(journal.written())
        if start and (slots.newest is None or start.sequence >= slots.newest.totals.sequence):
            self._first_game = start.next_game
            self._replay(start)
            return start
        # The journal is blank, or a cut came after its games had reached a slot.
        if slots.last_seen:
            totals = slots.last_seen.copy()
            self._fell_back = start is None
        else:
            totals = Checkpoint(os.urandom(checkpoint.ID_SIZE))
            totals.score_lost = bool(slots.damaged) or self._journal_holds_games()
        self._first_game = totals.next_game
        journal.restart(totals)
        return totals

    def _replay(self, totals: Checkpoint) -> None:
        for entry in self._entries():
            if isinstance(entry, Note):
                if entry.kind == FAULT:
                    self.fault = entry
                self._packed_size += len(entry.pack())
                continue
            totals.next_game += 1
            self._count(totals, entry.moves)

    def _count(self, totals: Checkpoint, moves: bytearray) -> None:
        totals.count(moves)
        self._packed_size += records.game_size(len(moves))

    def _journal_holds_games(self) -> bool:
        return any(isinstance(entry, Note) or entry.start for entry in self._entries())

    def _entries(self) -> Iterator[GameRecord | Note]:
        return marks.read(self.journal.written(), self._first_game)

    def _write_games(self) -> bool:
        """Adds the journal's entries to the log."""
        slots, newest = self.slots, self.slots.newest
        buffer = bytearray(SLOT_SIZE)
        fits = newest and newest.used + self._packed_size <= page.CAPACITY
        new = self._next_page(self.totals, buffer, bool(fits) and not slots.newest_is_origin)
        for entry in self._entries():
            self.meanwhile()
            new.add(buffer, entry.pack())
        return self._write(new, buffer)

    def _write_origin(self, totals: Checkpoint, table: bytes, restore: bytes) -> bool:
        """A fall back to an origin writes that page again, so flickering power uses no more."""
        slots = self.slots
        buffer = bytearray(SLOT_SIZE)
        new = self._next_page(totals, buffer, slots.newest_is_origin and not restore)
        if table != self.table:
            new.number += SLOT_COUNT  # so that the other table's pages are the first to go
            new.fault = self.fault = None
        if not new.used:
            new.first_game = totals.next_game
            new.add(buffer, Note(totals.next_game, ORIGIN, table).pack() + restore)
        return self._write(new, buffer)

    def _write(self, new: page.Page, buffer: bytearray) -> bool:
        self.meanwhile()
        written = self.slots.present and self.slots.write(new, buffer)
        self.meanwhile()
        return written

    def _next_page(self, totals: Checkpoint, buffer: bytearray, grow: bool) -> page.Page:
        """A new page, or with `grow` the newest one. It takes the next sequence."""
        slots, newest, seen = self.slots, self.slots.newest, self.slots.last_seen
        totals.sequence = max(self.totals.sequence, seen.sequence if seen else 0) + 1
        new = page.Page(totals.copy(), newest.number + 1 if newest else 1, self._first_game)
        new.fault = self.fault
        if newest and grow and newest.totals.table == totals.table and slots.load_newest(buffer):
            new.number, new.first_game, new.used = newest.number, newest.first_game, newest.used
        return new

    def _restart_journal(self) -> None:
        self.journal.restart(self.totals)
        self._first_game = self.totals.next_game
        self._packed_size = 0
        self._setup_written = False
        if self.slots.present and not self.journal.worn:
            self.meanwhile()
            self.journal.save()
