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
    games: NDArray[np.object_]  # each a Game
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
        sides, guessed = _sides(presses), _sides(guesses)
        played, times = sides != 0, np.array([started, seconds], float)
        if not np.array_equal(played, guessed != 0):
            raise ValueError("a guess for every press")
        if ((times < 0) | (times > _MOST_SECONDS)).any():
            raise ValueError("a time that a table's clock can hold")
        return cls(
            np.fromiter(games, object, len(games)),
            times[0],
            times[1],
            _places(endings, ENDINGS),
            _places(machines, NAMES),
            played.sum(axis=1),
            sides,
            played & (sides == guessed),
        )

    def __len__(self) -> int:
        return len(self.games)

    def only(self, wanted: Mask) -> Self:
        return type(self)(*(getattr(self, field.name)[wanted] for field in fields(self)))

    @property
    def machine_points(self) -> Ints:
        points: Ints = self.hits.sum(axis=1)
        return points


def _sides(texts: Sequence[str]) -> Sides:
    if max(map(len, texts)) > MOST_MOVES:
        raise ValueError("no more presses than a record holds")
    letters = np.array(texts, "S").view(np.uint8).reshape(len(texts), -1)
    sides: Sides = (letters == ord("R")).view(np.int8) - (letters == ord("L")).view(np.int8)
    if np.count_nonzero(sides) != sum(map(len, texts)) or not sides[:, 0].all():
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
