"""Checks that the Pico's predictors give the same odds as the computer's."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from oracle import machines
from oracle.store.records import move
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.machines.replay import odds_before_each


@dataclass(frozen=True)
class Comparison:
    machine: str
    guesses: int
    mismatches: int


def _games() -> list[tuple[str, str]]:
    """Patterns that reach the deepest bands and the largest counts, and presses with none."""
    chance = Random(1953)
    presses = ["LLR" * 10, "R" * 200, "LR" * 20, "".join(chance.choices("LR", k=200))]
    return [(game, "".join(chance.choices("LR", k=len(game)))) for game in presses]


def compare_predictors(link: Connection, progress: Callable[[int, int], None]) -> list[Comparison]:
    crowd = requests.crowd(link)
    comparisons = []
    for index, name in enumerate(machines.NAMES):
        progress(index, len(machines.NAMES))
        machine = machines.create(name, crowd)
        agreed: list[bool] = []
        for presses, guesses in _games():
            moves = bytes(move(p == "R", g == "R") for p, g in zip(presses, guesses, strict=True))
            theirs = requests.predict(link, index, moves)
            ours = odds_before_each(machine, presses, guesses)
            agreed += (a == b for a, b in zip(theirs, ours, strict=True))
        comparisons.append(Comparison(name, len(agreed), agreed.count(False)))
    return comparisons
