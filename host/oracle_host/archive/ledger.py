"""An exhibit's ledger: every change to its score since opening, which add up to what it showed."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from oracle_host.archive import stints
from oracle_host.archive.exhibits import Exhibit, Part, read_exhibits
from oracle_host.archive.points import Points, add_up

LOGGED = "logged"
OVERWRITTEN = "overwritten"
IN_PLAY = "in_play"
BY_HAND = "by_hand"
LOST = "lost"
UNEXPLAINED = "unexplained"  # only an archive that was altered or damaged has these

KINDS = {
    LOGGED: "In logged games",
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
    exhibit: Exhibit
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
        return Ledger(self.exhibit, self.entries[last:], self.shown)

    @property
    def owed(self) -> Points:
        """Lost points that have not been given back."""
        lost = self.since_last_set.total(LOST)
        return Points() - lost if lost.total < 0 else Points()


def read_ledgers(archive: sqlite3.Connection) -> list[Ledger]:
    return [read_ledger(archive, exhibit) for exhibit in read_exhibits(archive)]


def read_ledger(archive: sqlite3.Connection, exhibit: Exhibit) -> Ledger:
    entries: list[Entry] = []
    earlier: list[Part] = []
    for part in exhibit.parts:
        if not part.before_opening:
            entries += _beginning(part, earlier, add_up(entry.points for entry in entries))
            entries += _play(archive, part.stint)
            earlier.append(part)
    current, pull = exhibit.current.stint, exhibit.pull
    # Games that were played on another Pico of the exhibit, and never reached this one's score.
    closing = {LOST: current.end.score - add_up(entry.points for entry in entries)}
    shown = current.end.score
    if (pull.stint, pull.next_to_end) == (current.id, current.end.next_game):
        shown = pull.score
        closing |= {IN_PLAY: pull.in_play, UNEXPLAINED: shown - pull.in_play - current.end.score}
    for kind, points in closing.items():
        if points:
            entries.append(Entry(kind, points, current.id, current.start.next_game))
    return Ledger(exhibit, entries, shown)


def _beginning(part: Part, earlier: list[Part], balance: Points) -> Iterator[Entry]:
    """What happened to the score between the stint before and this one."""
    stint = part.stint
    if stint.cause == stints.NEW or part.overtaken:
        return
    if stint.became == part.table_id:
        return  # it ran under the wrong id, and began from another table's score
    same_id = [e.stint for e in earlier if e.stint.table_id == stint.table_id and not e.overtaken]
    change = stint.start.score - balance
    if stint.cause == stints.JUMP:
        change = stint.start.score - same_id[-1].end.score if same_id else change
        by_accident = True
    else:
        from_old_archive = bool(same_id) and stint.start.next_game < same_id[-1].end.next_game
        last = earlier[-1] if earlier else part
        dropped_own_points = bool(last.stint.became) and last.stint.table_id != stint.table_id
        by_accident = from_old_archive or dropped_own_points
    kind = LOST if by_accident and change.total < 0 else BY_HAND
    yield Entry(kind, change, stint.id, stint.start.next_game)


def _play(archive: sqlite3.Connection, stint: stints.Stint) -> Iterator[Entry]:
    games, points = stints.logged(archive, stint)
    missing, rest = stint.games - games, stint.scored - points
    if games:
        yield Entry(LOGGED, points, stint.id, stint.start.next_game, games)
    if missing or rest:
        kind = OVERWRITTEN if rest.could_come_from(missing) else UNEXPLAINED
        yield Entry(kind, rest, stint.id, stint.start.next_game, missing)
