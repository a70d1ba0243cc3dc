"""A stint: a run of games on one Pico, during which nothing but play changed the score.

Game numbers can be reused, after damage or a restore from an old archive. Within a stint
they cannot, so every game belongs to exactly one, and each stint's score can be checked by itself.
"""

import sqlite3
from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from oracle_host.archive.points import Points

# What began a stint.
NEW = "new"  # the Pico's first power-on
RESTORE = "restore"
JUMP = "jump"  # the score was found changed, and the log does not say why


class Moment(NamedTuple):
    """A table between two games."""

    next_game: int
    score: Points

    def could_lead_to(self, later: "Moment") -> bool:
        """By play alone."""
        return (later.score - self.score).could_come_from(later.next_game - self.next_game)


FIRST_POWER_ON = Moment(1, Points())


@dataclass
class Stint:
    id: int
    table_id: str  # the table that the Pico said it was
    pico: str
    cause: str
    start: Moment
    end: Moment  # as far as the archive has seen it
    replaced: Points = field(default_factory=Points)  # the score that a restore wrote over
    place: str | None = None  # of a restore in the log, to tell identical restores apart
    seen: int = 0  # a counter: highest for the stint that a pull updated last
    became: str | None = None  # the table that its Pico served next
    took_over: bool = False  # with it, the Pico began to serve the table

    @property
    def games(self) -> int:
        """Played, whether or not they were pulled."""
        return self.end.next_game - self.start.next_game

    @property
    def scored(self) -> Points:
        return self.end.score - self.start.score

    @property
    def zeroes(self) -> bool:
        return self.cause == RESTORE and not self.start.score


def read_stints(archive: sqlite3.Connection, pico: str | None = None) -> list[Stint]:
    """In the order in which the archive met them."""
    query = "SELECT * FROM stints WHERE pico = coalesce(?, pico) ORDER BY id"
    found = []
    for row in archive.execute(query, (pico,)):
        number, table, cause, *scores, place, seen, became, its_pico, took_over = row
        start, end = (Moment(scores[at], Points(*scores[at + 1 : at + 3])) for at in (0, 3))
        rest = Points(*scores[6:]), place, seen, became, bool(took_over)
        found.append(Stint(number, table, its_pico, cause, start, end, *rest))
    return found


def begin_stint(
    archive: sqlite3.Connection, table: str, cause: str, start: Moment, pico: str | None = None
) -> Stint:
    """With no `pico`, it is on the table's first."""
    (number,) = archive.execute("SELECT coalesce(max(id), 0) + 1 FROM stints").fetchone()
    stint = Stint(number, table, pico or table, cause, start, start)
    advance(archive, stint, start)
    return stint


def advance(archive: sqlite3.Connection, stint: Stint, end: Moment) -> None:
    """Records that the stint is running, and has got so far."""
    (stint.seen,) = archive.execute("SELECT coalesce(max(seen), 0) + 1 FROM stints").fetchone()
    stint.end, stint.became = end, None
    save_stint(archive, stint)


def save_stint(archive: sqlite3.Connection, stint: Stint) -> None:
    row = (
        *(stint.id, stint.table_id, stint.cause),
        *(stint.start.next_game, *astuple(stint.start.score)),
        *(stint.end.next_game, *astuple(stint.end.score), *astuple(stint.replaced)),
        *(stint.place, stint.seen, stint.became, stint.pico, stint.took_over),
    )
    archive.execute(f"REPLACE INTO stints VALUES ({', '.join('?' * len(row))})", row)


def logged(archive: sqlite3.Connection, stint: Stint, first_game: int = 0) -> tuple[int, Points]:
    """The number of its games that are in the archive, from a given one on, and their points."""
    games, player, machine = archive.execute(
        "SELECT count(*), total(player_points), total(machine_points) FROM games"
        " WHERE table_id = ? AND number >= ? AND number < ? AND stint = ?",
        (stint.table_id, max(first_game, stint.start.next_game), stint.end.next_game, stint.id),
    ).fetchone()
    return games, Points(int(player), int(machine))
