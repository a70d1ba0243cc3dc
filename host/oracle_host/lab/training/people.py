"""Recorded people, by study. They are split into folds before any window is cut."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias, Unpack

import numpy as np

from oracle_host.lab import judge
from oracle_host.lab.model import MODELS, SHORTEST, kind_of
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.sequences import (
    DIGITS,
    Alphabet,
    Layout,
    Sequences,
    files_in,
    parse_alphabet,
    read_sequences,
)

Person: TypeAlias = tuple[Symbols, ...]  # their rows

LENT_WEIGHT = 0.15
LIMITS = replace(judge.LIMITS, cure="Give fewer files.")


@dataclass(frozen=True)
class Study:
    name: str
    alphabet: Alphabet
    people: tuple[Person, ...]
    lent: bool = False  # made from a study with a wider alphabet

    @property
    def weight(self) -> float:
        return LENT_WEIGHT if self.lent else 1.0

    def stretches(self, length: int) -> tuple[Symbols, Floats]:
        """Everyone's sequences in pieces of this length, and shares that count each person once."""
        cut = [
            np.concatenate([row[: len(row) // length * length] for row in rows]).reshape(-1, length)
            for rows in self.rows_of_at_least(length)
        ]
        if not cut:
            return np.zeros((0, length), np.uint8), np.zeros(0)
        shares = [np.full(len(pieces), 1 / len(pieces) / len(cut)) for pieces in cut]
        return np.concatenate(cut), np.concatenate(shares)

    def rows_of_at_least(self, length: int) -> list[Person]:
        """Someone with no row that long has their rows joined, or failing that is left out."""
        people = []
        for rows in self.people:
            long_rows = tuple(row for row in rows if len(row) >= length)
            if long_rows or sum(map(len, rows)) >= length:
                people.append(long_rows or (np.concatenate(rows),))
        return people


def read_studies(
    paths: Sequence[Path],
    alphabet: Alphabet | None = None,
    say: Callable[[str], None] = lambda note: None,
    **layout: Unpack[Layout],
) -> list[Study]:
    """A study a file. Files that hold one person each make one study for their folder."""
    studies: list[tuple[Path, Sequences]] = []
    alone: dict[Path, list[tuple[Path, Sequences]]] = defaultdict(list)
    symbols = 0
    layout["any_range"] = True  # each study is narrowed to the digits that it uses
    for file in map(Path, files_in(paths)):
        sequences = read_sequences(file, alphabet, LIMITS, **layout)
        symbols += sum(len(row.symbols) for row in sequences)
        LIMITS.check(0, symbols, 0)
        folder = next((path for path in paths if path in file.parents), file.parent)
        is_alone = len({row.participant or row.number for row in sequences}) == 1
        (alone[folder] if is_alone else studies).append((file, sequences))
    for folder, found in alone.items():
        files = [file for file, _ in found]
        studies += (
            [(folder.resolve(), read_sequences(files, alphabet, **layout))] if files[1:] else found
        )
    for _, sequences in studies:
        say("\n".join(sequences.notes))
    return [_study(path.stem, sequences, alphabet) for path, sequences in studies]


def _study(name: str, sequences: Sequences, alphabet: Alphabet | None) -> Study:
    people: dict[str | int, list[Symbols]] = {}
    for row in sequences.rows:
        symbols = np.frombuffer(row.symbols, np.uint8)
        people.setdefault(row.participant or row.number, []).append(symbols)
    study = Study(name, sequences.alphabet.unspelled(), tuple(map(tuple, people.values())))
    if alphabet is None and study.alphabet == DIGITS:
        # Were the generators to use a digit that these people could not, it would give them away.
        used = b"".join(row.symbols for row in sequences.rows)
        return _narrowed(study, parse_alphabet(f"{min(min(used), 1)}-{max(used)}"))
    return study


def _narrowed(study: Study, alphabet: Alphabet) -> Study:
    low = study.alphabet.symbols.index(alphabet.symbols)
    people = tuple(
        tuple(row[(row >= low) & (row < low + alphabet.size)] - low for row in rows)
        for rows in study.people
    )
    return replace(study, alphabet=alphabet, people=people)


def alphabets_of(studies: Sequence[Study]) -> list[Alphabet]:
    return sorted({study.alphabet for study in studies}, key=lambda alphabet: alphabet.name)


def by_kind(studies: Sequence[Study], model: str = MODELS[0]) -> dict[str, list[Study]]:
    """One model reads presses, and one reads every alphabet of digits."""
    kinds: dict[str, list[Study]] = {}
    for study in studies:
        kinds.setdefault(kind_of(study.alphabet, model), []).append(study)
    return kinds


def with_loans(studies: Sequence[Study], alphabets: Sequence[Alphabet]) -> list[Study]:
    """Adds each study to every narrower alphabet, without the digits that it lacks.

    An alphabet with a single study would otherwise learn that study's task, not people.
    """
    loans = [
        replace(_narrowed(study, alphabet), lent=True)
        for study in studies
        for alphabet in alphabets
        if alphabet != study.alphabet and alphabet.symbols in study.alphabet.symbols
    ]
    return [*studies, *(loan for loan in loans if loan.rows_of_at_least(SHORTEST))]


def split(
    studies: Sequence[Study], fold: int, folds: int, seed: int
) -> tuple[list[Study], list[Study]]:
    """The people outside a fold, and the people in it. Every study is dealt evenly."""
    outside, inside = [], []
    for study in studies:
        rng = np.random.default_rng([seed, zlib.crc32(study.name.encode())])
        dealt = list(zip(study.people, rng.permutation(len(study.people)) % folds, strict=True))
        outside.append(replace(study, people=tuple(one for one, at in dealt if at != fold)))
        inside.append(replace(study, people=tuple(one for one, at in dealt if at == fold)))
    return outside, inside
