"""A player's verdict and tell, found by the firmware's own rule."""

from dataclasses import dataclass

from oracle.verdict import judge
from oracle_host.errors import BadInputError

_MIRROR = str.maketrans("LR", "RL")
_BITS = bytes.maketrans(b"LR", b"\0\1")


@dataclass(frozen=True)
class Tell:
    """After `after`, the player pressed `then` on `times` occasions out of `of`.

    The counts take in the mirror image: LL then R also stands for RR then L. An empty `after` is a
    favourite side.
    """

    after: str
    then: str
    times: int
    of: int


@dataclass(frozen=True)
class PlayerVerdict:
    verdict: str  # "human" or "coin"
    one_in: int  # at most one coin in this many plays like this: 20, 100, 1000, or 1 for "coin"
    evidence: int  # more is more human
    tell: Tell | None  # only for "human"


def verdict_of(presses: str | bytes) -> PlayerVerdict | None:
    """Takes the letters L and R, or bytes of 0 and 1. None under 20 presses."""
    if isinstance(presses, str):
        if other := presses.strip("LR"):
            raise BadInputError(f"Presses are the capitals L and R, and {other[0]!r} is neither.")
        presses = presses.encode().translate(_BITS)
    found = judge(presses)
    if found is None:
        return None
    tell = Tell(told.after, told.then, told.times, told.of) if (told := found.tell) else None
    return PlayerVerdict("human" if found.human else "coin", found.one_in, found.evidence, tell)


def tell_of(presses: str | bytes) -> Tell | None:
    found = verdict_of(presses)
    return found.tell if found else None


def mirrored(presses: str) -> str:
    return presses.translate(_MIRROR)
