"""The umpire: two contestants play matching pennies, and swap sides after each game."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from oracle.machines.machine import toss
from oracle_host.machines.intervals import mean_interval
from oracle_host.machines.opponents import Contestant


@dataclass(frozen=True)
class Duel:
    """All from the first contestant's side."""

    share: float
    interval: tuple[float, float] | None
    games_won: int
    games_drawn: int
    games_lost: int


def duel(
    first: Contestant,
    second: Contestant,
    games: int,
    plays: int,
    seed: int,
    on_progress: Callable[[int, int], None],
) -> Duel:
    coin = random.Random(seed)
    points = []
    for game in range(games):
        if game % 2:
            points.append(plays - _matches(second, first, plays, coin))
        else:
            points.append(_matches(first, second, plays, coin))
        on_progress(game + 1, games)
    # Plays within a game depend on each other, so the interval is over whole games.
    interval = mean_interval([each / plays for each in points])
    return Duel(
        share=sum(points) / (games * plays),
        interval=interval and (max(interval[0], 0.0), min(interval[1], 1.0)),
        games_won=sum(2 * each > plays for each in points),
        games_drawn=sum(2 * each == plays for each in points),
        games_lost=sum(2 * each < plays for each in points),
    )


def _matches(matcher: Contestant, differer: Contestant, plays: int, coin: random.Random) -> int:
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
