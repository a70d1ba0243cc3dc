"""How well the machine guessed."""

from dataclasses import dataclass
from math import comb

import numpy as np

from oracle.machines import NAMES
from oracle.store.records import FINISHED, MOST_MOVES
from oracle_host.curator.batch import Floats, Ints
from oracle_host.curator.figures.shares import Share, pooled_share
from oracle_host.curator.figures.tally import Facts, Tally


@dataclass(frozen=True)
class Wins:
    """Among finished games."""

    machine: int
    drawn: int
    player: int
    length: int  # the commonest
    scores: Ints  # games of that length, by the machine's points

    @property
    def games(self) -> int:
        return self.machine + self.drawn + self.player

    @property
    def coin_scores(self) -> Floats:
        """The chance of each score, against a player who tosses a coin."""
        return np.array([comb(self.length, k) / 2**self.length for k in range(self.length + 1)])


@dataclass(frozen=True)
class MachineRecord:
    name: str
    games: int
    accuracy: float


@dataclass(frozen=True)
class Accuracy:
    overall: Share
    reached: Ints  # by press, counting from 0: the games that lasted so long
    hits: Ints
    machines: list[MachineRecord]  # the most played first
    wins: Wins | None


def find_accuracy(tally: Tally) -> Accuracy:
    games = tally.games
    overall = pooled_share(games["hits"], games["presses"])
    assert overall, "every game has a press"
    ended_after = np.bincount(games["presses"], minlength=MOST_MOVES + 1)
    reached = np.trim_zeros(len(games) - ended_after.cumsum(), "b")
    records = [
        MachineRecord(name, len(played), float(played["hits"].sum() / played["presses"].sum()))
        for place, name in enumerate(NAMES)
        if len(played := games[games["machine"] == place])
    ]
    return Accuracy(
        overall,
        reached,
        tally.hits_by_press[: len(reached)],
        sorted(records, key=lambda record: -record.games),
        _wins(games[games["ending"] == FINISHED]),
    )


def _wins(finished: Facts) -> Wins | None:
    if not len(finished):
        return None
    leads = np.sign(2 * finished["hits"] - finished["presses"])
    player, drawn, machine = np.bincount(leads + 1, minlength=3).tolist()
    length = int(np.bincount(finished["presses"]).argmax())
    scores = np.bincount(finished["hits"][finished["presses"] == length], minlength=length + 1)
    return Wins(machine, drawn, player, length, scores)
