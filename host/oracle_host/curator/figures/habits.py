"""How visitors differ from a coin."""

from dataclasses import dataclass

import numpy as np

from oracle.machines.notebook import LONGEST
from oracle_host.curator.batch import Floats, Ints
from oracle_host.curator.figures.shares import FEWEST_GAMES, Share, pooled_share
from oracle_host.curator.figures.tally import LONGEST_RUN, Tally

FEWEST_SIGHTINGS = 20  # of a context, before its lean is worth showing
_ERRORS = 4  # standard errors


@dataclass(frozen=True)
class Context:
    presses: str  # oldest first
    lefts: int  # what came next
    rights: int

    @property
    def seen(self) -> int:
        return self.lefts + self.rights

    @property
    def latest_first(self) -> str:
        return self.presses[::-1]

    @property
    def right_share(self) -> float | None:
        return self.rights / self.seen if self.seen >= FEWEST_SIGHTINGS else None


@dataclass(frozen=True)
class Habits:
    alternation: Share | None
    right_share: float
    runs: Ints  # of 1 to LONGEST_RUN
    coin_runs: Floats  # expected in games of the same lengths
    contexts: list[Context]

    @property
    def shown(self) -> list[Context]:
        return [context for context in self.contexts if context.right_share is not None]

    @property
    def strongest(self) -> Context | None:
        """Some context always leans most, so one is singled out only well beyond luck."""
        if not self.alternation or self.alternation.games < FEWEST_GAMES:
            return None
        beyond_luck = [c for c in self.shown if abs(c.rights - c.lefts) > _ERRORS * c.seen**0.5]
        return max(beyond_luck, key=lambda c: abs(c.rights / c.seen - 0.5), default=None)


def find_habits(tally: Tally) -> Habits:
    games = tally.games
    return Habits(
        pooled_share(games["switches"], games["presses"] - 1),
        float(games["rights"].sum() / games["presses"].sum()),
        -np.diff(tally.runs_of_at_least, append=0),
        _coin_runs(np.bincount(games["presses"])),
        [
            Context(_spelled(history, length), lefts, rights)
            for length in range(LONGEST + 1)
            for history, (lefts, rights) in enumerate(tally.followers(length).tolist())
        ],
    )


def _coin_runs(games_by_length: Ints) -> Floats:
    # A run of at least k starts at the first toss with chance 2 / 2^k, and at each of the
    # next n - k tosses with chance 1 / 2^k.
    n = np.arange(len(games_by_length))[:, None]
    k = np.arange(1, LONGEST_RUN + 1)
    at_least = games_by_length @ np.where(n >= k, (n - k + 2) / 2.0**k, 0)
    return -np.diff(at_least, append=0)


def _spelled(history: int, length: int) -> str:
    return "".join("LR"[history >> back & 1] for back in reversed(range(length)))
