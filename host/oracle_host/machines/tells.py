"""A player's tell, found by the firmware's own rule, as data and in words."""

from dataclasses import dataclass

from oracle.tell import find_tell

_MIRROR = str.maketrans("LR", "RL")
_BITS = bytes.maketrans(b"LR", b"\0\1")


@dataclass(frozen=True)
class Tell:
    """The counts include the mirror image: LL then R also stands for RR then L."""

    after: str
    then: str
    times: int
    of: int


def tell_of(presses: str | bytes) -> Tell | None:
    """Takes the letters L and R, or bytes of 0 and 1."""
    found = find_tell(presses.encode().translate(_BITS) if isinstance(presses, str) else presses)
    return Tell(found.after, found.then, found.times, found.of) if found else None


def mirrored(presses: str) -> str:
    return presses.translate(_MIRROR)


def habit(after: str, then: str) -> str:
    """Such as "after LL or RR, switched sides"."""
    did = "pressed the same side again" if then == after[-1] else "switched sides"
    return f"after {'a press' if len(after) == 1 else f'{after} or {mirrored(after)}'}, {did}"


def sentence(tell: Tell | None) -> str:
    if tell is None:
        return "No tell was found. That does not prove that the presses were random."
    return f"The tell: {habit(tell.after, tell.then)}, {tell.times:,} times out of {tell.of:,}."
