"""The tell: the habit in a game's presses that is least likely to be luck.

There are seven candidates: each run of one, two or three presses, pooled with its mirror image
(LL with RR). For each, the next press either repeated the last one or switched.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

FEWEST_PRESSES = 20  # a shorter game gets no winner, verdict or tell
CONTEXTS = ("L", "LL", "RL", "LLL", "LRL", "RRL", "RLL")  # of each mirror pair, the one ending in L
# A candidate's strength is (repeats - switches)^2 / (repeats + switches). In under 5% of a fair
# coin's games does any of the seven exceed this many tenths.
_CHANCE_STRENGTH = 68


class Tell:
    """After `after`, the player pressed `then` on `times` occasions out of `of`.

    The counts include the mirror image: LL then R also stands for RR then L.
    """

    def __init__(self, after: str, then: str, times: int, of: int) -> None:
        self.after = after
        self.then = then
        self.times = times
        self.of = of


def find_tell(presses: Iterable[int]) -> Tell | None:
    """Only the lowest bit of each press is read, so a game's logged moves will do."""
    # `run` is a 1 followed by the last four presses, or by as many as there have been.
    runs, run = [0] * 32, 1
    for press in presses:
        run = (run << 1 | press & 1) if run < 16 else (run << 1 & 15 | press & 1 | 16)
        runs[run] += 1
    if sum(runs) < FEWEST_PRESSES:
        return None
    for run in range(31, 7, -1):  # every run also counts as the shorter one that it ends with
        shorter = 8 if run >= 16 else 4
        runs[run & shorter - 1 | shorter] += runs[run]
    best, best_square, best_total = None, _CHANCE_STRENGTH, 10
    for context in CONTEXTS:
        run = int("1" + context.replace("L", "0").replace("R", "1") + "0", 2)
        mirror = run ^ ((2 << len(context)) - 1)
        repeats, switches = runs[run] + runs[mirror], runs[run + 1] + runs[mirror - 1]
        square, total = (repeats - switches) ** 2, repeats + switches
        if square * best_total > best_square * total:
            best_square, best_total = square, total
            best = Tell(context, "L" if repeats > switches else "R", max(repeats, switches), total)
    return best
