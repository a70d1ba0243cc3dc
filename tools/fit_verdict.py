"""Fits the verdict to recorded people, sets its bars on fair coins, and prints the numbers.

python -m tools.fit_verdict recordings/presses

They go in firmware/lib/oracle/verdict.py, with a new RULE. A bar of 1 in 1,000 takes very many
coins at every length, so this file repeats the evidence on arrays. A test holds it to the firmware.
"""

import argparse
import base64
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oracle import tell, verdict
from oracle.machines.crowd import HABITS
from oracle.machines.notebook import CONTEXTS, LONGEST
from oracle_host.machines import fitting, regression

Ints = NDArray[np.int32]

LENGTHS = (20, 25, 35, 50, 75, 100, 150, 200)  # the rows of BARS
COIN_SHARES = (0.0485, 0.0093, 0.00082)  # under 1 / ONE_IN by over three errors of COINS
COINS = 400_000
_BATCH = 2000
_CAUTION = 0.8  # smaller bets do better on the people who are hardest to catch


class Bets(NamedTuple):
    habits: bytes
    leans: tuple[int, ...]


SHIPPED = Bets(verdict.HABIT_BETS, verdict.LEAN_WEIGHTS)


def fit(games: Sequence[fitting.Example]) -> Bets:
    lengths = np.array([len(game.presses) for game in games])
    padded = [list(game.presses.ljust(lengths.max(), b"\0")) for game in games]
    turns = map(np.array, zip(*_before_each_move(np.array(padded, np.int32)), strict=True))
    habit, leads, totals, switched = turns
    turn, game = np.nonzero(np.arange(1, lengths.max())[:, None] < lengths)
    leans = (leads / totals)[turn, :, game]
    moves = regression.Moves(game, habit[turn, game] - 1, leans, switched[turn, game])
    origin = np.zeros(leans.shape[1] + HABITS)
    weights = 256 * _CAUTION * regression.likeliest(moves, fitting.say_of(games), origin)
    habits = np.rint(weights[-HABITS:] / 2 + 128).astype(int)
    return Bets(bytes(habits.tolist()), tuple(round(weight) for weight in weights[:-HABITS]))


def evidence(games: Ints, fits: Sequence[Bets]) -> Ints:
    """At [fit, game, n]: `Verdict.evidence` for the game's first n presses."""
    weights = np.array([fit.leans for fit in fits], np.int32)[:, :, None]
    habits = 2 * (np.array([list(fit.habits) for fit in fits], np.int32) - 128)
    won = np.zeros((games.shape[1] + 1, len(fits), len(games)), np.int32)
    for turn, (habit, leads, totals, switched) in enumerate(_before_each_move(games), start=2):
        bet = habits[:, habit - 1] + np.floor(weights * leads / totals).sum(1).astype(np.int32)
        bet = bet.clip(-verdict.LARGEST_BET, verdict.LARGEST_BET)
        won[turn] = won[turn - 1] + bet * (1024 * (2 * switched - 1) - bet)
    glaring = np.array([won[0, 0], *_glaring_leans(games)])[:, None]
    return np.asarray(np.maximum(won // verdict.WINNINGS_PER_EVIDENCE, glaring).transpose(1, 2, 0))


def evidence_of_coins(
    count: int, seed: int, fits: Sequence[Bets], length: int = LENGTHS[-1]
) -> NDArray[np.int16]:
    coin = np.random.default_rng(seed)
    batches = (coin.integers(2, size=(_BATCH, length)) for _ in range(count // _BATCH))
    return np.hstack([evidence(each.astype(np.int32), fits).astype(np.int16) for each in batches])


def set_bars(of_coins: NDArray[np.int16]) -> list[list[int]]:
    """Rows whose straight lines let no more than COIN_SHARES pass, at any length between them."""
    needed = np.quantile(of_coins, 1 - np.array(COIN_SHARES), axis=0, method="higher").T
    bars = needed[list(LENGTHS)].astype(int)
    for row, (low, high) in enumerate(pairwise(LENGTHS)):
        line = np.floor(np.linspace(bars[row], bars[row + 1], high - low + 1))
        bars[row : row + 2] += (needed[low : high + 1] - line).max(0).clip(0).astype(int)
    return [[length, *row] for length, row in zip(LENGTHS, bars.tolist(), strict=True)]


def _before_each_move(games: Ints) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
    """The habit, each lean as a lead over a total, and whether the player then switched."""
    one, contexts = np.ones(len(games), np.int32), np.array(verdict.CONTEXTS)[:, None]
    first = 2 * contexts[-1] * np.arange(len(games)) + contexts
    seen, leads = np.zeros((2, 2 * verdict.CONTEXTS[-1] * len(games)), np.int32)
    habit, side, lately = one, one, 32 * one
    for turn, switched in enumerate((games[:, 1:] ^ games[:, :-1]).T, start=1):
        at, move = first + (habit & contexts - 1), 2 * switched - 1
        totals = [(turn + verdict.DOUBT) * one, 256 * one, seen[at] + verdict.DOUBT]
        yield habit, np.vstack([side, lately, leads[at]]), np.vstack(totals), switched
        leads[at] += move
        seen[at] += 1
        habit = np.where(habit < 64, 2 * habit + switched, 64 | 2 * habit + switched & 63)
        side, lately = 1 - move * side, 32 - move * (7 * lately // 8)


def _glaring_leans(games: Ints) -> Iterator[Ints]:
    """After each press: the most evidence in the notebook's score, the side or the tell."""
    each = np.arange(len(games))
    seen, leads = np.zeros((2, CONTEXTS, len(games)), np.int32)
    history, score = np.zeros((2, len(games)), np.int32)
    runs = [(1 << n, run) for n in range(1, tell.LONGEST_RUN + 1) for run in range(0, 1 << n, 2)]
    images = [size - 1 + run for size, run in runs], [2 * size - 2 - run for size, run in runs]
    for turn, press in enumerate(games.T):
        guess, way = 0 * press, 2 * press - 1
        for length in range(min(turn, LONGEST) + 1):
            at = (1 << length) - 1 + (history & (1 << length) - 1), each
            lead, total = leads[at], seen[at]
            guess = np.where((total >= 2) & (lead != 0), np.sign(lead), guess)
            leads[at], seen[at] = lead + way, total + 1
        history, score = (2 * history + press) % (1 << LONGEST), score + guess * way
        squares = (leads[images[0]] - leads[images[1]]) ** 2
        totals = (seen[images[0]] + seen[images[1]]).clip(1)
        found = [
            50 * score**2 // (turn + 1) - verdict.HANDICAP,
            50 * leads[0] ** 2 // (turn + 1) - verdict.HANDICAP,
            (50 * squares // totals).max(0) - verdict.TELL_HANDICAP,
        ]
        yield np.max(found, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the numbers of the verdict's rule.")
    parser.add_argument("folder", type=Path, help="a CSV file of presses for each study")
    bets = fit(list(fitting.read_games(sorted(parser.parse_args().folder.glob("*.csv")))))
    print("HABIT_BETS = a2b_base64(  # for each habit: half its bet, plus 128")
    for line in textwrap.wrap(base64.b64encode(bets.habits).decode(), 88):
        print(f'    b"{line}"')
    print(f")\nLEAN_WEIGHTS = {bets.leans}  # for `side`, `lately` and CONTEXTS")
    print("BARS = (  # a length, then the evidence that a game must exceed for each of ONE_IN")
    for row in set_bars(evidence_of_coins(COINS, 0, [bets])[0]):
        print(f"    {tuple(row)},")
    print(")")


if __name__ == "__main__":
    main()
