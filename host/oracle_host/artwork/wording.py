"""The words that are printed on the top."""

from itertools import product

from oracle.display.layout import BANDS

INSTRUCTION = "Press L or R, and try to be so random that it cannot guess you."
SEALED = "sealed guess"
SIDES = ("Player", "Machine")
BUTTONS = ("L", "R")
PEEK = "Friends: peek at its guess here"

_WATCHED = {"shannon": "you", "seer": "it"}  # whose play the eight situations describe


def band_names(machine: str, desk: bool) -> list[str]:
    """From the top band down."""
    if machine in _WATCHED:
        if desk:
            # Six rows scroll over the eight situations, so no row has a name of its own.
            return ["", "each row", "is one of", "its eight", "situations", ""]
        results, moves = ("lost", "won"), ("stayed", "switched")
        return [
            f"{_WATCHED[machine]} {first}, {move}, then {second}"
            for first, move, second in product(results, moves, results)
        ]
    lead, lengths = "" if desk else "after your ", range(BANDS - 1, 1, -1)
    longer = [f"{lead}last {length} presses" for length in lengths]
    return [*longer, f"{lead}last press", "all presses" if desk else "all your presses"]


def ring_name(machine: str) -> str:
    """What the guess lands on when no band decides."""
    return "earlier visitors" if machine == "veteran" else "coin toss"


def grain_meaning(machine: str) -> str:
    return "which way it leans" if machine in _WATCHED else "what you pressed next"
