"""Replaying recorded presses against a machine, with the luck of its coin averaged out."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from oracle.machines import create
from oracle.machines.machine import EVEN, RIGHT, SURELY_RIGHT, Machine, toss
from oracle.machines.situations import EightSituations

REPLAYS = 32  # for the machines whose memory depends on how their own coin fell
SIGNIFICANT = 0.05
_CERTAIN = SURELY_RIGHT  # in quarters


@dataclass(frozen=True)
class Score:
    presses: int
    hits: float  # a coin toss counts as half
    win_chance: float  # that the machine ends with more points than the player
    p_value: float  # that fair coin flips would be guessed this far from half, either way

    @property
    def accuracy(self) -> float:
        return self.hits / self.presses

    @property
    def differs_from_chance(self) -> bool:
        return self.p_value < SIGNIFICANT


def expected_hits(name: str, presses: bytes, crowd: bytes = b"") -> float:
    """One replay of presses (0 and 1), a coin toss counting as half.

    Exact for the notebook and the veteran. For the other two it is unbiased, and repeatable.
    """
    replay = _replay(create(name, crowd), presses, random.Random(presses))
    return sum(chance for chance, _ in replay) / _CERTAIN


def score(name: str, presses: bytes, crowd: bytes = b"") -> Score:
    machine = create(name, crowd)
    coin = random.Random(presses)  # so that a row scores the same wherever it stands in a file
    if not isinstance(machine, EightSituations):
        quarters = [chance for chance, _ in _replay(machine, presses, coin)]
        return _summarise(presses, quarters, _CERTAIN, _win_chance(quarters))
    quarters, wins = [0] * len(presses), 0
    for _ in range(REPLAYS):
        points = 0
        for turn, (chance, hit) in enumerate(_replay(machine, presses, coin)):
            quarters[turn] += chance
            points += hit
        wins += 2 * points > len(presses)
    return _summarise(presses, quarters, _CERTAIN * REPLAYS, wins / REPLAYS)


def means(scores: Sequence[Score]) -> tuple[float, float]:
    """The mean accuracy, and the share of the games that the machine would win."""
    return fmean(each.accuracy for each in scores), fmean(each.win_chance for each in scores)


def _replay(machine: Machine, presses: bytes, coin: random.Random) -> Iterator[tuple[int, bool]]:
    """For each press: the chance of a hit in quarters, and whether this time it was one."""
    machine.reset()
    for press in presses:
        odds = machine.odds()
        guess = toss(odds, coin.getrandbits(2))
        machine.learn(press, guess)
        yield odds if press == RIGHT else _CERTAIN - odds, guess == press


def _win_chance(quarters: list[int]) -> float:
    """Exact, for a machine that is either sure or tosses a coin, and ignores how it fell."""
    from scipy.special import bdtrc

    tosses = quarters.count(EVEN)
    too_few = len(quarters) // 2 - quarters.count(_CERTAIN)
    return float(bdtrc(min(too_few, tosses), tosses, 0.5))


def _summarise(presses: bytes, chances: list[int], certain: int, win_chance: float) -> Score:
    # Against fair flips each edge is as likely to be gained as lost, whatever came before,
    # so their sum is near normal. The largest edge serves as the continuity correction.
    edges = [chance / certain - 0.5 for chance in chances]
    lead = abs(sum(edges)) - max(map(abs, edges))
    p_value = math.erfc(lead / math.sqrt(2 * sum(e * e for e in edges))) if lead > 0 else 1.0
    return Score(len(chances), sum(chances) / certain, win_chance, p_value)
