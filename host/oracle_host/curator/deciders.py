"""What decided each guess, for a whole batch of games at once.

This is the fast path behind presses.csv: the machines' rules again, on arrays with a row a game.
tests/curator/test_deciders.py holds it to the firmware's own machines, press for press.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from oracle.machines import NAMES
from oracle.machines.crowd import BAND_WEIGHTS, HABITS, SHIPPED, unpack
from oracle.machines.notebook import CONTEXTS, LONGEST
from oracle.machines.seer import COUNTER_LIMIT
from oracle.machines.shannon import ARMED
from oracle.machines.situations import SITUATIONS
from oracle.machines.veteran import FULL_LEAN
from oracle_host.curator.batch import Batch, Ints

# A decider is a place in this list. A context's length stands for itself.
DECIDERS = (*map(str, range(LONGEST + 1)), "coin", "crowd", "situation", "")
COIN, CROWD, SITUATION, UNKNOWN = range(LONGEST + 1, len(DECIDERS))

_DOUBT = 8  # as in the veteran
_LENGTHS = np.arange(LONGEST + 1)[:, None]
_SHORTER = (1 << _LENGTHS) - 1  # for each length, the number of shorter contexts


def find_deciders(batch: Batch, crowds: Mapping[int, bytes]) -> Ints:
    """[game, press]. UNKNOWN for a game whose crowd table is not among `crowds`."""
    presses = (batch.sides > 0).astype(np.int64)
    guesses = presses ^ ~batch.hits
    crowd_ids = np.array([game.crowd for game in batch.games], np.int64)
    deciders = np.full(presses.shape, UNKNOWN)
    for machine, crowd in set(zip(batch.machines.tolist(), crowd_ids.tolist(), strict=True)):
        if crowd and crowd not in crowds:
            continue
        rows, name = (batch.machines == machine) & (crowd_ids == crowd), NAMES[machine]
        pressed, guessed = presses[rows].T, guesses[rows].T
        if name == "notebook":
            turns = _notebook(pressed)
        elif name == "veteran":
            turns = _veteran(pressed, np.array(unpack(crowds.get(crowd, SHIPPED))))
        else:
            turns = {"shannon": _shannon, "seer": _seer}[name](pressed, guessed)
        deciders[rows] = np.stack(list(turns), axis=1)
    return deciders


def _contexts(presses: Ints) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
    """Before each press: all the counts, then by [length, game] where its context's Left count is
    and where its mirror image's is, and the last press."""
    games = presses.shape[1]
    counts, history = np.zeros(games * 2 * CONTEXTS, np.int64), np.zeros(games, np.int64)
    first = np.arange(games) * 2 * CONTEXTS + 2 * _SHORTER
    for turn, press in enumerate(presses):
        places = first + 2 * (history & _SHORTER)
        yield counts, places, first + 2 * (~history & _SHORTER), history & 1
        counts[places[: turn + 1] + press] += 1
        history = (history << 1 | press) & _SHORTER[-1]


def _notebook(presses: Ints) -> Iterator[Ints]:
    for counts, places, _, _ in _contexts(presses):
        left, right = counts[places], counts[places + 1]
        longest = (((left + right >= 2) & (left != right)) * (_LENGTHS + 1)).max(axis=0)
        yield np.where(longest, longest - 1, COIN)


def _veteran(presses: Ints, weights: Ints) -> Iterator[Ints]:
    def lean(stays: Ints, switches: Ints) -> Ints:
        return FULL_LEAN * (switches - stays) // (switches + stays + _DOUBT)

    habit, longest_habit = np.ones(presses.shape[1], np.int64), (HABITS + 1) // 2
    for turn, (counts, places, mirrors, last) in enumerate(_contexts(presses)):
        if turn == 0:
            yield np.full(len(habit), COIN)
            continue
        stays, switches = counts[places + last], counts[places + 1 - last]
        alone = lean(stays, switches)
        pooled = lean(stays + counts[mirrors + 1 - last], switches + counts[mirrors + last])
        votes = weights[0:BAND_WEIGHTS:2, None] * alone + weights[1:BAND_WEIGHTS:2, None] * pooled
        way = np.sign(weights[BAND_WEIGHTS + habit - 1] * FULL_LEAN + votes.sum(axis=0))
        pushes = way * votes * (way * alone > 0)
        yield np.select([way == 0, pushes.max(axis=0) <= 0], [COIN, CROWD], pushes.argmax(axis=0))
        habit = habit << 1 | presses[turn] ^ last
        habit = np.where(habit <= HABITS, habit, longest_habit | habit % longest_habit)


def _situations(plays: Ints, wins: Ints) -> Ints:
    """[turn from the third, game]: the place of that game's situation in one flat memory."""
    situations: Ints = 4 * wins[:-2] + 2 * (plays[1:-1] != plays[:-2]) + wins[1:-1]
    return situations + np.arange(plays.shape[1]) * SITUATIONS


def _shannon(presses: Ints, guesses: Ints) -> Iterator[Ints]:
    yield from np.full(presses[:2].shape, COIN)
    leans = np.zeros(presses.shape[1] * SITUATIONS, np.int64)
    for turn, place in enumerate(_situations(presses, presses ^ guesses), 2):
        yield np.where(abs(leans[place]) == ARMED, SITUATION, COIN)
        did = np.where(presses[turn] == presses[turn - 1], 1, -1)
        leans[place] = np.where(leans[place] * did > 0, ARMED * did, did)


def _seer(presses: Ints, guesses: Ints) -> Iterator[Ints]:
    yield from np.full(presses[:2].shape, COIN)
    leans, wins = np.zeros((2, presses.shape[1] * SITUATIONS), np.int64)
    won = 1 - (presses ^ guesses)
    for turn, place in enumerate(_situations(guesses, won), 2):
        yield np.where((leans[place] != 0) & (wins[place] != 0), SITUATION, COIN)
        lean = leans[place] + np.where(presses[turn] == guesses[turn - 1], 1, -1)
        leans[place] = lean.clip(-COUNTER_LIMIT, COUNTER_LIMIT)
        wins[place] = (wins[place] << 1 | won[turn]) & 3
