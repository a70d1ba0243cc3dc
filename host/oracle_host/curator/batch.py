"""Logged games, a thousand or so at a time, as arrays with a row a game and a column a press."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import NamedTuple, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from oracle.machines import NAMES
from oracle.store.records import ENDINGS, MOST_MOVES
from oracle_host.errors import BadInputError

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Sides = NDArray[np.int8]  # -1 for Left, +1 for Right, 0 after the game's end

_MOST_SECONDS = 1 << 33


class Game(NamedTuple):
    """A row of `games`."""

    table_id: str
    number: int
    started: int | None
    seconds: float | None
    ending: str
    machine: str
    crowd: int
    presses: str
    guesses: str
    player_points: int
    machine_points: int


@dataclass(frozen=True)
class Batch:
    games: NDArray[np.object_]  # each a Game, except in skim.py
    started: Floats  # NaN if unknown
    seconds: Floats  # NaN if unknown
    endings: Ints  # places in ENDINGS
    machines: Ints  # places in NAMES
    lengths: Ints
    sides: Sides
    hits: Mask

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        """Raises BadInputError for a game that no table could have logged."""
        try:
            return cls._unpack(games)
        except (ValueError, TypeError, KeyError):
            if len(games) == 1:
                _refuse(games[0])
            cls.of(games[: len(games) // 2])
            cls.of(games[len(games) // 2 :])
            raise

    @classmethod
    def _unpack(cls, games: Sequence[Game]) -> Self:
        columns = zip(*games, strict=True)
        _, _, started, seconds, endings, machines, crowds, presses, guesses, *points = columns
        if {*map(type, chain(crowds, *points))} != {int} or {*map(type, presses + guesses)} != {
            str
        }:
            raise TypeError("SQLite lets any column hold anything")
        times, objects = np.array([started, seconds], float), np.fromiter(games, object, len(games))
        places = _places(endings, ENDINGS), _places(machines, NAMES)
        return cls.from_columns(objects, times, *places, presses, guesses)

    @classmethod
    def from_columns(
        cls,
        games: NDArray[np.object_],
        times: Floats,
        endings: Ints,
        machines: Ints,
        presses: Sequence[str | bytes],
        guesses: Sequence[str | bytes],
    ) -> Self:
        """`times` has a row of starts and a row of durations."""
        sides, guessed = _sides(presses), _sides(guesses)
        played = sides != 0
        if len(sides) != len(games):
            raise ValueError("one text for each game")
        if not np.array_equal(played, guessed != 0):
            raise ValueError("a guess for every press")
        if ((times < 0) | (times > _MOST_SECONDS)).any():
            raise ValueError("a time that a table's clock can hold")
        return cls(
            games,
            times[0],
            times[1],
            endings,
            machines,
            count_in_rows(played),
            sides,
            played & (sides == guessed),
        )

    def __len__(self) -> int:
        return len(self.games)

    def only(self, wanted: Mask) -> Self:
        if wanted.all():
            return self
        return type(self)(*(getattr(self, field.name)[wanted] for field in fields(self)))

    @property
    def machine_points(self) -> Ints:
        return count_in_rows(self.hits)


def count_in_rows(mask: Mask) -> Ints:
    """Several times faster than `sum`. A row is one game, so its count fits in a byte."""
    counts: Ints = np.einsum("ij->i", mask.view(np.uint8)).astype(np.int64)
    return counts


def _sides(texts: Sequence[str | bytes]) -> Sides:
    lengths = list(map(len, texts))
    if max(lengths) > MOST_MOVES:
        raise ValueError("no more presses than a record holds")
    letters = np.array(texts, f"S{max(lengths)}").view(np.uint8).reshape(len(texts), -1)
    sides: Sides = (letters == ord("R")).view(np.int8) - (letters == ord("L")).view(np.int8)
    if np.count_nonzero(sides) != sum(lengths) or not sides[:, 0].all():
        raise ValueError("one or more of L and R")
    return sides


def _places(names: Sequence[str], known: Sequence[str]) -> Ints:
    place = {name: at for at, name in enumerate(known)}
    return np.fromiter(map(place.__getitem__, names), np.int64, len(names))


def _refuse(game: Game) -> NoReturn:
    raise BadInputError(
        f"Game {game.number} of table {game.table_id} is damaged in the archive. "
        "Put back a backup, or pull into a new --archive."
    ) from None
