"""The numbers that the printed pieces quote, for a machine and a game's length."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from oracle import machines
from oracle.game import Game
from oracle.machines.machine import LEFT, toss
from oracle_host.exhibit.verdict_figures import CAUGHT_AS_HUMAN

# Illustrations. The first has no run longer than two; the second switches half of the time.
STRIPS = {"feels_random": "LRRLRLLRLRLRRLRLLRLRRLRLLRL", "is_random": "RLLRLRRRRRRLRLLRRLRLLLLRRLL"}
# After these presses every machine is sure of its guess, and a row below the first has decided.
# With the press that is guessed, they fit in the shortest game.
EXAMPLE = "LLLRLRRRLLRLRLLLRLR"


def measured(machine: str, presses: int) -> dict[str, int]:
    """Percentages for recorded people, by the names of the label's blanks."""
    figures = _measured()
    return {
        "guessed": _at(figures["guessed"][machine], presses),
        "switched": _at(figures["switched_after_three_alike"], presses),
        "caught": _at([CAUGHT_AS_HUMAN[length] for length in figures["lengths"]], presses),
    }


def example_game(machine: str, last_press: int = LEFT) -> Game:
    """EXAMPLE and one press more, whose guess the game explains. Its coin lands Left."""
    game = Game(machines.create(machine))
    for side in (*map("LR".index, EXAMPLE), last_press):
        game.sealed = toss(game.machine.odds(), 3)
        game.press(side)
        game.learn()
    return game


def _at(figures: list[float], presses: int) -> int:
    """On the straight line between the two nearest lengths that were measured."""
    lengths = _measured()["lengths"]
    above = next(n for n in range(1, len(lengths)) if lengths[n] >= presses)
    part: float = (presses - lengths[above - 1]) / (lengths[above] - lengths[above - 1])
    return int(figures[above - 1] * (1 - part) + figures[above] * part + 0.5)


@cache
def _measured() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("measured.toml").read_text(encoding="utf-8"))
