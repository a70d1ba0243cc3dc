"""Finds the stretches of a long digit text that a person seems to have made up."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from oracle_host.errors import BadInputError
from oracle_host.lab import judge
from oracle_host.lab.model import Model, window_places
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.sequences import PRESSES, Alphabet, People, Source, as_sequences

LIMITS = replace(judge.LIMITS, cure="Split the file.")
_HOP = 5
_SHORTEST_STRETCH = 10
# What is assumed before reading: padding starts about every 1,000 digits and lasts about 50.
STARTS = 1 / 1000
ENDS = 1 / 50
_MOST_EVIDENCE = 3.0  # no one digit may start or end a stretch by itself
_UNEVEN = 28  # chi-squared; uniform digits pass it about one time in a thousand


@dataclass(frozen=True)
class Stretch:
    first: int  # from 1
    last: int  # included
    p_human: float  # its digits' mean
    digits: str


@dataclass(frozen=True)
class Scan:
    alphabet: str
    length: int
    uneven: bool  # the cipher itself is not uniform, so the marks are in doubt
    stretches: list[Stretch]
    text: str = field(repr=False)
    p_human: Floats = field(repr=False)  # a digit each

    @property
    def summary(self) -> str:
        count, marked = len(self.stretches), sum(len(one.digits) for one in self.stretches)
        subject = {0: "No stretch looks", 1: "1 stretch looks"}.get(
            count, f"{count:,} stretches look"
        )
        return f"{subject} human: {marked:,} of {self.length:,} digits"


def scan_text(
    lines: People,
    alphabet: str | None = None,
    weights: Source | None = None,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Scan:
    """Joins the lines of a cipher, and marks the stretches that look like a person's padding."""
    sequences = as_sequences(lines, alphabet, LIMITS)
    digits = sequences.alphabet
    if digits == PRESSES:
        raise BadInputError("scan reads digits, not presses. Try oracle lab judge.")
    model = judge.model_for(digits, weights)
    symbols = b"".join(row.symbols for row in sequences)
    judge.refuse_short(len(symbols))
    return scan(model, np.frombuffer(symbols, np.uint8), digits, advance)


def scan(
    model: Model,
    text: Symbols,
    alphabet: Alphabet,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> Scan:
    p_human = smooth(_evidence(model, text, alphabet, advance))
    edges = np.flatnonzero(np.diff(p_human > 0.5, prepend=False, append=False)).reshape(-1, 2)
    written = alphabet.characters(text.tolist())
    stretches = [
        Stretch(start + 1, stop, float(p_human[start:stop].mean()), written[start:stop])
        for start, stop in edges.tolist()
        if stop - start >= _SHORTEST_STRETCH
    ]
    # A very uneven cipher is marked from end to end, which leaves no unmarked digits to test.
    unmarked = text[p_human <= 0.5]
    cipher = unmarked if 2 * len(unmarked) > len(text) else text
    return Scan(alphabet.name, len(text), _is_uneven(cipher, alphabet), stretches, written, p_human)


def smooth(evidence: Floats) -> Floats:
    """The chance that each digit is padding: forward-backward over a chain of two states."""
    ratios = np.exp(evidence).tolist()
    before, after = np.empty((2, len(ratios)))
    odds = STARTS / ENDS
    for place, ratio in enumerate(ratios):
        before[place] = odds = odds * ratio
        odds = (odds * (1 - ENDS) + STARTS) / (odds * ENDS + 1 - STARTS)
    support = 1.0
    for place in reversed(range(len(ratios))):
        after[place] = support
        support *= ratios[place]
        support = (support * (1 - ENDS) + ENDS) / (support * STARTS + 1 - STARTS)
    return np.asarray(1 - 1 / (1 + before * after))


def _evidence(
    model: Model, text: Symbols, alphabet: Alphabet, advance: Callable[[int, int], None]
) -> Floats:
    """Each digit's log odds of a person: its mean share of the logits of the windows over it."""
    window = model.network.window
    places = window_places(len(text), window, _HOP)
    shares, done = np.empty(places.shape, np.float32), 0
    for logit, evidence, *_ in model.read(text[places], alphabet):
        class_token = logit - evidence.sum(axis=1)
        shares[done : done + len(logit)] = evidence + class_token[:, None] / window
        done += len(logit)
        advance(done, len(places))
    mean = np.bincount(places.ravel(), shares.ravel()) / np.bincount(places.ravel())
    return np.asarray(mean.clip(-_MOST_EVIDENCE, _MOST_EVIDENCE))


def _is_uneven(digits: Symbols, alphabet: Alphabet) -> bool:
    counts = np.bincount(digits, minlength=alphabet.size)
    return bool(((counts - counts.mean()) ** 2).sum() > _UNEVEN * counts.mean())
