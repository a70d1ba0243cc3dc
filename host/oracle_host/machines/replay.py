"""Plays a logged game again, on the same predictor code that the Pico ran."""

from collections.abc import Iterator, Mapping

from oracle import machines
from oracle.machines.machine import SURELY_LEFT, SURELY_RIGHT, Machine

_NEVER_GUESSED = {SURELY_LEFT: "R", SURELY_RIGHT: "L"}


def machine_for(name: str, crowd: int, crowds: Mapping[int, bytes]) -> Machine | None:
    """None if the game was played under a crowd table that the archive never saw."""
    if crowd and crowd not in crowds:
        return None
    return machines.create(name, crowds.get(crowd, b""))


def odds_before_each(machine: Machine, presses: str, guesses: str) -> Iterator[int]:
    """While this is paused at a press, `machine.explain` gives the reasons for that guess."""
    machine.reset()
    for press, guess in zip(presses, guesses, strict=True):
        yield machine.odds()
        machine.learn(press == "R", guess == "R")


def first_impossible_guess(machine: Machine, presses: str, guesses: str) -> int | None:
    """Its number, counting from 1."""
    for turn, odds in enumerate(odds_before_each(machine, presses, guesses)):
        if guesses[turn] == _NEVER_GUESSED.get(odds):
            return turn + 1
    return None
