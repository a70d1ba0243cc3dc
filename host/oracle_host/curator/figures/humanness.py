"""The share of games that the lab's classifier calls human. Only this module imports the lab."""

from dataclasses import dataclass
from statistics import mode

import numpy as np

from oracle_host.curator.batch import Game
from oracle_host.curator.figures.sample import SEED, bits
from oracle_host.lab.judge import SHORTEST, human_share

FEWEST_COIN_GAMES = 200


@dataclass(frozen=True)
class Humanness:
    length: int
    games: int
    share: float
    coin_games: int
    coin_share: float


def find_humanness(games: list[Game]) -> Humanness | None:
    """Longer games are easier to judge, so this takes the commonest length, for the coin too."""
    lengths = [len(game.presses) for game in games if len(game.presses) >= SHORTEST]
    if not lengths:
        return None
    length = mode(sorted(lengths, reverse=True))
    played = np.array([list(bits(game)) for game in games if len(game.presses) == length])
    coin_games = max(len(played), FEWEST_COIN_GAMES)
    tossed = np.random.default_rng(SEED).integers(2, size=(coin_games, length))
    return Humanness(length, len(played), human_share(played), coin_games, human_share(tossed))
