"""Sequences for the classifier's tests. No recording is in the repository, so people are acted."""

import random

# Ginsburg and Karpiuk's published example (1994): one person's 100 digits.
A_PERSON = (
    "25789104239679214053254235679803569821876209756791"
    "03459801732035766576980243987640318970232388720359"
)


def generated(count, length, symbols="0123456789", seed=0):
    """Python's own generator. The weights have never seen its output."""
    rng = random.Random(seed)
    return ["".join(rng.choices(symbols, k=length)) for _ in range(count)]


def even_handed(count, length, symbols="0123456789", seed=0):
    """Like a person who uses up every digit before coming back to one."""
    rng = random.Random(seed)
    rounds = range(length // len(symbols) + 1)
    return [
        "".join(digit for _ in rounds for digit in rng.sample(symbols, len(symbols)))[:length]
        for _ in range(count)
    ]


def restless(count, length, seed=0):
    """Like a person who switches buttons three times in four."""
    rng = random.Random(seed)
    games = []
    for _ in range(count):
        side = 0
        games.append("".join("LR"[side := side ^ (rng.random() < 0.75)] for _ in range(length)))
    return games
