"""The veteran's weights, by logistic regression on what the veteran itself sees before a press."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oracle.machines.crowd import BAND_WEIGHTS, HABITS, WEIGHT_UNIT, pack, unpack
from oracle.machines.veteran import FULL_LEAN, Veteran

Floats = NDArray[np.float64]

BLANK = pack([0] * (BAND_WEIGHTS + HABITS))

# Regularisation towards the starting table: the precision of a normal prior.
_LEAN_PRECISION = 2.0
_HABIT_PRECISION = 200.0


@dataclass(frozen=True)
class Moves:
    """An entry for each press but a game's first."""

    game: NDArray[np.intp]
    habit: NDArray[np.intp]  # from 0
    leans: Floats  # from -1 to 1
    switched: Floats


def gather(games: Iterable[bytes]) -> Moves:
    veteran = Veteran(BLANK)
    entries = array("i")
    for number, presses in enumerate(games):
        veteran.reset()
        for turn, press in enumerate(presses):
            if turn:
                veteran.odds()
                entries.extend((number, veteran.habit - 1, press ^ presses[turn - 1]))
                entries.extend(veteran.leans)
            veteran.learn(press, press)
    table = np.asarray(entries).reshape(-1, 3 + BAND_WEIGHTS)
    game, habit, switched = table[:, :3].T.astype(np.intp)
    return Moves(game, habit, table[:, 3:] / FULL_LEAN, switched.astype(float))


def regress(moves: Moves, say_of_game: Floats, start: bytes) -> bytes:
    """The likeliest crowd table near `start`. A game with no say is left out."""
    weights = likeliest(moves, say_of_game, np.array(unpack(start)) / WEIGHT_UNIT)
    limit = np.iinfo(np.int16).max
    return pack(np.rint(weights * WEIGHT_UNIT).clip(-limit, limit).astype(int).tolist())


def likeliest(moves: Moves, say_of_game: Floats, origin: Floats) -> Floats:
    """In log-odds, and near `origin`: a weight for each lean, and then one for each habit."""
    from scipy.optimize import root

    say = say_of_game[moves.game]
    prior = _prior(moves.leans.shape[1])

    def posterior(weights: Floats) -> tuple[Floats, Floats]:
        slope, curvature = _derivatives(moves, say, weights)
        return prior @ (weights - origin) - slope, curvature + prior

    return np.asarray(root(posterior, origin, jac=True, method="lm").x)


def _prior(leans: int) -> Floats:
    """Each habit is held near the one that lacks its oldest move, so rare habits stay sensible."""
    differences = np.eye(leans + HABITS)
    for habit in range(2, HABITS + 1):
        shorter_lead = 1 << (habit.bit_length() - 2)
        shorter = shorter_lead | habit % shorter_lead
        differences[leans + habit - 1, leans + shorter - 1] = -1
    precision = np.repeat([_LEAN_PRECISION, _HABIT_PRECISION], [leans, HABITS])
    return np.asarray(differences.T @ (precision[:, None] * differences))


def _derivatives(moves: Moves, say: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The log-likelihood's gradient and negated Hessian. Sums by habit spare a one-hot matrix."""

    def by_habit(values: Floats) -> Floats:
        return np.bincount(moves.habit, values, HABITS).astype(float)

    leans = moves.leans
    vote = leans @ weights[:-HABITS] + weights[-HABITS:][moves.habit]
    chance = (1 + np.tanh(vote / 2)) / 2
    surprise = say * (moves.switched - chance)
    spread = say * chance * (1 - chance)
    spread_leans = leans.T * spread
    across = np.array([by_habit(band) for band in spread_leans])
    return (
        np.concatenate([surprise @ leans, by_habit(surprise)]),
        np.block([[spread_leans @ leans, across], [across.T, np.diag(by_habit(spread))]]),
    )
