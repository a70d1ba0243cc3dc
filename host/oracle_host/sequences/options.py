"""What a caller says about a file: where its sequences are, and how much of it may be read."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict, TypeVar

from oracle_host.errors import BadInputError

T = TypeVar("T")


class Layout(TypedDict, total=False):
    """A column is given by its name, or by its position from 1."""

    participant: str | None
    response: str | None
    order: str | None
    columns: str | None  # FIRST:LAST
    sheet: str | None
    by: Sequence[str] | None
    where: Sequence[str] | Mapping[str, str] | None  # each COLUMN=VALUE
    ignore_spacing: bool  # for a cipher: in plain text, 37 5 106 is six digits
    any_range: bool  # the caller finds out for itself which range of digits was allowed
    unsigned: bool  # the options are another file's, and this one may name no participant


class ReadingError(BadInputError):
    """A file has no one plausible reading. `suggested` are options that may give it one."""

    def __init__(self, problem: str, cure: str = "", **suggested: str) -> None:
        super().__init__()
        self.problem, self.cure, self.suggested = problem, cure, suggested
        self.columns: list[tuple[int, str, str]] = []  # position, name, a few values

    def __str__(self) -> str:
        listed = ", ".join(f"{at} {name} ({values})" for at, name, values in self.columns)
        sentences = self.problem, listed and f"Its columns are {listed}", self.cure
        return " ".join(f"{sentence}." for sentence in sentences if sentence)


@dataclass(frozen=True)
class Limits:
    """Checked while reading, so that a file far over a limit is refused at once."""

    sequences: float = math.inf
    symbols: float = math.inf  # in all
    length: float = math.inf  # of one sequence
    cure: str = "Split the file."
    first: int | None = None  # only this many symbols of each sequence count
    latest: int | None = None  # only this many sequences are kept, from the end

    def __post_init__(self) -> None:
        if any(count is not None and count < 1 for count in (self.first, self.latest)):
            raise BadInputError("--first and --latest must be 1 or more.")

    def check(self, sequences: int, symbols: int, length: int) -> None:
        for count, most, unit in (
            (sequences, self.sequences, "sequences"),
            (symbols, self.symbols, "symbols"),
            (length, self.length, "symbols in one sequence"),
        ):
            if count > most:
                raise BadInputError(f"The input is over the limit of {most:,} {unit}. {self.cure}")

    def keep(self, sequences: Iterable[T], length_of: Callable[[T], int]) -> list[T]:
        if self.latest and self.latest <= self.sequences:
            sequences = deque(sequences, self.latest)
        kept, symbols = [], 0
        for sequence in sequences:
            length = length_of(sequence)
            length = min(length, self.first or length)
            kept.append(sequence)
            symbols += length
            self.check(len(kept), symbols, length)
        return kept


NO_LIMITS = Limits()
