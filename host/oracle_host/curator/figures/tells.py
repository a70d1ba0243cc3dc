"""The commonest tells, beside how often a coin is given each by luck."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from oracle.tell import FEWEST_PRESSES
from oracle_host.curator.batch import Game
from oracle_host.curator.figures.sample import SEED
from oracle_host.machines.tells import Tell, tell_of

MOST_LISTED = 5
COIN_GAMES = 4000


@dataclass(frozen=True)
class CommonTell:
    after: str
    then: str
    games: int
    coin_share: float


@dataclass(frozen=True)
class Tells:
    games: int  # long enough to have one
    with_a_tell: int
    coin_share: float  # of a coin's games of the same lengths
    commonest: list[CommonTell]


def find_tells(games: list[Game]) -> Tells | None:
    played = [game.presses for game in games if len(game.presses) >= FEWEST_PRESSES]
    if not played:
        return None
    coin = np.random.default_rng(SEED)
    lengths = np.resize([len(presses) for presses in played], COIN_GAMES)
    tosses = coin.integers(2, size=(COIN_GAMES, lengths.max()), dtype=np.uint8)
    by_luck = _count([tell_of(row[:n].tobytes()) for row, n in zip(tosses, lengths, strict=True)])
    found = _count([tell_of(presses) for presses in played])
    commonest = [
        CommonTell(*habit, count, by_luck[habit] / COIN_GAMES)
        for habit, count in found.most_common(MOST_LISTED)
    ]
    return Tells(len(played), found.total(), by_luck.total() / COIN_GAMES, commonest)


def _count(tells: list[Tell | None]) -> Counter[tuple[str, str]]:
    return Counter(sorted((tell.after, tell.then) for tell in tells if tell))
