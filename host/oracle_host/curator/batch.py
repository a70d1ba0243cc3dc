"""Games, a thousand or so at a time, as arrays with a row a game and a column a press."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from oracle.machines import NAMES
from oracle.machines.notebook import LONGEST
from oracle.store.records import ENDINGS, MOST_MOVES
from oracle_host.curator.games import Game
from oracle_host.errors import BadInputError

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Sides = NDArray[np.int8]  # -1 for Left, +1 for Right, 0 after the game's end

# A tell is spelled as a run of presses and the press that followed it. The first is no tell.
TELLS = ["", *("".join(run) for n in range(LONGEST + 1) for run in product("LR", repeat=n + 1))]

_TELL_CELLS = [(tell[:-1], tell[-1]) if tell else (None, None) for tell in TELLS]
_COUNTS = "crowd", "player_points", "machine_points", "repeat", "one_in", "tell_times", "tell_of"
_MOST_SECONDS = 1 << 33


@dataclass(frozen=True)
class Batch:
    rows: NDArray[np.object_]  # [game, field], since a million Games take a while to make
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
    def of(cls, rows: Sequence[tuple[Any, ...]]) -> Self:
        """Each row has a Game's fields. Raises BadInputError for one that no table could log."""
        try:
            return cls._unpack(rows)
        except (ValueError, TypeError, KeyError):
            if len(rows) == 1:
                game = Game(*rows[0])
                raise BadInputError(
                    f"Game {game.number} of table {game.table_id} is damaged in the archive. "
                    "Put back a backup, or pull into a new --archive."
                ) from None
            cls.of(rows[: len(rows) // 2])
            cls.of(rows[len(rows) // 2 :])
            raise

    @classmethod
    def _unpack(cls, rows: Sequence[tuple[Any, ...]]) -> Self:
        cells = np.array(rows, object)
        column = dict(zip(Game._fields, cells.T.tolist(), strict=True))
        # SQLite lets any column hold anything, and text would reach a spreadsheet as a formula.
        if not all(isinstance(n, int | None) for name in _COUNTS for n in set(column[name])):
            raise TypeError("whole numbers")
        if not set(column["verdict"]) <= {None, "coin", "human"}:
            raise ValueError("a known verdict")
        started, seconds = times = np.array([column["started"], column["seconds"]], float)
        if ((times < 0) | (times > _MOST_SECONDS)).any():
            raise ValueError("a time that a table's clock can hold")
        sides, guessed = _sides(column["presses"]), _sides(column["guesses"])
        played = sides != 0
        if not np.array_equal(played, guessed != 0):
            raise ValueError("a guess for every press")
        hits = played & (sides == guessed)
        return cls(
            cells,
            np.array(column["number"], np.int64),
            started,
            seconds,
            _places(column["ending"], ENDINGS),
            _places(column["machine"], NAMES),
            np.array([one_in or 0 for one_in in column["one_in"]]),
            _places(zip(column["tell_after"], column["tell_then"], strict=True), _TELL_CELLS),
            count_in_rows(played),
            count_in_rows(hits),
            sides,
            hits,
        )

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def games(self) -> list[Game]:
        return list(map(Game._make, self.rows.tolist()))

    def only(self, wanted: Mask) -> Self:
        if wanted.all():
            return self
        return type(self)(*(getattr(self, field.name)[wanted] for field in fields(self)))


def count_in_rows(mask: Mask) -> Ints:
    """Several times faster than `sum`. A row is one game, so its count fits in a byte."""
    counts: Ints = np.einsum("ij->i", mask.view(np.uint8)).astype(np.int64)
    return counts


def _sides(texts: Sequence[str]) -> Sides:
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    letters = np.frombuffer("".join(texts).encode(), np.uint8)
    each = (letters == ord("R")).view(np.int8) - (letters == ord("L")).view(np.int8)
    if not (each.all() and lengths.all() and lengths.max() <= MOST_MOVES):
        raise ValueError("as many of L and R as a record holds")
    sides = np.zeros((len(texts), lengths.max()), np.int8)
    sides[np.arange(sides.shape[1], dtype=np.uint8) < lengths.astype(np.uint8)[:, None]] = each
    return sides


def _places(values: Iterable[object], known: Sequence[object]) -> Ints:
    place = {value: at for at, value in enumerate(known)}
    return np.fromiter(map(place.__getitem__, values), np.int64)
