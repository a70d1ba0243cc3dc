"""What is kept of each batch, so that figures are exact without holding every press."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oracle.machines.notebook import LONGEST
from oracle.store.records import MOST_MOVES
from oracle_host.curator.batch import Batch, Ints, Sides, count_in_rows

GAME_FACTS = np.dtype(
    [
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
_WINDOW = LONGEST + 1  # a context and the press that followed it


@dataclass(frozen=True)
class Tally:
    games: Facts
    hits_by_press: Ints
    runs: Ints  # by length, up to LONGEST_RUN
    windows: Ints  # by a leading 1, then up to six presses as bits, the latest last

    def followers(self, length: int) -> Ints:
        """[context, next press], for the contexts of one length, numbered as the notebook does."""
        size = 2 << length
        counts: Ints = self.windows[size:].reshape(-1, size).sum(axis=0)
        return counts.reshape(-1, 2)


class Tallier:
    def __init__(self) -> None:
        self._games = [np.empty(0, GAME_FACTS)]
        self._hits_by_press = np.zeros(MOST_MOVES, np.int64)
        self._runs_of_at_least = np.zeros(LONGEST_RUN + 1, np.int64)
        self._windows = np.zeros(2 << _WINDOW, np.int64)

    def add(self, batch: Batch) -> None:
        sides = batch.sides
        facts = np.empty(len(batch), GAME_FACTS)
        facts["started"], facts["seconds"] = batch.started, batch.seconds
        facts["ending"], facts["machine"] = batch.endings, batch.machines
        facts["presses"], facts["hits"] = batch.lengths, batch.machine_points
        facts["one_in"], facts["tell"] = batch.one_in, batch.tells
        facts["switches"] = count_in_rows(sides[:, 1:] * sides[:, :-1] < 0)
        facts["rights"] = count_in_rows(sides > 0)
        self._games.append(facts)
        self._hits_by_press[: sides.shape[1]] += batch.hits.sum(axis=0, dtype=np.int32)
        _count_runs(sides, self._runs_of_at_least)
        self._windows += np.bincount(_windows(sides).ravel(), minlength=len(self._windows))

    def total(self) -> Tally:
        self._games = [np.concatenate(self._games)]
        runs = np.append(0, -np.diff(self._runs_of_at_least[1:], append=0))
        return Tally(self._games[0], self._hits_by_press, runs, self._windows)


def _count_runs(sides: Sides, of_at_least: Ints) -> None:
    repeats = sides[:, 1:] * sides[:, :-1] > 0
    starts = sides != 0
    starts[:, 1:] &= ~repeats
    for length in range(1, LONGEST_RUN + 1):
        of_at_least[length] += np.count_nonzero(starts)
        starts = starts[:, :-1] & repeats[:, length - 1 :]


def _windows(sides: Sides) -> NDArray[np.uint8]:
    """Each press's index in `Tally.windows`, and 0 after the game's end."""
    rights = (sides > 0).view(np.uint8)
    leading_ones = 2 << np.minimum(np.arange(sides.shape[1]), LONGEST)
    windows: NDArray[np.uint8] = rights | leading_ones.astype(np.uint8)
    for back in range(1, _WINDOW):
        windows[:, back:] |= rights[:, :-back] * np.uint8(1 << back)
    windows *= sides != 0
    return windows
