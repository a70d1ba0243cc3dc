"""The verdict: whether a game's presses give away a human, or pass as a coin's.

docs/machines.md explains the rule, and tools/fit_verdict.py prints its numbers.
"""

from __future__ import annotations

from binascii import a2b_base64

from micropython import const

from oracle.machines.machine import EVEN, LEFT, RIGHT, SURELY_RIGHT
from oracle.machines.notebook import Notebook
from oracle.tell import strongest_tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from oracle.tell import Tell

FEWEST_PRESSES = const(20)  # a shorter game gets no winner, verdict or tell
RULE = const(1)  # goes up whenever any game's verdict or tell would change
ONE_IN = (20, 100, 1000)

# Fitted on six studies, which docs/credits.md credits. Bets are in 1/256 of a unit of log-odds.
HABIT_BETS = a2b_base64(  # for each habit: half its bet, plus 128
    b"iYCLhIWAmIF8f6OLgHyVfXJ6qISHeIaIdoOii394lXpqb614lnaAjXmHpYh/dY+Ab3qmhnt1hYhygpqJgHiRfF1h"
    b"rWyja36NgIaigX13johrcqp/c2+Hh3d3lIl/eI53b3CteJJ8gZB2iK6LgHaHfHKFoI54doeFboiZgoB2hg=="
)
LEAN_WEIGHTS = (-161, 96, 208, 182, 101, 160)  # for `side`, `lately` and CONTEXTS
BARS = (  # a length, then the evidence that a game must exceed for each of ONE_IN
    (20, 80, 158, 307),
    (25, 91, 178, 317),
    (35, 100, 197, 360),
    (50, 107, 219, 391),
    (75, 106, 230, 414),
    (100, 102, 237, 436),
    (150, 86, 235, 441),
    (200, 63, 220, 441),
)

CONTEXTS = (2, 4, 16, 64)  # the ways that the last 1, 2, 4 and 6 stays and switches can go
DOUBT = const(8)  # pseudo-counts, so that a context seldom seen leans only a little
LARGEST_BET = const(512)  # a larger one would win less
WINNINGS_PER_EVIDENCE = const(5243)  # 8 * 256 * 256 / 100
# What a lean must overcome to count as evidence on its own, since a coin has several tries at one.
HANDICAP = const(340)  # of the notebook's score, and of the side
TELL_HANDICAP = const(600)
_PRESSES_PER_STEP = const(3)


class Verdict:
    """At most one coin in `one_in` plays like this. More `evidence` is more human."""

    def __init__(self, evidence: int, one_in: int, tell: Tell | None) -> None:
        self.evidence = evidence  # a log-likelihood ratio against a coin, in hundredths
        self.one_in = one_in
        self.human = one_in > 1
        self.tell = tell if self.human else None


class Weighing:
    """Works out `verdict` in short steps. Only the lowest bit of each press is read."""

    def __init__(self, presses: Sequence[int]) -> None:
        self._presses = presses
        self.verdict: Verdict | None = None

    def steps(self) -> Iterator[None]:
        presses, length = self._presses, len(self._presses)
        if length < FEWEST_PRESSES:
            return
        evidence = yield from _bet_on(presses)
        # A glaring lean is enough, however unlike other people's. So the verdict never passes a
        # game that its own score or tell would give away.
        notebook = Notebook()
        score = yield from _play(notebook, presses)
        for lead in (score, notebook.counts[RIGHT] - notebook.counts[LEFT]):
            evidence = max(evidence, _strength(lead, length) - HANDICAP)
        tell = yield from strongest_tell(notebook)
        if tell:
            evidence = max(evidence, _strength(2 * tell.times - tell.of, tell.of) - TELL_HANDICAP)
        one_in = 1
        for level, rarity in enumerate(ONE_IN):
            if evidence > bar(BARS, level, length):
                one_in = rarity
        self.verdict = Verdict(evidence, one_in, tell)


def judge(presses: Sequence[int]) -> Verdict | None:
    weighing = Weighing(presses)
    for _ in weighing.steps():
        pass
    return weighing.verdict


def bar(bars: Sequence[Sequence[int]], level: int, length: int) -> int:
    """On the straight line between two rows. Past the last row, a coin's evidence only falls."""
    below = bars[0]
    for above in bars[1:]:
        if length < above[0]:
            rise = (above[level + 1] - below[level + 1]) * (length - below[0])
            return below[level + 1] + rise // (above[0] - below[0])
        below = above
    return below[level + 1]


def _strength(lead: int, total: int) -> int:
    """Half of chi-squared, in hundredths: the evidence that a lead is no luck."""
    return 50 * lead * lead // total


def _play(notebook: Notebook, presses: Sequence[int]) -> Generator[None, None, int]:
    """The notebook's hits less its misses, where it did not toss a coin."""
    lead = 0
    for turn in range(len(presses)):
        press, odds = presses[turn] & 1, notebook.odds()
        if odds != EVEN:
            lead += 1 if press == (odds == SURELY_RIGHT) else -1
        notebook.learn(press, press)
        if not turn % _PRESSES_PER_STEP:
            yield
    return lead


def _bet_on(presses: Sequence[int]) -> Generator[None, None, int]:
    """Before each press, bets on a switch (above 0) or a stay, as people play. Gives the winnings.

    A bet b on the move m (1 or -1) wins b m / 2 - b^2 / 8, which a coin cannot expect to gain from.
    """
    # Context c of n is at n + c: how often it was seen, and its switches less its stays.
    seen, leads = [0] * (2 * CONTEXTS[-1]), [0] * (2 * CONTEXTS[-1])
    side_weight, lately_weight = LEAN_WEIGHTS[:2]
    weighted = tuple(zip(CONTEXTS, LEAN_WEIGHTS[2:]))
    habit = 1  # a 1, then up to six moves: 1 for a switch, 0 for a stay, latest last
    side, lately = 1, 32  # the last press's side less the other; in `lately`, old presses fade
    winnings = 0
    for turn in range(1, len(presses)):
        switched = (presses[turn] ^ presses[turn - 1]) & 1
        move = 2 * switched - 1
        bet = 2 * (HABIT_BETS[habit - 1] - 128)
        bet += side_weight * side // (turn + DOUBT) + lately_weight * lately // 256
        for contexts, weight in weighted:
            at = contexts + habit % contexts
            bet += weight * leads[at] // (seen[at] + DOUBT)
            leads[at] += move
            seen[at] += 1
        if not -LARGEST_BET <= bet <= LARGEST_BET:
            bet = LARGEST_BET if bet > 0 else -LARGEST_BET
        winnings += bet * (1024 * move - bet)
        habit = 2 * habit + switched if habit < 64 else 64 + (2 * habit + switched) % 64
        side, lately = 1 - move * side, 32 - move * (7 * lately // 8)
        if not turn % _PRESSES_PER_STEP:
            yield
    return winnings // WINNINGS_PER_EVIDENCE
