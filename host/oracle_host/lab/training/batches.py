"""Batches of windows: some cut from people, the rest from the generators."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracle_host.lab.networks.network import Array, Inputs, Network, Symbols
from oracle_host.lab.training.generators import Generators
from oracle_host.lab.training.people import Study, alphabets_of
from oracle_host.sequences import Alphabet


class Batch(NamedTuple):
    inputs: Inputs
    is_human: Array


class _Pool:
    """Every window of one alphabet. Studies count by their weights, and their people alike."""

    def __init__(self, studies: Sequence[Study], window: int) -> None:
        windows, chances = [], []
        for study in studies:
            people = study.rows_of_at_least(window)
            for rows in people:
                own = np.concatenate([sliding_window_view(row, window) for row in rows])
                windows.append(own)
                chances.append(np.full(len(own), study.weight / len(people) / len(own)))
        self._windows = np.concatenate(windows)
        self._bounds = np.concatenate(chances).cumsum()
        self.weight = float(self._bounds[-1])

    def draw(self, rng: np.random.Generator, count: int) -> Symbols:
        return self._windows[self._bounds.searchsorted(rng.random(count) * self.weight)]


class Batches:
    def __init__(self, network: Network, studies: Sequence[Study], seed: int) -> None:
        self._network = network
        self._rng = np.random.default_rng(seed)
        self._generators = Generators(seed)
        self._pools = {
            alphabet: _Pool([one for one in studies if one.alphabet == alphabet], network.window)
            for alphabet in alphabets_of(studies)
        }

    def draw(self, human: int, generated: int, disguised: float = 0) -> Batch:
        inputs, is_human = [], []
        for (alphabet, pool), people, others in zip(
            self._pools.items(), self._shared(human), self._shared(generated), strict=True
        ):
            made = self._disguise(pool.draw(self._rng, people), alphabet, disguised)
            drawn = self._generators.draw(others, self._network.window, alphabet.size)
            inputs.append(self._network.encode(np.concatenate([made, drawn]), alphabet))
            is_human += [1] * people + [0] * others
        joined = {name: np.concatenate([part[name] for part in inputs]) for name in inputs[0]}
        return Batch(joined, np.array(is_human, np.float32))

    def _shared(self, count: int) -> list[int]:
        bounds = np.cumsum([0, *(pool.weight for pool in self._pools.values())])
        return list(np.diff(np.round(count * bounds / bounds[-1]).astype(int)))

    def _disguise(self, windows: Symbols, alphabet: Alphabet, share: float) -> Symbols:
        """Reverses, mirrors or shifts some windows, as another task or keyboard might have."""
        reverse, mirror, shift = self._rng.random((3, len(windows), 1)) < share
        windows = np.where(reverse, windows[:, ::-1], windows)
        windows = np.where(mirror, alphabet.size - 1 - windows, windows)
        offsets = shift * self._rng.integers(alphabet.size, size=shift.shape)
        return np.asarray((windows + offsets) % alphabet.size)
