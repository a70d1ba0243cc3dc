"""Effect sizes between two groups, in which each person counts once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import correlation

import numpy as np

from oracle_host.lab.measures.people import Person, means
from oracle_host.lab.measures.prefixes import Values
from oracle_host.lab.measures.results import Results

UNEQUAL_LENGTHS = 1.1
_Z_95 = 1.959964


@dataclass(frozen=True)
class Effect:
    """The first group less the second."""

    people: tuple[int, int]
    means: tuple[float | None, float | None]
    hedges_g: float | None = None
    interval: tuple[float, float] | None = None
    cliffs_delta: float | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Comparison:
    groups: list[str]
    people: list[int]
    people_in_both: int
    mean_lengths: list[float]
    effects: dict[str, Effect]

    @property
    def lengths_differ(self) -> bool:
        return max(self.mean_lengths) > UNEQUAL_LENGTHS * min(self.mean_lengths)


def compare(results: Results, people: Sequence[Person], names_are_shared: bool) -> Comparison:
    """If the groups share their names, a participant who is in both is paired."""
    groups = list(dict.fromkeys(str(person.group) for person in people))
    first, second = ([person for person in people if person.group == name] for name in groups)
    pairs = _pairs(first, second) if names_are_shared else []
    a, b = means(results.values, first), means(results.values, second)
    lengths = results.lengths[:, None].astype(float)
    return Comparison(
        groups,
        [len(first), len(second)],
        len(pairs),
        [float(means(lengths, side).mean()) for side in (first, second)],
        {name: effect(a[:, at], b[:, at], pairs) for name, at in results.columns.items()},
    )


def _pairs(first: Sequence[Person], second: Sequence[Person]) -> list[tuple[int, int]]:
    places = {person.participant: at for at, person in enumerate(second) if person.participant}
    return [(at, places[name]) for at, (name, _, _) in enumerate(first) if name in places]


def effect(first: Values, second: Values, pairs: Sequence[tuple[int, int]] = ()) -> Effect:
    """From a value a person, or NaN. `pairs` are the places of those who are in both groups."""
    a, b = first[~np.isnan(first)], second[~np.isnan(second)]
    found = Effect((len(a), len(b)), (_mean(a), _mean(b)))
    if min(len(a), len(b)) < 2:
        return replace(found, reason="needs two people with a value in each group")
    found = replace(found, cliffs_delta=cliffs_delta(a, b))
    freedom = len(a) + len(b) - 2
    spread = math.sqrt((len(a) * a.var() + len(b) * b.var()) / freedom)
    if spread < 1e-9:
        return replace(found, reason="does not vary within the groups")
    paired = np.array([(first[i], second[j]) for i, j in pairs]).reshape(-1, 2)
    paired = paired[~np.isnan(paired).any(axis=1)]
    g = float(a.mean() - b.mean()) / spread * (1 - 3 / (4 * freedom - 1))
    margin = _Z_95 * _standard_error(g, len(a), len(b), paired)
    return replace(found, hedges_g=g, interval=(g - margin, g + margin))


def _mean(values: Values) -> float | None:
    return float(values.mean()) if len(values) else None


def _standard_error(g: float, first: int, second: int, paired: Values) -> float:
    """Hedges and Olkin's, with terms for the correlation of people who are in both groups."""
    both = len(paired)
    varies = both > 2 and paired.std(axis=0).min() > 1e-9
    r = correlation(*paired.T.tolist()) if varies else 0
    from_means = 1 / first + 1 / second - 2 * r * both / (first * second)
    from_spread = g**2 * (first + second + 2 * both * r**2) / (2 * (first + second) ** 2)
    return math.sqrt(max(from_means, 0) + from_spread)


def cliffs_delta(first: Values, second: Values) -> float:
    """How often a value of the first beats one of the second, less how often it loses."""
    ordered = np.sort(second)
    wins = ordered.searchsorted(first, "left")
    losses = len(second) - ordered.searchsorted(first, "right")
    return float((wins - losses).mean() / len(second))
