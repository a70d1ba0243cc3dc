"""The transformer as Aiden Manos published it: bare digits in, and a class token's verdict out."""

from dataclasses import dataclass

import numpy as np

from oracle_host.lab.networks.network import Weights
from oracle_host.lab.networks.transformer import Transformer


@dataclass(frozen=True)
class Published(Transformer):
    width: int = 16
    heads: int = 2
    forecasts: bool = False

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        """Positions start as sinusoids, apart from the digits, which makes "one back" easy."""
        weights, half = super().initial_weights(rng), self.width // 4 * 2
        angles = np.arange(1 + self.window)[:, None] * np.geomspace(0.15, 1.6, half // 2)
        weights["places"][:, :half] = 0.15 * np.hstack([np.sin(angles), np.cos(angles)])
        weights["places"][:, half:] = 0
        weights["traits"][:, :half] = 0
        weights["traits"] *= 1.5
        return weights
