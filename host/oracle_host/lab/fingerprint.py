"""Who made a sequence? The pattern fingerprint of Schulz and colleagues (2012, 2021)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oracle_host.errors import BadInputError
from oracle_host.lab.measures.prefixes import Values, ratio
from oracle_host.sequences import Limits, People, Row, Sequences, as_sequences

PATTERN_LENGTH = 3
SHORTEST, LONGEST = 20, 20_000
MOST_SEQUENCES = 2_000
LIMITS = Limits(sequences=MOST_SEQUENCES, cure="Give fewer.")
ARCHIVES_ARE_ANONYMOUS = (
    "That is a table's archive, and its visitors stay anonymous. "
    "Give sequence files from people who agreed to be identified."
)


class Candidate(NamedTuple):
    participant: str
    distance: float


@dataclass(frozen=True)
class IdentifiedRow:
    row: int
    participant: str | None
    length: int
    ranking: list[Candidate]  # nearest first


@dataclass(frozen=True)
class IdentifyResult:
    alphabet: str
    distance: str
    authors: int
    held_out: int  # known sequences whose author has others
    held_out_ranked_first: int
    rows: list[IdentifiedRow]


def identify_authors(
    people: People, known: People, top: int = 5, distance: str = "cosine"
) -> IdentifyResult:
    """Ranks the known participants as the author of each sequence, nearest first."""
    if distance not in ("cosine", "euclidean") or top < 1:
        raise BadInputError("--distance must be cosine or euclidean, and --top 1 or more.")
    if any(isinstance(given, Sequences) and given.from_archive for given in (people, known)):
        raise BadInputError(ARCHIVES_ARE_ANONYMOUS)
    samples = as_sequences(known)
    questioned = as_sequences(people, samples.alphabet)
    _check(questioned, "questioned")
    _check(samples, "known")
    names, author_of = _authors(samples)
    cosine = distance == "cosine"
    prints = fingerprints([row.symbols for row in (*samples, *questioned)], samples.alphabet.size)
    known_prints, questioned_prints = prints[: len(samples)], prints[len(samples) :]
    authors = np.array([known_prints[author_of == at].mean(axis=0) for at in range(len(names))])
    distances = distances_between(questioned_prints, authors, cosine).round(6)
    rows = []
    for row, apart in zip(questioned, distances, strict=True):
        nearest = apart.argsort(kind="stable")[:top]
        ranking = [Candidate(names[at], float(apart[at])) for at in nearest]
        rows.append(IdentifiedRow(row.number, row.participant, len(row.symbols), ranking))
    hits = _held_out_hits(known_prints, author_of, authors, cosine)
    return IdentifyResult(samples.alphabet.name, distance, len(names), len(hits), sum(hits), rows)


def match_distances(sequence: bytes, alphabet_size: int, length: int) -> NDArray[np.uint8]:
    """[pattern, position]: the Damerau-Levenshtein distance of the best match that ends there.

    This is the usual table, with a free start, filled for all patterns at once: each further
    symbol of the pattern adds an axis. Its column 0 lies before the sequence.
    """
    differs = np.frombuffer(sequence, np.uint8) != np.arange(alphabet_size)[:, None]
    above = two_above = np.zeros(len(sequence) + 1, np.uint8)
    for size in range(1, length + 1):
        row = np.repeat(above[..., None, :] + 1, alphabet_size, axis=-2)  # a symbol is missing
        _lower(row[..., 1:], above[..., None, :-1] + differs)  # matched, or replaced
        if size > 1:
            not_swapped = differs[:, None, 1:] | differs[None, :, :-1]
            _lower(row[..., 2:], two_above[..., None, None, :-2] + 1 + not_swapped)
        for _ in range(size - 1):  # extra symbols; any more would cost as much as no match
            _lower(row[..., 1:], row[..., :-1] + 1)
        two_above, above = above, row
    return above.reshape(alphabet_size**length, -1)[:, 1:]


def _lower(distances: NDArray[np.uint8], to: NDArray[np.integer]) -> None:
    np.minimum(distances, to, out=distances)


def pattern_scores(sequence: bytes, alphabet_size: int, length: int = PATTERN_LENGTH) -> Values:
    distances = match_distances(sequence, alphabet_size, length)
    scores: Values = (1 / (distances + np.float32(1))).mean(axis=1, dtype=np.float64)
    return scores


def fingerprints(sequences: Sequence[bytes], alphabet_size: int) -> Values:
    """Each pattern's score, standardised across these sequences."""
    scores = np.array([pattern_scores(sequence, alphabet_size) for sequence in sequences])
    return ratio(scores - scores.mean(axis=0), scores.std(axis=0).round(9), otherwise=0)


def distances_between(first: Values, second: Values, cosine: bool) -> Values:
    products = first @ second.T
    first_squares, second_squares = (first**2).sum(axis=1)[:, None], (second**2).sum(axis=1)
    if cosine:
        alike = ratio(products, np.sqrt(first_squares * second_squares), otherwise=0)
        return np.maximum(1 - alike, 0)
    distances: Values = np.sqrt(np.maximum(first_squares + second_squares - 2 * products, 0))
    return distances


def _held_out_hits(
    prints: Values, author_of: NDArray[np.intp], authors: Values, cosine: bool
) -> list[bool]:
    """For each known sequence, whether its author's other sequences are nearer than anyone's."""
    rows_of = np.bincount(author_of)
    hits = []
    for at, distances in enumerate(distances_between(prints, authors, cosine)):
        author = author_of[at]
        if rows_of[author] > 1:
            rest = (rows_of[author] * authors[author] - prints[at]) / (rows_of[author] - 1)
            own = distances_between(prints[None, at], rest[None], cosine)[0, 0]
            hits.append(bool(own < np.delete(distances, author).min() - 1e-6))
    return hits


def _authors(known: Sequence[Row]) -> tuple[list[str], NDArray[np.intp]]:
    places: dict[str, int] = {}
    author_of = []
    for row in known:
        if row.participant is None:
            raise BadInputError(
                f"Row {row.number} of the known sequences has no author. "
                "Name one in a column called participant, or give a file for each author."
            )
        author_of.append(places.setdefault(row.participant, len(places)))
    if len(places) < 2:
        raise BadInputError("The known sequences have only one author. Give two or more to rank.")
    return list(places), np.array(author_of)


def _check(rows: Sequence[Row], kind: str) -> None:
    LIMITS.check(len(rows), 0, 0)
    for row in rows:
        if not SHORTEST <= len(row.symbols) <= LONGEST:
            cure = "Leave it out" if len(row.symbols) < SHORTEST else "Split it into several rows"
            raise BadInputError(
                f"Row {row.number} of the {kind} sequences has a length of {len(row.symbols):,}, "
                f"and a fingerprint needs {SHORTEST} to {LONGEST:,} symbols. {cure}."
            )
