"""Sequences as the machines and the lab take them, whether read from a file or given as text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from oracle_host.errors import BadInputError
from oracle_host.sequences.alphabets import PRESSES, Alphabet, parse_alphabet
from oracle_host.sequences.options import NO_LIMITS, Limits
from oracle_host.sequences.symbols import Entry, Row, to_rows, whole_sequence

People: TypeAlias = Iterable[Row | str]  # what `read_sequences` gives, some of it, or plain strings


@dataclass(frozen=True)
class Sequences(Sequence[Row]):
    alphabet: Alphabet
    rows: list[Row]
    from_archive: bool = False
    notes: tuple[str, ...] = ()  # how it was read

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, at: int | slice) -> Any:  # noqa: ANN401
        return self.rows[at]


def as_sequences(
    people: People, alphabet: Alphabet | str | None = None, limits: Limits = NO_LIMITS
) -> Sequences:
    """Rows or strings as one set of sequences, cut to the limits' `first` and `latest`."""
    given = _listed(people)
    alphabet = parse_alphabet(alphabet) if isinstance(alphabet, str) else alphabet
    alphabet = alphabet or next((one.alphabet for one in given if isinstance(one, Row)), None)
    entries = [
        Entry(number, whole_sequence(number, one, alphabet.spellings if alphabet else ()))
        for number, one in enumerate(given, start=1)
        if isinstance(one, str)
    ]
    if not given or not all(entry.spelled for entry in entries):
        raise BadInputError("A sequence is empty, or there is none. Give one such as LRRLRLLR.")
    made = to_rows(entries, alphabet)
    rows = [one if isinstance(one, Row) else next(made) for one in given]
    alphabet = alphabet or rows[0].alphabet
    if other := next((row.alphabet for row in rows if row.alphabet != alphabet), None):
        raise BadInputError(
            f"Some sequences were read as {other.name}, not {alphabet.name}. "
            "Give read_sequences the alphabet."
        )
    rows = limits.keep(rows, lambda row: len(row.symbols))
    if limits.first:
        rows = [replace(row, symbols=row.symbols[: limits.first]) for row in rows]
    return Sequences(alphabet, rows, isinstance(people, Sequences) and people.from_archive)


def as_presses(people: People, first: int | None = None) -> Sequences:
    """For the machines, which know two buttons and nothing else."""
    given = _listed(people)
    is_text = all(isinstance(one, str) for one in given)
    sequences = as_sequences(given, PRESSES if is_text else None, Limits(first=first))
    if sequences.alphabet.size != PRESSES.size:
        raise BadInputError(
            f"The machines play with two buttons, not {sequences.alphabet.name}. Give presses, "
            "with an --alphabet of two symbols such as 1,2."
        )
    return sequences


def _listed(people: People) -> list[Row | str]:
    given: list[Row | str] = list([people] if isinstance(people, str | Row) else people)
    is_spelled_out = len(given) > 1 and all(isinstance(one, str) and len(one) == 1 for one in given)
    if is_spelled_out or not all(isinstance(one, str | Row) for one in given):
        raise BadInputError(
            "Give the rows from read_sequences, or one string for each whole sequence, such as "
            '["LRRL", "RRLR"].'
        )
    return given
