"""Precision and recall of `oracle lab scan`: enciphered English, with unseen people spliced in.

    python benchmarks/scan.py recordings/ run/

`run/` is the folder that `oracle lab train recordings/ -o run/ --keep-folds` wrote. The English is
Python's own help text. The people are those with ten digits, as the ciphers have.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from classifier_folds import SEED, unseen_digits

from oracle_host.lab.model import Model
from oracle_host.lab.networks.network import Symbols
from oracle_host.lab.scan import scan
from oracle_host.sequences import DIGITS

Cipher = Callable[[str, np.random.Generator], Symbols]

ENGLISH = re.sub("[^a-z]", "", "".join(topics.values()).lower())
COMMON, RARE = "etaoinsr", "bcdfghjklmpquvwxyz"
CIPHER_DIGITS = 500
PADDING_LENGTHS = (20, 50, 90)


def checkerboard(letters: str, rng: np.random.Generator) -> Symbols:
    """A straddling checkerboard: one digit for a common letter, and two for a rare one."""
    digits = rng.permutation(10).tolist()
    codes = [[one] for one in digits[2:]] + [[row, one] for row in digits[:2] for one in digits]
    table = dict(zip(COMMON + RARE, codes, strict=False))
    return np.array([digit for letter in letters for digit in table[letter]])


def with_key(period: int) -> Cipher:
    def encipher(letters: str, rng: np.random.Generator) -> Symbols:
        plain = checkerboard(letters, rng)
        return (plain + np.resize(rng.integers(10, size=period), len(plain))) % 10

    return encipher


def polybius(letters: str, rng: np.random.Generator) -> Symbols:
    """Each letter's row and column in a square of five by five."""
    square = rng.permutation(list("abcdefghiklmnopqrstuvwxyz")).tolist()
    return 1 + np.ravel([divmod(square.index(letter), 5) for letter in letters.replace("j", "i")])


CIPHERS: dict[str, Cipher] = {
    "one-time pad": with_key(CIPHER_DIGITS),
    "key of 7 digits": with_key(7),
    "checkerboard alone": checkerboard,
    "Polybius square": polybius,
}


def trial(model: Model, cipher: Cipher, padding: Symbols, rng: np.random.Generator) -> Counter[str]:
    start = rng.integers(len(ENGLISH) - CIPHER_DIGITS)
    ciphertext = cipher(ENGLISH[start : start + CIPHER_DIGITS], rng)[:CIPHER_DIGITS]
    at = rng.integers(CIPHER_DIGITS)
    found = scan(model, np.insert(ciphertext, at, padding), DIGITS)
    marked = np.zeros(len(found.p_human), bool)
    for stretch in found.stretches:
        marked[stretch.first - 1 : stretch.last] = True
    hits = int(marked[at : at + len(padding)].sum())
    return Counter(
        texts=1,
        hits=hits,
        marked=int(marked.sum()),
        padding=len(padding),
        found=int(2 * hits > len(padding)),
        warned=int(found.uneven),
    )


def describe(total: Counter[str]) -> str:
    mistaken = (total["marked"] - total["hits"]) / (total["texts"] * CIPHER_DIGITS)
    return (
        f"precision {total['hits'] / max(total['marked'], 1):.1%}, "
        f"recall {total['hits'] / total['padding']:.1%}, "
        f"over half found in {total['found'] / total['texts']:.0%}, "
        f"ciphertext marked {mistaken:.2%}, warned in {total['warned'] / total['texts']:.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recordings", type=Path)
    parser.add_argument("run", type=Path)
    arguments = parser.parse_args()
    people = [
        (model, rows[0])
        for model, study in unseen_digits(arguments.recordings, arguments.run)
        if study.alphabet == DIGITS
        for rows in study.rows_of_at_least(max(PADDING_LENGTHS))
    ]
    print(f"{len(people)} people, each spliced into {CIPHER_DIGITS} digits of ciphertext")
    rng = np.random.default_rng(SEED)
    for name, cipher in CIPHERS.items():
        totals: dict[int, Counter[str]] = {length: Counter() for length in PADDING_LENGTHS}
        for model, row in people:
            for length, total in totals.items():
                start = rng.integers(len(row) - length + 1)
                total.update(trial(model, cipher, row[start : start + length], rng))
        print(f"{name}: {describe(sum(totals.values(), Counter()))}")
        for length, total in totals.items():
            print(f"  padding of {length}: {describe(total)}", flush=True)


if __name__ == "__main__":
    main()
