"""The numbers that the printed pieces quote, for a machine and a game's length."""

import tomllib
from pathlib import Path

import numpy as np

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
    figures = tomllib.loads(Path(__file__).with_name("measured.toml").read_text(encoding="utf-8"))
    lengths = figures["lengths"]
    curves = {
        "guessed": figures["guessed"][machine],
        "switched": figures["switched_after_three_alike"],
        "caught": [CAUGHT_AS_HUMAN[length] for length in lengths],
    }
    return {name: int(np.interp(presses, lengths, curve) + 0.5) for name, curve in curves.items()}


def example_game(machine: str, last_press: int = LEFT) -> Game:
    """EXAMPLE and one press more, whose guess the game explains. Its coin lands Left."""
    game = Game(machines.create(machine))
    for side in (*map("LR".index, EXAMPLE), last_press):
        game.sealed = toss(game.machine.odds(), 3)
        game.press(side)
        game.learn()
    return game
