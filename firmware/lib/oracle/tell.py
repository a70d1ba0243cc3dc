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
RUNS = 32  # a run is numbered as a 1 followed by up to four presses, the latest last


class Tell:
    """After `after`, the player pressed `then` on `times` occasions out of `of`.

    The counts include the mirror image: LL then R also stands for RR then L.
    """

    def __init__(
        self, after: str, then: str, times: int, of: int, own_times: int = 0, own_of: int = 0
    ) -> None:
        self.after = after
        self.then = then
        self.times = times
        self.of = of
        self.own_times = own_times
        self.own_of = own_of


def count_shorter_runs(runs: list[int]) -> None:
    """Every run also counts as the shorter one that it ends with."""
    for lead in (8, 4, 2):
        for run in range(2 * lead, 4 * lead):
            runs[run % lead + lead] += runs[run]


def strongest_tell(runs: list[int]) -> Tell | None:
    best, best_square, best_total = None, 4, 1
    for context in range(1, 16):
        length = 3 if context > 7 else context >> 1 and 1 + (context > 3)
        mirror = context ^ (1 << length) - 1
        left, right = runs[2 * context], runs[2 * context + 1]
        side = int(right > left)
        own_times, own_of = max(left, right), left + right
        times, of = own_times, own_of
        if length:
            times += runs[2 * mirror + 1 - side]
            of += runs[2 * mirror] + runs[2 * mirror + 1]
        lead = 2 * times - of
        if (
            lead > 0
            and 2 * (2 * own_times - own_of) >= lead
            and lead * lead * best_total > best_square * of
        ):
            best_square, best_total = lead * lead, of
            after = "".join("LR"[context >> at & 1] for at in range(length - 1, -1, -1))
            best = Tell(after, "LR"[side], times, of, own_times, own_of)
    return best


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
