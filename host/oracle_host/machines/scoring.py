"""Replaying recorded presses against a machine, with the luck of its coin averaged out."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from oracle.machines import NAMES, create
from oracle.machines.machine import EVEN, RIGHT, SURELY_RIGHT, Machine, toss
from oracle.machines.situations import EightSituations
from oracle_host.machines.choices import crowd_table, one_of
from oracle_host.machines.tells import Tell, verdict_of
from oracle_host.sequences import People, Source, as_presses

REPLAYS = 32  # for the machines whose memory depends on how their own coin fell
SIGNIFICANT = 0.05
_CERTAIN = SURELY_RIGHT  # in quarters


@dataclass(frozen=True)
class Score:
    presses: int
    hits: float  # a coin toss counts as half
    accuracy: float
    p_value: float  # that fair coin flips would be guessed this far from half, either way
    differs_from_chance: bool
    win_chance: float = field(repr=False)  # that the machine ends with more points than the player
    participant: str | None = None
    verdict: str | None = None  # these four are as in `PlayerVerdict`
    one_in: int | None = None
    evidence: int | None = None
    tell: Tell | None = None


@dataclass(frozen=True)
class ScoreResult:
    machine: str
    first: int | None
    mean_accuracy: float
    share_won: float
    rows: list[Score]


def score_people(
    people: People,
    machine: str = NAMES[0],
    first: int | None = None,
    crowd: Source | None = None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> ScoreResult:
    """Replays each sequence as a fresh game. `crowd` is a file from `fit`, for the veteran."""
    machine = one_of(NAMES, machine)
    table = crowd_table(crowd, machine)
    sequences = as_presses(people, first)
    rows = []
    for row in sequences:
        judged = vars(found) if (found := verdict_of(row.symbols)) else {}
        scored = score(machine, row.symbols, table)
        rows.append(replace(scored, participant=row.participant, **judged))
        advance(len(rows), len(sequences))
    return ScoreResult(machine, first, *means(rows), rows)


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
        return _summarise(quarters, _CERTAIN, _win_chance(quarters))
    quarters, wins = [0] * len(presses), 0
    for _ in range(REPLAYS):
        points = 0
        for turn, (chance, hit) in enumerate(_replay(machine, presses, coin)):
            quarters[turn] += chance
            points += hit
        wins += 2 * points > len(presses)
    return _summarise(quarters, _CERTAIN * REPLAYS, wins / REPLAYS)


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


def _summarise(chances: list[int], certain: int, win: float) -> Score:
    # Against fair flips each edge is as likely to be gained as lost, whatever came before,
    # so their sum is near normal. The largest edge serves as the continuity correction.
    edges = [chance / certain - 0.5 for chance in chances]
    lead = abs(sum(edges)) - max(map(abs, edges))
    p_value = math.erfc(lead / math.sqrt(2 * sum(e * e for e in edges))) if lead > 0 else 1.0
    hits = sum(chances) / certain
    return Score(len(chances), hits, hits / len(chances), p_value, p_value < SIGNIFICANT, win)
