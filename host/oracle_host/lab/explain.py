"""Why the transformer judged a window as it did, and a check on whether to believe the answer."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracle_host.lab.attention import flow, rollout
from oracle_host.lab.model import Model
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.lab.networks.transformer import LAYERS, Transformer
from oracle_host.sequences import Alphabet

MASKED_DIGITS = 4
_MASKINGS = 256


@dataclass(frozen=True)
class Explanation:
    """Every effect is in calibrated log odds of a person."""

    digits: str
    p_human: float
    class_token: float  # what it adds to the digits' evidence
    attention: Floats  # [layer, head, reader, read]; token 0 is the class token
    importance: dict[str, Floats]  # by method: a value a digit
    silencing: Floats  # [layer, head]
    singled_out: dict[str, list[int]]  # by method: places, from 0
    masking: dict[str, float]  # by method, and "random": how far the verdict weakens


def explain(
    model: Model, window: Symbols, alphabet: Alphabet, maskings: int = _MASKINGS
) -> Explanation:
    network = model.network
    reading = network.forward(np, model.weights, network.encode(window[None], alphabet))
    attention = np.stack(reading.attention)[:, 0]
    slope = model.calibrations[alphabet.name].at(len(window)).slope
    p_human = float(model.p_human(window[None], alphabet)[0])
    towards_verdict = 1 if p_human > 0.5 else -1

    importance = {
        "attention": _on_digits(attention[-1].mean(axis=0)),
        "rollout": _on_digits(rollout(*attention)),
        "flow": _on_digits(flow(*attention)),
        "evidence": slope * reading.evidence[0],
    }
    ranked = importance | {"evidence": towards_verdict * importance["evidence"]}
    singled_out = {
        method: sorted(np.argsort(-values)[:MASKED_DIGITS].tolist())
        for method, values in ranked.items()
    }
    rng = np.random.default_rng(0)
    anywhere = rng.random((maskings, len(window))).argsort(axis=1)[:, :MASKED_DIGITS]
    fillers = rng.integers(alphabet.size, size=anywhere.shape)

    def shift(changed: Model, windows: Symbols) -> float:
        return slope * float(changed.logits(windows, alphabet).mean() - reading.logit[0])

    silenced = [shift(one, window[None]) for one in silenced_models(model).values()]
    return Explanation(
        digits="".join(alphabet.symbols[symbol] for symbol in window),
        p_human=p_human,
        class_token=slope * float(reading.logit[0] - reading.evidence.sum()),
        attention=attention,
        importance=importance,
        silencing=np.reshape(silenced, (LAYERS, -1)),
        singled_out=singled_out,
        masking={
            method: -towards_verdict * shift(model, _masked(window, np.array(places), fillers))
            for method, places in {**singled_out, "random": anywhere}.items()
        },
    )


def silenced_models(model: Model) -> dict[tuple[int, int], Model]:
    """By layer and head."""
    network = model.network
    if not isinstance(network, Transformer):
        raise TypeError("only the transformer has heads")
    return {
        (layer, head): replace(model, weights=network.without_head(model.weights, layer, head))
        for layer, head in product(range(LAYERS), range(network.heads))
    }


def most_telling_start(model: Model, sequence: Symbols, alphabet: Alphabet) -> int:
    """Where the window begins that leans furthest the way of the whole sequence's verdict."""
    logits = model.logits(sliding_window_view(sequence, model.network.window), alphabet)
    is_human = model.p_human(sequence[None], alphabet)[0] > 0.5
    return int(logits.argmax() if is_human else logits.argmin())


def _on_digits(matrix: Floats) -> Floats:
    """The class token's row, as shares of the digits alone."""
    return np.asarray(matrix[0, 1:] / matrix[0, 1:].sum())


def _masked(window: Symbols, places: Symbols, fillers: Symbols) -> Symbols:
    """Random digits hide a digit's part in a pattern. The model has never seen a blank."""
    copies = np.tile(window, (len(fillers), 1))
    copies[np.arange(len(fillers))[:, None], places] = fillers
    return copies
