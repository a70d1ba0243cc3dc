"""The figures that take each press in turn. That is slow, so they come from a sample."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress
from operator import eq

import numpy as np

from oracle.machines import NAMES
from oracle_host.archive.analysis import DECIDERS
from oracle_host.curator.batch import Batch
from oracle_host.curator.figures.shares import Share, pooled_share
from oracle_host.curator.games import Game
from oracle_host.machines.scoring import expected_hits

SAMPLE_GAMES = 1000
SEED = 1953
_BITS = bytes.maketrans(b"LR", b"\0\1")


class Sampler:
    """Gives each game a random ticket and keeps the lowest, so that all have the same chance."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(SEED)
        self._tickets = np.empty(0)
        self._games = np.empty((0, len(Game._fields)), object)

    def add(self, batch: Batch) -> None:
        drawn = self._random.random(len(batch))
        hopeful = drawn < (self._tickets[-1] if len(self._tickets) == SAMPLE_GAMES else 1)
        if not hopeful.any():
            return
        tickets = np.concatenate([self._tickets, drawn[hopeful]])
        kept = np.argsort(tickets, kind="stable")[:SAMPLE_GAMES]
        self._tickets = tickets[kept]
        self._games = np.concatenate([self._games, batch.rows[hopeful]])[kept]

    def total(self) -> list[Game]:
        return list(map(Game._make, self._games.tolist()))


@dataclass(frozen=True)
class Decider:
    name: str  # as in presses.csv
    guesses: int
    hits: int


def count_deciders(games: list[Game]) -> list[Decider]:
    """In the order of the fall: the longest context first and the coin last."""
    guesses: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    for game in games:
        guesses.update(game.deciders or "")
        hits.update(compress(game.deciders or "", map(eq, game.presses, game.guesses)))
    found = [Decider(name, guesses[c], hits[c]) for c, name in DECIDERS.items() if guesses[c]]
    return sorted(found, key=lambda each: (each.name.isdigit(), each.name), reverse=True)


def try_machines(games: list[Game]) -> dict[str, Share]:
    """What each machine would have scored on the same presses."""
    presses = [game.presses.encode().translate(_BITS) for game in games]
    lengths = np.array([len(each) for each in presses])
    hits = (np.array([expected_hits(name, each) for each in presses]) for name in NAMES)
    shares = (pooled_share(row, lengths) for row in hits)
    return {name: share for name, share in zip(NAMES, shares, strict=True) if share}
