"""Files a Pico's log into the archive: each game once, in the stint that it was played in.

Every page of the log ends with the score at that moment, so the score before each game is known
too. A game extends the stint that ends at that moment. If none does, a new stint begins.
"""

import sqlite3
import struct
from collections.abc import Iterator, Sequence

from oracle.store import records
from oracle.store.records import GameRecord, Note
from oracle_host.archive import games, stints
from oracle_host.archive.crowds import crowds
from oracle_host.archive.decisions import follow_restore
from oracle_host.archive.notes import add_note
from oracle_host.archive.points import Points
from oracle_host.archive.stints import FIRST_POWER_ON, Moment, Stint
from oracle_host.archive.table_id import spelled

Entries = Sequence[GameRecord | Note]


def is_filed(archive: sqlite3.Connection, fingerprint: bytes) -> bool:
    """Whether a page of a log need not be read again."""
    query = "SELECT 1 FROM pages WHERE fingerprint = ?"
    return archive.execute(query, (fingerprint,)).fetchone() is not None


class Filer:
    """Takes one log's pages, oldest first, and then `finish`. The caller holds the transaction."""

    def __init__(self, archive: sqlite3.Connection, pico: str) -> None:
        self.new_games: list[GameRecord] = []
        self.repeats = 0  # new games with the number of an earlier one
        self._archive = archive
        self._pico = pico
        self._crowds = crowds(archive)
        self._stints = {stint.id: stint for stint in stints.read_stints(archive, pico)}
        self._gaps: dict[int, tuple[int, Points]] = {}  # by stint: missing games, and their points
        # Where the log has got to.
        self._stint: Stint | None = None
        self._moment = FIRST_POWER_ON

    def add_page(self, number: int, fingerprint: bytes, entries: Entries, end: Moment) -> None:
        """A page that `is_filed` needs no entries."""
        query = "SELECT stint FROM pages WHERE fingerprint = ?"
        if filed := self._archive.execute(query, (fingerprint,)).fetchone():
            self._stint, self._moment = self._stints[filed[0]], end
            return
        first = entries[0] if entries else None
        if isinstance(first, Note) and first.kind == records.ORIGIN:
            self._add_origin(spelled(first.data), entries, end, number)
        else:
            self._add_entries(entries, end, number)
        if self._stint and self._moment == end:
            self._archive.execute("INSERT INTO pages VALUES (?, ?)", (fingerprint, self._stint.id))

    def finish(self, journal: Entries, now: Moment) -> Stint:
        """Returns the stint that the Pico is in."""
        self._add_entries(journal, now, 0)
        stint = self._stint_at(now)
        stints.advance(self._archive, stint, now)
        return stint

    @property
    def _latest(self) -> Stint | None:
        return self._stint or max(self._stints.values(), key=lambda stint: stint.seen, default=None)

    @property
    def _table(self) -> str:
        return self._latest.table_id if self._latest else self._pico

    def _add_origin(self, table: str, entries: Entries, end: Moment, page: int) -> None:
        """The page of a restore, or of a start without a journal, which may have lost games."""
        self._add_entries(entries, end, page, table)
        stint = self._stint_at(end, table)
        if stint.table_id != table:
            stint = self._begin(stints.JUMP, end, table)
        stints.advance(self._archive, stint, end)
        self._stint, self._moment = stint, end

    def _add_entries(
        self, entries: Entries, end: Moment, page: int, table: str | None = None
    ) -> None:
        scores = _scores_before(entries, end)
        for at, (entry, score) in enumerate(zip(entries, scores, strict=True)):
            if isinstance(entry, GameRecord):
                before = self._moment.score if score is None else score
                self._add_game(entry, Moment(entry.number, before))
            elif entry.kind == records.RESTORE:
                self._add_restore(entry, f"{page}/{at}", table)
            elif entry.kind in (records.FAULT, records.STUCK):
                add_note(self._archive, self._table, entry)

    def _add_game(self, game: GameRecord, before: Moment) -> None:
        after = Moment(game.number + 1, before.score + games.points_of(game))
        if holder := games.stint_holding(self._archive, self._pico, game):
            stint = self._rejoined(self._stints[holder], before)
        else:
            stint = self._stint_with_gap_for(before, after) or self._stint_at(before)
            self.repeats += bool(games.insert_game(self._archive, stint, game, self._crowds))
            self.new_games.append(game)
            if after.next_game > stint.end.next_game:
                stints.advance(self._archive, stint, after)
                self._gaps.pop(stint.id, None)
        self._stint, self._moment = stint, after

    def _add_restore(self, note: Note, place: str, table: str | None) -> None:
        """With no `table` it is from firmware that gave a new Pico the old one's id."""
        old, new = _scores_of(note)
        start, replaced = Moment(note.number, new), Moment(note.number, old)
        for stint in self._stints.values():
            is_like = (stint.cause, stint.start, stint.replaced) == (stints.RESTORE, start, old)
            if is_like and stint.place in (place, None):
                break
        else:
            unbroken = self._stint and self._moment.score == old
            before = None if unbroken or not old else self._leading_to(replaced)
            if before and table in (None, before.table_id):
                stints.advance(self._archive, before, replaced)  # over games that were overwritten
            copied_id = not (table or unbroken or before) and bool(self._stints)
            stint = self._begin(stints.RESTORE, start, table)
            stint.replaced, stint.place, stint.took_over = old, place, stint.took_over or copied_id
            stints.advance(self._archive, stint, start)
            follow_restore(self._archive, stint)
        self._stint, self._moment = stint, start

    def _stint_at(self, moment: Moment, table: str | None = None) -> Stint:
        """The stint that carries on from a moment in the log."""
        if self._stint and self._moment == moment:
            # The log is unbroken here, so it can have left its stint only by falling back.
            jumps = [stint for stint in self._stints.values() if stint.cause == stints.JUMP]
            found = next((stint for stint in (self._stint, *jumps) if stint.end == moment), None)
        else:
            found = self._leading_to(moment)
        if found:
            return found
        if (
            not self._stints
            and table in (None, self._pico)
            and FIRST_POWER_ON.could_lead_to(moment)
        ):
            return self._begin(stints.NEW, FIRST_POWER_ON, table)
        return self._begin(stints.JUMP, moment, table)

    def _leading_to(self, moment: Moment) -> Stint | None:
        """After a gap in the log: an exact fit is best, then the stint updated last."""
        return max(
            (stint for stint in self._stints.values() if stint.end.could_lead_to(moment)),
            key=lambda stint: (stint.end == moment, stint is self._stint, stint.seen),
            default=None,
        )

    def _stint_with_gap_for(self, before: Moment, after: Moment) -> Stint | None:
        """A stint that is missing this game, because an earlier pull could not read it."""
        number, unbroken = before.next_game, self._moment == before
        for stint in [self._stint] if self._stint and unbroken else self._stints.values():
            within = stint.start.could_lead_to(before) and after.could_lead_to(stint.end)
            if (
                within
                and stint.id not in games.stints_using(self._archive, stint.table_id, number)
                and self._fill_gap(stint, after.score - before.score)
            ):
                return stint
        return None

    def _fill_gap(self, stint: Stint, points: Points) -> bool:
        """Only if the stint's other missing games can still account for its score."""
        if stint.id not in self._gaps:
            count, logged = stints.logged(self._archive, stint)
            self._gaps[stint.id] = stint.games - count, stint.scored - logged
        missing, unlogged = self._gaps[stint.id]
        if fits := (unlogged - points).could_come_from(missing - 1):
            self._gaps[stint.id] = missing - 1, unlogged - points
        return fits

    def _rejoined(self, holder: Stint, before: Moment) -> Stint:
        """A stint that seemed to begin from nowhere is merged once the log shows its beginning."""
        stint = self._stint
        is_orphan = (holder.cause, holder.start, holder.table_id) == (
            stints.JUMP,
            before,
            self._table,
        )
        if not (stint and stint is not holder and is_orphan and stint.end == before):
            return holder
        for table in ("games", "pulls", "pages", "decisions"):
            update = f"UPDATE {table} SET stint = ? WHERE stint = ?"
            self._archive.execute(update, (stint.id, holder.id))
        self._archive.execute("DELETE FROM stints WHERE id = ?", (self._stints.pop(holder.id).id,))
        stints.advance(self._archive, stint, holder.end)
        self._gaps.pop(stint.id, None)
        return stint

    def _begin(self, cause: str, start: Moment, table: str | None) -> Stint:
        left, served = self._latest, self._table
        stint = stints.begin_stint(self._archive, table or served, cause, start, self._pico)
        self._stints[stint.id] = stint
        stint.took_over = stint.table_id != served
        if left and stint.took_over:
            left.became = table
            stints.save_stint(self._archive, left)
        return stint


def _scores_of(restore: Note) -> tuple[Points, Points]:
    points = struct.unpack(records.RESTORE_DATA, restore.data)
    return Points(*points[:2]), Points(*points[2:])


def _scores_before(entries: Entries, end: Moment) -> Iterator[Points | None]:
    """Counted back from the page's end. None before a gap in the numbers, which hides them."""
    scores: list[Points | None] = []
    score: Points | None = end.score
    following: int | None = end.next_game  # a restore may skip numbers
    for entry in reversed(entries):
        if isinstance(entry, GameRecord):
            unbroken = following in (None, entry.number + 1)
            score = score - games.points_of(entry) if score is not None and unbroken else None
            following = entry.number
        elif entry.kind == records.RESTORE:
            score, following = _scores_of(entry)[0], None
        scores.append(score)
    return reversed(scores)
