"""The verdict: whether a game's presses give away a human, or pass as a coin's."""

from __future__ import annotations

from micropython import const

from oracle.tell import RUNS, count_shorter_runs, strongest_tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from oracle.tell import Tell

FEWEST_PRESSES = const(20)  # a shorter game gets no winner, verdict or tell
RULE = const(1)  # goes up whenever any game's verdict or tell would change
_SLICE = const(50)
_BARS = ((1000, 148), (100, 104), (20, 68))


class Verdict:
    """At most one coin in `one_in` plays like this. More `evidence` is more human."""

    def __init__(self, evidence: int, one_in: int, tell: Tell | None) -> None:
        self.evidence = evidence
        self.one_in = one_in
        self.human = one_in > 1
        self.tell = tell


class Weighing:
    """Works out `verdict` in short steps. Only the lowest bit of each press is read."""

    def __init__(self, presses: Sequence[int]) -> None:
        self._presses = presses
        self.verdict: Verdict | None = None

    def steps(self) -> Iterator[None]:
        presses = self._presses
        if len(presses) < FEWEST_PRESSES:
            return
        runs, run = [0] * RUNS, 1
        for turn, press in enumerate(presses):
            run = run << 1 | press & 1
            if run >= RUNS:
                run = run % (RUNS // 2) + RUNS // 2
            runs[run] += 1
            if not turn % _SLICE:
                yield
        count_shorter_runs(runs)
        yield
        tell = strongest_tell(runs)
        evidence = 10 * (2 * tell.times - tell.of) ** 2 // tell.of if tell else 0
        for one_in, bar in _BARS:
            if evidence > bar:
                self.verdict = Verdict(evidence, one_in, tell)
                return
        self.verdict = Verdict(evidence, 1, None)


def judge(presses: Sequence[int]) -> Verdict | None:
    weighing = Weighing(presses)
    for _ in weighing.steps():
        pass
    return weighing.verdict
