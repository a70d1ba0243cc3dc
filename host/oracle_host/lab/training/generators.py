"""The sequences that no person made."""

import numpy as np

from oracle_host.lab.networks.network import Symbols

KINDS = (np.random.SFC64, np.random.Philox, np.random.PCG64, np.random.MT19937)


class Generators:
    """Deals sequences from NumPy's four generators in turn."""

    def __init__(self, seed: int) -> None:
        self._generators = [np.random.Generator(kind(seed)) for kind in KINDS]

    def draw(self, count: int, length: int, alphabet_size: int) -> Symbols:
        each = (-(-count // len(KINDS)), length)
        hands = [rng.integers(alphabet_size, size=each, dtype=np.uint8) for rng in self._generators]
        return np.stack(hands, axis=1).reshape(-1, length)[:count]
