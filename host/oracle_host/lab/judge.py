"""Human or generator? Verdicts on sequences, with NumPy alone."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from oracle_host.errors import BadInputError
from oracle_host.lab import weights_file
from oracle_host.lab.calibration import Calibration
from oracle_host.lab.model import MODELS, SHORTEST, Model, kind_of
from oracle_host.lab.networks.network import Floats
from oracle_host.sequences import Alphabet, Limits, People, Source, as_sequences

LIMITS = Limits(symbols=5_000_000, cure="Split the file, or pass --first.")
_SYMBOLS_A_REPORT = 100_000


@dataclass(frozen=True)
class JudgedRow:
    """The last three are None for a sequence that is too short."""

    row: int
    participant: str | None
    length: int
    p_human: float | None = None
    verdict: str | None = None
    accuracy_at_length: float | None = None


@dataclass(frozen=True)
class JudgeResult:
    alphabet: str
    model: str
    rows: list[JudgedRow]
    calibration: Calibration = field(repr=False)


def judge_people(
    people: People,
    alphabet: str | None = None,
    first: int | None = None,
    model: str | None = None,
    weights: Source | None = None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> JudgeResult:
    """The probability that a person made each sequence. `weights` is a folder from training."""
    sequences = as_sequences(people, alphabet, replace(LIMITS, first=first))
    judging = model_for(sequences.alphabet, weights, model)
    cut = [row.symbols for row in sequences]
    refuse_short(max(map(len, cut)), first)
    calibration = judging.calibration(sequences.alphabet)
    accuracy_at = cache(lambda length: round(calibration.at(length).accuracy, 3))
    rows = []
    chances = judge(judging, cut, sequences.alphabet, advance).tolist()
    for row, p_human in zip(sequences, chances, strict=True):
        length = len(row.symbols)
        outcome = (p_human, verdict(p_human), accuracy_at(length)) if length >= SHORTEST else ()
        rows.append(JudgedRow(row.number, row.participant, length, *outcome))
    return JudgeResult(sequences.alphabet.name, judging.name, rows, calibration)


def verdict(p_human: float) -> str:
    return "human" if p_human > 0.5 else "generator"


def refuse_short(length: int, first: int | None = None) -> None:
    if length < SHORTEST:
        cure = "Raise --first" if first == length else "Give a longer sequence"
        raise BadInputError(
            f"Too short to judge: {length} symbols, where at least {SHORTEST} are needed. {cure}."
        )


def model_for(alphabet: Alphabet, weights: Source | None = None, model: str | None = None) -> Model:
    """With no model named: the default one, or else the one that `weights` holds."""
    kinds = [kind_of(alphabet, name) for name in ([model.lower()] if model else MODELS)]
    folder = Path(weights or weights_file.SHIPPED)
    held = [
        kind
        for kind in kinds
        if (path := weights_file.path_in(folder, kind)).is_file() or path.name == folder.name
    ]
    if not held and not weights:
        raise BadInputError(
            f"No weights are shipped for {kinds[0]}. Make them with oracle lab train "
            f"--model {model}, and pass --weights."
        )
    found = weights_file.load((held or kinds)[0], folder)
    if alphabet.unspelled().name not in found.calibrations:
        raise BadInputError(
            f"These weights know {' and '.join(found.calibrations)}, not {alphabet.name}. "
            "Change --alphabet, or make others with oracle lab train and pass --weights."
        )
    return found


def judge(
    model: Model,
    sequences: Sequence[bytes],
    alphabet: Alphabet,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Floats:
    """The probability of a person for each sequence, or NaN for one that is too short."""
    by_length = defaultdict(list)
    for at, sequence in enumerate(sequences):
        if len(sequence) >= SHORTEST:
            by_length[len(sequence)].append(at)
    p_human = np.full(len(sequences), np.nan)
    done = 0
    for length, alike in by_length.items():
        at_once = max(1, _SYMBOLS_A_REPORT // length)
        for start in range(0, len(alike), at_once):
            part = alike[start : start + at_once]
            symbols = np.frombuffer(b"".join(sequences[at] for at in part), np.uint8)
            p_human[part] = model.p_human(symbols.reshape(-1, length), alphabet)
            done += len(part)
            advance(done, len(sequences))
    return p_human
