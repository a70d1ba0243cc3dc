"""Whether a table's lifetime score is the sum of its logged games."""

import sqlite3
from dataclasses import dataclass

from oracle.store.records import MOST_MOVES
from oracle_host.archive.history import Pull, Restore, restores


@dataclass(frozen=True)
class Reconciliation:
    table: str
    player_points: int  # as the table showed at the last pull
    machine_points: int
    since_game: int  # the sum starts from the last restore
    missing_games: int  # overwritten or damaged before they were pulled
    unlogged_player_points: int
    unlogged_machine_points: int
    score_lost: bool

    @property
    def exact(self) -> bool:
        gaps = (self.missing_games, self.unlogged_player_points, self.unlogged_machine_points)
        return not (any(gaps) or self.score_lost)

    @property
    def explained(self) -> bool:
        """Exact, or short by no more than the missing games can have scored."""
        unlogged = (self.unlogged_player_points, self.unlogged_machine_points)
        possible = self.missing_games <= sum(unlogged) <= self.missing_games * MOST_MOVES
        return possible and min(unlogged) >= 0 and not self.score_lost


def reconcile(archive: sqlite3.Connection, pull: Pull) -> Reconciliation:
    base = [Restore(1, 0, 0), *restores(archive, pull.table_id)][-1]
    games, player, machine = archive.execute(
        "SELECT count(*), total(player_points), total(machine_points) FROM games"
        " WHERE table_id = ? AND number >= ? AND number < ?",
        (pull.table_id, base.before_game, pull.next_to_end),
    ).fetchone()
    return Reconciliation(
        pull.table_id,
        pull.player_points,
        pull.machine_points,
        base.before_game,
        max(0, pull.next_to_end - base.before_game - games),
        pull.player_points - pull.in_play_player - base.player_points - int(player),
        pull.machine_points - pull.in_play_machine - base.machine_points - int(machine),
        bool(pull.score_lost),
    )
