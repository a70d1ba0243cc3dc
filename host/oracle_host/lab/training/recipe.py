"""A network, and the hyperparameters with which it is trained."""

from dataclasses import dataclass, replace

from oracle_host.lab.networks.forecaster import Forecaster
from oracle_host.lab.networks.gru import BidirectionalGru
from oracle_host.lab.networks.network import Network
from oracle_host.lab.networks.published import Published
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
    disguised: float = 0.25  # the chance of each augmentation, for each human window
    forecast_weight: float = 0.15  # of the second training signal, against the verdict's
    stops_early: bool = False  # keep the weights that did best on the watched people
    muon: bool = False  # Muon for the matrices, in place of AdamW
    hint_weight: float = 0  # of the loss in hints.py, which fades out by half way


_HALVES = Recipe(Published(), steps=0, human_windows=32, generated_windows=32)
_PUBLISHED = replace(
    _HALVES,
    learning_rate=0.012,
    weight_decay=0.06,
    dropout=0,
    disguised=0.35,
    muon=True,
    hint_weight=1.5,
)
_GRU = replace(
    _HALVES,
    network=BidirectionalGru(),
    weight_decay=0.01,
    dropout=0.05,
    disguised=0,
    stops_early=True,
)

RECIPES = {  # by the kind of weights, as `kind_of` names it
    "digits": Recipe(Transformer(width=32, heads=4), steps=3000),
    # Kept small and firmly decayed, or it learns the two smallest studies by heart.
    "presses": Recipe(Forecaster(width=16), steps=600, weight_decay=1.0, forecast_weight=0.1),
    "digits-published": replace(_PUBLISHED, steps=15_000),
    "presses-published": replace(_PUBLISHED, steps=1500),
    "digits-gru": replace(_GRU, steps=4000),
    "presses-gru": replace(_GRU, steps=1000),
}
