"""Alphabets, and how the text of one sequence becomes symbols."""

import re
from dataclasses import dataclass, field
from functools import cache

from oracle_host.errors import BadInputError

PAIRS = ("LR", "DF", "HT", "01")
# Spacing, and the quotes and = with which spreadsheets protect text.
_FILLER = re.compile(r"""[\s,;"'\u200b\ufeff]+|^=""")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?E[+-]?\d+", re.IGNORECASE)
_ROUNDED = re.compile(r"[1-9]\d{10,13}[1-9]0{25,}")  # spreadsheets keep 15 digits
_WITH_TENS = re.compile(r"(?=.*?\b10\b)(?=.*?\b[2-9]\b)(?:10|\d)(?:[\s,;]+(?:10|\d))++")


@dataclass(frozen=True)
class Alphabet:
    name: str
    symbols: str

    @property
    def size(self) -> int:
        return len(self.symbols)


PRESSES = Alphabet("presses", "LR")
DIGITS = Alphabet("0-9", "0123456789")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet or an editor counts rows
    participant: str | None
    symbols: bytes  # each from 0 to the alphabet's size - 1
    columns: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entry:
    """A row whose sequence is still text."""

    number: int
    text: str
    columns: dict[str, str]


class RowError(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"row {number}: {problem}")


def parse_alphabet(text: str) -> Alphabet:
    name = text.strip().lower()
    if name == PRESSES.name:
        return PRESSES
    if re.fullmatch(r"[0-9]-[0-9]", name) and name[0] < name[2]:
        return Alphabet(name, DIGITS.symbols[int(name[0]) : int(name[2]) + 1])
    raise BadInputError(f"{text!r} is not an alphabet. Give presses, or digits such as 0-9 or 1-6.")


def letters_of(text: str) -> str:
    return _FILLER.sub("", text).upper()


def likely_alphabet(entries: list[Entry]) -> Alphabet:
    numbers = [entry.text for entry in entries if letters_of(entry.text)[0].isdigit()]
    if 2 * len(numbers) > len(entries) and any(re.search("[2-9]", text) for text in numbers):
        return DIGITS
    return PRESSES


@cache
def value_table(symbols: str) -> bytes:
    return bytes.maketrans(symbols.encode(), bytes(range(len(symbols))))


def to_row(entry: Entry, alphabet: Alphabet) -> Row:
    _refuse_numbers(entry)
    letters = letters_of(entry.text)
    symbols = alphabet.symbols
    if alphabet == PRESSES:
        symbols = max(PAIRS, key=lambda pair: sum(map(letters.count, pair)))
    if stray := re.search(f"[^{symbols}]", letters):
        wanted = " or ".join(symbols) if alphabet == PRESSES else f"in {alphabet.name}"
        cure = "Correct it" if alphabet == PRESSES else "Correct it, or change --alphabet"
        if not entry.columns and alphabet == PRESSES:
            cure += "; a table needs a column called sequence"
        problem = f"symbol {stray.start() + 1} is {stray[0]!r}, which is not {wanted}. {cure}."
        raise RowError(entry.number, problem)
    columns = dict(entry.columns)
    participant = columns.pop("participant", None) or None
    if participant is None and {"table", "game"} <= columns.keys():
        participant = f"{columns['table']}/{columns['game']}"
    return Row(entry.number, participant, letters.encode().translate(value_table(symbols)), columns)


def _refuse_numbers(entry: Entry) -> None:
    text = entry.text.strip("\"' ,;")
    if _SCIENTIFIC.fullmatch(text) or _ROUNDED.fullmatch(text):
        raise RowError(
            entry.number,
            f"a spreadsheet turned the sequence into the number {text[:24]}, losing its digits. "
            "Import the original again with that column as Text.",
        )
    if _WITH_TENS.fullmatch(text):
        raise RowError(entry.number, "holds the number 10, but a symbol is one digit. Write 0.")
