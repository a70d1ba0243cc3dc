"""The figures that take each press in turn. That is slow, so they come from a sample."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress
from operator import eq

import numpy as np

from oracle.machines import NAMES
from oracle_host.archive.analysis import DECIDERS
from oracle_host.curator.batch import Ints
from oracle_host.curator.figures.shares import Share, pooled_share
from oracle_host.curator.games import Game
from oracle_host.machines.scoring import expected_hits

SAMPLE_GAMES = 1000
SEED = 1953
_BITS = bytes.maketrans(b"LR", b"\0\1")


def draw_sample(rowids: Ints) -> Ints:
    luck = np.random.default_rng(SEED)
    return luck.choice(rowids, min(len(rowids), SAMPLE_GAMES), replace=False)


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
