"""Fitting a crowd table to files of games, and trying it on people whom the fit left out."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path
from statistics import fmean

import numpy as np

from oracle.machines.crowd import SHIPPED, crowd_id
from oracle_host.errors import BadInputError
from oracle_host.files.crowd import check_destination, save_crowd
from oracle_host.files.text import is_archive
from oracle_host.machines.intervals import mean_interval
from oracle_host.machines.regression import BLANK, Floats, gather, regress
from oracle_host.machines.scoring import expected_hits
from oracle_host.sequences import PRESSES, Row, Sequences, Source, as_presses, read_sequences
from oracle_host.sequences.games import archive_rows

GAME_LENGTH = 100
SHORTEST_GAME = 10
MOST_GAMES = 5000  # ample for 139 weights
FOLDS = 5


@dataclass(frozen=True)
class Example:
    source: int
    player: str | int  # a participant, or else the row
    presses: bytes


@dataclass(frozen=True)
class FitResult:
    """Each accuracy is a mean over players, scored by a fit that left that player out."""

    output: str | None
    crowd_id: int
    games_found: int
    games: int
    players: int
    notebook_accuracy: float
    shipped_accuracy: float
    fitted_accuracy: float
    gain: float
    gain_interval: tuple[float, float]
    table: bytes = field(repr=False)


def fit(
    sources: Source | Sequences | Iterable[Source | Sequences],
    output: Source | None = None,
    fresh: bool = False,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> FitResult:
    """Refits the veteran's crowd table to archives, files, or sequences that are already read."""
    if output:
        check_destination(Path(output))
    given = [sources] if isinstance(sources, str | Path | Sequences) else sources
    games, found = sample(read_games(given))
    start = BLANK if fresh else SHIPPED
    players = _by_player(games)
    if len(players) < FOLDS:
        raise BadInputError(
            f"A fit needs at least {FOLDS} players or games of {SHORTEST_GAME} presses or more, "
            f"and found {len(players)}. Collect more games first."
        )
    moves, say = gather(game.presses for game in games), say_of(games)
    accuracies = []
    for fold in range(FOLDS):
        advance(fold, FOLDS)
        left_out = players[fold::FOLDS]
        say_of_rest = say.copy()
        say_of_rest[np.concatenate(left_out)] = 0
        crowd = regress(moves, say_of_rest, start)
        accuracies += [_accuracies(crowd, [games[at].presses for at in own]) for own in left_out]
    notebook, shipped, fitted = map(fmean, zip(*accuracies, strict=True))
    interval = mean_interval([new - old for _, old, new in accuracies])
    assert interval, "there are as many players as folds"
    table = regress(moves, say, start)
    figures = found, len(games), len(players), notebook, shipped, fitted, fitted - shipped, interval
    result = FitResult(str(output) if output else None, crowd_id(table), *figures, table)
    if output:
        apart = ("output", "crowd_id", "table")
        save_crowd(Path(output), table, {k: v for k, v in vars(result).items() if k not in apart})
    return result


def read_games(sources: Iterable[Source | Sequences]) -> Iterator[Example]:
    """Long recordings are cut into games, because the veteran meets each visitor afresh."""
    for number, source in enumerate(sources):
        rows: Iterable[Row]
        if isinstance(source, Sequences):
            rows = as_presses(source)
        elif is_archive(source):
            rows = archive_rows(Path(source))
        else:
            rows = read_sequences(source, PRESSES)
        for row in rows:
            for at in range(0, len(row.symbols) - SHORTEST_GAME + 1, GAME_LENGTH):
                presses = row.symbols[at : at + GAME_LENGTH]
                yield Example(number, row.participant or row.number, presses)


def sample(games: Iterable[Example]) -> tuple[list[Example], int]:
    """A fair, repeatable sample in one pass (a reservoir), and how many there were in all."""
    chance = random.Random(0)
    kept: list[Example] = []
    found = 0
    for found, game in enumerate(games, start=1):
        if found <= MOST_GAMES:
            kept.append(game)
        elif (place := chance.randrange(found)) < MOST_GAMES:
            kept[place] = game
    return kept, found


def fit_without_each(sources: Sequence[Path], start: bytes) -> Iterator[bytes]:
    """For each file in turn, the table that the other files give."""
    games = list(read_games(sources))
    moves = gather(game.presses for game in games)
    for left_out in range(len(sources)):
        kept = np.array([game.source != left_out for game in games])
        say = np.zeros(len(games))
        say[kept] = say_of(list(compress(games, kept)))
        yield regress(moves, say, start)


def _by_player(games: Sequence[Example]) -> list[list[int]]:
    """The positions of each player's games. Two files' players are different people."""
    players: dict[tuple[int, str | int], list[int]] = {}
    for number, game in enumerate(games):
        players.setdefault((game.source, game.player), []).append(number)
    return list(players.values())


def say_of(games: Sequence[Example]) -> Floats:
    """A file's say grows as the root of its size, so that one large study cannot drown the rest."""
    sizes: Counter[int] = Counter()
    for game in games:
        sizes[game.source] += len(game.presses)
    scale = sizes.total() / sum(size**0.5 for size in sizes.values())
    return np.array([scale / sizes[game.source] ** 0.5 for game in games])


def _accuracies(crowd: bytes, games: list[bytes]) -> list[float]:
    """Of the notebook, the shipped veteran and the veteran with this crowd table."""
    return [
        sum(expected_hits(name, presses, table) for presses in games) / sum(map(len, games))
        for name, table in (("notebook", b""), ("veteran", SHIPPED), ("veteran", crowd))
    ]
