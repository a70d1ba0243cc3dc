"""The umpire: two contestants play matching pennies, and swap sides after each game."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from oracle.machines.machine import Machine, toss
from oracle_host.errors import BadInputError
from oracle_host.machines.choices import crowd_table, one_of
from oracle_host.machines.intervals import mean_interval
from oracle_host.machines.opponents import CONTESTANTS, contestant
from oracle_host.sequences import Source

MOST_PLAYS = 100_000_000


@dataclass(frozen=True)
class DuelResult:
    a: str
    b: str
    games: int
    plays: int
    seed: int
    share: float
    interval: tuple[float, float] | None
    games_won: int
    games_drawn: int
    games_lost: int


def duel(
    a: str,
    b: str,
    games: int = 1000,
    plays: int = 100,
    seed: int = 0,
    crowd: Source | None = None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> DuelResult:
    """Matching pennies between two machines, from the side of `a`."""
    a, b = one_of(CONTESTANTS, a), one_of(CONTESTANTS, b)
    if min(games, plays) < 1 or games * plays > MOST_PLAYS:
        raise BadInputError(
            f"A duel has at least 1 and at most {MOST_PLAYS:,} plays. Change --games or --plays."
        )
    table = crowd_table(crowd, a, b)
    first, second = contestant(a, table), contestant(b, table)
    coin = random.Random(seed)
    points = []
    for game in range(games):
        if game % 2:
            points.append(plays - _matches(second, first, plays, coin))
        else:
            points.append(_matches(first, second, plays, coin))
        advance(game + 1, games)
    # Plays within a game depend on each other, so the interval is over whole games.
    interval = mean_interval([each / plays for each in points])
    return DuelResult(
        *(a, b, games, plays, seed),
        share=sum(points) / (games * plays),
        interval=interval and (max(interval[0], 0.0), min(interval[1], 1.0)),
        games_won=sum(2 * each > plays for each in points),
        games_drawn=sum(2 * each == plays for each in points),
        games_lost=sum(2 * each < plays for each in points),
    )


def _matches(matcher: Machine, differer: Machine, plays: int, coin: random.Random) -> int:
    """Each guesses the other's play. The matcher plays its guess; the differer, the opposite."""
    matcher.reset()
    differer.reset()
    matches = 0
    for _ in range(plays):
        matcher_play = toss(matcher.odds(), coin.getrandbits(2))
        differer_guess = toss(differer.odds(), coin.getrandbits(2))
        differer_play = 1 - differer_guess
        matcher.learn(differer_play, matcher_play)
        differer.learn(matcher_play, differer_guess)
        matches += matcher_play == differer_play
    return matches
