"""How many games passed as a coin and what gave the others away, beside a real coin's record."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from oracle.store.records import FINISHED
from oracle_host.curator.batch import TELLS
from oracle_host.curator.figures.sample import SEED
from oracle_host.curator.figures.tally import Facts
from oracle_host.machines.tells import mirrored, verdict_of

MOST_LISTED = 5
COIN_GAMES = 1000


@dataclass(frozen=True)
class CommonTell:
    after: str  # of the two mirror images, the one that ends in L
    then: str
    games: int
    coin_share: float


@dataclass(frozen=True)
class Tells:
    games: int  # long enough to have one
    with_a_tell: int
    coin_share: float  # of a coin's games of the same lengths
    commonest: list[CommonTell]


@dataclass(frozen=True)
class Verdicts:
    games: int  # long enough to have one
    coin: int
    human: int
    one_in: dict[int, int]  # the human games, by how rarely a coin plays like that
    finished: int
    finished_coin: int
    coin_called_human: float  # of a coin's games of the same lengths
    tells: Tells


def find_verdicts(games: Facts) -> Verdicts | None:
    judged = games["one_in"] > 0
    if not judged.any():
        return None
    one_in, finished = games["one_in"][judged], games["ending"][judged] == FINISHED
    coin = np.random.default_rng(SEED)
    lengths = coin.choice(games["presses"][judged], COIN_GAMES)
    tossed = (verdict_of(coin.integers(2, size=n, dtype=np.uint8).tobytes()) for n in lengths)
    caught = [each.tell for each in tossed if each and each.verdict == "human"]
    by_luck = Counter(_pooled(tell.after + tell.then) for tell in caught if tell)
    found: Counter[str] = Counter()
    for tell, times in zip(TELLS[1:], np.bincount(games["tell"])[1:].tolist(), strict=False):
        found += {_pooled(tell): times}
    commonest = [
        CommonTell(tell[:-1], tell[-1], times, by_luck[tell] / COIN_GAMES)
        for tell, times in found.most_common(MOST_LISTED)
    ]
    rarities, counts = (each.tolist() for each in np.unique(one_in[one_in > 1], return_counts=True))
    return Verdicts(
        games=len(one_in),
        coin=len(one_in) - sum(counts),
        human=sum(counts),
        one_in=dict(zip(rarities, counts, strict=True)),
        finished=int(finished.sum()),
        finished_coin=int((one_in[finished] == 1).sum()),
        coin_called_human=len(caught) / COIN_GAMES,
        tells=Tells(len(one_in), found.total(), by_luck.total() / COIN_GAMES, commonest),
    )


def _pooled(tell: str) -> str:
    """A habit and its mirror image are one tell. A favourite side is not its opposite."""
    return mirrored(tell) if tell[-2:-1] == "R" else tell
