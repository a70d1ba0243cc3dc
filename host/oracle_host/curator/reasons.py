"""What decided each guess of a logged game. The log does not say, so the game is replayed."""

import sqlite3
from collections.abc import Iterator
from functools import cache, partial

from oracle.machines.machine import Why
from oracle_host.archive import history
from oracle_host.curator.batch import Game
from oracle_host.machines import replay


class Reasons:
    def __init__(self, archive: sqlite3.Connection) -> None:
        self.crowds = history.crowds(archive)
        self._machine = cache(partial(replay.machine_for, crowds=self.crowds))

    def known_for(self, game: Game) -> bool:
        return self._machine(game.machine, game.crowd) is not None

    def of(self, game: Game) -> Iterator[tuple[str, Why]]:
        """For each press, what decided and the grains, which last only until the next press."""
        machine, why = self._machine(game.machine, game.crowd), Why()
        if machine:
            for _ in replay.odds_before_each(machine, game.presses, game.guesses):
                machine.explain(why)
                yield replay.decided_by(machine, why), why
