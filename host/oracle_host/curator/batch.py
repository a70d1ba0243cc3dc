"""Games, a thousand or so at a time, as arrays with a row a game and a column a press."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import product
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from oracle.machines import NAMES
from oracle.machines.notebook import LONGEST
from oracle.store.records import ENDINGS, MOST_MOVES
from oracle_host.curator.games import Game

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Sides = NDArray[np.int8]  # -1 for Left, +1 for Right, 0 after the game's end

# A tell is spelled as a run of presses and the press that followed it. The first is no tell.
TELLS = ["", *("".join(run) for n in range(LONGEST + 1) for run in product("LR", repeat=n + 1))]

# All that the figures need. Most of a report's time goes on reading, so each column counts.
COLUMNS = (
    "rowid, number, started, seconds, ending, machine, presses, guesses,"
    " coalesce(one_in, 0), coalesce(tell_after, '') || coalesce(tell_then, '')"
)
DAMAGE = ValueError, TypeError, KeyError

_PLAYED = attrgetter("number", "started", "seconds", "ending", "machine", "presses", "guesses")
_MOST_SECONDS = 1 << 33


@dataclass(frozen=True)
class Batch:
    rowids: Ints
    numbers: Ints
    started: Floats  # NaN if unknown
    seconds: Floats  # NaN if unknown
    endings: Ints  # places in ENDINGS
    machines: Ints  # places in NAMES
    one_in: Ints  # 0 without a verdict, 1 for a coin, more for a human
    tells: Ints  # places in TELLS
    lengths: Ints
    machine_points: Ints
    sides: Sides
    hits: Mask

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        return cls.unpack(
            [
                (0, *_PLAYED(g), g.one_in or 0, (g.tell_after or "") + (g.tell_then or ""))
                for g in games
            ]
        )

    @classmethod
    def unpack(cls, rows: Sequence[tuple[Any, ...]]) -> Self:
        """Rows of COLUMNS. Raises one of DAMAGE if no table could have logged one."""
        rowids, numbers, *when, endings, machines, presses, guesses, one_in, tells = zip(
            *rows, strict=True
        )
        started, seconds = times = np.array(when, float)
        if ((times < 0) | (times > _MOST_SECONDS)).any():
            raise ValueError("a time that a table's clock can hold")
        sides, guessed = _sides(presses), _sides(guesses)
        played = sides != 0
        if not np.array_equal(played, guessed != 0):
            raise ValueError("a guess for every press")
        hits = played & (sides == guessed)
        return cls(
            np.array(rowids),
            np.array(numbers, np.int64),
            started,
            seconds,
            _places(endings, ENDINGS),
            _places(machines, NAMES),
            np.array(one_in, np.int64),
            _places(tells, TELLS),
            count_in_rows(played),
            count_in_rows(hits),
            sides,
            hits,
        )

    def __len__(self) -> int:
        return len(self.rowids)

    def only(self, wanted: Mask) -> Self:
        if wanted.all():
            return self
        return type(self)(*(getattr(self, field.name)[wanted] for field in fields(self)))


def count_in_rows(mask: Mask) -> Ints:
    """Several times faster than `sum`. A row is one game, so its count fits in a byte."""
    counts: Ints = np.einsum("ij->i", mask.view(np.uint8)).astype(np.int64)
    return counts


def _sides(texts: Sequence[str]) -> Sides:
    letters = np.array(texts, "S").view(np.uint8).reshape(len(texts), -1)
    sides: Sides = (letters == ord("R")).view(np.int8) - (letters == ord("L")).view(np.int8)
    only_presses = np.count_nonzero(sides) == len("".join(texts))
    if not (only_presses and sides[:, 0].all() and sides.shape[1] <= MOST_MOVES):
        raise ValueError("as many of L and R as a record holds")
    return sides


def _places(values: Iterable[object], known: Sequence[object]) -> Ints:
    place = {value: at for at, value in enumerate(known)}
    return np.fromiter(map(place.__getitem__, values), np.int64)
