"""Whether a table's ledger leaves anything to put right."""

from dataclasses import dataclass

from oracle_host.archive.ledger import LOST, OVERWRITTEN, UNEXPLAINED, Ledger
from oracle_host.archive.points import Points, add_up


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
    owed: Points  # lost, and not given back
    points: dict[str, Points]  # since opening, by ledger.KINDS
    became: str | None  # the table that its Pico serves now

    @property
    def exact(self) -> bool:
        gaps = (self.missing_games, self.unlogged_player_points, self.unlogged_machine_points)
        return not (any(gaps) or self.score_lost)

    @property
    def explained(self) -> bool:
        return not (self.score_lost or self.owed or self.points[UNEXPLAINED])


def reconciliation(ledger: Ledger) -> Reconciliation:
    """A table that is out of service has no score to put right, so its losses are ignored."""
    table, recent = ledger.table, ledger.since_last_set
    in_service = not table.became
    kinds = (OVERWRITTEN, UNEXPLAINED, LOST) if in_service else (OVERWRITTEN, UNEXPLAINED)
    unlogged = add_up(map(recent.total, kinds))
    return Reconciliation(
        table.id,
        ledger.shown.player,
        ledger.shown.machine,
        recent.entries[0].first_game if recent.entries else 1,
        sum(map(recent.games, kinds)),
        unlogged.player,
        unlogged.machine,
        bool(table.pull.score_lost) and in_service,
        ledger.owed if in_service else Points(),
        ledger.totals,
        table.became,
    )
