"""Which symbols a task allowed, and how a file spells them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from oracle_host.errors import BadInputError

# Two buttons need no --alphabet when they are spelled like this. The first of each pair is Left.
PAIRS = ("LR", "DF", "HT", "01", "FJ")
WORDS = {word: word[0] for word in ("LEFT", "RIGHT", "HEAD", "HEADS", "TAIL", "TAILS")}
WORDS |= {"ARROWLEFT": "L", "ARROWRIGHT": "R"}


@dataclass(frozen=True)
class Alphabet:
    name: str
    symbols: str  # one character each, in order
    spellings: tuple[str, ...] = field(default=(), compare=False)  # if a file writes them otherwise

    @property
    def size(self) -> int:
        return len(self.symbols)

    def unspelled(self) -> "Alphabet":
        """As a model knows it: the numbers 1 to 10, or any other ten symbols, are its 0-9."""
        return PRESSES if self == PRESSES else _digits(int(self.symbols[0]), int(self.symbols[-1]))

    def write(self, symbols: bytes) -> str:
        if self.spellings and self != PRESSES:
            return " ".join(self.spellings[symbol] for symbol in symbols)
        return self.characters(symbols)

    def characters(self, symbols: Iterable[int]) -> str:
        """One for each symbol, to keep its place in a picture: the number 10 is shown as X."""
        shown = ["X" if spelling == "10" else spelling for spelling in self.spellings]
        fits = self != PRESSES and len("".join(shown)) == self.size == len(set(shown))
        return "".join(map((shown if fits else self.symbols).__getitem__, symbols))


PRESSES = Alphabet("presses", "LR")
DIGITS = Alphabet("0-9", "0123456789")


def parse_alphabet(text: str) -> Alphabet:
    """`presses`, a range such as `1-10`, or a list such as `f,j`. A list of two is presses."""
    name = "".join(text.lower().split())
    if name == PRESSES.name:
        return PRESSES
    spellings = tuple(name.upper().split(","))
    if ends := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", name):
        spellings = tuple(map(str, range(int(ends[1]), int(ends[2]) + 1)))
    size, joined = len(spellings), "".join(spellings)
    if not all(spellings) or len(set(spellings)) < size or not 2 <= size <= DIGITS.size:
        raise BadInputError(
            f"{text!r} is not an alphabet of 2 to {DIGITS.size} symbols. Give presses, a range "
            "such as 1-6 or 1-10, or a list such as f,j."
        )
    if size == 2 and not ends:
        return Alphabet(PRESSES.name, PRESSES.symbols, spellings)
    if len(joined) == size and joined in DIGITS.symbols:
        return _digits(int(joined[0]), int(joined[-1]))
    return Alphabet(name, DIGITS.symbols[:size], spellings)


def _digits(low: int, high: int) -> Alphabet:
    return Alphabet(f"{low}-{high}", DIGITS.symbols[low : high + 1])
