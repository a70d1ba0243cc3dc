"""Whether an exhibit's ledger leaves anything to put right."""

import sqlite3
from dataclasses import dataclass, field

from oracle_host.archive.exhibits import exhibit_of
from oracle_host.archive.ledger import LOST, OVERWRITTEN, UNEXPLAINED, Ledger, read_ledger
from oracle_host.archive.points import Points, add_up
from oracle_host.archive.pulls import Pull
from oracle_host.errors import BadInputError


@dataclass(frozen=True)
class Reconciliation:
    table: str
    player_points: int  # as the table showed at the last pull
    machine_points: int
    # These four count from the game before which the score was last set by hand.
    since_game: int
    missing_games: int  # overwritten or damaged before they were pulled
    unlogged_player_points: int
    unlogged_machine_points: int
    score_lost: bool
    owed: Points = field(default_factory=Points)  # lost, and not given back
    points: dict[str, Points] = field(default_factory=dict)  # since opening, by ledger.KINDS
    became: str | None = None  # the id that its Pico has now

    @property
    def exact(self) -> bool:
        gaps = (self.missing_games, self.unlogged_player_points, self.unlogged_machine_points)
        return not (any(gaps) or self.score_lost)

    @property
    def explained(self) -> bool:
        """Exact, or short by no more than the missing games can have scored."""
        unlogged = Points(self.unlogged_player_points, self.unlogged_machine_points)
        return unlogged.could_come_from(self.missing_games) and not (self.score_lost or self.owed)


def reconciliation(ledger: Ledger) -> Reconciliation:
    """A table that is out of service has no score to put right, so its losses are ignored."""
    exhibit, recent = ledger.exhibit, ledger.since_last_set
    in_service = not exhibit.became
    kinds = (OVERWRITTEN, UNEXPLAINED, LOST) if in_service else (OVERWRITTEN, UNEXPLAINED)
    unlogged = add_up(map(recent.total, kinds))
    return Reconciliation(
        exhibit.id,
        ledger.shown.player,
        ledger.shown.machine,
        recent.entries[0].first_game if recent.entries else 1,
        sum(map(recent.games, kinds)),
        unlogged.player,
        unlogged.machine,
        bool(exhibit.pull.score_lost) and in_service,
        ledger.owed if in_service else Points(),
        ledger.totals,
        exhibit.became,
    )


def reconcile(archive: sqlite3.Connection, pull: Pull) -> Reconciliation:
    """For the exhibit that a pull belongs to."""
    exhibit = exhibit_of(archive, pull.table_id)
    if exhibit is None:
        raise BadInputError(f"The archive has no table {pull.table_id}. Run `oracle pull`.")
    return reconciliation(read_ledger(archive, exhibit))
