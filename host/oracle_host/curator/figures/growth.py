"""How the lifetime score grew. Like that score, it takes in every game since opening."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from oracle_host.curator.batch import Batch, Floats

_MOST_STEPS = 400


@dataclass(frozen=True)
class Growth:
    dated: bool
    steps: Floats  # Unix times if dated, else games played
    player: Floats  # the points so far, at each step
    machine: Floats


class GrowthRecorder:
    def __init__(self) -> None:
        self._tables: defaultdict[str, list[Floats]] = defaultdict(list)

    def add(self, table: str, batch: Batch) -> None:
        hits = batch.machine_points
        self._tables[table].append(np.stack([batch.started, batch.lengths - hits, hits]))

    def total(self) -> Growth | None:
        """By date if most of each table's games have one. None if there is nothing to join up."""
        tables = [np.hstack(batches) for batches in self._tables.values()]
        tables = [games for games in tables if games.size]
        if sum(games.shape[1] for games in tables) < 2:
            return None
        dated = all(np.isnan(games[0]).mean() < 0.5 for games in tables)
        points = np.hstack([games[1:] for games in tables])
        if dated:
            steps = np.concatenate([_fill_dates(games[0]) for games in tables])
        else:
            steps = np.arange(1.0, points.shape[1] + 1)
        order = np.argsort(steps, kind="stable")
        shown = np.unique(np.linspace(0, len(order) - 1, _MOST_STEPS).round().astype(int))
        player, machine = points[:, order].cumsum(axis=1)[:, shown]
        return Growth(dated, steps[order][shown], player, machine)


def _fill_dates(started: Floats) -> Floats:
    """An undated game is placed between the dated ones around it."""
    known = np.flatnonzero(~np.isnan(started))
    return np.interp(np.arange(len(started)), known, started[known])
