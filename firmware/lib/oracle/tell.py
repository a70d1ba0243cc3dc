"""The tell: the habit in a game's presses that is least likely to be luck.

There are eight candidates: a favourite side, and what follows each run of one, two or three
presses, pooled with its mirror image (LL with RR).
"""

from __future__ import annotations

from micropython import const

from oracle.machines.notebook import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from oracle.machines.notebook import Notebook

LONGEST_RUN = const(3)
_WEAKEST = const(4)  # a tell's chi-squared, lead^2 / occasions, is over this


class Tell:
    """After `after`, the player pressed `then` on `own_times` occasions out of `own_of`.

    `times` and `of` add the mirror image: LL then R also stands for RR then L. An empty `after`
    is a favourite side.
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


def strongest_tell(notebook: Notebook) -> Generator[None, None, Tell | None]:
    """From a notebook that has learned the game, in short steps. A tie goes to the shorter run."""
    counts = notebook.counts
    best, best_square, best_of = None, _WEAKEST, 1
    for length in range(LONGEST_RUN + 1):
        for run in range(0, 1 << length, 2):  # of each mirror pair, the one that ends in Left
            at, mirror = place(length, run), place(length, ~run)
            lead, of = counts[at + 1] - counts[at], counts[at + 1] + counts[at]
            mirror_lead = counts[mirror] - counts[mirror + 1] if length else 0
            pooled_of = of + counts[mirror] + counts[mirror + 1] if length else of
            pooled_lead = lead + mirror_lead
            if pooled_lead * pooled_lead * best_of > best_square * pooled_of:
                best_square, best_of = pooled_lead * pooled_lead, pooled_of
                # The image that leans further the pooled way is sure to lean that way itself.
                if pooled_lead * mirror_lead > pooled_lead * lead:
                    best = _tell(length, ~run, -mirror_lead, pooled_of - of, pooled_lead, pooled_of)
                else:
                    best = _tell(length, run, lead, of, pooled_lead, pooled_of)
            yield
    return best


def _tell(length: int, run: int, own_lead: int, own_of: int, lead: int, of: int) -> Tell:
    """`own_lead` is Rights less Lefts after the run, whose lowest bit is its latest press."""
    after = "".join("LR"[run >> back & 1] for back in range(length - 1, -1, -1))
    then = "R" if own_lead > 0 else "L"
    return Tell(after, then, (of + abs(lead)) // 2, of, (own_of + abs(own_lead)) // 2, own_of)
