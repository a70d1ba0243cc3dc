"""How the report spells numbers, dates and names."""

from datetime import date

from oracle.machines.notebook import LONGEST
from oracle_host.curator.figures.retelling import Retelling

MACHINES = {"notebook": "Notebook", "veteran": "Veteran", "shannon": "Shannon's", "seer": "SEER"}
DECIDERS = {
    "0": "All presses",
    "1": "Last press",
    **{str(length): f"Last {length}" for length in range(2, LONGEST + 1)},
    "situation": "A situation",
    "crowd": "The crowd",
    "coin": "Coin toss",
}


def count(number: float, noun: str = "", plural: str = "") -> str:
    whole = round(number)
    if noun and whole != 1:
        noun = plural or f"{noun}s"
    return f"{whole:,} {noun}".rstrip()


def short_count(number: float) -> str:
    if number >= 1e6:
        return f"{number / 1e6:.3g}M"
    return f"{number / 1e3:.3g}k" if number >= 1e3 else count(number)


def percent(share: float, decimals: int = 1) -> str:
    """Never rounds some to none, or most to all."""
    least = 10.0**-decimals / 100
    if 0 < share < least / 2:
        return f"<{least:.{decimals}%}"
    if 1 - least / 2 <= share < 1:
        return f">{1 - least:.{decimals}%}"
    return f"{share:.{decimals}%}"


def duration(seconds: float) -> str:
    if round(seconds) < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else count(seconds / 3600, "hour")


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def band_names(told: Retelling) -> list[str]:
    """From the top down."""
    if told.has_contexts:
        return [DECIDERS[str(length)] for length in range(LONGEST, -1, -1)]
    results = ("lost", "won")
    return [
        f"{before}, {move}, {after}".capitalize()
        for before in results
        for move in ("stayed", "moved")
        for after in results
    ]


def explanations(told: Retelling) -> list[str]:
    """A sentence or two for each move."""
    sides = {"L": "Left", "R": "Right"}
    sentences = []
    for turn, move in enumerate(told.moves):
        guess = sides[move.guess]
        if move.decided_by == "coin":
            reason = f"Nothing decided, so the machine tossed a coin: {guess}."
        elif move.decided_by == "crowd":
            reason = f"The habits of earlier players pointed to {guess}."
        elif move.decided_by == "situation":
            reason = f"It had met this situation before, and guessed {guess}."
        else:
            context = told.game.presses[turn - int(move.decided_by) : turn]
            left, right = move.grains[2 * move.band : 2 * move.band + 2]
            reason = (
                f"{f'After {context}' if context else 'So far'}, the player had gone Left "
                f"{count(left, 'time')} and Right {count(right, 'time')}. "
                f"The machine guessed {guess}."
            )
        winner = "Machine" if move.hit else "Player"
        sentences.append(f"{reason} The press was {sides[move.press]}: a point to {winner}.")
    return sentences
