"""A network and how to train it."""

from dataclasses import dataclass

from oracle_host.lab.networks.forecaster import Forecaster
from oracle_host.lab.networks.network import Network
from oracle_host.lab.networks.transformer import Transformer


@dataclass(frozen=True)
class Recipe:
    network: Network
    steps: int
    learning_rate: float = 0.008  # the peak, from which it falls on a cosine to zero
    weight_decay: float = 0.15
    dropout: float = 0.1
    human_windows: int = 48  # in a batch
    generated_windows: int = 48
    disguised: float = 0.25  # the chance of each disguise, for each human window
    forecast_weight: float = 0.15  # of the second training signal, against the verdict's
    stops_early: bool = False  # keep the weights that did best on the watched people


RECIPES = {
    "digits": Recipe(Transformer(width=32, heads=4), steps=3000),
    # Kept small and firmly decayed, or it learns the two smallest studies by heart.
    "presses": Recipe(Forecaster(width=16), steps=600, weight_decay=1.0, forecast_weight=0.1),
}
