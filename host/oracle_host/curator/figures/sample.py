"""The figures that need a machine to play again. That is slow, so they come from a sample."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from oracle.machines import NAMES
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
        tickets = np.concatenate([self._tickets, self._random.random(len(batch))])
        kept = np.argsort(tickets)[:SAMPLE_GAMES]
        self._tickets = tickets[kept]
        self._games = np.concatenate([self._games, batch.games])[kept]

    def total(self) -> list[Game]:
        return list(self._games)


@dataclass(frozen=True)
class Decider:
    name: str  # as in presses.csv
    guesses: int
    hits: int


def find_deciders(games: list[Game], reasons: Reasons) -> list[Decider]:
    """In the order of the fall: the longest context first and the coin last."""
    guesses, hits = Counter[str](), Counter[str]()
    for game in filter(reasons.known_for, games):
        moves = zip(reasons.of(game), game.presses, game.guesses, strict=True)
        for (name, _), press, guess in moves:
            guesses[name] += 1
            hits[name] += press == guess
    names = sorted(guesses, key=lambda name: (name.isdigit(), name), reverse=True)
    return [Decider(name, guesses[name], hits[name]) for name in names]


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
