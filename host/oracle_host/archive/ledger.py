"""A table's ledger: the changes to its score since it was zeroed, which add up to it."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from oracle_host.archive import stints
from oracle_host.archive.points import Points, add_up
from oracle_host.archive.tables import ArchivedTable, Part, read_tables

LOGGED = "logged"
BENCH = "bench"
OVERWRITTEN = "overwritten"
IN_PLAY = "in_play"
BY_HAND = "by_hand"
LOST = "lost"
UNEXPLAINED = "unexplained"  # only an archive that was altered or damaged has these

KINDS = {
    LOGGED: "In logged games",
    BENCH: "In test games",
    OVERWRITTEN: "In games overwritten before a pull",
    IN_PLAY: "In play at the pull",
    BY_HAND: "Set by hand",
    LOST: "Lost",
    UNEXPLAINED: "Unexplained",
}


@dataclass(frozen=True)
class Entry:
    kind: str
    points: Points
    stint: int
    first_game: int  # of that stint
    games: int = 0


@dataclass(frozen=True)
class Ledger:
    table: ArchivedTable
    entries: list[Entry]  # oldest first
    shown: Points  # at the last pull

    def total(self, kind: str) -> Points:
        return add_up(entry.points for entry in self.entries if entry.kind == kind)

    def games(self, kind: str) -> int:
        return sum(entry.games for entry in self.entries if entry.kind == kind)

    @property
    def totals(self) -> dict[str, Points]:
        return {kind: self.total(kind) for kind in KINDS}

    @property
    def only_logged(self) -> bool:
        """Whether the score is the logged games' points and nothing else."""
        return not any(points for kind, points in self.totals.items() if kind != LOGGED)

    @property
    def since_last_set(self) -> "Ledger":
        """Whoever sets the score by hand has dealt with what came before."""
        last = max((at for at, e in enumerate(self.entries) if e.kind == BY_HAND), default=0)
        return Ledger(self.table, self.entries[last:], self.shown)

    @property
    def owed(self) -> Points:
        """Lost points that have not been given back."""
        lost = self.since_last_set.total(LOST)
        return Points() - lost if lost.total < 0 else Points()

    @property
    def doubtful(self) -> list[Part]:
        """Their games count as lost, but may be another table's, whose Pico was given this id."""
        played = {entry.stint for entry in self.since_last_set.entries if entry.kind == LOGGED}
        return [part for part in self.table.parts if part.overtaken and part.stint.id in played]


def read_ledgers(archive: sqlite3.Connection) -> list[Ledger]:
    return [read_ledger(archive, table) for table in read_tables(archive)]


def read_ledger(archive: sqlite3.Connection, table: ArchivedTable) -> Ledger:
    entries: list[Entry] = []
    parts = _since_zeroing(table.parts)
    for at, part in enumerate(parts):
        so_far = Ledger(table, entries, add_up(entry.points for entry in entries))
        earlier = [each.stint for each in parts[:at] if not each.overtaken]
        entries = [*entries, *_beginning(part, earlier, so_far), *_play(archive, part)]
    current, pull = table.current.stint, table.pull
    # Games that were played on another Pico of the table, and never reached this one's score.
    closing = {LOST: current.end.score - add_up(entry.points for entry in entries)}
    shown = current.end.score
    if (pull.stint, pull.next_to_end) == (current.id, current.end.next_game):
        shown = pull.score
        closing |= {IN_PLAY: pull.in_play, UNEXPLAINED: shown - pull.in_play - current.end.score}
    for kind, points in closing.items():
        if points:
            entries.append(Entry(kind, points, current.id, current.start.next_game))
    return Ledger(table, entries, shown)


def _since_zeroing(parts: list[Part]) -> list[Part]:
    """Without the test games whose points a zeroing took off the score."""
    counted, zeroed = [], False
    for part in reversed(parts):
        if not (zeroed and part.before_opening):
            counted.append(part)
            zeroed = part.stint.zeroes and not part.overtaken
    return counted[::-1]


def _beginning(part: Part, earlier: list[stints.Stint], so_far: Ledger) -> Iterator[Entry]:
    """What happened to the score between the stint before and this one."""
    stint = part.stint
    began_elsewhere = part.table_id != stint.table_id and stint.cause == stints.RESTORE
    if stint.cause == stints.NEW or part.overtaken or began_elsewhere:
        return
    change = stint.start.score - so_far.shown
    if stint.cause == stints.JUMP:
        own = [each for each in earlier if each.pico == stint.pico and not stint.took_over]
        change = stint.start.score - own[-1].end.score if own else change
        lost = change.total < 0
    else:
        same_id = [each for each in earlier if each.table_id == stint.table_id]
        from_old_archive = any(stint.start.next_game < each.end.next_game for each in same_id[-1:])
        dropped_own_points = not part.own_games_settled and any(
            each.became and each not in same_id and each.end.score == stint.replaced
            for each in earlier[-1:]
        )
        given_back = bool(change) and change == so_far.owed
        lost = given_back or (change.total < 0 and (from_old_archive or dropped_own_points))
    if change or not stint.took_over:
        yield Entry(LOST if lost else BY_HAND, change, stint.id, stint.start.next_game)


def _play(archive: sqlite3.Connection, part: Part) -> Iterator[Entry]:
    stint, opening = part.stint, part.first_public_game
    logged_games, logged = stints.logged(archive, stint)
    games, points = logged_games, logged
    if opening > stint.start.next_game:
        games, points = stints.logged(archive, stint, opening)
    if logged_games > games:
        yield Entry(BENCH, logged - points, stint.id, stint.start.next_game, logged_games - games)
    if games:
        yield Entry(LOGGED, points, stint.id, stint.start.next_game, games)
    missing, rest = stint.games - logged_games, stint.scored - logged
    if missing or rest:
        kind = BENCH if opening >= stint.end.next_game else OVERWRITTEN
        kind = kind if rest.could_come_from(missing) else UNEXPLAINED
        yield Entry(kind, rest, stint.id, stint.start.next_game, missing)
