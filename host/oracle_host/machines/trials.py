"""Scoring, duelling and fitting by name, as the commands and `api` offer them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from oracle.machines import NAMES
from oracle.machines.crowd import SHIPPED, crowd_id
from oracle_host.errors import BadInputError
from oracle_host.files.crowd import check_destination, load_crowd, save_crowd
from oracle_host.machines import scoring, umpire
from oracle_host.machines.opponents import CONTESTANTS, contestant
from oracle_host.machines.tells import Tell, verdict_of
from oracle_host.sequences import People, Sequences, Source, as_presses

MOST_PLAYS = 100_000_000


@dataclass(frozen=True)
class ScoredRow:
    participant: str | None
    presses: int
    hits: float  # a coin toss counts as half
    accuracy: float
    p_value: float
    differs_from_chance: bool
    verdict: str | None = None  # these four are as in `PlayerVerdict`
    one_in: int | None = None
    evidence: int | None = None
    tell: Tell | None = None


@dataclass(frozen=True)
class ScoreResult:
    machine: str
    first: int | None
    mean_accuracy: float
    share_won: float
    rows: list[ScoredRow]


@dataclass(frozen=True)
class DuelResult(umpire.Duel):
    a: str
    b: str
    games: int
    plays: int
    seed: int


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


def score(
    people: People,
    machine: str = NAMES[0],
    first: int | None = None,
    crowd: Source | None = None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> ScoreResult:
    """Replays each sequence as a fresh game. `crowd` is a file from `fit`, for the veteran."""
    machine = _one_of(NAMES, machine)
    table = _crowd_table(crowd, machine)
    sequences = as_presses(people, first)
    scores = []
    for row in sequences:
        scores.append(scoring.score(machine, row.symbols, table))
        advance(len(scores), len(sequences))
    rows = [
        ScoredRow(
            row.participant,
            one.presses,
            one.hits,
            one.accuracy,
            one.p_value,
            one.differs_from_chance,
            **(vars(found) if (found := verdict_of(row.symbols)) else {}),
        )
        for row, one in zip(sequences, scores, strict=True)
    ]
    return ScoreResult(machine, first, *scoring.means(scores), rows)


def duel(
    a: str,
    b: str,
    games: int = 1000,
    plays: int = 100,
    seed: int = 0,
    crowd: Source | None = None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> DuelResult:
    """Matching pennies between two machines, from the side of `a`."""
    a, b = _one_of(CONTESTANTS, a), _one_of(CONTESTANTS, b)
    if min(games, plays) < 1 or games * plays > MOST_PLAYS:
        raise BadInputError(
            f"A duel has at least 1 and at most {MOST_PLAYS:,} plays. Change --games or --plays."
        )
    table = _crowd_table(crowd, a, b)
    found = umpire.duel(contestant(a, table), contestant(b, table), games, plays, seed, advance)
    return DuelResult(**vars(found), a=a, b=b, games=games, plays=plays, seed=seed)


def fit(
    sources: Source | Sequences | Iterable[Source | Sequences],
    output: Source | None = None,
    fresh: bool = False,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> FitResult:
    """Refits the veteran's crowd table to archives, files, or sequences that are already read."""
    from oracle_host.machines import fitting  # NumPy and SciPy, which a score need not wait for
    from oracle_host.machines.regression import BLANK

    if output:
        check_destination(Path(output))
    given = [sources] if isinstance(sources, str | Path | Sequences) else sources
    games, found = fitting.sample(fitting.read_games(given))
    table, trial = fitting.fit_and_try(games, BLANK if fresh else SHIPPED, advance)
    figures = trial.players, trial.notebook, trial.shipped, trial.fitted, trial.gain
    written = str(output) if output else None
    result = FitResult(
        written, crowd_id(table), found, len(games), *figures, trial.gain_interval, table
    )
    if output:
        apart = ("output", "crowd_id", "table")
        save_crowd(Path(output), table, {k: v for k, v in vars(result).items() if k not in apart})
    return result


def _one_of(names: tuple[str, ...], given: str) -> str:
    if given.lower() not in names:
        raise BadInputError(f"No machine is called {given!r}. Choose from {', '.join(names)}.")
    return given.lower()


def _crowd_table(path: Source | None, *machines: str) -> bytes:
    if path is None:
        return b""
    if "veteran" not in machines:
        raise BadInputError("Only the veteran uses --crowd. Choose that machine, or leave it out.")
    return load_crowd(path)
