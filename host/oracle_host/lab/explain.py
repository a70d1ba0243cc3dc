"""Why the transformer judged a window as it did, and a check on whether to believe the answer."""

from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracle_host.errors import BadInputError
from oracle_host.lab import judge
from oracle_host.lab.attention import flow, rollout
from oracle_host.lab.model import Model
from oracle_host.lab.networks.network import Floats, Symbols
from oracle_host.lab.networks.transformer import LAYERS, Transformer
from oracle_host.sequences import PRESSES, Alphabet, People, Row, Sequences, Source, as_sequences

MASKED_DIGITS = 4
MOST_DIGITS = 100_000
_MASKINGS = 256
# Attention goes to repeats, which count against a person, so it explains only that verdict.
_SOUND_FOR_GENERATORS = {
    "default": ("attention", "rollout"),
    "published": ("attention", "rollout", "flow"),
}
_NO_ATTENTION = "The GRU has no attention to draw. Use --model default or --model published."


@dataclass(frozen=True)
class Explanation:
    """Every effect is in calibrated log odds of a person."""

    alphabet: str
    model: str
    digits: str
    p_human: float
    class_token: float  # what it adds to the digits' evidence
    beats_chance: list[str]  # the methods that do, for this model and verdict
    importance: dict[str, list[float]]  # by method, the best first: a value a digit
    silencing: list[list[float]]  # [layer][head]
    masking: dict[str, float]  # by method, and "random": how far the verdict weakens
    attention: list[list[list[list[float]]]]  # [layer][head][reader][read]; 0 is the class token
    singled_out: dict[str, list[int]] = field(repr=False)  # by method: places, from 0
    row: int = 1
    start: int = 1
    length: int = 0  # of the whole row


def explain_row(
    people: People,
    row: int | None = None,
    start: int | None = None,
    alphabet: str | None = None,
    model: str | None = None,
    weights: Source | None = None,
) -> Explanation:
    """One window of one sequence: by default, the first sequence's most telling window."""
    sequences = as_sequences(people, alphabet)
    chosen, digits = _choose_row(sequences, row), sequences.alphabet
    if (model or "").lower() == "gru":
        raise BadInputError(_NO_ATTENTION)
    judging = judge.model_for(digits, weights, model)
    if judging.name == "gru":
        raise BadInputError(_NO_ATTENTION)
    symbols, window = np.frombuffer(chosen.symbols, np.uint8), judging.network.window
    start = start or 1 + most_telling_start(judging, symbols, digits)
    if not 0 < start <= (latest := len(symbols) - window + 1):
        raise BadInputError(f"The window would run off the end. Give --start {latest} or less.")
    found = explain(judging, symbols[start - 1 :][:window], digits)
    return replace(found, row=chosen.number, start=start, length=len(symbols))


def _choose_row(sequences: Sequences, number: int | None) -> Row:
    if sequences.alphabet == PRESSES:
        raise BadInputError(
            "These are presses, and their model has no attention to draw. "
            "oracle lab measure names their biases."
        )
    row, *others = [row for row in sequences if row.number == number] or [sequences[0]]
    if number not in (None, row.number):
        listed = ", ".join(str(row.number) for row in sequences[:10])
        listed += ", ..." * (len(sequences) > 10)
        raise BadInputError(f"Row {number} holds no sequence. Sequences start at rows {listed}.")
    if others:
        raise BadInputError(f"Several files have a row {number}. Give only the file that you mean.")
    judge.refuse_short(len(row.symbols))
    if len(row.symbols) > MOST_DIGITS:
        raise BadInputError(
            f"Row {row.number} is over {MOST_DIGITS:,} digits. Try oracle lab scan."
        )
    return row


def explain(
    model: Model, window: Symbols, alphabet: Alphabet, maskings: int = _MASKINGS
) -> Explanation:
    network = model.network
    reading = network.forward(np, model.weights, network.encode(window[None], alphabet))
    attention = np.stack(reading.attention)[:, 0]
    slope = model.calibration(alphabet).at(len(window)).slope
    p_human = float(model.p_human(window[None], alphabet)[0])
    towards_verdict = 1 if p_human > 0.5 else -1

    if reading.evidence.any():
        signed, values = "evidence", reading.evidence[0]
    else:  # the published model makes no forecasts
        signed, values = "occlusion", reading.logit[0] - _occluded_logits(model, window, alphabet)
    importance = {
        signed: slope * values,
        "attention": _on_digits(attention[-1].mean(axis=0)),
        "rollout": _on_digits(rollout(*attention)),
        "flow": _on_digits(flow(*attention)),
    }
    ranked = importance | {signed: towards_verdict * importance[signed]}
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
        alphabet=alphabet.name,
        model=model.name,
        digits=alphabet.characters(window.tolist()),
        p_human=p_human,
        class_token=slope * float(reading.logit[0] - reading.evidence.sum()),
        attention=attention.tolist(),
        importance={method: values.tolist() for method, values in importance.items()},
        silencing=np.reshape(silenced, (LAYERS, -1)).tolist(),
        singled_out=singled_out,
        masking={
            method: -towards_verdict * shift(model, _masked(window, np.array(places), fillers))
            for method, places in {**singled_out, "random": anywhere}.items()
        },
        beats_chance=[signed, *(() if p_human > 0.5 else _SOUND_FOR_GENERATORS[model.name])],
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


def _occluded_logits(model: Model, window: Symbols, alphabet: Alphabet) -> Floats:
    """For each place, the mean logit over every digit that could stand there."""
    places, fillers = np.divmod(np.arange(len(window) * alphabet.size)[:, None], alphabet.size)
    logits = model.logits(_masked(window, places, fillers), alphabet)
    return np.asarray(logits.reshape(len(window), -1).mean(axis=1))


def _on_digits(matrix: Floats) -> Floats:
    """The class token's row, as shares of the digits alone."""
    return np.asarray(matrix[0, 1:] / matrix[0, 1:].sum())


def _masked(window: Symbols, places: Symbols, fillers: Symbols) -> Symbols:
    """Random digits hide a digit's part in a pattern. The model has never seen a blank."""
    copies = np.tile(window, (len(fillers), 1))
    copies[np.arange(len(fillers))[:, None], places] = fillers
    return copies
