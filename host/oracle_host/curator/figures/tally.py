"""What is kept of each batch, so that figures are exact without holding every press."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from oracle.store.records import MOST_MOVES
from oracle_host.curator.batch import Batch, Ints, Sides, count_in_rows

GAME_FACTS = np.dtype(
    [
        ("rowid", np.int64),
        ("started", float),
        ("seconds", float),
        ("ending", np.uint8),
        ("machine", np.uint8),
        ("presses", np.int16),
        ("hits", np.int16),
        ("switches", np.int16),
        ("rights", np.int16),
        ("one_in", np.int32),
        ("tell", np.uint8),
    ]
)
Facts = NDArray[np.void]  # a record of GAME_FACTS for each game

LONGEST_RUN = 7  # longer ones are counted with it


class Tally:
    def __init__(self) -> None:
        self._games = [np.empty(0, GAME_FACTS)]
        self.hits_by_press = np.zeros(MOST_MOVES, np.int64)
        self.runs_of_at_least = np.zeros(LONGEST_RUN, np.int64)  # 1 press, 2 presses and so on

    def add(self, batch: Batch) -> None:
        sides = batch.sides
        facts = np.empty(len(batch), GAME_FACTS)
        facts["rowid"] = batch.rowids
        facts["started"], facts["seconds"] = batch.started, batch.seconds
        facts["ending"], facts["machine"] = batch.endings, batch.machines
        facts["presses"], facts["hits"] = batch.lengths, batch.machine_points
        facts["one_in"], facts["tell"] = batch.one_in, batch.tells
        facts["switches"] = count_in_rows(sides[:, 1:] * sides[:, :-1] < 0)
        facts["rights"] = count_in_rows(sides > 0)
        self._games.append(facts)
        self.hits_by_press[: sides.shape[1]] += batch.hits.sum(axis=0, dtype=np.int32)
        _count_runs(sides, self.runs_of_at_least)

    @cached_property
    def games(self) -> Facts:
        """Once every batch is in."""
        self._games = [np.concatenate(self._games)]
        return self._games[0]


def _count_runs(sides: Sides, of_at_least: Ints) -> None:
    repeats = sides[:, 1:] * sides[:, :-1] > 0
    starts = sides != 0
    starts[:, 1:] &= ~repeats
    for length in range(LONGEST_RUN):
        of_at_least[length] += np.count_nonzero(starts)
        starts = starts[:, :-1] & repeats[:, length:]
