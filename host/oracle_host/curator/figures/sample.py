"""The figures that need a machine to play again. That is slow, so they come from a sample."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from oracle.machines import NAMES
from oracle_host.curator import deciders
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.figures.shares import Share, pooled_share
from oracle_host.curator.reasons import Reasons
from oracle_host.curator.selection import Progress
from oracle_host.machines.scoring import expected_hits

SAMPLE_GAMES = 1000
SEED = 1953
_BITS = bytes.maketrans(b"LR", b"\0\1")


class Sampler:
    """Gives each game a random ticket and keeps the lowest, so that all have the same chance."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(SEED)
        self._tickets = np.empty(0)
        self._games = np.empty(0, object)

    def add(self, batch: Batch) -> None:
        drawn = self._random.random(len(batch))
        hopeful = drawn < (self._tickets[-1] if len(self._tickets) == SAMPLE_GAMES else 1)
        tickets = np.concatenate([self._tickets, drawn[hopeful]])
        kept = np.argsort(tickets, kind="stable")[:SAMPLE_GAMES]
        self._tickets = tickets[kept]
        self._games = np.concatenate([self._games, batch.games[hopeful]])[kept]

    def total(self) -> list[Game]:
        return list(self._games)


@dataclass(frozen=True)
class Decider:
    name: str  # as in presses.csv
    guesses: int
    hits: int


def find_deciders(games: list[Game], reasons: Reasons) -> list[Decider]:
    """In the order of the fall: the longest context first and the coin last."""
    if not games:
        return []
    batch = Batch.of(games)
    decided_by = deciders.find_deciders(batch, reasons.crowds)
    guesses, hits = (Counter(decided_by[mask].tolist()) for mask in (batch.sides != 0, batch.hits))
    found = [
        Decider(deciders.DECIDERS[decider], count, hits[decider])
        for decider, count in guesses.items()
        if decider != deciders.UNKNOWN
    ]
    return sorted(found, key=lambda each: (each.name.isdigit(), each.name), reverse=True)


def try_machines(games: list[Game], progress: Progress) -> dict[str, Share]:
    """What each machine would have scored on the same presses."""
    hits = np.empty((len(NAMES), len(games)))
    for at, game in enumerate(games):
        hits[:, at] = [expected_hits(name, bits(game)) for name in NAMES]
        progress(at + 1, len(games))
    lengths = np.array([len(game.presses) for game in games])
    shares = (pooled_share(row, lengths) for row in hits)
    return {name: share for name, share in zip(NAMES, shares, strict=True) if share}


def bits(game: Game) -> bytes:
    return game.presses.encode().translate(_BITS)
